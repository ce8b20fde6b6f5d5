"""The one entry point."""

from collections.abc import Iterable

from sensegraph.api.browsing import Browsing
from sensegraph.api.comparing import Comparing
from sensegraph.api.counting import Counting
from sensegraph.api.inspecting import Inspecting
from sensegraph.api.labelling import Labelling
from sensegraph.api.learning import Learning
from sensegraph.api.querying import Querying
from sensegraph.api.scoring import Scoring
from sensegraph.api.stores import open_store, open_store_beside


class Lexicon(Browsing, Comparing, Scoring, Querying, Counting, Learning, Labelling, Inspecting):
    """A wordnet in a store, and all that can be asked of it. Safe to share between threads."""


def open(
    *, graph: str | None = None, neo4j: str | None = None, lang: str | Iterable[str] | None = None
) -> Lexicon:
    """Open a lexicon. The first time, the default graph is loaded with WordNet 3.0.

    Args:
        graph: The embedded graph's name, or on Neo4j the database's.
        neo4j: A server's address. The default is `SENSEGRAPH_NEO4J_URI`, else the embedded store.
        lang: The loaded languages to read words in, in order; by default the wordnet's own.
    """
    lexicon = Lexicon(open_store(graph, neo4j))
    try:
        return lexicon.in_language(lang) if lang else lexicon
    except BaseException:
        lexicon.close()
        raise


def open_beside(lexicon: Lexicon, other: str) -> Lexicon:
    """Another graph to compare with: a graph's name, or a server's address."""
    return Lexicon(open_store_beside(lexicon._store, other))
