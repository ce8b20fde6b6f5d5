"""Reading users' tables of terms and scoring them in bulk."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from sensegraph import limits
from sensegraph.api.parts import Parts
from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import meter, tell
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.lookup.given_objects import TermLike, is_object
from sensegraph.semantics.similarity.measures import chosen_measure, chosen_measures

with lazy_imports(globals()):
    import pandas as pd

    from sensegraph.loaders.user_files import table_headers, term_files, text_files
    from sensegraph.semantics.similarity import agreement
    from sensegraph.semantics.similarity.bulk import matrix as matrices
    from sensegraph.semantics.similarity.bulk import pair_tables


def score(
    parts: Parts,
    pairs: pd.DataFrame | Iterable[Sequence[TermLike]],
    columns: Sequence[str] | None,
    *options: Any,
) -> pd.DataFrame:
    """Return the pairs with their scores."""
    scorer = _table_scorer(parts, *options)
    return scorer.score(*pair_tables.pair_frame(pairs, columns, parts.terms.text))


def score_file(
    parts: Parts, file: text_files.Source, choices: term_files.Choices, **options: Any
) -> Iterator[pd.DataFrame]:
    """Yield a file's rows with their scores, a chunk at a time, and then say what was read."""
    scorer = _table_scorer(parts, **options)
    with meter("Scoring", 100, "%") as advance:
        shown = 0
        for chunk in term_files.read_pairs(file, choices, partial(_known_classes, parts)):
            scored = _scored(scorer, chunk)
            scored.attrs.update(tally=scorer.tally, account=chunk.table.account)
            yield scored
            advance(-shown + (shown := round(100 * (chunk.table.share_read() or 0))))
    tell(str(chunk.table.account))


def read_terms(
    parts: Parts, file: text_files.Source | pd.DataFrame, choices: term_files.Choices
) -> tuple[list[str], str]:
    """Return a file's distinct terms, and a line that says what was read."""
    most, known = limits.MOST_MATRIX_TERMS + 1, partial(_known_classes, parts)
    terms, account = term_files.read_terms(file, most, choices, known)
    _check_matrix_size(terms)
    tell(str(account))
    return terms, str(account)


def preview(
    parts: Parts, file: text_files.Source, choices: term_files.Choices, pairs: bool
) -> term_files.Preview:
    """Return a file's first rows, and how they would be read."""
    return term_files.preview(file, choices, partial(_known_classes, parts), pairs=pairs)


def matrix(
    parts: Parts,
    terms: Iterable[TermLike] | pd.DataFrame,
    measure: str,
    pos: str | None,
    ic: str | None,
    gloss_groups: Iterable[str] | None,
    cluster: bool,
) -> pd.DataFrame:
    """Return the score of every term against every other."""
    if isinstance(terms, pd.DataFrame):
        terms = _terms_of_frame(parts, terms)
    given = list(islice(terms, limits.MOST_MATRIX_TERMS + 1))
    if isinstance(terms, str) or not all(isinstance(its, str) or is_object(its) for its in given):
        raise InputError("A matrix takes a list of terms, each as text or as a Synset or Lemma.")
    listed = [*map(parts.terms.text, given)]
    _check_matrix_size(listed)
    chosen = chosen_measure(measure)
    settings = parts.settings(ic, gloss_groups, [chosen])
    frame = matrices.matrix(parts.scorer, listed, chosen, settings, read_pos(pos))
    return matrices.clustered(frame, chosen) if cluster else frame


def evaluate(
    parts: Parts,
    file: text_files.Source | pd.DataFrame,
    choices: term_files.Choices,
    measures: str | Iterable[str] | None,
    pos: str | None,
    **options: Any,
) -> agreement.Agreement:
    """Return each measure's correlation with the ratings in a file of pairs."""
    names = [measure.name for measure in chosen_measures(measures)]
    scorer, rated, rows = _table_scorer(parts, names, pos, **options), [], []
    for chunk in term_files.read_pairs(file, choices, partial(_known_classes, parts)):
        values, left_out = term_files.ratings(chunk, read_pos(pos))
        rows.append(scored := _scored(scorer, chunk))
        pair_tables.add_notes(scored, left_out)
        scores = scored.iloc[:, chunk.table.width :]
        rated.append(term_files.rated_pairs(chunk, values).join(scores))
    pairs, account = pd.concat(rated), str(chunk.table.account)
    if pairs.empty:
        of_pos = " of that part of speech" * bool(pos)
        raise InputError(f"{chunk.table.name} has no rated pair{of_pos}. {account}")
    tell(account)
    correlations = agreement.correlations(pairs, names)
    return agreement.Agreement(correlations, pairs, pd.concat(rows), account)


def _terms_of_frame(parts: Parts, frame: pd.DataFrame) -> list[str]:
    is_labelled = frame.index.inferred_type == "string"
    table = frame.reset_index(allow_duplicates=True) if is_labelled else frame
    try:
        return read_terms(parts, table, term_files.Choices(None, None, []))[0]
    except table_headers.UnclearTableError as error:
        raise InputError(
            f"It is not clear which of {list(table.columns)[:20]} holds the terms. "
            "Pass that column alone, as in frame['word']."
        ) from error


def _known_classes(parts: Parts, texts: Collection[str]) -> dict[str, list[str]]:
    return pair_tables.known_classes(parts.scorer, texts)


def _table_scorer(
    parts: Parts,
    measures: str | Iterable[str] | None = None,
    pos: str | None = None,
    ic: str | None = None,
    gloss_groups: Iterable[str] | None = None,
    senses: bool = False,
) -> pair_tables.TableScorer:
    chosen = chosen_measures(measures)
    settings = parts.settings(ic, gloss_groups, chosen)
    return pair_tables.TableScorer(parts.scorer, chosen, settings, read_pos(pos), senses)


def _scored(scorer: pair_tables.TableScorer, chunk: term_files.Chunk) -> pd.DataFrame:
    scored = scorer.score(chunk.rows, chunk.layout.terms, chunk.layout.pos, chunk.unreadable)
    pair_tables.add_notes(scored, chunk.notes)
    return scored


def _check_matrix_size(terms: list[str]) -> None:
    if len(terms) > limits.MOST_MATRIX_TERMS:
        raise InputError(
            f"A matrix takes at most {limits.MOST_MATRIX_TERMS:,} terms. "
            "For more, score the pairs that you need, or find each term's nearest."
        )
