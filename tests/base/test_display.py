"""Results print briefly, and have HTML views in which text stays text."""

import pickle
from dataclasses import dataclass
from io import BytesIO

import pytest
from selectolax.lexbor import LexborHTMLParser

from sensegraph.base.display import Listing, shown

RESULTS = {
    "manifest": lambda lexicon: lexicon.manifest,
    "term": lambda lexicon: lexicon.term("break"),
    "senses": lambda lexicon: lexicon.senses("break"),
    "entry": lambda lexicon: lexicon.entry("person.n.01"),
    "related": lambda lexicon: lexicon.related("animal", "hyponym", depth=None),
    "suggest": lambda lexicon: lexicon.suggest("do"),
    "search": lambda lexicon: lexicon.search_definitions("boat"),
    "neighbourhood": lambda lexicon: lexicon.neighbourhood("dog"),
    "subtree": lambda lexicon: lexicon.subtree("animal"),
    "similarity": lambda lexicon: lexicon.similarity("dog", "cat"),
    "score": lambda lexicon: lexicon.similarity("dog", "cat", measures="wup")["wup"],
    "lcs": lambda lexicon: lexicon.lcs("dog", "cat"),
    "routes": lambda lexicon: lexicon.routes(["dog", "cat"], "animal"),
    "phrases": lambda lexicon: lexicon.shared_phrases("dog.n.01", "wolf.n.01"),
    "query": lambda lexicon: lexicon.query("MATCH (s:Synset) RETURN s LIMIT 200"),
    "gallery": lambda lexicon: lexicon.gallery(),
    "preview": lambda lexicon: lexicon.preview_file(BytesIO(b"dog,cat\n" * 300)),
    "disambiguate": lambda lexicon: lexicon.disambiguate(
        [("bank", "NN"), (".", ".")] * 200, method="first", explain=True
    ),
}


@shown()
@dataclass
class Note:
    text: str
    replies: list


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_prints_briefly_and_is_a_table_in_a_notebook(wordnet_embedded, name):
    result = RESULTS[name](wordnet_embedded)
    assert len(repr(result)) < (2500 if isinstance(result, list) else 700)
    assert LexborHTMLParser(result._repr_html_()).css("table td")


def test_what_is_cut_is_counted():
    notes = Listing(Note(str(number), []) for number in range(150))
    assert repr(notes).endswith("Note(text='9', replies=[]),\n … 140 more]")
    assert "… 50 more" in notes._repr_html_()
    assert repr(Note("x", notes)) == "Note(text='x', replies=<150 × Note>)"
    assert pickle.loads(pickle.dumps(Listing([1, 2]))) == [1, 2]


def test_text_stays_text():
    text = '<img src=x onerror="alert(1)"> costs $1 & $2'
    note = Note(text, [Note(text, [Note(text, [])])])
    for result in (note, Listing([note]), Note("", [{text: text}])):
        page = LexborHTMLParser(result._repr_html_())
        assert not page.css("img")
        assert text in [cell.text() for cell in page.css(".mathjax_ignore td")]
