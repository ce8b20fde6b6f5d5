"""The spaCy component `sensegraph`, which gives each content word its synset.

spaCy finds it through an entry point, and imports this module whenever it makes any pipeline. So
the rest of sensegraph is imported only once the component is used.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from sensegraph.base.lazy import lazy_imports
from sensegraph.semantics.disambiguation.methods import DEFAULT_METHOD, chosen_method

with lazy_imports(globals()):
    from sensegraph.api import lexicon

_GRAPH = "sensegraph.graph"
"""The key in `Doc.user_data` of the name of the graph that the synsets are from."""


class SenseTagger:
    """Sets `token._.synset_name`, `._.sense_key` and `._.sense_confidence` from a Doc's own tags.

    It holds only its two settings and stores only plain values, so that it pickles, and so that
    documents survive `DocBin` and the way back from another process.
    """

    def __init__(self, method: str, graph: str | None) -> None:
        self.method, self.graph = chosen_method(method).name, graph
        _opened(graph)  # A missing graph fails here, rather than in each worker.

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data[_GRAPH] = self.graph
        for token in doc:
            if token._.synset_name is not None:
                token._.synset_name = token._.sense_key = token._.sense_confidence = None
        for choice in _opened(self.graph).disambiguate(doc, method=self.method):
            for token in doc.char_span(*choice.span or (0, 0)) or ():
                token._.synset_name, token._.sense_key = choice.synset, choice.key
                token._.sense_confidence = choice.confidence
        return doc


@Language.factory(
    "sensegraph",
    default_config={"method": DEFAULT_METHOD, "graph": None},
    assigns=[f"token._.{name}" for name in ("synset_name", "sense_key", "sense_confidence")],
)
def make_component(nlp: Language, name: str, method: str, graph: str | None) -> SenseTagger:
    """Return the component for `nlp.add_pipe("sensegraph")`."""
    return SenseTagger(method, graph)


@cache
def _opened(graph: str | None) -> lexicon.Lexicon:
    return lexicon.open(graph=graph)


def _synset(token: Token) -> Any:
    """Return a token's synset as an object of `sensegraph.wordnet`, or None if it has none."""
    name = token._.synset_name
    return name and _opened(token.doc.user_data.get(_GRAPH)).wordnet.synset(name)


for _name in ("synset_name", "sense_key", "sense_confidence"):
    Token.set_extension(_name, default=None, force=True)
Token.set_extension("synset", getter=_synset, force=True)
