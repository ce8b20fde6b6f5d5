"""Cuts plain text into paragraphs, and those into tagged tokens that know where they stood."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, tee
from typing import NamedTuple

from sensegraph.graph.tagged_text import OPEN_CLASSES
from sensegraph.graph.text import STOP_WORDS
from sensegraph.semantics.parsing import Pipeline

_BLOCK_WORDS = 300
LONGEST_WORD = 100
_RUN = re.compile("[^\\s\0\ufeff\u200b\ud800-\udfff]+")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*$")
CLASSES = {**OPEN_CLASSES, "PROPN": "n"}
_FOR_SPACY = str.maketrans("‘’“”", "''\"\"") | dict.fromkeys(range(0x300, 0x370), ord("é"))
"""Replacements of the same length. spaCy leaves a full stop on a word that ends in an accent."""


class Token(NamedTuple):
    text: str
    lemma: str
    tag: str
    """The Penn Treebank tag."""
    pos: str
    """The wordnet's part of speech, or empty if this is not a content word."""
    start: int
    end: int


class Block(NamedTuple):
    """A paragraph or a line: its runs of characters between white space, and their starts."""

    runs: list[str]
    starts: list[int]


def blocks(text: str) -> Iterator[Block]:
    """Yield a text's blocks. A blank line ends one, as does a line break that is not wrapping."""
    block, end = Block([], []), 0
    for run in _RUN.finditer(text):
        if len(run[0]) > LONGEST_WORD:  # it is no word, and spaCy would be slow to split it
            continue
        if block.runs:
            gap, last = text[end : run.start()], block.runs[-1]
            breaks = 0 if gap == " " else len(f"{gap}.".splitlines()) - 1
            full = len(block.runs) // _BLOCK_WORDS
            ended = (breaks or full) and _SENTENCE_END.search(last)
            unfinished = last in STOP_WORDS or last.endswith(",") or run[0][0].islower()
            if breaks > 1 or full > 1 or ended or (breaks and not unfinished):
                yield block
                block = Block([], [])
        block.runs.append(run[0])
        block.starts.append(run.start())
        end = run.end()
    if block.runs:
        yield block


def tokenised(pipeline: Pipeline, parts: Iterable[Block]) -> Iterator[list[list[Token]]]:
    """Yield the tagged sentences of each block. The tagger sees single spaces between words."""
    ahead, behind = tee(parts)
    texts = (" ".join(block.runs).translate(_FOR_SPACY) for block in ahead)
    for block, doc in zip(behind, pipeline.parse(texts), strict=True):
        run = within = 0
        sentences = []
        for sentence in doc.sents:
            tokens = []
            for word in sentence:
                start, text = block.starts[run] + within, block.runs[run][within:][: len(word)]
                pos = CLASSES.get(word.pos_, "")
                tokens.append(Token(text, word.lemma_, word.tag_, pos, start, start + len(word)))
                run, within = (run + 1, 0) if word.whitespace_ else (run, within + len(word))
            sentences.append(tokens)
        yield sentences


def written(tokens: list[Token]) -> str:
    """Return the tokens as text, with one space wherever the source had any."""
    gaps = ["", *(" " * (a.end < b.start) for a, b in pairwise(tokens))]
    return "".join(gap + token.text for gap, token in zip(gaps, tokens, strict=False))
