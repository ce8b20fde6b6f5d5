"""The smallest tree over some synsets, and its cut into groups."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import ROOT


@dataclass
class TreeNode:
    """A synset that has a label, or at which the ways up from two labels meet."""

    synset: str
    name: str
    definition: str
    size: int
    """How many synsets of the wordnet are this one or below it."""
    labels: list[str] = field(default_factory=list)
    children: list["TreeNode"] = field(default_factory=list, repr=False)
    count: int = 0
    """How many distinct labels are on it or below it."""
    group: str | None = None
    """The synset that heads its group, if the tree is cut and the node is in one."""

    def walk(self, parent: "TreeNode | None" = None, depth: int = 0) -> "Iterator[_Place]":
        """Yield this node and all below it, parents first, each with its parent and depth."""
        yield self, parent, depth
        for child in self.children:
            yield from child.walk(self, depth + 1)


_Place = tuple[TreeNode, TreeNode | None, int]


def smallest_tree(index: WordnetIndex, labels: Mapping[str, list[str]]) -> TreeNode:
    """Return the tree over the synsets that are the keys of `labels`, without idle nodes.

    Of several parents, a synset takes the one that leads to the deepest ancestor which it shares
    with a label not below it. Synsets with no ancestor in common hang from `*ROOT*`.
    """
    marked = {index.synset_ids.find(id_): its for id_, its in labels.items()}
    under = Counter(above for synset in marked for above in index.steps_up(synset) or [synset])

    def company(synset: int, parent: int) -> tuple[int, int]:
        shared = [above for above in index.steps_up(parent) if under[above] > under[synset]]
        return max(((index.depths[above], under[above]) for above in shared), default=(0, 0))

    top = len(index.synset_ids)
    below: dict[int, list[int]] = {}
    placed = {top}
    for synset in marked:
        while synset not in placed:
            placed.add(synset)
            parents = list(index.hypernyms[synset]) or [top]
            if len(parents) > 1:
                parents = [max((company(synset, its), -its, its) for its in parents)[-1]]
            below.setdefault(parents[0], []).append(synset)
            synset = parents[0]

    def node(at: int) -> TreeNode:
        while at not in marked and len(below[at]) == 1:
            at = below[at][0]
        children = sorted(map(node, below.get(at, ())), key=lambda its: (-its.count, its.synset))
        own = marked.get(at, [])
        count = len(own) + sum(child.count for child in children)
        if at == top:
            return TreeNode(ROOT, ROOT, "", top + 1, own, children, count)
        id_ = index.synset_ids[at]
        name = [*index.synset_lemmas[at], id_][0].replace("_", " ")
        return TreeNode(id_, name, index.definitions[at], index.below[at] + 1, own, children, count)

    return node(top)


def cut(root: TreeNode, groups: int) -> None:
    """Set each node's `group`, so that the labels fall into exactly so many groups.

    A label belongs to the nearest head above it. The heads say as much about the labels as any can:
    the sum over all labels of the log of their head's `size` is the least possible.
    """
    synsets = sum(bool(node.labels) for node, _, _ in root.walk())
    if isinstance(groups, bool) or not isinstance(groups, int | np.integer) or groups < 1:
        raise InputError(f"The number of groups is a whole number from 1, not {groups!r}.")
    if groups > limits.MOST_GROUPS:
        raise InputError(f"A tree is cut into at most {limits.MOST_GROUPS:,} groups.")
    if groups > synsets:
        raise InputError(
            f"The labels have {counted(synsets, 'synset')}, too few for {groups} groups."
        )
    is_head: dict[str, NDArray[np.bool_]] = {}
    taken: dict[str, NDArray[np.uint16]] = {}

    def costs(node: TreeNode, above: list[float]) -> NDArray[Any]:
        """Return the least cost of a subtree, by the nearest head above it and its own heads."""
        prices = [*above, math.log(node.size)]
        table = (
            np.array(prices)[:, None] * len(node.labels)
            if node.labels
            else np.zeros((len(prices), 1))
        )
        for child in node.children:
            table, taken[child.synset] = _merged(table, costs(child, prices), groups)
        plain = np.pad(table[:-1], ((0, 0), (0, 1)), constant_values=np.inf)[:, : groups + 1]
        headed = np.append(np.inf, table[-1])[: groups + 1]
        is_head[node.synset] = headed < plain
        return np.asarray(np.minimum(plain, headed))

    def assign(node: TreeNode, depth: int, row: int, heads: int, group: str | None) -> None:
        if is_head[node.synset][row, heads]:
            row, heads, group = depth + 1, heads - 1, node.synset
        node.group = group
        for child in reversed(node.children):
            share = int(taken[child.synset][row, heads])
            assign(child, depth + 1, row, share, group)
            heads -= share

    costs(root, [math.inf])
    assign(root, 0, 0, groups, None)


def _merged(
    left: NDArray[Any], right: NDArray[Any], most: int
) -> tuple[NDArray[Any], NDArray[np.uint16]]:
    """Return the least cost of two parts for each number of heads, and the heads of `right`."""
    width = min(left.shape[1] + right.shape[1] - 1, most + 1)
    best, taken = np.full((len(left), width), np.inf), np.zeros((len(left), width), np.uint16)
    for heads in range(right.shape[1]):
        sums = left[:, : width - heads] + right[:, heads, None]
        span = np.s_[:, heads : heads + sums.shape[1]]
        taken[span][sums < best[span]] = heads
        np.minimum(best[span], sums, out=best[span])
    return best, taken
