"""The All senses view: a word's senses on one tree, which forks where they part."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sensegraph import Lexicon, Sense
from sensegraph.ui.drawing.shapes import tip
from sensegraph.ui.navigation import link
from sensegraph.ui.pages.explore import senses
from sensegraph.ui.pages.explore.pane import Pane
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.text import Html, counted, separated, tag
from sensegraph.ui.theme import hue, tinted

if TYPE_CHECKING:
    import networkx as nx


def pane(lexicon: Lexicon, state: State, word: str, numbers: Mapping[str, int]) -> Pane:
    """`numbers` are those that the list of senses shows, by synset."""
    graph, query = lexicon.sense_tree(word)
    sections = []
    for name, some in senses.by_class(lexicon.senses(word)).items():
        tree = _Tree(graph, {sense.synset: sense for sense in some}, numbers, state)
        tops = list(dict.fromkeys(tree.top(sense.synset) for sense in some))
        flat = not any(graph.out_degree(sense.synset) for sense in some)
        note = counted(len(some), "sense") + (", with no hypernyms" if flat else "")
        branches = [tree.branch(top, recolour=len(tops) > 1 and not flat) for top in tops]
        sections.append(tag("section", tag("h3", name, tag("span", note)), tag("ul", branches)))
    markup = tag("div", sections, class_="sg-tree sg-scroll", data_scroll=f"tree {word}")
    return Pane(markup, {"Hypernyms of every sense": query}, lambda: graph)


class _Tree:
    def __init__(
        self,
        graph: "nx.DiGraph[str]",
        leaves: Mapping[str, Sense],
        numbers: Mapping[str, int],
        state: State,
    ) -> None:
        self._graph, self._leaves, self._state = graph, leaves, state
        self._numbers = numbers
        self._coloured = 0

    def top(self, node: str) -> str:
        return next((self.top(parent) for parent in self._graph.successors(node)), node)

    def branch(self, node: str, *, recolour: bool = False, level: int = 0) -> Html:
        """One line for the way down to the next fork or sense, and under it what follows."""
        style = None
        if recolour:
            style = tinted(hue(self._coloured))
            self._coloured += 1
        way = [node]
        while len(under := list(self._graph.predecessors(way[-1]))) == 1:
            if way[-1] in self._leaves:
                break
            way += under
        end = way.pop()
        steps = [self._synset(id_, None) for id_ in way]
        if sense := self._leaves.get(end):
            line = [self._sense(sense), tag("p", separated(steps, " › ")) if steps else None]
        else:
            line = [tag("p", separated([*steps, self._synset(end, "sg-fork")], " › "))]
        early = level < 2 and not recolour and sense is None
        branches = [self.branch(id_, recolour=early, level=level + 1 + recolour) for id_ in under]
        return tag("li", tag("div", line), tag("ul", branches) if under else None, style=style)

    def _synset(self, id_: str, kind: str | None) -> Html:
        facts = self._graph.nodes[id_]
        return link(self._state.open(id_), facts["label"], class_=kind, data_tip=tip(id_, facts))

    def _sense(self, sense: Sense) -> Html:
        return link(
            self._state.choose(sense.synset),
            tag("span", self._numbers[sense.synset], class_="sg-number"),
            tag(
                "span",
                tag("strong", self._graph.nodes[sense.synset]["label"]),
                " ",
                sense.definition,
            ),
            class_="sg-leaf",
            aria_current="true" if sense.synset == self._state.sense else None,
        )
