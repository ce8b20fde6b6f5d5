"""From an English word form to the base forms that a wordnet might list."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

Irregular = Mapping[tuple[str, str], Sequence[str]]
"""A wordnet's exception lists: the bases of each (form, part of speech)."""

_ENDINGS = {
    "n": (
        *[("s", ""), ("ses", "s"), ("ves", "f"), ("xes", "x"), ("zes", "z")],
        *[("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y"), ("sful", "ful")],
    ),
    "v": (
        *[("s", ""), ("ies", "y"), ("es", "")],
        *[("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    ),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}
_ANY_ENDING = {pos: tuple(ending for ending, _ in rules) for pos, rules in _ENDINGS.items()}
_JOINS = re.compile(r"([ -])")


def base_forms(form: str, pos: str, irregular: Irregular) -> list[str]:
    """`form` itself, then what it could be an inflection of. Most will not be words."""
    if (form, pos) in irregular:
        return [form, *irregular[form, pos]]
    if not form.endswith(_ANY_ENDING[pos]):
        return [form]
    if pos == "n" and (len(form) <= 2 or form.endswith("ss")):  # "boss" is not several of "Bos"
        return [form]
    rules = _ENDINGS[pos]
    return [form, *(form[: -len(end)] + base for end, base in rules if form.endswith(end))]


def looser_forms(form: str, pos: str, irregular: Irregular) -> Iterator[str]:
    """What to try when `base_forms` finds nothing.

    Another word of a phrase may be the inflected one (*looked up*), or the wordnet may spell it
    with other hyphens, spaces, full stops or accents.
    """
    parts = _JOINS.split(form)
    for at in range(0, len(parts), 2):
        for base in base_forms(parts[at], pos, irregular)[1:]:
            yield "".join([*parts[:at], base, *parts[at + 1 :]])
    for respelling in (*respellings(form), without_accents(form)):
        if respelling != form:
            yield from base_forms(respelling, pos, irregular)


def respellings(form: str) -> list[str]:
    """With other hyphens, spaces or full stops."""
    others = (
        form.replace("-", " "),
        form.replace(" ", "-"),
        _JOINS.sub("", form),
        form.replace(".", ""),
    )
    return [other for other in others if other != form]


def without_accents(text: str) -> str:
    """Drops the accents of European scripts, but not marks that make another letter, as in が."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed))
