"""The registry of measures. The API, the commands and the pages take their lists from here."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sensegraph.base.display import shown
from sensegraph.base.errors import InputError
from sensegraph.semantics.similarity.formula import Formula, minus_log, number, operand, quotient

CORPUS = "corpus"
"""`corpus:NAME` is a built corpus, as a measure or as information content."""


@shown("name", "title", "description")
@dataclass(frozen=True, eq=False)
class Measure:
    name: str
    title: str
    description: str
    formula: Formula | None = None
    """A taxonomy measure's formula, whose operands the search for shared ancestors finds."""
    ancestor: str = ""
    """Which shared ancestor the formula rests on: `nearest`, `deepest` or `rarest`."""
    is_distance: bool = False
    """Whether a lower score means more alike."""
    by_default: bool = True
    of_words: bool = False
    """Whether it scores two words as wholes, rather than the best pair of their senses."""

    @property
    def in_cypher(self) -> bool:
        """Whether a query can compute it. The others are computed on arrays alone."""
        return bool(self.formula) or self.name == "lesk"

    @property
    def of_corpus(self) -> bool:
        """Whether it takes any word of a corpus, in the lexicon or not."""
        return self.name.partition(":")[0] == CORPUS

    @property
    def direction(self) -> float:
        """What to multiply scores by, for higher to mean more alike."""
        return -1.0 if self.is_distance else 1.0

    @cached_property
    def operands(self) -> tuple[str, ...]:
        return self.formula.operands() if self.formula else ()


_ONE, _TWO = number(1), number(2)
_NODES = operand("nodes", r"\mathrm{pathlen}")
_HEIGHT = operand("height", "D")
_DEPTH = operand("depth", r"\mathrm{depth}(\mathrm{lcs})")
_UP_A = operand("up_a", r"\mathrm{up}(a)")
_UP_B = operand("up_b", r"\mathrm{up}(b)")
_IC_SHARED = operand("ic_shared", r"\mathrm{IC}(\mathrm{lcs})")
_IC_A = operand("ic_a", r"\mathrm{IC}(a)")
_IC_B = operand("ic_b", r"\mathrm{IC}(b)")

MEASURES = {
    measure.name: measure
    for measure in (
        Measure(
            "pathlen",
            "Path length",
            "The synsets on the shortest route through a shared ancestor.",
            _NODES,
            "nearest",
            is_distance=True,
            by_default=False,
        ),
        Measure(
            "lcs",
            "Lowest common subsumer",
            "The deepest shared ancestor, scored by its depth.",
            _DEPTH,
            "deepest",
            by_default=False,
        ),
        Measure("path", "Path", "One over the path length.", _ONE / _NODES, "nearest"),
        Measure(
            "logpath",
            "Log path",
            "Minus the logarithm of the path length.",
            minus_log(_NODES),
            "nearest",
            by_default=False,
        ),
        Measure(
            "wup",
            "Wu–Palmer",
            "How deep the lowest common subsumer lies, against how far each synset is below it.",
            _TWO * _DEPTH / (_TWO * _DEPTH + _UP_A + _UP_B),
            "deepest",
        ),
        Measure(
            "lch",
            "Leacock–Chodorow",
            "The path length, against the height of the whole taxonomy.",
            minus_log(_NODES / (_TWO * _HEIGHT)),
            "nearest",
        ),
        Measure(
            "resnik",
            "Resnik",
            "The information content of the most informative shared ancestor.",
            _IC_SHARED,
            "rarest",
        ),
        Measure(
            "lin",
            "Lin",
            "The information that the two share, as a part of all that they hold.",
            quotient(_TWO * _IC_SHARED, _IC_A + _IC_B, at_zero=1),
            "rarest",
        ),
        Measure(
            "jcn",
            "Jiang–Conrath",
            "One over the information that the two do not share.",
            quotient(_ONE, _IC_A + _IC_B - _TWO * _IC_SHARED, at_zero=math.inf),
            "rarest",
        ),
        Measure(
            "lesk",
            "Extended Lesk",
            "Phrases shared by the definitions of the two and of their neighbours; "
            "one of n words counts n².",
        ),
        Measure(
            "hso",
            "Hirst–St-Onge",
            "How short a path of relations joins the two, and how seldom it changes direction.",
            by_default=False,
        ),
        Measure(
            "vector",
            "Gloss vectors",
            "How alike the contexts are of the words in the glosses of the two and their "
            "neighbours: a cosine, to which each context word adds a part.",
            by_default=False,
        ),
        Measure(
            "hybrid",
            "Hybrid similarity",
            "Likeness of meaning, from the graph and a sentence encoder: "
            "high for car and automobile, low for car and petrol and for antonyms.",
            by_default=False,
            of_words=True,
        ),
        Measure(
            "related",
            "Relatedness",
            "Association, from the graph and a sentence encoder: high for car and petrol too.",
            by_default=False,
            of_words=True,
        ),
        Measure(
            CORPUS,
            "Distributional",
            "How alike the contexts of two words are, in the glosses or in a corpus of your own.",
            by_default=False,
            of_words=True,
        ),
    )
}

GLOSS_GROUPS = ("definition", "hypernyms", "hyponyms", "meronyms", "holonyms", "related")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower().removesuffix("_similarity")))


_SPELLINGS = {"res": "resnik"} | {_letters(m.title): m.name for m in MEASURES.values()}
_SPELLINGS |= {name: name for name in MEASURES}
"""A measure also goes by its title, and by the name of NLTK's method."""


def chosen_measures(names: str | Iterable[str] | None) -> tuple[Measure, ...]:
    """Return the named measures, or the default ones."""
    return _chosen((names,) if isinstance(names, str) else tuple(names or ()))


@lru_cache
def _chosen(names: tuple[str, ...]) -> tuple[Measure, ...]:
    chosen = {}
    listed = [part.strip() for name in names for part in name.split(",")]
    for name in listed or [name for name, measure in MEASURES.items() if measure.by_default]:
        if (key := name.lower()).startswith(f"{CORPUS}:"):
            chosen[key] = replace(MEASURES[CORPUS], name=key)
        elif key := _SPELLINGS.get(_letters(name), ""):
            chosen[key] = MEASURES[key]
        else:
            known = ", ".join(MEASURES)
            raise InputError(f"There is no measure {name!r}. Choose from {known}, {CORPUS}:NAME.")
    return tuple(chosen.values())


def chosen_measure(name: str) -> Measure:
    """Return the measure of this name, or raise an `InputError` if it names several."""
    first, *others = chosen_measures(name)
    if others:
        raise InputError(f"This takes one measure, not {name!r}.")
    return first


def chosen_gloss_groups(names: Iterable[str] | None) -> tuple[str, ...]:
    """Return the named gloss groups of extended Lesk, or all of them."""
    if not names:
        return GLOSS_GROUPS
    chosen = {names} if isinstance(names, str) else set(names)
    if unknown := chosen.difference(GLOSS_GROUPS):
        raise InputError(
            f"There is no gloss group {min(unknown)!r}. Choose from {', '.join(GLOSS_GROUPS)}."
        )
    return tuple(group for group in GLOSS_GROUPS if group in chosen)
