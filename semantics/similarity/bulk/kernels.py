"""The inner loops of bulk scoring, compiled by Numba.

Both searches mark what one synset has in a dense array and scan what the other has. The marks
stay while the first synset repeats, so a row of a matrix costs only its scans.
"""

import numpy as np

from sensegraph.graph.index.wordnet import STEP_BITS
from sensegraph.semantics.compiled_loops import Array, compiled

_STEPS = (1 << STEP_BITS) - 1
_FAR = 1000


@compiled
def sense_pairs(
    starts: Array,
    senses: Array,
    classes: Array,
    a: Array,
    b: Array,
    allowed_a: Array,
    allowed_b: Array,
    same_class: bool,
    room: int,
) -> tuple[Array, Array, Array]:
    """Return the pairs of senses of the first pairs of terms: as many as fit in `room`, or one.

    The senses of the nth pair of terms are those from `bounds[n]` to before `bounds[n + 1]` in the
    two arrays of synsets that follow `bounds`.
    """
    room = max(room, (starts[a[0] + 1] - starts[a[0]]) * (starts[b[0] + 1] - starts[b[0]]))
    bounds = np.zeros(min(len(a), room) + 1, np.int32)
    xs, ys = np.empty(room, np.int32), np.empty(room, np.int32)
    count = rows = 0
    while rows < len(bounds) - 1:
        first_a, end_a = starts[a[rows]], starts[a[rows] + 1]
        first_b, end_b = starts[b[rows]], starts[b[rows] + 1]
        if count + (end_a - first_a) * (end_b - first_b) > room:
            break
        for i in range(first_a, end_a):
            if classes[i] & allowed_a[rows]:
                wanted = allowed_b[rows] & classes[i] if same_class else allowed_b[rows]
                for j in range(first_b, end_b):
                    if classes[j] & wanted:
                        xs[count], ys[count] = senses[i], senses[j]
                        count += 1
        rows += 1
        bounds[rows] = count
    return bounds[: rows + 1], xs[:count], ys[:count]


@compiled
def meet(
    starts: Array, entries: Array, depths: Array, ic: Array, xs: Array, ys: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """Return nodes, depth, up_a, up_b and ic_shared, the operands, for each pair of synsets."""
    found = np.empty((4, len(xs)), np.int32)  # NumPy would take a narrower type to float32
    ic_shared = np.empty(len(xs))
    marks = np.zeros(len(depths), np.uint8)
    marked = -1
    for pair in range(len(xs)):
        x, y = xs[pair], ys[pair]
        if x != marked:
            if marked >= 0:
                for at in range(starts[marked], starts[marked + 1]):
                    marks[entries[at] >> STEP_BITS] = 0
            for at in range(starts[x], starts[x + 1]):
                marks[entries[at] >> STEP_BITS] = entries[at] & _STEPS
            marked = x
        nodes, depth, up_a, up_b, rarest = _FAR, 0, _FAR, _FAR, 0.0
        for at in range(starts[y], starts[y + 1]):
            ancestor = entries[at] >> STEP_BITS
            if marks[ancestor]:
                from_a, from_b = int(marks[ancestor]) - 1, int(entries[at] & _STEPS) - 1
                nodes = min(nodes, from_a + from_b + 1)
                if (-depths[ancestor], from_a + from_b) < (-depth, up_a + up_b):
                    depth, up_a, up_b = depths[ancestor], from_a, from_b
                if ic[ancestor] > rarest:  # false for NaN, an ancestor that the corpus lacks
                    rarest = ic[ancestor]
        found[0, pair], found[1, pair], found[2, pair], found[3, pair] = nodes, depth, up_a, up_b
        ic_shared[pair] = rarest
    return found[0], found[1], found[2], found[3], ic_shared


@compiled
def overlap(
    starts: Array, features: Array, groups: Array, weights: Array, xs: Array, ys: Array
) -> Array:
    """Return the weighted dot product of each pair's sparse rows."""
    totals = np.empty(len(xs))
    marks = np.zeros(len(weights), np.uint8)
    marked = -1
    for pair in range(len(xs)):
        x, y = xs[pair], ys[pair]
        if x != marked:
            if marked >= 0:
                for at in range(starts[marked], starts[marked + 1]):
                    marks[features[at]] = 0
            for at in range(starts[x], starts[x + 1]):
                marks[features[at]] = groups[at] * weights[features[at]]
            marked = x
        total = 0
        for at in range(starts[y], starts[y + 1]):
            total += int(marks[features[at]]) * int(groups[at])
        totals[pair] = total
    return totals


@compiled
def best(values: Array, bounds: Array, sign: float, scores: Array, winners: Array) -> None:
    """Fill in each pair of terms' best value and where it first occurs, or NaN and -1."""
    for row in range(len(bounds) - 1):
        score, winner = np.nan, -1
        for at in range(bounds[row], bounds[row + 1]):
            if sign * values[at] > sign * score or (winner < 0 and not np.isnan(values[at])):
                score, winner = values[at], at
        scores[row], winners[row] = score, winner
