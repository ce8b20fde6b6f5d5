"""The API for looking around the graph, and for the working behind a score."""

from collections.abc import Iterable
from functools import cached_property

from sensegraph.api.measuring import Measuring
from sensegraph.graph.schema import IS_A, RELATIONS, ROOT, relation, word_class
from sensegraph.graph.text import word_id
from sensegraph.semantics.browsing import entries, graphs, search, subtrees
from sensegraph.semantics.browsing.entries import Entry, Link
from sensegraph.semantics.browsing.graphs import (
    EDGE_COLUMNS,
    Subgraph,
    edge_records,
    graphml,
    word_attributes,
    word_pairs,
)
from sensegraph.semantics.browsing.search import DefinitionMatch, DefinitionSearch, Suggestion
from sensegraph.semantics.browsing.subtrees import Branch
from sensegraph.semantics.browsing.synsets import Synset, Synsets
from sensegraph.semantics.similarity import explanation
from sensegraph.semantics.similarity.explanation import Occurrence, Routes, SharedPhrase
from sensegraph.semantics.similarity.measures import chosen_gloss_groups
from sensegraph.semantics.similarity.results import Query

__all__ = [
    "EDGE_COLUMNS",
    "IS_A",
    "RELATIONS",
    "Branch",
    "Browsing",
    "DefinitionMatch",
    "DefinitionSearch",
    "Entry",
    "Link",
    "Occurrence",
    "Routes",
    "SharedPhrase",
    "Subgraph",
    "Suggestion",
    "Synset",
    "edge_records",
    "graphml",
    "relation",
    "word_attributes",
    "word_class",
    "word_id",
    "word_pairs",
]


class Browsing(Measuring):
    """Where one synset is meant and a word is given, its commonest sense is taken."""

    def suggest(self, text: str, *, limit: int = 8) -> list[Suggestion]:
        """Terms for what has been typed so far: itself, its completions, or near matches."""
        return search.suggestions(self._terms, self._synsets, text, limit)

    def search_definitions(self, text: str, *, limit: int = 100) -> DefinitionSearch:
        """The synsets whose definitions hold every word of `text`, with any regular ending."""
        return search.definitions(self._synsets, text, limit)

    @cached_property
    def example_words(self) -> list[str]:
        """Up to three words that this wordnet has."""
        return search.example_words(self._terms)

    def synsets(self, ids: Iterable[str]) -> dict[str, Synset]:
        """The synsets of those ids that exist."""
        return self._synsets.read(ids)

    def senses_query(self, term: str) -> Query:
        """The Cypher behind `senses`."""
        return entries.senses_query(list(self.term(term).synsets))

    def entry(self, term: str) -> Entry:
        """A synset with its relations in both directions, inherited parts and sister terms."""
        return entries.entry(self._synsets, self._first(term))

    def neighbourhood(self, term: str) -> Subgraph:
        """A synset and all that it is directly related to, as a NetworkX graph."""
        return graphs.neighbourhood(self._synsets, self._first(term))

    def ancestry(self, term: str) -> Subgraph:
        """Every way up from a synset, as a NetworkX graph."""
        return graphs.ancestry(self._synsets, [self._first(term)])

    def descendants(self, term: str) -> Subgraph:
        """Everything under a synset, as a NetworkX graph."""
        return graphs.descendants(self._synsets, self._first(term))

    def sense_tree(self, term: str, *, pos: str | None = None) -> Subgraph:
        """All senses of a term with one way up from each, which shows where they part."""
        return graphs.sense_tree(self._synsets, self.term(term, pos=pos).synsets)

    def subtree(self, term: str, *, levels: int = 3, least_share: float = 0) -> Branch:
        """What lies under a synset. Below the first level, smaller branches are left out."""
        return subtrees.subtree(self._synsets, self._first(term), levels, least_share)

    def routes(self, terms: Iterable[str], ancestor: str, *, ic: str | None = None) -> Routes:
        """The ways up to an ancestor: `routes([score.a, score.b], score.lcs)`.

        Words may stand for any of them: `routes(["dog"], "animal")` takes the commonest senses that
        are so related.
        """
        read = self._terms.require([terms] if isinstance(terms, str) else list(terms))
        above = [ROOT] if ancestor == ROOT else self.term(ancestor).commonest_first
        return explanation.routes(self._synsets, read, above, self._settings(ic).ic)

    def shared_phrases(
        self, a: str, b: str, *, gloss_groups: Iterable[str] | None = None
    ) -> list[SharedPhrase]:
        """The phrases whose points sum to the `lesk` of two synsets, the highest first."""
        groups = chosen_gloss_groups(gloss_groups)
        return explanation.shared_phrases(self._store, self._first(a), self._first(b), groups)

    def warm(self) -> None:
        """Read now what searching and browsing would otherwise read on first use."""
        for word in self.example_words[:1]:
            self._terms.vocabulary.near_matches(word)
            self.neighbourhood(word)

    def _first(self, term: str) -> str:
        return self.term(term).synsets[0]

    @cached_property
    def _synsets(self) -> Synsets:
        return Synsets(self._store)
