"""Each measure as a `CALL (a, b) { ... }` block, which scores two synsets in a user's own query."""

import re
import textwrap
from collections.abc import Iterable

from sensegraph.base.errors import InputError
from sensegraph.graph.schema import Manifest, word_class
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.similarity.measures import (
    GLOSS_GROUPS,
    MEASURES,
    Measure,
    chosen_measures,
)
from sensegraph.semantics.similarity.results import no_definitions

BLOCK_MEASURES = tuple(measure for measure in MEASURES.values() if measure.in_cypher)
"""The measures that Cypher can compute."""

_EDGES = "up_a + up_b + 2 * to_root"
_DEEPEST = f"min([to_root - shared.depth, {_EDGES}, up_a + to_root, up_b + to_root])"
_OPERANDS = {
    "nodes": f"min({_EDGES}) + 1",
    "depth": "max(shared.depth - to_root)",
    "up_a": f"{_DEEPEST}[2]",
    "up_b": f"{_DEEPEST}[3]",
    "ic_shared": "max(CASE to_root WHEN 0 THEN shared.ic ELSE 0.0 END)",
    "ic_a": "max(a.ic)",
    "ic_b": "max(b.ic)",
}
"""The operands of the formulas. Being aggregates, they are null if no ancestor is shared."""


def measure_blocks(store: Store, names: str | Iterable[str]) -> str:
    """Return the blocks of the named measures, one after another."""
    return "\n".join(measure_block(store, measure) for measure in chosen_measures(names))


def measure_block(store: Store, measure: Measure) -> str:
    """Return a subquery that adds a column, named as the measure, to rows with `a` and `b`."""
    if measure not in BLOCK_MEASURES:
        names = ", ".join(each.name for each in BLOCK_MEASURES)
        raise InputError(
            f"{measure.name} needs a model or a search that Cypher cannot reach. "
            f"Blocks exist for {names}."
        )
    if not measure.formula:
        return _lesk(store)
    manifest = store.manifest
    heights = (f"WHEN a.pos IN {_tags(pos)} THEN {n - 1}" for pos, n in manifest.depths.items())
    height = f"max(CASE {' '.join(heights)} END)" if manifest.depths else "max(a.depth)"
    operands = _OPERANDS | {"height": height}
    return cypher_file("similarity/block").strip() % {
        "rooted": _under_one_root(manifest),
        "aggregates": ",\n       ".join(f"{operands[name]} AS {name}" for name in measure.operands),
        "formula": measure.formula.cypher(),
        "name": measure.name,
    }


def _tags(pos: str) -> list[str]:
    """Return the values of `Synset.pos` that belong to a part of speech."""
    return [tag for tag in "nvasr" if word_class(tag) == pos]


def _under_one_root(manifest: Manifest) -> str:
    """Return the condition that `a` and `b` hang under the same virtual root."""
    both = [f"a.pos IN {tags} AND b.pos IN {tags}" for tags in map(_tags, manifest.virtual_roots)]
    return f"({' OR '.join(both) or 'false'})"


def _lesk(store: Store) -> str:
    """Return the query that `similarity` runs, with `a` and `b` in place of its parameters."""
    if no_definitions(store.index):
        return "CALL (a, b) {\n  // This wordnet has no definitions\n  RETURN null AS lesk\n}"
    values = {
        "synsets": "CASE WHEN a = b THEN [a.id] ELSE [a.id, b.id] END",
        "a": "[a.id]",
        "b": "[b.id]",
        "groups": str(list(GLOSS_GROUPS)),
    }
    text = cypher_file("similarity/gloss_groups") + cypher_file("similarity/overlap")
    text = re.sub(r"\$(\w+)", lambda parameter: values[parameter[1]], text)
    text = re.sub(r"RETURN x\.id AS a, y\.id AS b,\s+", "WITH ", text)
    text += "RETURN CASE WHEN a:Synset AND b:Synset THEN lesk END AS lesk\n"
    return f"CALL (a, b) {{\n{textwrap.indent(text, '  ')}}}"
