"""Languages: the codes that the graph uses, and the ways that people write them."""

import re
from collections.abc import Iterable

ENGLISH = "eng"

# ISO 639-3, as the Open Multilingual Wordnet has it, then the name and other codes.
_TABLE = """
als Albanian sq sqi; arb Arabic ar ara; bul Bulgarian bg; cat Catalan ca; ces Czech cs;
cmn Chinese zh zho mandarin; dan Danish da; deu German de; ell Greek el; eng English en;
est Estonian et; eus Basque eu; fas Persian fa; fin Finnish fi; fra French fr; glg Galician gl;
heb Hebrew he; hin Hindi hi; hrv Croatian hr; hun Hungarian hu; ind Indonesian id;
isl Icelandic is; ita Italian it; jpn Japanese ja; kor Korean ko; lat Latin la;
lit Lithuanian lt; nld Dutch nl; nno Nynorsk nn; nob Bokmål nb no nor norwegian; pol Polish pl;
por Portuguese pt; ron Romanian ro; rus Russian ru; slk Slovak sk; slv Slovene sl slovenian;
spa Spanish es; swe Swedish sv; tha Thai th; tur Turkish tr; ukr Ukrainian uk; zsm Malay ms msa
"""
_ROWS = [row.split() for row in _TABLE.split(";")]
_NAMES = {row[0]: row[1] for row in _ROWS}
_TAGS = {row[0]: row[2] for row in _ROWS}
_CODES = {spelling.lower(): row[0] for row in _ROWS for spelling in row}


def language_code(text: str) -> str:
    """Return `fra` for `fra`, `fr`, `fr-CA` or `French`, and an unknown language's first subtag."""
    first = re.split(r"[\W_]", text.strip().lower())[0]
    return _CODES.get(first, first)


def language_tag(code: str) -> str:
    """Return a language's tag in XML and RDF, which is `fr` for `fra`."""
    return _TAGS.get(code, code)


def language_codes(texts: str | Iterable[str] | None) -> tuple[str, ...]:
    """Return the codes, in order, of a `lang` argument: one language, several, or `fra,spa`."""
    joined = texts if isinstance(texts, str) else ",".join(map(str, texts or ()))
    return tuple(dict.fromkeys(map(language_code, joined.replace(",", " ").split())))


def language_name(code: str) -> str:
    """Return a language's English name, or the code itself if the language is unknown.

    >>> sensegraph.language_name("fra")
    'French'
    """
    return _NAMES.get(code, code)
