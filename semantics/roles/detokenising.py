"""Giving a corpus's sentence back its plain text, and finding its answers again in that text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from sensegraph.graph.propositions import Passage, Proposition, Span
from sensegraph.semantics.roles.syntax import Parse

_JOINS_LEFT = re.compile(r"[,.;:?!%)}\]]|n't|'(s|re|m|ve|d|ll)?", re.IGNORECASE)
_JOINS_RIGHT = frozenset("$#({[")


def plain_text(words: Sequence[str]) -> str:
    """A corpus's tokens as they would be typed."""
    text, glued, quoted = [], True, False
    for word in words:
        closes = word == '"' and quoted
        quoted ^= word == '"'
        text.append(word if glued or closes or _JOINS_LEFT.fullmatch(word) else f" {word}")
        glued = word in _JOINS_RIGHT or (word == '"' and quoted)
    return "".join(text)


def aligned(passage: Passage, parse: Parse) -> list[Proposition]:
    """The passage's propositions, on the tokens that `parse` made of the same characters."""
    theirs = [0, *accumulate(len("".join(word.split())) for word in passage.words)]
    ours = [0, *accumulate(len("".join(word.split())) for word in parse.words)]

    def moved(start: int, end: int) -> Span:
        return bisect_right(ours, theirs[start]) - 1, bisect_left(ours, theirs[end])

    return [
        replace(
            found,
            verb=moved(found.verb, found.verb + 1)[1] - 1,  # of `co-wrote`, the last part
            arguments=tuple((role, moved(*span)) for role, span in found.arguments),
        )
        for found in passage.propositions
    ]
