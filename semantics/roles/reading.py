"""From text, tokens or a tree to a `Parse`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sensegraph.graph.errors import InputError
from sensegraph.graph.propositions import Passage
from sensegraph.semantics.parsing import ENTITIES, pipeline
from sensegraph.semantics.roles.heads import from_tree
from sensegraph.semantics.roles.syntax import Parse, from_spacy

LONGEST_TEXT = 100_000
LONGEST_LINE = 10_000
"""In characters. The parser's memory grows with the length of what it reads at once."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def running_text(model: Path, text: str) -> list[Parse]:
    """A parse of each sentence that spaCy finds. A blank line always ends one."""
    _check(text, "The text", LONGEST_TEXT)
    paragraphs = filter(None, map(_spaced, re.split(r"\n\s*\n", text)))
    documents = pipeline(model, ENTITIES).parse(paragraphs)
    return [from_spacy(sentence) for document in documents for sentence in document.sents]


def parses(model: Path, sentences: Sequence[str | Passage]) -> Iterator[Parse]:
    """A parse of each, lazily. A passage keeps its tokens, and its tree if it has one."""
    texts = [_spaced(item) if isinstance(item, str) else item.words for item in sentences]
    for number, text in enumerate(texts):
        _check(
            text if isinstance(text, str) else " ".join(text), f"Sentence {number}", LONGEST_LINE
        )
    guesses = map(from_spacy, pipeline(model, ENTITIES).parse(texts))
    return map(_with_tree, sentences, guesses)


def _with_tree(item: str | Passage, guess: Parse) -> Parse:
    return from_tree(item, item.tree, guess) if isinstance(item, Passage) and item.tree else guess


def _check(text: str, name: str, longest: int) -> None:
    if len(text) > longest:
        raise InputError(
            f"{name} has {len(text):,} characters, and the limit is {longest:,}. "
            "Give one sentence a line, in a file."
        )
    if _SURROGATE.search(text):
        raise InputError(f"{name} is not valid Unicode. Give it as UTF-8.")


def _spaced(text: str) -> str:
    """spaCy would make a token of any other white space."""
    return " ".join(text.split())
