"""From an English word form to the base forms that inflect to it.

Cutting an ending off only proposes a base. The base counts if English spelling, applied forwards,
gives the form again: *hoped* is not a form of *hop*, whose past is *hopped*.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import NamedTuple

from sensegraph.graph.text import STOP_WORDS

Irregular = Mapping[tuple[str, str], Sequence[str]]
"""A wordnet's exception lists: the bases of each (form, part of speech)."""

_CONSONANT = "[b-df-hj-np-tv-z]"
_SHORT = rf"\b(?:{_CONSONANT}*|s?qu)[aeiouy][bdfgklmnprtvz]"
"""One syllable with one vowel and one last consonant, which doubles: *hop*, *hopped*."""
_STRONG_VERBS = """
    be bear beat become begin bind bite blow break bring buy catch choose cling come deal do draw
    drink drive eat fall feed feel fight find flee fling forget forsake freeze give go grow have
    hear hit hold hurt keep know lend let lose make mean meet put read ride rise run say see seek
    sell send shake shut sing sink sit sleep sling slink speak spend spin spring stand steal sting
    stink strike swear sweep swim swing take teach tell think throw understand wear weep win write
    """.split()  # noqa: SIM905
"""They have no regular past. The exception lists cannot say so: they list *burnt* beside *sang*."""
_NO_PAST = f"^(?:{'|'.join(_STRONG_VERBS)})"
_NO_PLURAL = "^(?:man|woman|child|tooth|wife|knife|corps|revers|vas|sens|[mr]us|crus|bos)"
_NOT_OF_MAN = r"\b(?:hu|ger|ro|nor|sha|talis|otto|cai|cay|dol|o|brah|pull|dober|ra|des|ha)man"
_TAKES_VES = r"(?:cal|hal|\bel|sel|shel|wol|lea|loa|shea|thie|hoo|roo|scar|dwar|whar|tur)f"
_KEEPS_E = r"(?:[eoyug]|\bb|rout|saut|flamb|macram|chass)e"
_NUMBER = (
    r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_NOT_GRADED = "|".join(
    [
        r"^[^aeiouy]*|^[clx]*(?:i[vx]|v?i{0,3})",  # symbols and Roman numerals
        r"^(?:good|bad|far|out|in|up|off)",
        _NUMBER,
        r"[aeiouy][^aeiouy]+(?:ern|al|ic|ous|ish|ive)",
        # Three syllables or more, not counting a negative prefix or a silent e.
        r"\b(?:un|im|in)?+(?:[^aeiouy -]*+[aeiouy]++){2}[^aeiouy -]++(?!e$)[aeiouy][a-z]*",
    ]
)


class _Rule:
    """A base that ends in `cut` has `ending` in its place, if it ends as `after` and not `unless`.

    Those two are regular expressions.
    """

    def __init__(self, ending: str, cut: str = "", *, after: str = "", unless: str = "") -> None:
        self.ending, self._cut = ending, cut
        self._after, self._unless = f"(?:{after})$", unless and f"(?:{unless})$"

    def base(self, form: str) -> str | None:
        """Return the base that this rule turns into `form`, which has the rule's ending."""
        stem = form.removesuffix(self.ending)
        base = stem + self._cut
        after, unless = self._patterns
        return base if stem and after.search(base) and not unless.search(base) else None

    @cached_property
    def _patterns(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        return re.compile(self._after), re.compile(self._unless or "^(?!)")

    def form(self, base: str) -> str | None:
        """Return the form that this rule turns `base` into, if it applies."""
        form = base.removesuffix(self._cut) + self.ending
        return form if self.base(form) == base else None


def _doubling(ending: str, unless: str = "") -> list[_Rule]:
    """Return the rules that double a last consonant, as in *travelled* and *focussed*."""
    after = f"(?:{_CONSONANT}|qu)[aeiou]."
    return [_Rule(c + c + ending, c, after=after, unless=unless) for c in "bdgklmnprstvz"]


_CONSONANT_Y = f"(?:{_CONSONANT}|qu)y"
_RULES = {
    "n": [
        _Rule("s", after="..", unless=f"[sxz]|sh|{_NO_PLURAL}"),
        _Rule("es", after="[sxz]|[cs]h", unless=_NO_PLURAL),
        _Rule("ies", "y", after=_CONSONANT_Y),
        _Rule("ves", "f", after=_TAKES_VES),
        _Rule("ves", "fe", after="(?:kni|wi|li)fe"),
        _Rule("men", "man", unless=_NOT_OF_MAN),
    ],
    "v": [
        _Rule("s", unless=f"[sxz]|sh|{_CONSONANT_Y}|^(?:be|do|go|have)"),
        _Rule("es", after="[sxzo]|[cs]h"),
        _Rule("ies", "y", after=_CONSONANT_Y),
        _Rule("ed", "e", unless=_NO_PAST),
        _Rule("ed", unless=f"(?<!saut)(?<!flamb)e|{_CONSONANT_Y}|{_SHORT}|{_NO_PAST}"),
        _Rule("ied", "y", after=_CONSONANT_Y),
        *_doubling("ed", unless=_NO_PAST),
        _Rule("ing", "e", unless=r"(?:[eoi]|\b(?:b|dy|sing|swing|spring))e"),
        _Rule("ing", after=f"[^e]|{_KEEPS_E}", unless=_SHORT),
        _Rule("ying", "ie"),
        *_doubling("ing"),
    ],
    "a": [
        rule
        for ending in ("er", "est")
        for rule in (
            _Rule(ending, unless=rf"e|[aeiouy].*{_CONSONANT_Y}|{_SHORT}|{_NOT_GRADED}"),
            _Rule(ending, "e", unless=_NOT_GRADED),
            _Rule(f"i{ending}", "y", after=f"[aeiouy].*{_CONSONANT_Y}", unless=_NUMBER),
        )
    ],
    "r": [],
}
_ANY_ENDING = {pos: tuple(rule.ending for rule in rules) for pos, rules in _RULES.items()}
ENDINGS = ("sful", *dict.fromkeys(chain(*_ANY_ENDING.values())))
"""A regular form has one of these endings."""
_LONGEST_ENDING = max(map(len, ENDINGS))
_LISTED_IN_ERROR = {("singing", "singe"), ("swinging", "swinge")}
"""WordNet's exception lists have these, though the two verbs keep their *e* to avoid just that."""
_JOINS = re.compile(r"([ -])")
_SYMBOL = re.compile("[A-Z][a-z]?")


def base_forms(form: str, pos: str, irregular: Irregular) -> list[str]:
    """Return `form`, then the bases that would inflect to it. Most will not be words."""
    if (form, pos) in irregular:
        return [form, *(b for b in irregular[form, pos] if (form, b) not in _LISTED_IN_ERROR)]
    if pos == "n" and form.endswith("sful"):  # boxesful
        return [form, *(f"{base}ful" for base in base_forms(form[:-3], pos, irregular)[1:])]
    if not form.endswith(_ANY_ENDING[pos]):
        return [form]
    bases = [rule.base(form) for rule in _rules_ending(pos, form[-_LONGEST_ENDING:])]
    return [form, *filter(None, bases)]


@lru_cache(20_000)
def _rules_ending(pos: str, end: str) -> list[_Rule]:
    """Return the rules whose ending a form may have, given its last letters."""
    return [rule for rule in _RULES[pos] if end.endswith(rule.ending)]


def regular_forms(base: str) -> list[str]:
    """Return `base`, then its regular inflections as a noun or a verb."""
    forms = (rule.form(base) for pos in "nv" for rule in _RULES[pos])
    return list(dict.fromkeys([base, *filter(None, forms)]))


class Written(NamedTuple):
    """What decides whether a sense of a base form inflects."""

    pos: str
    lemma: str
    """With its capitals."""
    individual: bool
    """Whether the sense is an instance, such as a person or a state."""
    tagged: bool
    """Whether a corpus was seen to have the sense."""


def inflecting(form: str, bases: Sequence[Sequence[Written]], *, is_word: bool) -> list[list[bool]]:
    """Return, for each sense of each base of `form`, whether `form` can have that sense.

    Symbols (*Dy*), the codes of places (*WA*) and proper adjectives never inflect. A noun that is
    only an abbreviation or a name does so only if the form is neither a word itself nor a form of
    one in use: *DVDs* and *Kennedys* are plurals, but *has* (HA) and *begins* (Begin) are not.

    Args:
        is_word: Whether the wordnet lists `form` itself.
    """
    able = [[_can_inflect(sense, form) for sense in senses] for senses in bases]
    usual = [
        any(can and not _is_label(sense) for sense, can in zip(senses, its, strict=True))
        for senses, its in zip(bases, able, strict=True)
    ]
    in_use = any(sense.tagged for senses in compress(bases, usual) for sense in senses)
    if not (is_word or in_use or form in STOP_WORDS):
        return able
    return [its if keep else [False] * len(its) for its, keep in zip(able, usual, strict=True)]


def _can_inflect(sense: Written, form: str) -> bool:
    if sense.pos != "n":
        return sense.pos == "v" or sense.lemma.islower()
    if _is_abbreviation(sense.lemma):  # DVDs, but not "doses" of DOS
        is_code = sense.individual and sense.lemma.isalpha()
        return not (is_code or form.endswith((sense.lemma.lower() + "es", "ies")))
    return not _SYMBOL.fullmatch(sense.lemma)


def _is_abbreviation(lemma: str) -> bool:
    return lemma.isupper() or (lemma.isalpha() and lemma[-1].isupper())


def _is_label(sense: Written) -> bool:
    """Return whether a sense is an abbreviation or the name of an individual."""
    named = sense.individual and not sense.lemma.islower()
    return sense.pos == "n" and (named or _is_abbreviation(sense.lemma))


def looser_forms(form: str, pos: str, irregular: Irregular) -> Iterator[tuple[str, bool]]:
    """Yield the words to try if `base_forms` finds none, and whether `form` inflects each.

    Another word of a phrase may be the inflected one (*looked up*), or the wordnet may spell it
    with other hyphens, spaces, full stops or accents.
    """
    parts = _JOINS.split(form)
    for at in range(0, len(parts), 2):
        for base in base_forms(parts[at], pos, irregular)[1:]:
            yield "".join([*parts[:at], base, *parts[at + 1 :]]), True
    for respelling in (*respellings(form), without_accents(form)):
        if respelling != form:
            for base in base_forms(respelling, pos, irregular):
                yield base, base != respelling


def respellings(form: str) -> list[str]:
    """Return the spellings of `form` with other hyphens, spaces or full stops."""
    if not any(map(str.isalpha, form)):  # 3.5 is not 35
        return []
    others = (
        form.replace("-", " "),
        form.replace(" ", "-"),
        _JOINS.sub("", form),
        form.replace(".", ""),
    )
    return [other for other in others if other != form]


def without_accents(text: str) -> str:
    """Return `text` without European accents. Marks that make another letter, as in が, stay."""
    decomposed = unicodedata.normalize("NFD", text)
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed))
