"""The API for one pair of terms."""

from collections.abc import Iterable
from functools import cached_property

from sensegraph.api.core import Core
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.similarity import subsumers
from sensegraph.semantics.similarity.measures import chosen_gloss_groups, chosen_measures
from sensegraph.semantics.similarity.pair import compare
from sensegraph.semantics.similarity.results import Comparison, Subsumer
from sensegraph.semantics.similarity.settings import InformationContent, Settings

OWN_IC = "tags"
"""The name of the graph's own information content: its tag counts, plus one."""


class Comparing(Core):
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
        chosen, settings = chosen_measures(measures), self._settings(ic, gloss_groups)
        first, second = self._terms.require([a, b], read_pos(pos))
        return compare(self._store, first, second, chosen, settings)

    def lcs(self, *terms: str, pos: str | None = None) -> Subsumer:
        """The deepest ancestor that has some sense of every term under it."""
        subsumers.check_count(terms)
        read = self._terms.require(terms, read_pos(pos))
        return subsumers.lowest_common_subsumer(self._store, read)

    def ic_sources(self) -> list[str]:
        """The usual values of `ic` that fit this wordnet, the default first."""
        from sensegraph.loaders.corpus_counts import COMMON_NAMES, counts_fit

        return [OWN_IC, *(COMMON_NAMES if counts_fit(self.manifest) else ())]

    def _settings(self, ic: str | None, gloss_groups: Iterable[str] | None = None) -> Settings:
        if ic and ic != OWN_IC and ic not in self._corpus_ic:
            from sensegraph.loaders.corpus_counts import read_information_content

            values = read_information_content(ic, self.manifest)
            self._corpus_ic[ic] = InformationContent(ic, values)
        return Settings(self._corpus_ic.get(ic or OWN_IC), chosen_gloss_groups(gloss_groups))

    @cached_property
    def _corpus_ic(self) -> dict[str, InformationContent]:
        return {}
