"""Walks along any relation that a caller gives. Each ends even where the relation has cycles."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from sensegraph.base.errors import WordNetError

Step = Callable[[Any], Iterable[Any]]
"""Returns the neighbours of a node, as `lambda synset: synset.hypernyms()` does."""

# Synsets are equal if their names are, and a name is far quicker to hash. So the walks remember
# `getattr(node, "_name", node)`.


def closure(start: Any, step: Step, depth: int) -> Iterator[Any]:
    """Yield all that is within `depth` steps of `start`, the nearest first. -1 sets no limit."""
    seen, level = {start._name}, [start]
    while level and depth:
        nodes, level, depth = level, [], depth - 1
        for node in nodes:
            for child in step(node):
                if (name := getattr(child, "_name", child)) not in seen:
                    seen.add(name)
                    level.append(child)
                    yield child


def tree(start: Any, step: Step, depth: int, cut_mark: object, *, repeats: bool) -> list[Any]:
    """Return `[start, subtree, ...]`. With `repeats`, a node is under each of its parents."""
    if depth < -1:
        raise WordNetError(f"A depth is 0 or more, or -1 for no limit, and not {depth}.")
    return _branch(start, step, depth, cut_mark, repeats, {start._name})


def _branch(
    node: Any, step: Step, depth: int, cut_mark: object, repeats: bool, closed: set[Hashable]
) -> list[Any]:
    if not depth:
        return [node, cut_mark] if cut_mark else [node]
    branch = [node]
    for child in step(node):
        if (name := getattr(child, "_name", child)) not in closed:
            closed.add(name)
            branch.append(_branch(child, step, depth - 1, cut_mark, repeats, closed))
            if repeats:
                closed.remove(name)
        elif cut_mark:
            branch.append(f"Cycle({child},{depth - 1},{cut_mark})")
    return branch


def spanning_tree(start: Any, step: Step) -> list[Any]:
    """Return `[start, subtree, ...]`, with each node once, at its least distance from `start`."""
    seen, branches = {start._name}, [[start]]
    for branch in branches:
        for child in step(branch[0]):
            if (name := getattr(child, "_name", child)) not in seen:
                seen.add(name)
                branch.append([child])
                branches.append(branch[-1])
    return branches[0]
