"""What synsets and lemmas share: their relations, and how they compare, hash and sort."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self, TypeVar

T = TypeVar("T", bound="WordnetObject")

NOT_READ: list[Any] = []
"""A None for each relation method. An object keeps its answers in a copy, made at the first."""


def relation(type_: str, doc: str, *, inverse: bool = False) -> Callable[[T], list[T]]:
    """Return a method that lists the other ends of a relation, in a new list at each call."""
    at = len(NOT_READ)
    NOT_READ.append(None)

    def method(self: T) -> list[T]:
        found = self._related[at]
        if found is None:
            if self._related is NOT_READ:
                self._related = NOT_READ.copy()
            found = self._related[at] = tuple(self._read_related(type_, inverse))
        return [*found]

    method.__doc__ = f"Return {doc}."
    return method


def is_from_nltk(value: object) -> bool:
    """Return whether a value is one of NLTK's synsets or lemmas, without importing NLTK."""
    return type(value).__module__ == "nltk.corpus.reader.wordnet"


class WordnetObject:
    """A synset or a lemma. As in NLTK, it compares, hashes and sorts by its name alone."""

    __slots__ = ("_name", "_related")
    _name: str
    _related: list[tuple[Any, ...] | None]

    def __init_subclass__(cls) -> None:
        for owner in (WordnetObject, cls):
            for name, member in vars(owner).items():
                if (
                    getattr(member, "__name__", "") == "method"
                ):  # made by a function; named, it pickles
                    member.__name__, member.__qualname__ = name, f"{owner.__name__}.{name}"
                    member.__module__ = owner.__module__

    def name(self) -> str:
        """Return `dog.n.01` for a synset, and `hot_dog` for a lemma."""
        return self._name

    def _read_related(self, type_: str, inverse: bool) -> Sequence[Self]:
        raise NotImplementedError

    hypernyms = relation("HYPERNYM", "what this is a kind of")
    hyponyms = relation("HYPERNYM", "the kinds of this", inverse=True)
    instance_hypernyms = relation("INSTANCE_HYPERNYM", "what this is an instance of")
    instance_hyponyms = relation("INSTANCE_HYPERNYM", "the instances of this", inverse=True)
    part_meronyms = relation("PART_MERONYM", "the parts of this")
    part_holonyms = relation("PART_MERONYM", "what this is a part of", inverse=True)
    member_meronyms = relation("MEMBER_MERONYM", "the members of this")
    member_holonyms = relation("MEMBER_MERONYM", "what this is a member of", inverse=True)
    substance_meronyms = relation("SUBSTANCE_MERONYM", "what this is made of")
    substance_holonyms = relation("SUBSTANCE_MERONYM", "what is made of this", inverse=True)
    topic_domains = relation("TOPIC_DOMAIN", "the topics that this belongs to")
    in_topic_domains = relation("TOPIC_DOMAIN", "the terms of this topic", inverse=True)
    region_domains = relation("REGION_DOMAIN", "the regions where this is used")
    in_region_domains = relation("REGION_DOMAIN", "the terms of this region", inverse=True)
    usage_domains = relation("USAGE_DOMAIN", "the usages, such as slang, that this belongs to")
    in_usage_domains = relation("USAGE_DOMAIN", "the terms of this usage", inverse=True)
    attributes = relation("ATTRIBUTE", "a noun's values, or the noun that an adjective values")
    entailments = relation("ENTAILMENT", "what this verb entails")
    causes = relation("CAUSE", "what this verb causes")
    also_sees = relation("ALSO_SEE", "what the wordnet refers to from here")
    verb_groups = relation("VERB_GROUP", "the verb senses that are grouped with this")
    similar_tos = relation("SIMILAR_TO", "an adjective's satellites, or a satellite's head")

    def __hash__(self) -> int:
        return hash(self._name)

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, WordnetObject) or is_from_nltk(other):
            return self._name == other._name  # type: ignore[no-any-return]
        return NotImplemented

    def __lt__(self, other: WordnetObject) -> bool:
        return self._name < other._name if isinstance(other, WordnetObject) else NotImplemented

    def __le__(self, other: WordnetObject) -> bool:
        return self._name <= other._name if isinstance(other, WordnetObject) else NotImplemented
