"""What a score rests on: the routes to the shared ancestor, or the phrases that are shared."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from sensegraph.base.display import shown
from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.schema import ROOT
from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import STOP_WORDS, phrase_spans
from sensegraph.semantics.browsing import graphs
from sensegraph.semantics.browsing.synsets import Synsets
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity.results import Query
from sensegraph.semantics.similarity.settings import InformationContent

with lazy_imports(globals()):
    import networkx as nx


@shown("ancestor", "routes", "above")
class Routes(NamedTuple):
    ancestor: str
    routes: list[list[str]]
    """For each synset, a shortest way from it up to the ancestor. Together they form a tree."""
    above: list[str]
    """The longest way from the ancestor to the top, which gives its depth; itself left out."""
    graph: "nx.DiGraph[str]"
    """Those nodes and edges. `ic` is from the chosen counts, and absent where they have none."""
    query: Query


def routes(
    synsets: Synsets, terms: Sequence[Term], above: Sequence[str], ic: InformationContent | None
) -> Routes:
    """The ways up to the first synset of `above` that has some sense of every term under it.

    Each term takes its commonest sense under that synset.
    """
    graph, query = graphs.ancestry(synsets, [id_ for term in terms for id_ in term.synsets])
    graphs.add_root(graph)
    outside: list[Term] = []
    for ancestor in above:
        down = nx.shortest_path(graph, target=ancestor) if ancestor in graph else {}
        missed = [term for term in terms if down.keys().isdisjoint(term.synsets)]
        if not missed:
            break
        outside = min(outside or missed, missed, key=len)
    else:
        named = above[0] if len(above) == 1 else f"{above[0]}, like the word's other senses,"
        raise InputError(f"{named} is not an ancestor of {outside[0].text}.")
    ids = [next(id_ for id_ in term.commonest_first if id_ in down) for term in terms]
    top = [ancestor]
    while parents := list(graph.successors(top[-1])):
        top.append(max(parents, key=lambda id_: graph.nodes[id_].get("depth", 0)))

    ways = [down[id_] for id_ in ids]
    used = type(graph)()
    for way in (*ways, top):
        used.add_nodes_from((node, graph.nodes[node]) for node in way)
        used.add_edges_from((*edge, graph.edges[edge]) for edge in pairwise(way))
    for node, attributes in used.nodes(data=True):
        if ic and node != ROOT:
            attributes.pop("ic", None)
            if attributes["offset"] in ic.by_offset:
                attributes["ic"] = ic.by_offset[attributes["offset"]]
    return Routes(ancestor, ways, top[1:], used, query)


@shown("synset", "group", "start", "end")
class Occurrence(NamedTuple):
    """Where a phrase stands: `definition[start:end]`."""

    group: str
    synset: str
    definition: str
    start: int
    end: int


@shown()
class SharedPhrase(NamedTuple):
    text: str
    points: int
    """n² for n words; fewer if some of its words were already counted in another phrase."""
    in_a: Occurrence
    in_b: Occurrence


Group = dict[str, list[Occurrence]]
"""Every n-gram of a gloss group."""


def shared_phrases(store: Store, a: str, b: str, groups: Sequence[str]) -> list[SharedPhrase]:
    """The phrases behind the extended Lesk score of two synsets. Their points sum to it."""
    text = cypher_file("similarity/gloss_groups") + cypher_file("browsing/group_glosses")
    sides: dict[str, dict[str, Group]] = {a: {}, b: {}}
    stop_words = STOP_WORDS.union(store.manifest.stop_words)
    for row in store.run(text, synsets=list(sides), groups=list(groups)):
        name, definition = row["gloss_group"], row["definition"] or ""
        group = sides[row["id"]].setdefault(name, {})
        for phrase, start, end in phrase_spans(definition, stop_words):
            where = Occurrence(name, row["source"], definition, start, end)
            group.setdefault(phrase, []).append(where)
    shared = [
        phrase
        for of_a, of_b in product(groups, repeat=2)
        for phrase in _overlap(sides[a].get(of_a, {}), sides[b].get(of_b, {}))
    ]
    return sorted(shared, key=lambda phrase: -phrase.points)


def _overlap(a: Group, b: Group) -> Iterator[SharedPhrase]:
    """The longest phrase first, each using up its n-grams from those that the score counts."""
    left = Counter({phrase: min(len(a[phrase]), len(b[phrase])) for phrase in a if phrase in b})
    taken_a: set[tuple[str, int]] = set()
    taken_b: set[tuple[str, int]] = set()
    for phrase in sorted(left, key=lambda phrase: -phrase.count(" ")):
        words = phrase.split(" ")
        ends = range(len(words) + 1)
        grams = [" ".join(words[start:end]) for start in ends for end in ends[start + 1 :]]
        places_a, places_b = _untaken(a[phrase], taken_a), _untaken(b[phrase], taken_b)
        while left[phrase]:
            points = 0
            for gram in grams:
                if left[gram]:
                    left[gram] -= 1
                    points += 2 if " " in gram else 1
            yield SharedPhrase(phrase, points, next(places_a), next(places_b))


def _untaken(places: list[Occurrence], taken: set[tuple[str, int]]) -> Iterator[Occurrence]:
    """Each place once: first those that no earlier phrase covers. Marks what it yields."""
    covered = []
    for place in places:
        letters = {(place.synset, at) for at in range(place.start, place.end)}
        if letters & taken:
            covered.append(place)
        else:
            taken |= letters
            yield place
    yield from covered
