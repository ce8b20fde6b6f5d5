"""Searching and comparing in other languages."""

import json
from dataclasses import replace

import pytest

import sensegraph
from sensegraph import InputError, UnknownTermError
from sensegraph.graph.embedded import graph_folder, write_embedded
from sensegraph.loaders.wordnets.sources import read_source
from sensegraph.loaders.wordnets.translations import omw_files, with_omw
from sensegraph.semantics.lookup.spelling import Spellings
from tests.support.lmf_samples import lexicon, synset, write


@pytest.mark.parametrize(
    ("text", "synsets"),
    [
        *[(text, ["dog"]) for text in ("chien", " CHIEN ", "cabot", "chien#n#1", "dog.n.01")],
        *[(text, ["pupil"]) for text in ("élève", "e\u0301le\u0300ve", "ÉLÈVE", "ELEVE", "elève")],
        ("coeur", ["idea"]),
        ("pêche", ["idea"]),
        ("péché", ["stone"]),
        ("peche", ["stone", "idea"]),
        ("cat", ["stone"]),
        ("cats@en", ["cat"]),
        ("perro@Spanish", ["dog"]),
        ("NIÑO@es", ["pupil"]),
    ],
)
def test_french_terms(odd, text, synsets):
    assert odd.in_language("fr").term(text).synsets == tuple(f"{name}.n.01" for name in synsets)


@pytest.mark.parametrize(
    ("lang", "text", "message"),
    [
        (None, "chien", "Did you mean chien@fra"),
        ("fra", "hound", "not in Odd 1 in French. Did you mean hound@eng"),
        ("fra", "chiens", "Did you mean chien"),
        ("fra", "chién", "Did you mean chien"),
        ("spa", "nino", "Did you mean niño"),
        (None, "pero@spa", "'pero' is not in Odd 1 in Spanish. Did you mean perro@spa"),
        (None, "犬@ja", "'jpn' is not loaded.*load --lang jpn"),
    ],
)
def test_a_word_is_never_taken_from_a_language_that_was_not_asked_for(odd, lang, text, message):
    with pytest.raises(UnknownTermError, match=message):
        odd.in_language(lang).term(text)


def test_comparing_across_languages(odd):
    expected = odd.similarity("dog", "cat")["path"]
    assert odd.in_language(["fra", "spa"]).similarity("chien", "gato")["path"] == expected
    assert odd.similarity("chien@fra", "cat")["path"] == expected
    assert odd.in_language("eng,fra").similarity("chien", "cat")["path"] == expected
    assert odd.in_language("fra,eng").similarity("chien", "cat")["path"].b == "stone.n.01"


def test_translations(odd):
    french, spanish = odd.translations("dog")
    assert (french.lemmas, french.definition) == (["chien", "Cabot"], "animal qui aboie")
    assert odd.translations(french.terms[0], "es") == [spanish]
    assert odd.manifest.oddities["French synsets left out for having no counterpart"] == 1


def test_views_are_kept_and_leave_the_lexicon_as_it_was(odd_embedded):
    french = odd_embedded.in_language("French")
    assert french is odd_embedded.in_language(["fra"])
    assert french.in_language("en") is odd_embedded
    assert (french.languages, odd_embedded.languages) == (("fra",), ("eng",))
    assert [s.term for s in french.suggest("ch")] == ["chat", "chien"]
    with pytest.raises(InputError, match="'deu' is not loaded"):
        sensegraph.open(graph="odd", lang="de")


def test_commands_take_lang(odd_embedded, command):
    def first(*arguments):
        return json.loads(command(*arguments, "--graph=odd", "--format=json").stdout)[0]

    assert first("similarity", "chien", "perro", "--lang=fra", "--lang=spa")["score"] == 1
    assert first("senses", "dog")["spa"] == ["perro"]
    assert "spa" not in first("senses", "chien", "--lang=fra")


def test_english_endings_are_not_cut_from_another_language(loaded):
    spanish = loaded(lexicon("x", synset("a", "mes"), synset("b", "me, río"), language="es"))
    assert spanish.term("mes").synsets == ("mes.n.01",)
    assert spanish.term("RIO").words == ("río",)


def test_marks_that_make_another_word():
    assert Spellings(["sää", "säde"], "fin").accented("saa") == ["saa"]
    assert Spellings(["がき"], "jpn").accented("かき") == ["かき"]
    assert Spellings(["イヌ"], "jpn").accented("いぬ") == ["いぬ", "イヌ"]
    assert Spellings(["łódź"], "pol").accented("lodz") == ["lodz", "łódź"]
    assert Spellings(["ţară"], "ron").accented("țară") == ["ţară"]


def test_the_open_multilingual_wordnet(tmp_path, wordnet_embedded):
    parts = [
        synset("02084071-n", "dog", "hypernym 00015388-n"),
        synset("02121620-n", "cat", "hypernym 00015388-n"),
        synset("00015388-n", "animal"),
        synset("06350274-n", "writing"),
        synset("00381097-s", "red", pos="s"),
    ]
    tables = read_source(write(tmp_path / "w.xml", lexicon("x", *parts)))
    files = omw_files(["fra", "spa", "jpn", "heb", "arb", "ita"])
    with pytest.raises(InputError, match=r"fits only .* WordNet 3\.0"):
        with_omw(tables, files)
    manifest = replace(tables.manifest, offsets=wordnet_embedded.manifest.offsets)
    write_embedded(graph_folder("omw"), with_omw(replace(tables, manifest=manifest), files))
    with sensegraph.open(graph="omw", lang=list(files)) as omw:
        for word in ("chien", "Perro", "犬", "ｲﾇ", "كلب", "كلاب", "cane"):
            assert omw.term(word).synsets == ("dog.n.01",)
        assert omw.term("כתב").synsets == ("writing.n.01",)
        assert omw.term("rouge").synsets == ("red.s.01",)
        assert omw.similarity("犬", "gato")["path"].score == 1 / 3
        assert omw.translations("chien", "ja")[0].definition.endswith("; 多数の品種がある")
        assert "MultiWordNet" in omw.manifest.translations["ita"]
        assert "ItalWordnet" in omw.manifest.translations["ita"]
    with pytest.raises(InputError, match=r"no language 'deu'. Choose from als \(Albanian\)"):
        sensegraph.load("wordnet", lang="de", graph="omw")
