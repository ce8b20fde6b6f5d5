"""From an English word form to the base forms that inflect to it.

Cutting an ending off only proposes a base. The base counts if English spelling, applied forwards,
gives the form again: *hoped* is not a form of *hop*, whose past is *hopped*.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence

from sensegraph.graph.text import STOP_WORDS

RULES_VERSION = 2
"""Part of the name of every cache that holds what these rules found. Raise it when they change."""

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
_NO_PLURAL = "^(?:man|woman|child|tooth|wife|knife|corps|revers|vas)"
_NOT_OF_MAN = r"\b(?:hu|ger|ro|nor|sha|talis|otto|cai|cay|dol|o|brah|pull|dober|ra|des|ha)man"
_TAKES_VES = r"(?:cal|hal|\bel|sel|shel|wol|lea|loa|shea|thie|hoo|roo|scar|dwar|whar|tur)f"
_KEEPS_E = r"(?:[eoyug]|\bb|rout|saut|flamb|macram|chass)e"
_NOT_GRADED = "|".join(
    [
        r"^[^aeiouy]*|^[clx]*(?:i[vx]|v?i{0,3})",  # symbols and Roman numerals
        r"^(?:good|bad|far|out|in|up|off)",
        r"[aeiouy][^aeiouy]+(?:ern|al|ic|ing|ous|ish|ive)",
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
        """The base that this rule turns into `form`, which has the rule's ending."""
        stem = form.removesuffix(self.ending)
        base = stem + self._cut
        fits = stem and re.search(self._after, base)
        return base if fits and not (self._unless and re.search(self._unless, base)) else None


def _doubling(ending: str, unless: str = "") -> list[_Rule]:
    """*Travelled* and *focussed*: where a wordnet lists only the other spelling, both are read."""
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
            _Rule(f"i{ending}", "y", after=_CONSONANT_Y),
        )
    ],
    "r": [],
}
_ANY_ENDING = {pos: tuple(rule.ending for rule in rules) for pos, rules in _RULES.items()}
_LISTED_IN_ERROR = {("singing", "singe"), ("swinging", "swinge")}
"""WordNet's exception lists have these, though the two verbs keep their *e* to avoid just that."""
_JOINS = re.compile(r"([ -])")
_SYMBOL = re.compile("[A-Z][a-z]?")


def base_forms(form: str, pos: str, irregular: Irregular) -> list[str]:
    """`form` itself, then the bases that would inflect to it. Most will not be words."""
    if (form, pos) in irregular:
        return [form, *(b for b in irregular[form, pos] if (form, b) not in _LISTED_IN_ERROR)]
    if pos == "n" and form.endswith("sful"):  # boxesful
        return [form, *(f"{base}ful" for base in base_forms(form[:-3], pos, irregular)[1:])]
    if not form.endswith(_ANY_ENDING[pos]):
        return [form]
    bases = (rule.base(form) for rule in _RULES[pos] if form.endswith(rule.ending))
    return [form, *filter(None, bases)]


def can_inflect(lemma: str, pos: str, form: str, *, individual: bool) -> bool:
    """Whether a sense, whose lemma is written so, can have the inflected `form` of its word.

    Symbols (*Dy*), the codes of places (*WA*) and proper adjectives have no inflections, and other
    abbreviations take only *s*. An `individual` is an instance, such as a person or a state.
    """
    if pos != "n":
        return pos == "v" or lemma.islower()
    if lemma.isupper():
        return not individual and form.endswith("s") and not form.endswith(("ses", "ies"))
    return not _SYMBOL.fullmatch(lemma)


def seldom_inflects(senses: Iterable[tuple[str, bool]]) -> bool:
    """Whether a noun is only an abbreviation or a name, given each sense's lemma and `individual`.

    Its plural counts only for a form that is no other word: *DVDs* and *Kennedys*, but not *has*
    (HA) or *begins* (Menachem Begin).
    """
    return all(
        lemma.isupper() or (individual and not lemma.islower()) for lemma, individual in senses
    )


def is_grammar_word(form: str) -> bool:
    """Whether a form is an English word that wordnets leave out, such as *its*."""
    return form in STOP_WORDS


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
