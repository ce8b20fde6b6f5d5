"""The API for many pairs at once. The arrays, and the libraries behind them, load on first use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING, Any

from sensegraph.api.measuring import Measuring
from sensegraph.graph.errors import InputError
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.similarity.measures import chosen_measure, chosen_measures

if TYPE_CHECKING:
    from pandas import DataFrame

    from sensegraph.loaders.sheets import Source
    from sensegraph.semantics.similarity.agreement import Agreement
    from sensegraph.semantics.similarity.bulk.pair_tables import TableScorer

MOST_MATRIX_TERMS = 20_000
"""A matrix of this size takes 3.2 GB."""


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
        **options: Any,
    ) -> Iterator[DataFrame]:
        """`score` for a file of any length, a chunk at a time. The last chunk's `attrs["tally"]`
        counts the rows of them all.

        Args:
            file: CSV, TSV, space-separated text or a workbook; a path or an open binary file.
            columns: The two columns of terms, by name or by number from 1, if that is not clear.
            header: Whether the file has one, if that is not clear.
        """
        from sensegraph.graph.progress import meter
        from sensegraph.loaders.term_files import read_pairs

        job = self._job(**options)
        with meter("Scoring", 100, "%") as advance:
            shown = 0
            for chunk in read_pairs(file, columns, header):
                scored = job.score(chunk.rows, chunk.layout.terms, chunk.layout.pos)
                scored.attrs["tally"] = job.tally
                yield scored
                advance(-shown + (shown := round(100 * (chunk.share_read or 0))))

    def matrix(
        self,
        terms: Iterable[str],
        *,
        measure: str = "path",
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
        cluster: bool = False,
    ) -> DataFrame:
        """Every term against every other. `attrs["notes"]` is on the terms with no scores.

        Args:
            cluster: Reorder the terms so that those that are alike stand together.
        """
        listed = list(islice(terms, MOST_MATRIX_TERMS + 1))
        if isinstance(terms, str) or not all(isinstance(term, str) for term in listed):
            raise InputError("A matrix takes a list of terms, each as text.")
        if len(listed) > MOST_MATRIX_TERMS:
            raise InputError(
                f"A matrix takes at most {MOST_MATRIX_TERMS:,} terms. "
                "For more, score the pairs that you need, or find each term's nearest."
            )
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
            from sensegraph.semantics.similarity.blended import nearest as blended

            return blended.nearest(self._scorer, read, self._blend(chosen), k, read_pos(pos))
        from sensegraph.semantics.similarity.bulk.nearest import nearest

        return nearest(self._scorer, read, chosen, settings, k)

    def evaluate_similarity(
        self,
        file: Source | DataFrame,
        *,
        columns: Sequence[str] = (),
        header: bool | None = None,
        measures: str | Iterable[str] | None = None,
        pos: str | None = None,
        **options: Any,
    ) -> Agreement:
        """How well each measure agrees with the ratings in a file of pairs, or a data frame.

        With `pos`, rows that the file marks as of another part of speech are left out.
        """
        from pandas import DataFrame

        from sensegraph.loaders.term_files import read_rated_pairs
        from sensegraph.semantics.similarity.agreement import agreement

        if isinstance(file, DataFrame):  # its columns are told apart as a file's are
            file, header = BytesIO(file.to_csv(index=False, sep="\t").encode()), True
        names = [measure.name for measure in chosen_measures(measures)]
        rated = read_rated_pairs(file, columns, header, read_pos(pos))
        scored = self._job(names, pos, **options).score(rated, (0, 1), range(3, rated.shape[1]))
        return agreement(scored, names)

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


def read_terms(file: Source, *, column: str | None = None) -> list[str]:
    """The terms of a file that lists them, for `Lexicon.matrix`, which refuses too many."""
    from sensegraph.loaders import term_files

    return term_files.read_terms(file, MOST_MATRIX_TERMS + 1, column)
