"""The lowest common subsumer of any number of terms."""

from collections.abc import Sequence

from sensegraph.base.errors import InputError
from sensegraph.graph.store import Row, Store, cypher_file
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity.reasons import no_shared_taxonomy
from sensegraph.semantics.similarity.results import Query, Subsumer

MOST_TERMS = 10_000


def check_count(terms: Sequence[str]) -> None:
    if not 2 <= len(terms) <= MOST_TERMS:
        raise InputError(f"A common subsumer takes 2 to {MOST_TERMS:,} terms, not {len(terms):,}.")


def lowest_common_subsumer(store: Store, terms: Sequence[Term]) -> Subsumer:
    """The deepest ancestor that has some sense of every term under it.

    Of equally deep ones, that over the commoner senses wins, and then the nearer. Each term is
    represented by its commonest sense under the answer.
    """
    manifest = store.manifest
    distinct = list({term.synsets: term for term in terms}.values())
    candidates = []
    for pos in manifest.depths:
        if all(pos in term.classes for term in distinct):
            # One flat list: the embedded store copies a list parameter for each row that reads it.
            senses = [
                [number, rank, synset]
                for number, term in enumerate(distinct)
                for rank, synset in _ranked(term, pos)
            ]
            rooted = pos in manifest.virtual_roots
            parameters = {"senses": senses, "terms": len(distinct), "virtual_root": rooted}
            query = Query(cypher_file("similarity/subsumer"), parameters)
            candidates += [(row, query) for row in store.run(query.text, **parameters)]
    if not candidates:
        return Subsumer(None, note=no_shared_taxonomy([term.classes for term in terms], manifest))
    row, query = min(candidates, key=lambda candidate: _preference(candidate[0]))
    under = {distinct[number].synsets: synset for number, synset in row["chosen"]}
    chosen = tuple(under[term.synsets] for term in terms)
    return Subsumer(row["id"], row["depth"], chosen, query=query)


def _ranked(term: Term, pos: str) -> list[tuple[int, str]]:
    """A term's synsets of one part of speech, each with its rank among all the term's senses."""
    wanted = set(term.of_class(pos))
    return [(rank, id_) for rank, id_ in enumerate(term.commonest_first) if id_ in wanted]


def _preference(row: Row) -> tuple[int, int, int, str]:
    """The query's own order, for choosing among its answers for each part of speech."""
    return -row["depth"], row["ranks"], row["edges"], row["id"]
