"""Finding a word from a description of its meaning."""

import json

import pytest

import sensegraph
from sensegraph.loaders.download import hugging_face
from tests.support.lmf_samples import lexicon, synset


def ids(lexicon, text, encoder=False, **options):
    found = lexicon.search_definitions(text, encoder=encoder, **options)
    return [match.synset.id for match in found.matches]


def marked(match):
    return [match.synset.definition[slice(*span)] for span in match.spans]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("young dogs", "puppy.n.01"),
        ("a wild creature which HUNTED in a pack", "wolf.n.01"),
        ("purring", "cat.n.01"),  # only its example has the word
        ("frank", "hot_dog.n.01"),  # only its lemmas
    ],
)
def test_the_best_fit_is_first(tiny, text, best):
    assert ids(tiny, text)[0] == best


def test_whole_words_are_marked_and_the_cypher_reads_the_same_synsets(tiny):
    found = tiny.search_definitions("Tame, the bark", limit=2, encoder=False)
    assert marked(found.matches[0]) == ["tame", "barks"]
    assert found.truncated
    assert not found.by_encoder
    rows = tiny.query(*found.query).rows
    assert [row["id"] for row in rows] == [match.synset.id for match in found.matches]
    nothing = tiny.search_definitions("ame")
    assert (nothing.matches, nothing.truncated, tiny.query(*nothing.query).rows) == ([], False, [])


@pytest.mark.parametrize(
    "text",
    ['"young dog', "young* OR (dog", "text: young ^dog", "young\0dog'; --", "young\udc80 dog"],
)
def test_a_description_is_never_query_syntax(tiny_embedded, text):
    assert ids(tiny_embedded, text)[0] == "puppy.n.01"


@pytest.mark.parametrize(
    ("text", "limit", "cause"),
    [
        ("of the", 5, "Give a word"),
        ("", 5, "Give a word"),
        ("a" * 201, 5, "200"),
        ("dog", 0, "limit"),
    ],
)
def test_bad_searches_are_refused(tiny_embedded, text, limit, cause):
    with pytest.raises(sensegraph.InputError, match=cause):
        ids(tiny_embedded, text, limit=limit)


def test_other_scripts_and_added_terms_are_found(loaded, tmp_path):
    cat, tea = (
        synset("a", "cat", definition="一种猫科动物"),
        synset("b", "tea", definition="Thé vert"),
    )
    with loaded(lexicon("x", cat, tea), graph="teas") as own:
        assert marked(own.search_definitions("猫", encoder=False).matches[0]) == ["猫"]
        assert ids(own, "THÉ") == ["tea.n.01"]
        assert ids(own, "powder") == []
    (tmp_path / "new.csv").write_text("term,parent,definition\nmatcha,tea,powdered shoots\n")
    sensegraph.add(tmp_path / "new.csv", graph="teas")
    with sensegraph.open(graph="teas") as own:
        for encoder in (False, True):
            best = own.search_definitions("a shoot as powder", encoder=encoder).matches[0]
            assert (best.synset.label, marked(best)) == ("matcha", ["powdered", "shoots"])
    sensegraph.remove("teas")


def test_a_search_does_not_fetch_the_encoder(tiny_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path))
    monkeypatch.setattr(hugging_face, "_fetch", lambda *_: pytest.fail("it fetched the encoder"))
    sensegraph.load(tiny_folder)
    with sensegraph.open() as own:
        found = own.search_definitions("young dog")
    assert (found.matches[0].synset.id, found.by_encoder) == ("puppy.n.01", False)


def test_the_encoder_finds_what_shares_no_word(tiny_embedded):
    assert "puppy.n.01" not in ids(tiny_embedded, "baby animal that woofs")
    assert "puppy.n.01" in ids(tiny_embedded, "baby animal that woofs", encoder=True, limit=10)
    assert tiny_embedded.search_definitions("baby animal").by_encoder


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("someone who cuts hair", "barber.n.02"),
        ("young dogs", "puppy.n.01"),
        ("fears of heights", "acrophobia.n.01"),
    ],
)
def test_on_wordnet(wordnet_embedded, text, word):
    assert word in ids(wordnet_embedded, text, limit=10)


@pytest.mark.slow
def test_on_wordnet_with_the_encoder(wordnet_embedded):
    assert "apiary.n.01" in ids(wordnet_embedded, "a place where bees are kept", True, limit=10)


def test_the_command(command, tiny_folder):
    sensegraph.load(tiny_folder, graph="described")
    options = "--graph", "described", "--no-encoder"
    done = command("find", "young", "dogs", "-k", 1, "--format", "json", *options)
    best = {"synset": "puppy.n.01", "lemmas": ["puppy"], "definition": "a young dog"}
    assert json.loads(done.stdout) == [best]
    assert "No definition" in command("find", "xyzzy", *options).stderr
