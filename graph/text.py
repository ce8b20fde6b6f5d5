"""How the graph spells text: word ids, sense keys, and the phrases of a definition."""

import re
import unicodedata
from collections.abc import Iterator

STOP_WORDS = frozenset(
    """
    a about above after again against all along also although am among an and another any anyone
    anything are around as at be because been before being below between both but by can could did
    do does doing down during e each eg either else especially etc every few for from g had has
    have having he her here hers herself him himself his how i ie if in into is it its itself many
    may me might more most much must my neither no nor not of off often on one oneself only onto or
    other our out over own s same shall she should since so some somebody someone something such t
    than that the their them themselves then there these they this those through to too toward
    towards under until up upon us usually very was we were what when where whether which while who
    whom whose why will with within without would you your
    """.split()  # noqa: SIM905
)

LONGEST_PHRASE = 20
"""In words; it keeps a long unpunctuated definition from yielding quadratically many phrases."""

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_MARKER = re.compile(r"\((?:a|p|ip)\)")
_APOSTROPHES = str.maketrans({"_": " ", "’": "'"})


def word_id(lemma: str) -> str:
    """The `Word.id` of a lemma as written or typed: case-folded, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", lemma).casefold().translate(_APOSTROPHES).split())


def content_runs(text: str) -> Iterator[list[re.Match[str]]]:
    """The stretches of words in `text` that no stop word or punctuation interrupts."""
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(text):
        stop = word[0].casefold() in STOP_WORDS
        if run and (stop or not text[run[-1].end() : word.start()].isspace()):
            yield run
            run = []
        if not stop:
            run.append(word)
    if run:
        yield run


def phrase_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Every n-gram within a run of content words, with where it starts and ends in `text`."""
    for run in content_runs(text):
        words = [word[0].casefold() for word in run]
        for first in range(len(run)):
            for last in range(first, min(len(run), first + LONGEST_PHRASE)):
                yield " ".join(words[first : last + 1]), run[first].start(), run[last].end()


def phrases(text: str) -> list[str]:
    """The `Synset.phrases` of a definition, repeats kept."""
    return [phrase for phrase, _, _ in phrase_spans(text)]


def without_marker(text: str) -> str:
    """Drops the marker of an adjective's position, as in `galore(ip)`."""
    return _MARKER.sub("", text)


def sense_key(text: str) -> str:
    """The `Sense.id` of a sense key as corpora write it."""
    return without_marker(text.strip()).lower()
