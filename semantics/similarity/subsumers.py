"""The lowest common subsumer of any number of terms."""

from collections.abc import Sequence

from sensegraph.graph.errors import InputError
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.similarity.reasons import no_shared_taxonomy
from sensegraph.semantics.similarity.results import Query, Subsumer
from sensegraph.semantics.terms import Term

MOST_TERMS = 10_000


def check_count(terms: Sequence[str]) -> None:
    if not 2 <= len(terms) <= MOST_TERMS:
        raise InputError(f"A common subsumer takes 2 to {MOST_TERMS:,} terms, not {len(terms):,}.")


def lowest_common_subsumer(store: Store, terms: Sequence[Term]) -> Subsumer:
    """The deepest ancestor that has some sense of every term under it."""
    manifest = store.manifest
    candidates = []
    for pos in manifest.depths:
        if all(pos in term.classes for term in terms):
            synsets = [term.of_class(pos) for term in terms]
            parameters = {"terms": synsets, "virtual_root": pos in manifest.virtual_roots}
            query = Query(cypher_file("similarity/subsumer"), parameters)
            candidates += [(row, query) for row in store.run(query.text, **parameters)]
    if not candidates:
        return Subsumer(None, note=no_shared_taxonomy([term.classes for term in terms], manifest))
    row, query = min(candidates, key=lambda c: (-c[0]["depth"], c[0]["edges"], c[0]["id"]))
    chosen = tuple(synset for _, synset in sorted(row["chosen"]))
    return Subsumer(row["id"], row["depth"], chosen, query=query)
