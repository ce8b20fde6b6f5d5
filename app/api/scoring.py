"""The API for many pairs at once. The arrays, and the libraries behind them, load on first use."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from sensegraph import limits
from sensegraph.api.measuring import Measuring
from sensegraph.base.errors import InputError
from sensegraph.base.progress import meter, tell
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.similarity.measures import chosen_measure, chosen_measures

if TYPE_CHECKING:
    from pandas import DataFrame

    from sensegraph.loaders.user_files.sheets import Source
    from sensegraph.loaders.user_files.term_files import Chunk, Preview
    from sensegraph.semantics.similarity.agreement import Agreement
    from sensegraph.semantics.similarity.bulk.pair_tables import TableScorer


class Scoring(Measuring):
    def score(
        self,
        pairs: DataFrame | Iterable[Sequence[str]],
        *,
        columns: Sequence[str] | None = None,
        measures: str | Iterable[str] | None = None,
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
        senses: bool = False,
    ) -> DataFrame:
        """The pairs in order, with a column for each measure and a `note` for missing scores.

        Args:
            pairs: A list of pairs, or a data frame.
            columns: The two columns of terms, if the data frame has more.
            senses: Also name each measure's winning pair of senses, as `path_a` and `path_b`.

        The other options are those of `similarity`.
        """
        from sensegraph.semantics.similarity.bulk.pair_tables import pair_frame

        job = self._job(measures, pos, ic, gloss_groups, senses)
        return job.score(*pair_frame(pairs, columns))

    def score_file(
        self,
        file: Source,
        *,
        columns: Sequence[str] = (),
        header: bool | None = None,
        sheet: str | None = None,
        **options: Any,
    ) -> Iterator[DataFrame]:
        """`score` for a file of any length, a chunk at a time, indexed by the file's row numbers.

        One line on standard error then says what was taken from the file and what was left out.
        It is also the last chunk's `attrs["account"]`, whose `attrs["tally"]` counts the scores.

        Args:
            file: CSV, TSV, space-separated text or a workbook; a path or an open binary file.
            columns: The two columns of terms, by name or by number from 1, if that is not clear.
            header: Whether the file has one, if that is not clear.
            sheet: A workbook's sheet, by name or by number from 1. Default: the first.
        """
        from sensegraph.loaders.user_files.term_files import Choices, read_pairs

        job = self._job(**options)
        with meter("Scoring", 100, "%") as advance:
            shown = 0
            for chunk in read_pairs(file, Choices(sheet, header, columns), self._known_classes):
                scored = _scored(job, chunk)
                scored.attrs.update(tally=job.tally, account=chunk.table.account)
                yield scored
                advance(-shown + (shown := round(100 * (chunk.table.share_read() or 0))))
        tell(str(chunk.table.account))

    def read_terms(
        self,
        file: Source | DataFrame,
        *,
        column: str | None = None,
        header: bool | None = None,
        sheet: str | None = None,
    ) -> tuple[list[str], str]:
        """The distinct terms of a file that lists them, and a line that says what was taken.

        Args:
            column: That of the terms, by name or by number from 1, or "all" for every cell.

        The other options are those of `score_file`.
        """
        from sensegraph.loaders.user_files.term_files import Choices, read_terms

        choices = Choices(sheet, header, [column] if column else [])
        terms, account = read_terms(
            file, limits.MOST_MATRIX_TERMS + 1, choices, self._known_classes
        )
        _check_matrix_size(terms)
        tell(str(account))
        return terms, str(account)

    def preview_file(
        self,
        file: Source,
        *,
        pairs: bool = True,
        columns: Sequence[str] = (),
        header: bool | None = None,
        sheet: str | None = None,
    ) -> Preview:
        """The first rows of a file of `pairs`, or else of terms, and how they would be read."""
        from sensegraph.loaders.user_files.term_files import Choices, preview

        return preview(file, Choices(sheet, header, columns), self._known_classes, pairs=pairs)

    def matrix(
        self,
        terms: Iterable[str] | DataFrame,
        *,
        measure: str = "path",
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
        cluster: bool = False,
    ) -> DataFrame:
        """Every term against every other. `attrs["notes"]` is on the terms with no scores.

        Args:
            terms: A list of terms, or a data frame in which a column or the index holds them.
            cluster: Reorder the terms so that those that are alike stand together.
        """
        from pandas import DataFrame

        if isinstance(terms, DataFrame):
            terms = self._terms_of_frame(terms)
        listed = list(islice(terms, limits.MOST_MATRIX_TERMS + 1))
        if isinstance(terms, str) or not all(isinstance(term, str) for term in listed):
            raise InputError("A matrix takes a list of terms, each as text.")
        _check_matrix_size(listed)
        from sensegraph.semantics.similarity.bulk import matrix

        chosen = chosen_measure(measure)
        settings = self._settings(ic, gloss_groups, [chosen])
        frame = matrix.matrix(self._scorer, listed, chosen, settings, read_pos(pos))
        return matrix.clustered(frame, chosen) if cluster else frame

    def nearest(
        self,
        term: str,
        *,
        measure: str = "path",
        k: int = 10,
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
    ) -> DataFrame:
        """The `k` synsets most like a term, among all those of its parts of speech.

        The columns are `synset`, `score`, `sense` (the sense of the term that it is near),
        `lemmas` and `definition`. If there are no rows, `attrs["note"]` says why. A corpus's
        neighbours are words, in the columns `word`, `score` and `count`.
        """
        chosen = chosen_measure(measure)
        if chosen.of_corpus:
            return self._corpus_measure(chosen).neighbours(term, k)
        read, settings = self.term(term, pos=pos), self._settings(ic, gloss_groups)
        if chosen.of_words:
            from sensegraph.semantics.similarity.blended import blend as blended

            return blended.nearest(self._scorer, read, self._blend(chosen), k, read_pos(pos))
        from sensegraph.semantics.similarity.bulk.nearest import nearest

        return nearest(self._scorer, read, chosen, settings, k)

    def evaluate_similarity(
        self,
        file: Source | DataFrame,
        *,
        columns: Sequence[str] = (),
        header: bool | None = None,
        sheet: str | None = None,
        measures: str | Iterable[str] | None = None,
        pos: str | None = None,
        **options: Any,
    ) -> Agreement:
        """How well each measure agrees with the ratings in a file of pairs, or a data frame.

        With `pos`, rows that the file marks as of another part of speech are left out. The other
        options are those of `score_file`; a third of the `columns` is that of the ratings.
        """
        from pandas import concat

        from sensegraph.loaders.user_files.term_files import (
            Choices,
            rated_pairs,
            ratings,
            read_pairs,
        )
        from sensegraph.semantics.similarity.agreement import Agreement, correlations
        from sensegraph.semantics.similarity.bulk.pair_tables import add_notes

        names = [measure.name for measure in chosen_measures(measures)]
        job, rated, rows = self._job(names, pos, **options), [], []
        for chunk in read_pairs(file, Choices(sheet, header, columns), self._known_classes):
            values, left_out = ratings(chunk, read_pos(pos))
            rows.append(scored := _scored(job, chunk))
            add_notes(scored, left_out)
            rated.append(rated_pairs(chunk, values).join(scored.iloc[:, chunk.table.width :]))
        pairs, account = concat(rated), str(chunk.table.account)
        if pairs.empty:
            of_pos = " of that part of speech" * bool(pos)
            raise InputError(f"{chunk.table.name} has no rated pair{of_pos}. {account}")
        tell(account)
        return Agreement(correlations(pairs, names), pairs, concat(rows), account)

    def _terms_of_frame(self, frame: DataFrame) -> list[str]:
        from sensegraph.loaders.user_files.table_headers import UnclearTableError

        is_labelled = frame.index.inferred_type == "string"
        table = frame.reset_index(allow_duplicates=True) if is_labelled else frame
        try:
            return self.read_terms(table)[0]
        except UnclearTableError as error:
            raise InputError(
                f"It is not clear which of {list(table.columns)[:20]} holds the terms. "
                "Pass that column alone, as in frame['word']."
            ) from error

    def _known_classes(self, texts: Collection[str]) -> dict[str, list[str]]:
        from sensegraph.semantics.similarity.bulk.pair_tables import known_classes

        return known_classes(self._scorer, texts)

    def _job(
        self,
        measures: str | Iterable[str] | None = None,
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
        senses: bool = False,
    ) -> TableScorer:
        from sensegraph.semantics.similarity.bulk.pair_tables import TableScorer

        chosen = chosen_measures(measures)
        settings = self._settings(ic, gloss_groups, chosen)
        return TableScorer(self._scorer, chosen, settings, read_pos(pos), senses)


def _scored(job: TableScorer, chunk: Chunk) -> DataFrame:
    from sensegraph.semantics.similarity.bulk.pair_tables import add_notes

    scored = job.score(chunk.rows, chunk.layout.terms, chunk.layout.pos, chunk.unreadable)
    add_notes(scored, chunk.notes)
    return scored


def _check_matrix_size(terms: list[str]) -> None:
    if len(terms) > limits.MOST_MATRIX_TERMS:
        raise InputError(
            f"A matrix takes at most {limits.MOST_MATRIX_TERMS:,} terms. "
            "For more, score the pairs that you need, or find each term's nearest."
        )
