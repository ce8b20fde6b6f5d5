"""Scoring one pair of terms, and finding the lowest common subsumer of several, by Cypher."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from operator import itemgetter

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.store import Row, Store, cypher_file
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity import results
from sensegraph.semantics.similarity.measures import Measure
from sensegraph.semantics.similarity.results import (
    Comparison,
    Query,
    Score,
    Subsumer,
    no_shared_taxonomy,
)
from sensegraph.semantics.similarity.settings import InformationContent, Settings

Answers = list[Row]
"""A row for each pair of senses; its `query` is the one that gave it."""


def compare(
    store: Store, a: Term, b: Term, measures: Sequence[Measure], settings: Settings
) -> Comparison:
    """Return each measure's best score over the senses of two terms."""
    by_formula = tuple([measure for measure in measures if measure.formula])
    climbed = _climb(store, a, b, by_formula, settings.ic) if by_formula else []
    scores, sense_pairs = {}, {}
    for measure in measures:
        name = measure.name
        answers = climbed if measure.formula else _overlaps(store, a, b, settings)
        scored = sense_pairs[name] = [row for row in answers if row[name] is not None]
        if scored:
            row = (min if measure.is_distance else max)(scored, key=itemgetter(name))
            query = row["query"]
            working = {operand: row[operand] for operand in measure.operands}
            lcs = row.get(measure.ancestor)
            scores[name] = Score(name, row[name], row["a"], row["b"], lcs, None, working, query)
        else:
            note = (
                _reason(store, a, b, answers, settings)
                if measure.formula
                else results.no_definitions(store.index)
            )
            scores[name] = Score(name, None, _name(a), _name(b), note=note)
    return Comparison(a, b, scores, sense_pairs)


@cache
def taxonomy_query(measures: tuple[Measure, ...], virtual_root: bool, corpus_ic: bool) -> str:
    """Return the Cypher that scores every synset of `$a` against every synset of `$b`."""
    search = "shared_ancestors_with_root" if virtual_root else "shared_ancestors"
    ic = "$ic[{}.offset]" if corpus_ic else "{}.ic"
    formulas = [f"{m.formula.cypher()} AS {m.name}" for m in measures if m.formula]
    template = cypher_file(f"similarity/{search}") + cypher_file("similarity/scores")
    return template % {
        **{f"ic_{node}": ic.format(node) for node in ("a", "b", "shared")},
        "formulas": ",\n       ".join(formulas),
    }


def _climb(
    store: Store, a: Term, b: Term, measures: tuple[Measure, ...], ic: InformationContent | None
) -> Answers:
    rows: dict[tuple[str, str], Row] = {}
    for pos, depth in store.manifest.depths.items():
        if pos in a.classes and pos in b.classes:
            of_a, of_b = a.of_class(pos), b.of_class(pos)
            text = taxonomy_query(measures, pos in store.manifest.virtual_roots, ic is not None)
            query = Query(text, {"a": of_a, "b": of_b, "height": depth - 1})
            if ic:  # a server is never written to, so the few values needed travel with the query
                query.parameters["ic"] = _ic_above(store.index, of_a + of_b, ic)
            rows |= _by_pair(store, query)
    # In order of frequency, so that the commoner senses win a tie.
    return [rows[pair] for pair in product(a.commonest_first, b.commonest_first) if pair in rows]


def _ic_above(index: WordnetIndex, ids: list[str], ic: InformationContent) -> dict[str, float]:
    """Return the information content of these synsets and their ancestors, by offset."""
    above = (up for id_ in ids for up in index.steps_up(index.synset_ids.find(id_)))
    offsets = (index.synset_offsets[synset] for synset in above)
    return {offset: ic.by_offset[offset] for offset in offsets if offset in ic.by_offset}


def _overlaps(store: Store, a: Term, b: Term, settings: Settings) -> Answers:
    query = Query(
        cypher_file("similarity/gloss_groups") + cypher_file("similarity/overlap"),
        {
            "a": list(a.synsets),
            "b": list(b.synsets),
            "synsets": list(dict.fromkeys(a.synsets + b.synsets)),
            "groups": list(settings.gloss_groups),
        },
    )
    rows = _by_pair(store, query)
    if not rows and results.no_definitions(store.index):
        return []
    return [
        rows.get((x, y)) or {"a": x, "b": y, "lesk": 0, "query": query}
        for x, y in product(a.commonest_first, b.commonest_first)
    ]


def _by_pair(store: Store, query: Query) -> dict[tuple[str, str], Row]:
    rows = {}
    for row in store.run(query.text, **query.parameters):
        row["query"] = query
        rows[row["a"], row["b"]] = row
    return rows


def _reason(store: Store, a: Term, b: Term, answers: Answers, settings: Settings) -> str | None:
    if not (answers and settings.ic):
        return results.no_shared_taxonomy([a.classes, b.classes], store.manifest)
    unseen = [
        _name(term)
        for term, side in ((a, "ic_a"), (b, "ic_b"))
        if any(row[side] is None for row in answers)
    ]
    return results.unseen(" or ".join(dict.fromkeys(unseen)), settings.ic.name)


def _name(term: Term) -> str:
    return term.synsets[0] if len(term.synsets) == 1 else term.text


def check_count(terms: Sequence[str]) -> None:
    if not 2 <= len(terms) <= limits.MOST_SUBSUMED_TERMS:
        raise InputError(
            f"A common subsumer takes 2 to {limits.MOST_SUBSUMED_TERMS:,} terms, not "
            f"{len(terms):,}."
        )


def lowest_common_subsumer(store: Store, terms: Sequence[Term]) -> Subsumer:
    """Return the deepest ancestor that has some sense of every term under it.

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
    """Return a term's synsets of one part of speech, each with its rank among all its senses."""
    wanted = set(term.of_class(pos))
    return [(rank, id_) for rank, id_ in enumerate(term.commonest_first) if id_ in wanted]


def _preference(row: Row) -> tuple[int, int, int, str]:
    """Return the query's sort key, to choose among its answers for the parts of speech."""
    return -row["depth"], row["ranks"], row["edges"], row["id"]
