"""Wordnets unlike Princeton's in use: other roots, ids, relations and parts of speech."""

import pytest

from sensegraph import DataError
from sensegraph.loaders.wordnets.sources import read_source
from tests.support.lmf_samples import HOSTILE_ID, lexicon, synset
from tests.support.tiny_wordnet import SYNSETS, write_wordnet


def test_several_noun_roots_meet_at_the_virtual_root(odd):
    scores = odd.similarity("cat", "pupil")
    assert (scores["path"].score, scores["path"].lcs) == (1 / 5, "*ROOT*")
    assert scores["wup"].score == pytest.approx(2 / 6)


def test_links_that_were_set_aside_are_not_measured(odd):
    assert odd.similarity("mammal", "puppy")["path"].score == 1 / 3
    assert odd.similarity("pupil", "learn")["path"].score is None


def test_a_sources_own_ids_are_terms(odd):
    assert odd.term(HOSTILE_ID).synsets == odd.term("CAFE").synsets == ("café.n.01",)
    assert odd.term("cafe\u0301.n.01").synsets == ("café.n.01",)
    assert odd.term("dog/1").synsets == ("dog.n.01",)
    (wordless,) = odd.senses("00000007-n")
    assert (wordless.offset, wordless.lemma, wordless.lemmas) == ("odd-00000007-n", "", [])


def test_a_files_own_relations_can_be_browsed(odd):
    names = {link.name for link in odd.entry("dog").links}
    assert {"young", "a x b (inverse)", "含む (inverse)"} <= names
    assert {entry.type for entry in odd.schema().relationships} == set(odd.manifest.relationships)
    assert "has young" in {link.name for link in odd.entry("puppy").links}


def test_a_wordnet_of_words_alone(loaded):
    bare = loaded(lexicon("bare", synset("a", "a", definition=""), synset("b", "b", definition="")))
    assert "no taxonomy" in bare.similarity("a", "b")["path"].note
    assert bare.manifest.oddities["synsets, and no relations"] == 2
    assert len(bare.check().of("orphan")) == 2
    assert bare.to_networkx().number_of_edges() == 4


def test_adjectives_may_have_a_taxonomy(loaded):
    parts = [synset(w, w, "hypernym coloured", pos=p) for w, p in (("red", "a"), ("tan", "s"))]
    colours = loaded(lexicon("x", synset("coloured", "coloured", pos="a"), *parts))
    assert colours.similarity("red", "tan")["path"].score == 1 / 3


def test_database_files_unlike_princetons(tmp_path):
    own = {
        "flora.n": ("flora", "~ tree.n, ?x pet.n", ""),
        "tree.n": ("tree", "@ oak.n, ~ flora.n 1>1", "a tall plant"),
        "oak.n": ("oak", "@ tree.n", "a tree"),
    }
    write_wordnet(tmp_path / "dict", SYNSETS | own)
    manifest = read_source(tmp_path).manifest
    assert manifest.virtual_roots == ["n", "v"]
    assert manifest.oddities == {
        "is-a links between parts of speech or senses, kept as CROSSING_HYPERNYM": 1,
        "is-a links that close a cycle, kept as CYCLIC_HYPERNYM": 1,
        "noun roots, joined by a virtual root": 2,
        "pointers of the wordnet's own, kept as POINTER_QUESTION_MARK_X": 1,
        "relations given only by their inverse pointer": 2,
        "synsets without a definition": 1,
    }
    data = tmp_path / "dict" / "data.adv"
    data.write_text(data.read_text() * 2)
    with pytest.raises(DataError, match=r"data\.adv holds synset \d+ twice"):
        read_source(tmp_path)
    data.write_text("")
    with pytest.raises(DataError, match=r"data\.adv lacks synset \d+.*cut short"):
        read_source(tmp_path)
