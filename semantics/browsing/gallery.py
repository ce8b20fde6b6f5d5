"""Queries to start from: the files of `graph/cypher/gallery`, and one for each measure.

A file opens with `// title:`, `// description:` and, if it has any, `// parameters:` as JSON.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from sensegraph.base.display import shown
from sensegraph.base.errors import UnknownTermError
from sensegraph.graph.console.names import QueryNames
from sensegraph.graph.console.tokens import tokenize
from sensegraph.graph.store import QUERIES, Store, cypher_file
from sensegraph.semantics.lookup.terms import Term, Terms
from sensegraph.semantics.similarity.blocks import BLOCK_MEASURES
from sensegraph.semantics.similarity.pair import compare
from sensegraph.semantics.similarity.results import Query
from sensegraph.semantics.similarity.settings import Settings

FOLDER = QUERIES / "gallery"
_HEADER = re.compile(r"^// (title|description|parameters): (.*)\n", re.MULTILINE)


@shown("title", "description")
@dataclass(frozen=True, slots=True)
class Example:
    """A query that the console offers as a starting point."""

    title: str
    description: str
    query: Query


def gallery(store: Store, terms: Terms) -> list[Example]:
    """Return the examples whose node labels this lexicon has."""
    present = {label for label, count in store.manifest.nodes.items() if count}
    written = [_read(path.stem) for path in sorted(FOLDER.glob("*.cypher"))]
    fitting = [example for example in written if _labels(example.query.text) <= present]
    return [*fitting, *_measures(store, terms)]


def _read(name: str) -> Example:
    text = cypher_file(f"gallery/{name}")
    header = dict(_HEADER.findall(text))
    query = Query(_HEADER.sub("", text), json.loads(header.get("parameters", "{}")))
    return Example(header["title"], header["description"], query)


def _labels(text: str) -> set[str]:
    return {use.token.value for use in QueryNames(tokenize(text), {}).used if use.kind == "label"}


def _measures(store: Store, terms: Terms) -> Iterator[Example]:
    a, b = _pair(store, terms)
    for measure in BLOCK_MEASURES:
        if query := compare(store, a, b, [measure], Settings())[measure.name].query:
            yield Example(f"{measure.title} ({measure.name})", measure.description, query)


def _pair(store: Store, terms: Terms) -> list[Term]:
    try:
        return terms.require(["dog.n.01", "cat.n.01"], None)
    except UnknownTermError:  # another language, or a small wordnet
        return terms.require(store.columns(cypher_file("console/deepest"))["id"] * 2, None)[:2]
