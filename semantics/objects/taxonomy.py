"""A synset's place in the is-a taxonomy: its paths, its depths and its similarity to another."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Self

from sensegraph.base.errors import WordNetError
from sensegraph.graph.index.wordnet import STEP_BITS
from sensegraph.graph.schema import word_class
from sensegraph.semantics.objects.relations import WordnetObject
from sensegraph.semantics.objects.table import Counts, SynsetTable
from sensegraph.semantics.similarity.measures import MEASURES

_STEPS = (1 << STEP_BITS) - 1
_FAR = 1 << 20


def _formula(measure: str, *operands: str) -> Callable[..., float]:
    formula = MEASURES[measure].formula
    assert formula
    return formula.function(*operands)


_PATH = _formula("path", "nodes")
_LCH = _formula("lch", "nodes", "height")
_WUP = _formula("wup", "depth", "up_a", "up_b")
_RESNIK = _formula("resnik", "ic_shared")
_LIN = _formula("lin", "ic_shared", "ic_a", "ic_b")
_JCN = _formula("jcn", "ic_shared", "ic_a", "ic_b")


class TaxonomyMember(WordnetObject):
    """The part of `Synset` that climbs. Instances count as kinds, and answers are remembered.

    The measures give the scores of `Lexicon.similarity`, and None where that gives a reason.
    They accept NLTK's `verbose`, and print nothing.
    """

    __slots__ = (
        *("_distances", "_max_depth", "_min_depth", "_paths"),
        *("_pos", "_roots", "_row", "_table", "_ups"),
    )
    _table: SynsetTable[Self]
    _row: int
    _pos: str
    _ups: dict[int, int] | None
    _paths: list[tuple[Self, ...]] | None
    _roots: tuple[Self, ...] | None
    _distances: frozenset[tuple[Self, int]] | None
    _min_depth: int | None
    _max_depth: int | None

    def _climb(self) -> dict[int, int]:
        """Return the fewest edges up to each ancestor, itself and any `*ROOT*` among them."""
        entries = self._table.index.ancestors[self._row]
        self._ups = ups = {entry >> STEP_BITS: (entry & _STEPS) - 1 for entry in entries}
        return ups

    def _kept_paths(self) -> list[tuple[Self, ...]]:
        self._paths = paths = [*map(tuple, self.hypernym_paths())]
        return paths

    def hypernym_paths(self) -> list[list[Self]]:
        """Return every path from a top of the taxonomy down to this synset."""
        table, paths = self._table, []
        if self._row != table.root:
            for row in table.index.hypernyms[self._row]:
                parent = table[row]
                for path in parent._paths or parent._kept_paths():
                    paths.append([*path, self])
        return paths or [[self]]

    def root_hypernyms(self) -> list[Self]:
        """Return the tops of the taxonomy that this synset is under, or is."""
        if self._roots is None:
            self._roots = tuple(sorted({path[0] for path in self.hypernym_paths()}))
        return [*self._roots]

    def min_depth(self) -> int:
        """Return the edges on the shortest path to a top."""
        if self._min_depth is None:
            self._min_depth = min(map(len, self.hypernym_paths())) - 1
        return self._min_depth

    def max_depth(self) -> int:
        """Return the edges on the longest path to a top."""
        if self._max_depth is None:
            self._max_depth = max(map(len, self.hypernym_paths())) - 1
        return self._max_depth

    def hypernym_distances(
        self, distance: int = 0, simulate_root: bool = False
    ) -> set[tuple[Self, int]]:
        """Return each ancestor with the length of each path up to it, counted from `distance`."""
        if self._distances is None:
            self._distances = frozenset(
                (synset, up)
                for path in self.hypernym_paths()
                for up, synset in enumerate(path[::-1])
            )
        found = (
            {(s, up + distance) for s, up in self._distances} if distance else {*self._distances}
        )
        if simulate_root:
            found.add((self._table[self._table.root], distance + self.max_depth() + 1))
        return found

    def common_hypernyms(self, other: Self) -> list[Self]:
        """Return the synsets that both are under, or are."""
        table, found = self._table, []
        if getattr(other, "_table", None) is not table:
            other = table.own(other)
        theirs, root = other._ups or other._climb(), table.root
        for row in self._ups or self._climb():
            if row in theirs and row != root:
                found.append(table[row])
        return found

    def lowest_common_hypernyms(
        self, other: Self, simulate_root: bool = False, use_min_depth: bool = False
    ) -> list[Self]:
        """Return the deepest of `common_hypernyms`, by `max_depth` unless `use_min_depth`."""
        lowest, deepest = [self._table[self._table.root]] if simulate_root else [], 0
        for synset in self.common_hypernyms(other):
            depth = synset.min_depth() if use_min_depth else synset.max_depth()
            if depth > deepest:
                lowest, deepest = [synset], depth
            elif depth == deepest:
                lowest.append(synset)
        return lowest

    def _edges_to(self, other: Self, by_root: bool) -> int:
        """Return the fewest edges to another synset through a shared ancestor, or `_FAR`."""
        table = self._table
        if getattr(other, "_table", None) is not table:
            other = table.own(other)
        theirs, fewest = other._ups or other._climb(), _FAR
        barred = -1 if by_root else table.root
        for row, up in (self._ups or self._climb()).items():
            if row in theirs and up + theirs[row] < fewest and row != barred:
                fewest = up + theirs[row]
        return fewest

    def shortest_path_distance(self, other: Self, simulate_root: bool = False) -> int | None:
        """Return the fewest edges to another synset through a shared ancestor, or None.

        `simulate_root` joins any two synsets, one edge above the farthest ancestor of each.
        """
        edges = self._edges_to(other, False)
        if simulate_root:
            if getattr(other, "_table", None) is not self._table:
                other = self._table.own(other)
            return min(edges, self._above_all() + other._above_all())
        return None if edges == _FAR else edges

    def _above_all(self) -> int:
        root, farthest = self._table.root, -1
        for row, up in (self._ups or self._climb()).items():
            if up > farthest and row != root:
                farthest = up
        return farthest + 1

    def _is_comparable(self, other: Self, measure: str = "") -> bool:
        """Return whether two synsets are in one taxonomy. Some measures refuse two word classes."""
        if self._pos != other._pos and word_class(self._pos) != word_class(other._pos):
            if measure:
                raise WordNetError(
                    f"{measure} needs one part of speech, and {self} and {other} have two."
                )
            return False
        return self._table.index.depths[self._row] > 0

    def path_similarity(
        self, other: Self, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Return one over the number of synsets on the shortest path between the two."""
        edges = self._edges_to(other, simulate_root)
        return _PATH(edges + 1) if edges != _FAR and self._is_comparable(other) else None

    def lch_similarity(
        self, other: Self, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Return Leacock and Chodorow's score: the path's length against the taxonomy's height."""
        edges = self._edges_to(other, simulate_root)
        if not self._is_comparable(other, "lch_similarity") or edges == _FAR:
            return None
        height = self._table.index.manifest.depths[word_class(self._pos)] - 1
        return _LCH(edges + 1, height)

    def wup_similarity(
        self, other: Self, verbose: bool = False, simulate_root: bool = True
    ) -> float | None:
        """Return Wu and Palmer's score, which grows with the lowest shared ancestor's depth."""
        table = self._table
        if getattr(other, "_table", None) is not table:
            other = table.own(other)
        if self._pos != other._pos and not self._is_comparable(other):
            return None
        mine, theirs = self._ups or self._climb(), other._ups or other._climb()
        depths, depth, up_a, up_b = table.index.depths, 0, 0, 0
        for row in mine:
            if row in theirs and (its := depths[row]) >= depth:  # noqa: SIM102
                if its > depth or mine[row] + theirs[row] < up_a + up_b:
                    depth, up_a, up_b = its, mine[row], theirs[row]
        if not simulate_root and table.root in mine:
            depth -= 1
        return _WUP(depth, up_a, up_b) if depth > 0 else None

    def _information(self, other: Self, ic: Counts | str | None, measure: str) -> list[float]:
        """Return the information content of the rarest shared ancestor, of this and of the other.

        A synset that the corpus lacks has NaN, and so has each where there is no taxonomy.
        """
        table = self._table
        if getattr(other, "_table", None) is not table:
            other = table.own(other)
        if not self._is_comparable(other, measure):
            return [math.nan] * 3
        mine, theirs = self._ups or self._climb(), other._ups or other._climb()
        if ic is None or ic == "tags":
            own = table.index.ic
            return [max([own[r] for r in mine if r in theirs]), own[self._row], own[other._row]]
        counts = table.counts(ic).get(word_class(self._pos))
        if not counts or not (total := counts.get(0)):
            raise WordNetError(f"These counts have no entries for the part of speech of {self}.")
        offsets, count, root, least = table.offsets, counts.get, table.root, total
        for row in mine:
            if row in theirs and row != root and 0 < (its := count(offsets[row], 0)) < least:
                least = its
        a, b = count(offsets[self._row]), count(offsets[other._row])
        return [
            math.log(total / least),
            math.log(total / a) if a else math.nan,
            math.log(total / b) if b else math.nan,
        ]

    def res_similarity(
        self, other: Self, ic: Counts | str | None = None, verbose: bool = False
    ) -> float | None:
        """Return Resnik's score: the information content of the rarest shared ancestor.

        `ic` is a `wordnet_ic` dictionary or its name, such as `brown`; by default the graph's own.
        """
        score = _RESNIK(self._information(other, ic, "res_similarity")[0])
        return score if score == score else None

    def lin_similarity(
        self, other: Self, ic: Counts | str | None = None, verbose: bool = False
    ) -> float | None:
        """Return Lin's score: the information that the two share, as a part of all they hold."""
        score = _LIN(*self._information(other, ic, "lin_similarity"))
        return score if score == score else None

    def jcn_similarity(
        self, other: Self, ic: Counts | str | None = None, verbose: bool = False
    ) -> float | None:
        """Return Jiang and Conrath's score: one over the information that the two do not share."""
        score = _JCN(*self._information(other, ic, "jcn_similarity"))
        return score if score == score else None
