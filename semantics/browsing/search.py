"""Finding a term from part of it, or from its definition."""

import heapq
import re
from typing import NamedTuple

from sensegraph import limits
from sensegraph.base.display import shown
from sensegraph.base.errors import InputError
from sensegraph.graph.text import content_runs
from sensegraph.semantics.browsing.synsets import Synset, Synsets, query
from sensegraph.semantics.lookup.morphology import regular_forms
from sensegraph.semantics.lookup.terms import Terms
from sensegraph.semantics.similarity.results import Query

_FAMILIAR = ("dog", "cat", "horse")
_PART_OF_A_NAME = re.compile(r"(.+)([.#])[nvasr]?(?:[.#]\d*)?")


@shown()
class Suggestion(NamedTuple):
    """A term that is offered for what has been typed so far."""

    term: str
    synset: Synset
    """Its commonest sense."""
    senses: int
    kind: str
    """`exact` for the text as typed, `completion` or `near`."""
    words: tuple[str, ...]
    """What the term is read as."""


@shown()
class DefinitionMatch(NamedTuple):
    synset: Synset
    spans: list[tuple[int, int]]
    """Where the words are in its definition."""


@shown("matches", "truncated")
class DefinitionSearch(NamedTuple):
    matches: list[DefinitionMatch]
    truncated: bool
    query: Query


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


def definitions(synsets: Synsets, text: str, limit: int) -> DefinitionSearch:
    """Return the synsets whose definitions hold some regular form of every word of `text`."""
    if len(text) > limits.LONGEST_TERM:
        raise InputError(f"A search has at most {limits.LONGEST_TERM} characters.")
    words = [word[0] for run in content_runs(text) for word in run]
    if not words:
        raise InputError("Give a word to look for. Those as common as 'the' are not searched.")
    forms = [regular_forms(word.casefold()) for word in words]
    stems = (re.sub("i?e$|y$", "", word.lower()) for word in words if word.isascii())
    asked = query(
        "definitions",
        # Only ASCII is lower-cased alike everywhere; the stem merely spares most of the work.
        stem=max(stems, key=len, default=""),
        words=forms,
        text=" ".join(text.lower().split()),
        limit=limit + 1,
    )
    ids = [row["id"] for row in synsets.store.run(asked.text, **asked.parameters)]
    read, wanted = synsets.read(ids), {form for some in forms for form in some}
    matches = []
    for synset in (read[id_] for id_ in ids[:limit]):
        found = (word for run in content_runs(synset.definition) for word in run)
        spans = [word.span() for word in found if word[0].casefold() in wanted]
        matches.append(DefinitionMatch(synset, spans))
    return DefinitionSearch(matches, len(ids) > limit, asked)


def example_words(terms: Terms) -> list[str]:
    """Return three words to show before anything is typed: familiar ones, else frequent nouns."""
    frequency = terms.vocabulary.frequency
    frequent = heapq.nsmallest(50, frequency, key=lambda word: (-frequency[word], word))
    known = terms.read(frequent)
    frequent.sort(key=lambda word: word not in known or "n" not in known[word].classes)
    return list(dict.fromkeys([*(word for word in _FAMILIAR if word in frequency), *frequent]))[:3]
