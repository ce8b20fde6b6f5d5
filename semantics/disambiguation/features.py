"""The features of a word in its sentence, each named so that a rule can be read."""

from collections.abc import Iterable

from sensegraph.graph.tagged_text import Sentence

REACH = 3
NEARBY = "nearby: "
KINDS = ("form:", "word", "tag", "pair:", "nearby:")
"""The first words of the features' names."""

_OFFSETS = [offset for offset in range(-REACH, REACH + 1) if offset]
_WORDS = [(REACH + offset, f"word {offset:+}: ") for offset in _OFFSETS]
_TAGS = [(REACH + offset, f"tag {offset:+}: ") for offset in _OFFSETS]
_SPELLINGS = {"``": '"', "''": '"', "“": '"', "”": '"', "’s": "'s", "n’t": "n't"}


def features(sentence: Sentence, place: int, bag: Iterable[str]) -> list[str]:
    """The word's form, the words and tags within `REACH`, adjacent pairs, and the `bag`."""
    window = range(place - REACH, place + REACH + 1)
    size = len(sentence.words)
    words = [sentence.words[at].lower() if 0 <= at < size else "(edge)" for at in window]
    words = [_SPELLINGS.get(word, word) for word in words]
    tags = [sentence.tags[at] if 0 <= at < size else "(edge)" for at in window]
    return [
        f"form: {words[REACH]}",
        *(name + words[at] for at, name in _WORDS),
        *(name + tags[at] for at, name in _TAGS),
        f"pair: {words[REACH - 2]} {words[REACH - 1]} _",
        f"pair: {words[REACH - 1]} _ {words[REACH + 1]}",
        f"pair: _ {words[REACH + 1]} {words[REACH + 2]}",
        *(NEARBY + stem for stem in dict.fromkeys(bag)),
    ]
