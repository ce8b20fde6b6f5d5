"""The API for one pair of terms."""

from collections.abc import Iterable

from sensegraph.api.measuring import Measuring
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.lookup.terms import Term
from sensegraph.semantics.similarity import pair
from sensegraph.semantics.similarity.measures import chosen_measures
from sensegraph.semantics.similarity.pair import compare
from sensegraph.semantics.similarity.results import Comparison, Subsumer


class Comparing(Measuring):
    def similarity(
        self,
        a: str,
        b: str,
        *,
        measures: str | Iterable[str] | None = None,
        pos: str | None = None,
        ic: str | None = None,
        gloss_groups: Iterable[str] | None = None,
    ) -> Comparison:
        """Score two terms by Cypher. Words score the best of their sense pairs.

        Args:
            measures: Names from `MEASURES`; by default the six taxonomy scores and `lesk`.
            pos: Consider only the senses of this part of speech.
            ic: Whose counts give information content, such as `brown`; see `ic_sources`.
            gloss_groups: Which of `GLOSS_GROUPS` extended Lesk compares; by default all.
        """
        chosen, pos = chosen_measures(measures), read_pos(pos)
        if all(measure.of_corpus for measure in chosen):
            known = self._terms.read([a, b])
            first, second = (known.get(text) or Term(text, (), ()) for text in (a, b))
        else:
            first, second = self._terms.require([a, b], pos)
        settings = self._settings(ic, gloss_groups, chosen)
        if not settings.models:
            return compare(self._store, first, second, chosen, settings)

        from sensegraph.semantics.similarity.word_measures import compare_words

        return compare_words(self._scorer, first, second, chosen, settings, pos)

    def lcs(self, *terms: str, pos: str | None = None) -> Subsumer:
        """The deepest ancestor that has some sense of every term under it."""
        pair.check_count(terms)
        read = self._terms.require(terms, read_pos(pos))
        return pair.lowest_common_subsumer(self._store, read)
