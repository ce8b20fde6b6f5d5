"""The graph that a visitor builds up in Explore: which synsets it holds, and where.

A scene is its first synset and a list of steps. Each step only adds to free room or takes away,
so replaying them, or all but the last, leaves every other node where it was.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import networkx as nx

from sensegraph.base.errors import InputError
from sensegraph.drawing.geometry import Box, around, centred, nearest_free, text_width
from sensegraph.drawing.layout import layered
from sensegraph.drawing.shapes import NODE_HEIGHT, node_width, pos_name
from sensegraph.drawing.theme import relation_hue
from sensegraph.graph.schema import IS_A, word_class
from sensegraph.semantics.browsing.graphs import Subgraph, word_attributes, word_pairs
from sensegraph.semantics.similarity.results import Query

ASIDE, BELOW, MORE = 4, 12, 24
"""How many of one relation are shown at the side, underneath, and for each "N more"."""

_ROW, _HEADING, _PADDING = NODE_HEIGHT + 5, 20, 8


class Browsable(Protocol):
    """The methods of a `Lexicon` that a scene reads."""

    def ancestry(self, term: str) -> Subgraph: ...
    def neighbourhood(self, term: str) -> Subgraph: ...


class Tie(NamedTuple):
    """A relation as seen from `start`."""

    start: str
    end: str
    name: str
    type: str
    forward: bool
    """Whether it is stored in this direction."""
    maker: str | None
    """The node whose expansion drew it; None for the first synset's own ancestors."""
    words: tuple[tuple[str, str], ...] = ()
    """For a relation between words, each word of `start` that has it, with that of `end`."""

    @property
    def hue(self) -> str:
        return relation_hue(self.type, forward=self.forward)


@dataclass
class Fan:
    """The nodes that one relation of one node leads to."""

    ties: list[Tie]
    rest: list[Tie]
    heading: str
    box: Box
    more: Box | None
    tray: bool
    """Rows in a frame with one edge, or else a column with an edge each."""


@dataclass
class Scene:
    """The synset `origin` with its ancestors and relations, and what each step has added."""

    lexicon: Browsable
    origin: str
    boxes: dict[str, Box] = field(default_factory=dict)
    facts: dict[str, dict[str, Any]] = field(default_factory=dict)
    ties: list[Tie] = field(default_factory=list)
    fans: list[Fan] = field(default_factory=list)
    expanded: set[str] = field(default_factory=set)
    queries: dict[str, Query] = field(default_factory=dict)
    _named: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For a node that a relation between words placed: its word, and whose relation that is
    unless it is the word that the other node shows."""

    def __post_init__(self) -> None:
        graph, self.queries["Hypernyms"] = self.lexicon.ancestry(self.origin)
        self.facts |= graph.nodes
        self.centre = self.origin
        self.ancestors = set(graph)
        widths = {node: self.width(node) for node in graph}
        self.boxes, self._columns = layered(graph, self.origin, widths)
        self.ties = [
            Tie(child, parent, edge["name"], edge["type"], True, None)
            for child, parent, edge in graph.edges(data=True)
        ]
        self._expand(self.origin)
        self.latest = around(self.boxes.values())

    def label(self, node: str) -> str:
        """Return the word that a relation between words led to, or else the first lemma."""
        return self._named[node][0] if node in self._named else self.facts[node]["label"]

    def aside(self, node: str) -> str:
        """Return the small print: another part of speech, whose relation it is, or a size."""
        facts, notes = self.facts[node], []
        if word_class(facts["pos"]) != word_class(self.facts[self.origin]["pos"]):
            pos = pos_name(facts["pos"])
            notes.append(pos.replace("adjective", "adj").replace("adverb", "adv"))
        if node in self._named and (owner := self._named[node][1]):
            notes.append(f"of {owner}")
        if not notes and facts["below"] and node not in self.ancestors:
            notes.append(f"{facts['below']:,}")
        return " · ".join(notes)

    def width(self, node: str) -> float:
        return node_width(self.label(node), self.aside(node))

    def take(self, action: str, node: str, relation: str = "") -> None:
        """Apply `expand`, `collapse`, `centre` or `more` to a drawn node, or `show` another."""
        before = set(self.boxes), len(self.fans)
        if node not in self.boxes:
            if action == "show":
                self._show(node)
        elif action == "collapse":
            self._collapse(node)
        elif action == "more":
            self._more(node, relation)
        elif action == "expand":
            self._expand(node)
        elif action == "centre":
            self.centre = node
            self._climb(node)
            self._expand(node)
        if added := [box for id_, box in self.boxes.items() if id_ not in before[0]]:
            frames = [fan.box for fan in self.fans[before[1] :]]
            self.latest = around([*added, *frames, *[self.boxes[node]] * (action != "more")])
        else:
            self.latest = self.boxes.get(node, self.latest)

    def visible(self, hidden: Collection[str] = ()) -> list[Tie]:
        """Return the ties that lead from the first synset by no relation named in `hidden`."""
        shown = [tie for tie in self.ties if tie.name not in hidden]
        graph: nx.DiGraph[str] = nx.DiGraph([tie[:2] for tie in shown])
        graph.add_node(self.origin)
        reached = {self.origin} | nx.descendants(graph, self.origin)
        return [tie for tie in shown if tie.start in reached]

    def graph(self, hidden: Collection[str] = ()) -> "nx.MultiDiGraph[str]":
        """Return the visible synsets as a graph, with the edges as they are stored."""
        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        graph.add_node(self.origin)
        for tie in self.visible(hidden):
            ends = (tie.start, tie.end) if tie.forward else (tie.end, tie.start)
            words = tie.words if tie.forward else [(end, start) for start, end in tie.words]
            graph.add_edge(*ends, type=tie.type, **word_attributes(words))
        for node, attributes in graph.nodes(data=True):
            attributes.update(self.facts[node], x=self.boxes[node].cx, y=self.boxes[node].cy)
        return graph

    def _expand(self, node: str) -> None:
        if node in self.expanded:
            return
        self.expanded.add(node)
        graph, query = self.lexicon.neighbourhood(node)
        self.queries["Relations"] = query
        self.facts |= graph.nodes
        by_name: dict[str, dict[str, Tie]] = {}
        for source, target, edge in graph.edges(data=True):
            forward = source == node
            other, name = (target, edge["name"]) if forward else (source, edge["inverse"])
            if other != node:
                words = tuple((a, b) if forward else (b, a) for a, b in word_pairs(edge))
                tie = Tie(node, other, name, edge["type"], forward, node)
                tie = by_name.setdefault(name, {}).get(other, tie)
                by_name[name][other] = tie._replace(words=tie.words + words)
        groups = [
            sorted(ties.values(), key=lambda tie: (-self.facts[tie.end]["below"], tie.end))
            for ties in by_name.values()
        ]
        for ties in groups:
            if ties[0].type in IS_A and ties[0].forward:
                for tie in ties:
                    self._above(tie)
        trays = [ties for ties in groups if ties[0].type in IS_A and not ties[0].forward]
        for ties in sorted(trays, key=len, reverse=True):
            self._fan(ties, BELOW, tray=560 if len(trays) == 1 else 420 if len(ties) > 4 else 150)
        sides = [ties for ties in groups if ties[0].type not in IS_A]
        roomy = len(sides) <= (2 if "depth" in self.facts[node] else 6)
        for ties in sides:
            self._fan(ties, 2 * ASIDE if roomy else ASIDE)

    def _climb(self, node: str) -> None:
        graph = self.lexicon.ancestry(node).graph
        self.facts |= graph.nodes
        for child, parent in nx.edge_bfs(graph, node):
            edge = graph.edges[child, parent]
            self._above(Tie(child, parent, edge["name"], edge["type"], True, node))

    def _collapse(self, node: str) -> None:
        self.expanded.discard(node)
        self.ties = [tie for tie in self.ties if tie.maker != node]
        self.ties = self.visible()
        kept = {self.origin, *(tie.end for tie in self.ties)}
        self.boxes = {id_: box for id_, box in self.boxes.items() if id_ in kept}
        self._named = {id_: words for id_, words in self._named.items() if id_ in kept}
        self.expanded &= kept
        ties = set(self.ties)
        self.fans = [fan for fan in self.fans if fan.ties[0] in ties]
        self.centre = self.centre if self.centre in kept else self.origin

    def _more(self, node: str, name: str) -> None:
        for fan in self.fans:
            if fan.rest and fan.rest[0].start == node and fan.rest[0].name == name:
                rest, fan.rest, fan.more = fan.rest, [], None
                self._fan(rest, MORE, tray=560, after=fan)
                return

    def _show(self, node: str) -> None:
        """Draw a member of a fan's rest, or else the way down to `node` from a drawn ancestor."""
        if self._take_from_fan(node):
            return
        try:
            graph = self.lexicon.ancestry(node).graph
        except InputError:
            return
        ways = nx.single_source_shortest_path(graph, node) if node in graph else {}
        self.facts |= graph.nodes
        way = next((way for top, way in ways.items() if top in self.boxes), [])
        for parent, child in pairwise(reversed(way)):
            if not self._take_from_fan(child):
                edge = graph.edges[child, parent]
                tie = Tie(parent, child, edge["inverse"], edge["type"], False, parent)
                self._fan([tie], 1, tray=560)

    def _take_from_fan(self, node: str) -> bool:
        """Draw `node` beneath the fan whose "N more" stands for it. Return whether there is one."""
        for fan in self.fans:
            if ties := [tie for tie in fan.rest if tie.end == node]:
                fan.rest = [tie for tie in fan.rest if tie.end != node]
                fan.more = fan.more if fan.rest else None
                self._fan(ties, 1, tray=560, after=fan)
                return True
        return False

    def _join(self, tie: Tie) -> None:
        same = {tie.start, tie.end}
        if not any(other.type == tie.type and {*other[:2]} == same for other in self.ties):
            self.ties.append(tie)

    def _name(self, tie: Tie) -> None:
        """Label a new node with the word that the tie leads to: from the word shown, if it can."""
        if tie.words:
            shown = self.label(tie.start)
            owner, word = min(tie.words, key=lambda pair: pair[0] != shown)
            self._named[tie.end] = word, "" if owner == shown else owner

    def _taken(self) -> list[Box]:
        return [*self._columns, *(fan.box for fan in self.fans), *self.boxes.values()]

    def _above(self, tie: Tie) -> None:
        if tie.end not in self.boxes:
            child = self.boxes[tie.start]
            box = centred(child.cx, child.cy - 40, self.width(tie.end), NODE_HEIGHT)
            self.boxes[tie.end] = nearest_free(
                self._taken(), lambda dx, dy: [box.moved(dx, dy)] * (dy <= 0)
            )
        self._join(tie)

    def _fan(self, ties: list[Tie], cap: int, tray: float = 0, after: Fan | None = None) -> None:
        """Place up to `cap` ends of `ties`: in rows `tray` wide, or else in a side column."""
        heading = f"{ties[0].name} · {len(ties):,}" if len(ties) > 1 else ties[0].name
        heading = f"{ties[0].name}, continued" if after else heading
        first = ties[0].start == self.origin
        heading = heading if first else f"{self.label(ties[0].start)}: {heading}"
        for tie in ties:
            if tie.end in self.boxes:
                self._join(tie)
        if not (ties := [tie for tie in ties if tie.end not in self.boxes]):
            return
        cap += len(ties) == cap + 1  # "1 more" would take the room of that one
        shown, rest = ties[:cap], ties[cap:]
        for tie in shown:
            self._name(tie)
        widths = [self.width(tie.end) for tie in shown]
        widths += [node_width(more_label(rest))] * bool(rest)
        cells = list(_rows(widths, tray))
        inner = around([*cells, Box(0, 0, text_width(heading.upper(), 10.5), 1)])
        start = self.boxes[ties[0].start]
        if tray:
            size = inner.width + 2 * _PADDING, inner.height + 2 * _PADDING
            top = after.box.bottom + 10 if after else start.bottom + 30
            wanted = Box((after.box if after else start).cx - size[0] / 2, top, *size)
            box = nearest_free(
                self._taken(),
                lambda dx, dy: [wanted.moved(dx, dy)] * (dy >= 0),
                sideways_cost=0.35 if first and not after else 2.2,
            )
            cells = [cell.moved(box.x + _PADDING, box.y + _PADDING) for cell in cells]
        else:
            box = self._beside(ties[0].start, inner)
            flush = box.x < start.x
            cells = [c.moved(box.x + flush * (box.width - c.width), box.y) for c in cells]
        self.boxes |= {tie.end: cell for tie, cell in zip(shown, cells, strict=False)}
        self.ties += shown
        self.fans.append(Fan(shown, rest, heading, box, cells[-1] if rest else None, bool(tray)))

    def _beside(self, node: str, size: Box) -> Box:
        start = self.boxes[node]
        top = start.cy - (size.height + _HEADING) / 2

        def candidates(dx: int, dy: int) -> list[Box]:
            x = start.right + 44 + dx if dx > 0 else start.x - 44 - size.width + dx
            return [Box(x, top + dy, size.width, size.height)] * (dx != 0)

        # A tray's edge runs above it, and an edge to a fan beneath it would cross it.
        own = [fan.box for fan in self.fans if fan.tray and fan.ties[0].start == node]
        headroom = [box._replace(y=box.y - 12, height=1000) for box in own]
        return nearest_free([*self._taken(), *headroom], candidates, sideways_cost=2.2, gap=9)


def more_label(rest: Collection[Tie]) -> str:
    """Return the text of the node that stands for the ties not yet drawn."""
    return f"{len(rest):,} more"


def _rows(widths: list[float], limit: float) -> Iterator[Box]:
    x, y = 0.0, _HEADING
    for width in widths:
        if x and x + width > limit:
            x, y = 0, y + _ROW
        yield Box(x, y, width, NODE_HEIGHT)
        x += width + 5
