"""Any text is a term, or a plain error whose suggestions are terms."""

from hypothesis import given

from sensegraph import UnknownTermError
from tests.support.fuzzing import examples, soup

TERMS = soup(
    [
        *["dog", "Geese", "hot", "good", "run", "pupy", "00000170", "dog%1:00:00::", "wn:", "eng"],
        *[".", ".n.", "#", "%", "-", "@", "_", " ", "n", "a", "s", "j", "01", "0", "٣", "²"],
        *["\udc80", "\0", "\n", "\u0301", "İ", "'", "\\", '["', '"]', "(ip)"],
    ],
    most=6,
)


def read(lexicon, text):
    try:
        return lexicon.senses(text)
    except UnknownTermError as error:
        assert all(map(lexicon.senses, error.suggestions))  # noqa: PT017
        return str(error)


@examples(400)
@given(TERMS)
def test_any_text_is_a_term_or_a_plain_error(tiny_embedded, text):
    assert read(tiny_embedded, text)


@examples(40)
@given(TERMS)
def test_both_stores_read_a_term_alike(tiny_embedded, tiny_neo4j, text):
    assert read(tiny_embedded, text) == read(tiny_neo4j, text)
