"""The Graph view: the scene, its legend, and what can be done with the selected node."""

from collections.abc import Iterator
from functools import partial

from sensegraph import Lexicon
from sensegraph.base.markup import Html, join, link, tag
from sensegraph.drawing import scene_picture, shapes
from sensegraph.drawing.scene import Scene
from sensegraph.drawing.theme import relation_hue, tinted
from sensegraph.ui.display import framed
from sensegraph.ui.pages.explore.state import State, View


def graph_view(lexicon: Lexicon, state: State) -> View:
    """Return the graph around the chosen sense, after the steps that `state` lists."""
    scene = Scene(lexicon, state.sense)
    for step in state.steps:
        action, relation, synset = [*step.split(":", 2), "", ""][:3]
        scene.take(action, synset, relation)
    in_sight = any(tie.end == state.node for tie in scene.visible(state.hidden))
    selected = state.node if in_sight else scene.origin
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
    markup = join(_legend(scene, state), frame, _selection(scene, selected, state))
    return View(markup, scene.queries, partial(scene.graph, state.hidden))


def _legend(scene: Scene, state: State) -> Html:
    entries = []
    for name, type_ in {tie.name: tie.type for tie in scene.ties}.items():
        off = name in state.hidden
        entries.append(
            link(
                state.href(hidden=tuple(sorted(set(state.hidden) ^ {name}))),
                name,
                class_="off" if off else None,
                style=tinted(relation_hue(type_)),
                data_tip="Show this relation" if off else "Hide this relation",
            )
        )
    nothing = tag("span", "This synset has no relations.", class_="sg-muted")
    return tag("div", entries or nothing, class_="sg-legend")


def _selection(scene: Scene, id_: str, state: State) -> Html:
    facts = scene.facts[id_]
    return tag(
        "div",
        tag(
            "div",
            tag("p", tag("strong", facts["lemmas"]), " ", tag("code", id_)),
            tag("p", facts["definition"], class_="sg-muted", data_tip=shapes.tip(id_, facts)),
        ),
        tag("div", _actions(scene, id_, state), class_="sg-chips"),
        class_="sg-selection",
    )


def _actions(scene: Scene, id_: str, state: State) -> Iterator[Html]:
    toggle = "collapse" if id_ in scene.expanded else "expand"
    actions = {
        toggle.capitalize(): state.step(toggle, id_),
        "Re-centre": state.step("centre", id_) if id_ != scene.centre else None,
        "Open": state.open(id_) if id_ != scene.origin else None,
        "Undo": state.href(steps=state.steps[:-1]) if state.steps else None,
    }
    for title, href in actions.items():
        yield link(href, title, class_="sg-chip") if href else tag("span", title, class_="sg-chip")
