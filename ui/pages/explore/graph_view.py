"""The Graph view: the scene, its legend, and what can be done with the selected node."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sensegraph import Lexicon, limits
from sensegraph.base.markup import Html, join, link, tag
from sensegraph.drawing import scene_picture, shapes
from sensegraph.drawing.scene import Scene
from sensegraph.drawing.theme import tinted
from sensegraph.ui.display import framed
from sensegraph.ui.pages.explore.state import State, View


def graph_view(lexicon: Lexicon, state: State) -> View:
    """Return the graph around the chosen sense, after the steps that `state` lists."""
    scene = Scene(lexicon, state.sense)
    before = set(scene.boxes)
    for step in state.steps:
        action, relation, synset = [*step.split(":", 2), "", ""][:3]
        before = set(scene.boxes)
        scene.take(action, synset, relation)
    if state.node not in scene.boxes and len(state.steps) < limits.MOST_PAGE_STEPS:
        drawn = set(scene.boxes)
        scene.take("show", state.node)  # It was selected in another view, or found in a fan.
        if state.node in scene.boxes:
            before, state = drawn, replace(state, steps=(*state.steps, f"show::{state.node}"))
    in_sight = any(tie.end == state.node for tie in scene.visible(state.hidden))
    selected = state.node if in_sight else scene.origin
    state = replace(state, node=selected)
    undone = state.href(steps=state.steps[:-1], node=selected if selected in before else "")
    picture = scene_picture.picture(
        scene,
        hidden=state.hidden,
        selected=selected,
        href=lambda synset: state.href(node=synset),
        more=lambda tie: state.step("more", tie.start, tie.name),
    )
    recentred = state.steps and state.steps[-1].startswith("centre:")
    frame = framed(
        picture._replace(reveal=scene.latest) if state.steps else picture,
        scene=f"{lexicon.manifest.fingerprint} {scene.origin}",
        data_aim=len(state.steps),
        data_centre=scene.boxes[scene.centre] if recentred else None,
    )
    top = tag("div", _legend(scene, state), _fan_filter(scene, state), class_="sg-above")
    markup = join(top, frame, _selection(scene, state, undone))
    return View(markup, scene.queries, partial(scene.graph, state.hidden), state)


def _fan_filter(scene: Scene, state: State) -> Html | None:
    """Return a box that finds by typing any synset that an "N more" stands for."""
    shown = set(scene.visible(state.hidden))
    rest = {tie.end: tie for fan in scene.fans if fan.ties[0] in shown for tie in fan.rest}
    rows = [
        (id_, scene.facts[id_]["lemmas"], f"{tie.name} of {scene.label(tie.start)}")
        for id_, tie in rest.items()
        if id_ not in scene.boxes
    ]
    if not rows or len(state.steps) >= limits.MOST_PAGE_STEPS:
        return None
    says = f"Find among {len(rows):,} more"
    return tag(
        "div",
        tag("input", type="search", placeholder=says, aria_label=says, data_focus="fan"),
        tag("div", class_="sg-found sg-scroll", aria_live="polite"),
        class_="sg-filter",
        data_rows=json.dumps(rows, ensure_ascii=False),
        data_href=state.href(),
    )


def _legend(scene: Scene, state: State) -> Html:
    entries = []
    for name, hue in {tie.name: tie.hue for tie in scene.ties}.items():
        off = name in state.hidden
        entries.append(
            link(
                state.href(hidden=tuple(sorted(set(state.hidden) ^ {name}))),
                name,
                class_="off" if off else None,
                style=tinted(hue),
                data_tip="Show this relation" if off else "Hide this relation",
            )
        )
    nothing = tag("span", "This synset has no relations.", class_="sg-muted")
    return tag("div", entries or nothing, class_="sg-legend", data_roving=True)


def _selection(scene: Scene, state: State, undone: str) -> Html:
    id_, facts = state.node, scene.facts[state.node]
    about = tag("p", facts["definition"], class_="sg-muted", data_tip=shapes.tip(id_, facts))
    if len(state.steps) >= limits.MOST_PAGE_STEPS:
        says = f"A graph takes {limits.MOST_PAGE_STEPS} steps. Undo one, or Open a synset."
        about = tag("p", says, role="status")
    return tag(
        "div",
        tag(
            "div",
            tag("p", tag("strong", facts["lemmas"]), " ", tag("code", id_)),
            about,
        ),
        tag("div", _actions(scene, state, undone), class_="sg-chips"),
        class_="sg-selection",
    )


def _actions(scene: Scene, state: State, undone: str) -> Iterator[Html]:
    id_ = state.node
    toggle = "collapse" if id_ in scene.expanded else "expand"
    actions = {
        toggle.capitalize(): state.step(toggle, id_),
        "Re-centre": state.step("centre", id_) if id_ != scene.centre else None,
        "Open": state.open(id_) if id_ != scene.origin else None,
        "Undo": undone if state.steps else None,
    }
    for place, (title, href) in enumerate(actions.items()):
        if href:
            yield link(href, title, class_="sg-chip", data_focus=f"action {place}")
        else:
            yield tag("span", title, class_="sg-chip", aria_disabled="true")
