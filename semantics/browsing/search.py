"""Finding a term from part of it."""

import heapq
import re
from typing import NamedTuple

from sensegraph import limits
from sensegraph.base.display import shown
from sensegraph.semantics.browsing.synsets import SynsetRecord, Synsets
from sensegraph.semantics.lookup.terms import Terms

_FAMILIAR = ("dog", "cat", "horse")
_PART_OF_A_NAME = re.compile(r"(.+)([.#])[nvasr]?(?:[.#]\d*)?")


@shown()
class Suggestion(NamedTuple):
    """A term that is offered for what has been typed so far."""

    term: str
    synset: SynsetRecord
    """Its commonest sense."""
    senses: int
    kind: str
    """`exact` for the text as typed, `completion` or `near`."""
    words: tuple[str, ...]
    """What the term is read as."""


def suggestions(terms: Terms, synsets: Synsets, text: str, limit: int) -> list[Suggestion]:
    """Return the text itself if it is a term, then its completions, or else near matches."""
    text = text.strip()
    if not text or len(text) > limits.LONGEST_TERM:
        return []
    kinds = dict.fromkeys(terms.vocabulary.completions(text, limit), "completion")
    known = terms.read([text, *kinds])
    if named := _PART_OF_A_NAME.fullmatch(text.lower()):
        word = terms.read([named[1]]).get(named[1])
        pos = text.lower()[named.end(2) :][:1]
        ids = (word.of_class(pos) if pos else word.synsets) if word else ()
        kinds |= dict.fromkeys(ids[:limit], "completion")
    if text in known:
        kinds.pop(text.casefold().replace("_", " "), None)
        kinds = {text: "exact"} | kinds
    elif not kinds:
        kinds = dict.fromkeys(terms.vocabulary.near_matches(text, limit), "near")
    known |= terms.read(term for term in kinds if term not in known)
    listed = [known[term] for term in kinds if term in known][:limit]
    first = synsets.read(term.synsets[0] for term in listed)
    return [
        Suggestion(t.text, first[t.synsets[0]], len(t.synsets), kinds[t.text], t.words)
        for t in listed
    ]


def example_words(terms: Terms) -> list[str]:
    """Return three words to show before anything is typed: familiar ones, else frequent nouns."""
    frequency = terms.vocabulary.frequency
    frequent = heapq.nsmallest(50, frequency, key=lambda word: (-frequency[word], word))
    known = terms.read(frequent)
    frequent.sort(key=lambda word: word not in known or "n" not in known[word].classes)
    return list(dict.fromkeys([*(word for word in _FAMILIAR if word in frequency), *frequent]))[:3]
