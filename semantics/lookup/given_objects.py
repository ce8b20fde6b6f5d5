"""Reading a `Synset` or `Lemma` that a caller gives: one of ours, or one of NLTK's."""

from typing import Any, Protocol

from sensegraph.base.errors import InputError, WordNetError
from sensegraph.graph.index.wordnet import WordnetIndex


class SynsetOrLemma(Protocol):
    """An object of `sensegraph.wordnet` or of NLTK's reader."""

    def name(self) -> str: ...

    def hypernyms(self) -> Any: ...


TermLike = str | SynsetOrLemma
"""What a method takes as a term."""


def is_object(value: object) -> bool:
    """Return whether a value is a synset or a lemma."""
    return hasattr(type(value), "in_usage_domains")


def term_text(index: WordnetIndex, term: Any) -> str:
    """Return a term as text: a text itself, a synset's name, or a lemma's sense key."""
    if isinstance(term, str):
        return term
    if not is_object(term):
        raise InputError(
            "A term is text, such as 'dog' or 'dog.n.01', or a Synset or Lemma, not a "
            f"{type(term).__name__}. Of a sense, give `.synset`."
        )
    key: str = (hasattr(term, "key") and term.key()) or ""
    if "%" in key and index.sense_keys.find(key) >= 0:  # a true key means the same in any edition
        return key
    return synset_name(index, term)


def synset_name(index: WordnetIndex, given: Any) -> str:
    """Return the name of a synset, or of a lemma's synset, which must be of this wordnet."""
    return index.synset_ids[own_synset(index, given.synset() if hasattr(given, "key") else given)]


def own_synset(index: WordnetIndex, synset: Any) -> int:
    """Return the number that a synset object has in an index."""
    if not (is_object(synset) and hasattr(synset, "offset")):
        raise WordNetError(
            f"This takes a Synset, such as wn.synset('dog.n.01'), not {synset!r:.60}."
        )
    if synset.offset() is None:  # `*ROOT*`, which only `simulate_root` gives
        raise WordNetError(f"{synset} stands above the wordnet, and is none of its synsets.")
    return same_synset(index, synset.name(), synset.offset())


def same_synset(index: WordnetIndex, name: str, offset: int | str | None) -> int:
    """Return the number of the synset of this name and offset. Editions reuse a name for others."""
    row = index.synset_ids.find(name)
    if row < 0 or offset_of(index, row) != offset:
        raise WordNetError(
            f"This Synset('{name}') is of another wordnet than {index.manifest.name}, where the "
            "name may mean something else. To take the name as it stands, give `.name()`."
        )
    return row


def offset_of(index: WordnetIndex, row: int) -> int | str:
    """Return a synset's offset as NLTK's number, or the source's id if that holds no offset."""
    id_ = index.synset_offsets[row]
    digits, _, pos = id_.removeprefix(index.manifest.id_prefix).partition("-")
    is_offset = len(digits) == 8 and digits.isdecimal() and pos == chr(index.synset_pos[row])
    return (is_offset and int(digits)) or id_  # 0 is where `wordnet_ic` keeps its totals
