"""The Graph view: the scene, its legend, and what can be done with the selected node."""

from collections.abc import Iterator, Sequence
from functools import partial

from sensegraph import Lexicon
from sensegraph.api.browsing import IS_A
from sensegraph.ui.drawing import shapes
from sensegraph.ui.drawing.ladder import rung
from sensegraph.ui.drawing.scene import Fan, Scene, Tie, more_label
from sensegraph.ui.drawing.shapes import relation_hue
from sensegraph.ui.drawing.space import Box, around
from sensegraph.ui.navigation import link
from sensegraph.ui.pages.explore.pane import Pane
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.text import Html, join, tag
from sensegraph.ui.theme import tinted


def pane(lexicon: Lexicon, state: State) -> Pane:
    scene = Scene(lexicon, state.sense)
    for step in state.steps:
        action, relation, synset = [*step.split(":", 2), "", ""][:3]
        scene.take(action, synset, relation)
    ties = scene.visible(state.hidden)
    hues = {tie.end: relation_hue(tie.type) for tie in reversed(ties)} | {scene.origin: "accent"}
    selected = state.node if state.node in hues else scene.origin
    shown = set(ties)
    fans = [fan for fan in scene.fans if fan.ties[0] in shown]
    in_fans = {tie for fan in fans for tie in fan.ties}
    recentred = state.steps and state.steps[-1].startswith("centre:")

    picture = shapes.picture(
        (_tray_edge(scene, fan) for fan in fans if fan.tray),  # under any tray that they pass
        (_fan(scene, fan, state) for fan in fans),
        (_edge(scene, tie) for tie in ties if tie not in in_fans),
        (_node(scene, id_, hue, selected, state, ties) for id_, hue in hues.items()),
        name=scene.origin,
        scene=f"{lexicon.manifest.fingerprint} {scene.origin}",
        box=around([*(scene.boxes[id_] for id_ in hues), *(fan.box for fan in fans)]),
        reveal=scene.latest if state.steps else _first_sight(scene),
        data_aim=len(state.steps),
        data_centre=scene.boxes[scene.centre] if recentred else None,
    )
    markup = join(_legend(scene, state), picture, _selection(scene, selected, state))
    return Pane(markup, scene.queries, partial(scene.graph, state.hidden))


def _first_sight(scene: Scene) -> Box:
    trays = [fan.box for fan in scene.fans if fan.tray]
    return around([scene.boxes[scene.origin], *trays[:1]])


def _node(
    scene: Scene, id_: str, hue: str, selected: str, state: State, ties: Sequence[Tie]
) -> Html:
    kinds = {"solid": id_ == scene.centre, "selected": id_ == selected != scene.centre}
    return shapes.node(
        scene.boxes[id_],
        scene.label(id_),
        aside=scene.aside(id_),
        hue=hue,
        href=state.href(node=id_),
        kind=" ".join(kind for kind, holds in kinds.items() if holds),
        data_tip="\n".join([shapes.tip(id_, scene.facts[id_]), *_word_relations(id_, ties)]),
        data_synset=id_,
    )


def _word_relations(id_: str, ties: Sequence[Tie]) -> Iterator[str]:
    """A line for each relation between words that leads to a node: `antonym of rise: fall`."""
    for tie in ties:
        if tie.end == id_:
            yield from (f"{tie.name} of {own}: {other}" for own, other in tie.words)


def _edge(scene: Scene, tie: Tie) -> Html:
    start, end, hue = scene.boxes[tie.start], scene.boxes[tie.end], relation_hue(tie.type)
    is_a = tie.type in IS_A
    if tie.maker is None or (tie.start == scene.origin and tie.end in scene.ancestors):
        return rung(scene.boxes, tie.start, tie.end, hue, is_a=is_a)
    if not tie.forward:
        start, end = end, start
    line = shapes.edge(start, end, hue, upright=True, arrow=is_a, kind="" if is_a else "dotted")
    if not tie.words or (scene.label(tie.start), scene.label(tie.end)) in tie.words:
        return line
    # Both nodes were already there, under other words than those that are related.
    middle = (start.cx + end.cx) / 2, (start.cy + end.cy) / 2
    words = shapes.label(" – ".join(tie.words[0]), *middle, "heading between")
    return join(line, tag("g", words, style=tinted(hue)))


def _tray_edge(scene: Scene, fan: Fan) -> Html:
    """It leaves the frame where that is nearest to the node."""
    first, box = fan.ties[0], fan.box
    start = scene.boxes[first.start]
    exit_ = box._replace(x=min(max(start.cx, box.x + 16), box.right - 16), width=0)
    return shapes.edge(
        exit_, start, relation_hue(first.type), upright=True, arrow=first.type in IS_A
    )


def _fan(scene: Scene, fan: Fan, state: State) -> Html:
    first, box = fan.ties[0], fan.box
    start, hue = scene.boxes[first.start], relation_hue(first.type)
    if fan.tray:
        parts = [
            shapes.rounded(box, 12, "tray"),
            shapes.label(fan.heading.upper(), box.x + 12, box.y + 19, "heading"),
        ]
    else:
        ends = [*(scene.boxes[tie.end] for tie in fan.ties), *filter(None, [fan.more])]
        x, kind = (box.right - 6, "heading end") if box.x < start.x else (box.x + 6, "heading")
        parts = [shapes.edge(start, end, hue, upright=False, arrow=False) for end in ends]
        parts.append(shapes.label(fan.heading.upper(), x, box.y + 13, kind))
    if fan.more:
        href = state.step("more", first.start, first.name)
        parts.append(shapes.node(fan.more, more_label(fan.rest), hue=hue, href=href, kind="more"))
    return tag("g", parts, style=tinted(hue))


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
