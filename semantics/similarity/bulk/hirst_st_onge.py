"""Hirst and St-Onge's (1998) relatedness, with the links and constants of WordNet::Similarity."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from scipy import sparse

from sensegraph.graph.schema import IS_A
from sensegraph.semantics.compiled_loops import Array, compiled
from sensegraph.semantics.similarity.bulk.lesk import MERONYMS
from sensegraph.semantics.similarity.bulk.synsets import SynsetArrays

_STRONG, _MEDIUM, _MOST_LINKS = 16, 8, 5
_UPWARD = (*IS_A, *MERONYMS)
_ONLY_DOWNWARD = "ENTAILMENT", "CAUSE"
_HORIZONTAL = "ALSO_SEE", "ANTONYM", "ATTRIBUTE", "PERTAINYM", "SIMILAR_TO"
_TYPES = {"U": _UPWARD, "D": (*_UPWARD, *_ONLY_DOWNWARD), "H": _HORIZONTAL}

_KINDS = "UDHudh"
"""Upward, downward and horizontal links; in lower case, the same followed from the other end."""
_SHAPES = "U", "D", "H", "UD", "UH", "DH", "HD", "UHD"
"""The allowed paths. A letter stands for one or more links."""
_STATES = ("", *_SHAPES, *(shape[::-1].lower() for shape in _SHAPES))
"""The shapes that a search can have walked. It takes both ends' paths, to be symmetric."""


def _next_state(state: str, kind: str) -> int:
    shape = state if state.endswith(kind) else state + kind
    return _STATES.index(shape) if shape in _STATES else -1


_MOVES = np.array([[_next_state(state, kind) for kind in _KINDS] for state in _STATES])
_TURNS = np.array([len(state) - 1 for state in _STATES])


class BestPath(NamedTuple):
    """The path that gives a pair its score."""

    synsets: list[int]
    types: list[Container[str]]
    """For each link, the types of relation that it may be."""
    working: dict[str, float]


class HirstStOnge:
    """Scores pairs of one wordnet's synsets."""

    def __init__(self, synsets: SynsetArrays) -> None:
        size, lemmas = len(synsets), synsets.index.synset_lemmas
        up = synsets.links(_UPWARD)
        down = np.hstack([up[::-1], synsets.links(_ONLY_DOWNWARD)])
        across = synsets.links(_HORIZONTAL, _HORIZONTAL)
        kinds = [up, down, across, up[::-1], down[::-1], across[::-1]]
        rows = np.hstack([its[0] * len(kinds) + kind for kind, its in enumerate(kinds)])
        places = rows, np.hstack([its[1] for its in kinds])
        links = sparse.csr_array((np.ones(len(rows), bool), places), (size * len(kinds), size))
        self._links = links.indptr.astype(np.int32), links.indices.astype(np.int32)

        names = ["".join(lemmas[at][:1]).casefold() for at in range(size)]
        ends = ((names[x], names[y]) for x, y in zip(*down.tolist(), strict=True))
        is_compound = np.fromiter((bool(x and y) and (x in y or y in x) for x, y in ends), bool)
        strong = np.hstack([across, down[:, is_compound]])
        self._strong = np.unique(_keys(*np.hstack([strong, strong[::-1]])))
        self._across = _keys(*np.hstack([across, across[::-1]]))

    def scores(self, xs: Array, ys: Array) -> Array:
        """Return the score of each pair of synsets."""
        order, found = np.argsort(xs, kind="stable"), np.empty(len(xs))
        found[order] = _search(*self._links, _MOVES, _TURNS, xs[order], ys[order])[0]
        keys = _keys(xs, ys)
        is_strong = self._strong.searchsorted(keys, "right") > self._strong.searchsorted(keys)
        found[is_strong | (xs == ys)] = _STRONG
        return found

    def working(self, x: int, y: int) -> dict[str, float]:
        """Return the `links` and `turns` of the best path; nothing if there is none."""
        return self.path(x, y).working

    def path(self, x: int, y: int) -> BestPath:
        """Return the best allowed path from one synset to another, which is empty if none is."""
        xs, ys = np.array([[x], [y]], np.int32)
        if x == y:
            return BestPath([x], [], {"links": 0, "turns": 0})
        if self.scores(xs, ys)[0] == _STRONG:
            types = _TYPES["H" if _keys(xs, ys)[0] in self._across else "D"]
            return BestPath([x, y], [types], {"links": 1, "turns": 0})
        trail = _search(*self._links, _MOVES, _TURNS, xs, ys)[1][::-1].tolist()
        if not trail:
            return BestPath([], [], {})
        return BestPath(
            [x, *(synset for synset, _ in trail)],
            [_TYPES[_STATES[state][-1].upper()] for _, state in trail],
            {"links": len(trail), "turns": int(_TURNS[trail[-1][1]])},
        )


def _keys(xs: Array, ys: Array) -> Array:
    return np.asarray((xs.astype(np.int64) << 32) + ys)


@compiled
def _search(
    starts: Array, ends: Array, moves: Array, turns: Array, xs: Array, ys: Array
) -> tuple[Array, Array]:
    """Return each pair's score by paths of two links or more, and the last pair's path backwards.

    One breadth-first search over synsets and states serves all the pairs in a row that share `x`.
    """
    kinds = moves.shape[1]
    size = (len(starts) - 1) // kinds
    queue = np.empty((size * (len(moves) + kinds) + 1, 3), np.int32)  # synset, state, parent
    seen = np.zeros(size, np.int32)  # a bit for each state
    best, places = np.zeros(size, np.int8), np.zeros(size, np.int32)
    scores = np.empty(len(xs))
    count = 0
    for pair in range(len(xs)):
        if pair == 0 or xs[pair] != xs[pair - 1]:
            for at in range(count):
                seen[queue[at, 0]] = best[queue[at, 0]] = 0
            queue[0, 0], queue[0, 1] = xs[pair], 0
            done, count = 0, 1
            for links in range(1, _MOST_LINKS + 1):
                first, done = done, count
                for at in range(first, done):
                    for kind in range(kinds):
                        state, row = moves[queue[at, 1], kind], queue[at, 0] * kinds + kind
                        if state < 0:
                            continue
                        score = _MEDIUM - links - turns[state]
                        for link in range(starts[row], starts[row + 1]):
                            end = ends[link]
                            if seen[end] >> state & 1:
                                continue
                            if links > 1:
                                seen[end] |= 1 << state
                                if score > best[end]:
                                    best[end], places[end] = score, count
                            queue[count, 0], queue[count, 1], queue[count, 2] = end, state, at
                            count += 1
        scores[pair] = best[ys[pair]]
    trail = np.empty((_MOST_LINKS, 2), np.int32)
    length, at = 0, places[ys[-1]] if len(ys) and best[ys[-1]] else 0
    while at:
        trail[length, 0], trail[length, 1] = queue[at, 0], queue[at, 1]
        length, at = length + 1, queue[at, 2]
    return scores, trail[:length]
