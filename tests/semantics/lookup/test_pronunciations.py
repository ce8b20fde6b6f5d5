"""Pronunciations and homophones, from a small dictionary in NLTK's layout."""

import pytest

import sensegraph
from sensegraph import DataError
from sensegraph.loaders import corpora
from sensegraph.semantics.lookup.pronunciations import ipa

ENTRIES = """\
CAFE 1 K AE0 F EY1
HOT 1 HH AA1 T
DOG 1 D AO1 G
INCITE 1 IH2 N S AY1 T
INSIGHT 1 IH1 N S AY2 T
READ 1 R EH1 D
READ 2 R IY1 D
RED 1 R EH1 D
REDD 1 R EH1 D
REED 1 R IY1 D
THEIR 1 DH EH1 R
THERE 1 DH EH1 R
"""


@pytest.fixture
def dictionary(tmp_path, monkeypatch, wordnet_embedded):
    file = tmp_path / "corpora/cmudict/cmudict"
    file.parent.mkdir(parents=True)
    file.write_text(ENTRIES)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    return file


@pytest.fixture
def lexicon(dictionary):
    with sensegraph.open() as opened:
        yield opened


def test_each_pronunciation_has_its_own_homophones(lexicon):
    assert lexicon.has_pronunciations
    assert lexicon.pronunciations(" Read") == [
        ("read", "ɹɛd", "R EH1 D", ("red",), ("redd",)),
        ("read", "ɹid", "R IY1 D", ("reed",), ()),
    ]
    assert lexicon.pronunciations("there")[0].homophones == ("their",)
    assert lexicon.pronunciations("insight")[0].homophones == ()


def test_compounds_accents_and_unlisted_words(lexicon):
    assert lexicon.pronunciations("hot_dog")[0].ipa == "hɑt dɔɡ"
    assert lexicon.pronunciations("café")[0].ipa == "kæˈfeɪ"
    assert lexicon.pronunciations("hot xyzzy") == lexicon.pronunciations("") == []


@pytest.mark.parametrize(
    ("arpabet", "written"),
    [
        ("IH0 K S T R IY1 M", "ɪkˈstɹim"),
        ("AE0 T L AE1 N T IH0 K", "ætˈlæntɪk"),
        ("AH0 CH IY1 V", "əˈtʃiv"),
        ("S IH1 NG ER0", "ˈsɪŋɚ"),
        ("K AH0 M P Y UW1 T ER0", "kəmˈpjutɚ"),
    ],
)
def test_stress_is_marked_at_the_start_of_its_syllable(arpabet, written):
    assert ipa(arpabet) == written


def test_a_file_in_another_layout_is_named(lexicon, dictionary):
    dictionary.write_text("DOG\n")
    with pytest.raises(DataError, match="is not NLTK's cmudict"):
        lexicon.pronunciations("dog")


def test_asking_whether_the_dictionary_is_here_fetches_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path))
    monkeypatch.delenv("NLTK_DATA", raising=False)
    assert not corpora.is_here("cmudict")
    assert not list(tmp_path.iterdir())
