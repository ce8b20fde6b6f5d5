"""A WordNet explorer on a graph database.

>>> import sensegraph
>>> with sensegraph.open() as lexicon:
...     lexicon.similarity("dog.n.01", "cat.n.01")["path"].score
0.2
"""

from sensegraph.base.lazy import lazy_exports

with lazy_exports(globals()):
    from sensegraph import wordnet, wordnet_ic
    from sensegraph.api.adding import Added, AddedTerm, add, additions, remove_addition
    from sensegraph.api.lexicon import Lexicon, open
    from sensegraph.api.stores import graphs, load, remove
    from sensegraph.base.errors import (
        DataError,
        InputError,
        NotLoadedError,
        QueryError,
        SensegraphError,
        StoreError,
        UnknownTermError,
        WordNetError,
    )
    from sensegraph.base.progress import reporting
    from sensegraph.graph.catalog import LoadedGraph
    from sensegraph.graph.embedded import DEFAULT_GRAPH
    from sensegraph.graph.languages import language_name
    from sensegraph.graph.schema import PARTS_OF_SPEECH, ROOT, Manifest
    from sensegraph.loaders.additions.term_tables import AmbiguousParentError, ParentQuestion
    from sensegraph.semantics.lookup.senses import Sense, Translation
    from sensegraph.semantics.lookup.terms import Term
    from sensegraph.semantics.objects.synsets import Lemma, Synset
    from sensegraph.semantics.similarity.measures import GLOSS_GROUPS, MEASURES, Measure
    from sensegraph.semantics.similarity.results import Comparison, Query, Score, Subsumer

__all__ = [
    "DEFAULT_GRAPH",
    "GLOSS_GROUPS",
    "MEASURES",
    "PARTS_OF_SPEECH",
    "ROOT",
    "Added",
    "AddedTerm",
    "AmbiguousParentError",
    "Comparison",
    "DataError",
    "InputError",
    "Lemma",
    "Lexicon",
    "LoadedGraph",
    "Manifest",
    "Measure",
    "NotLoadedError",
    "ParentQuestion",
    "Query",
    "QueryError",
    "Score",
    "Sense",
    "SensegraphError",
    "StoreError",
    "Subsumer",
    "Synset",
    "Term",
    "Translation",
    "UnknownTermError",
    "WordNetError",
    "add",
    "additions",
    "graphs",
    "language_name",
    "load",
    "open",
    "remove",
    "remove_addition",
    "reporting",
    "wordnet",
    "wordnet_ic",
]
