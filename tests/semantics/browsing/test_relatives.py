"""Synonyms, antonyms and the relations that can be followed for many steps."""

import json

import pytest

from sensegraph import InputError, UnknownTermError


def test_synonyms_cover_every_sense_and_leave_out_the_word(tiny):
    assert tiny.synonyms("Dogs") == ["domestic dog", "scoundrel", "chase"]
    assert tiny.synonyms("dog", pos="v") == ["chase"]
    assert tiny.synonyms("dog.n.01") == ["dog", "domestic dog"]
    assert tiny.synonyms("cat") == []
    with pytest.raises(UnknownTermError):
        tiny.synonyms("dgo")


def test_antonyms_are_those_of_the_word_and_not_of_its_synonyms(wordnet_embedded):
    assert wordnet_embedded.antonyms("large", pos="a") == ["small"]
    assert wordnet_embedded.antonyms("big", pos="a") == ["little"]
    assert wordnet_embedded.antonyms("large.a.01") == ["small", "little"]
    rows = wordnet_embedded.related("big", "antonyms", pos="a")
    assert [(row.synset, row.words) for row in rows] == [("small.a.01", ["little"])]


def test_related_lists_every_relation_of_every_sense(tiny):
    found = [(row.sense, row.relation, row.synset) for row in tiny.related("dog")]
    assert found[0] == ("dog.n.01", "synonym", "dog.n.01")
    assert ("dog.n.01", "part meronym", "tail.n.01") in found
    assert ("chase.v.01", "entails", "run.v.01") in found


@pytest.mark.parametrize("name", ["meronyms", "Part-Meronym", "part_meronyms", "PART_MERONYM"])
def test_a_relation_may_be_spelt_in_several_ways(tiny_embedded, name):
    assert [row.synset for row in tiny_embedded.related("cat", name)] == ["tail.n.01"]


@pytest.mark.parametrize(
    ("relation", "depth", "message"),
    [
        ("cousin", 1, "Choose from: synonym"),
        ("antonym", 2, "needs one of"),
        ("hyponym", 0, "from 1"),
    ],
)
def test_bad_arguments_are_explained(tiny_embedded, relation, depth, message):
    with pytest.raises(InputError, match=message):
        tiny_embedded.related("dog", relation, depth=depth)


def test_the_command(tiny_embedded, command):
    options = "--relation", "hypernyms", "--graph", "tiny", "--format", "json"
    rows = json.loads(command("related", "goose", "--depth", "all", *options).stdout)
    assert [(row["steps"], row["synset"]) for row in rows] == [
        (1, "animal.n.01"),
        (2, "organism.n.01"),
        (3, "entity.n.01"),
    ]
    assert "has no hypernyms" in command("related", "entity", *options).stderr


@pytest.mark.parametrize(
    ("method", "term", "depth", "expected"),
    [
        ("hypernyms", "dogs", 1, "canine pet"),
        ("hypernyms", "dog.n.01", 2, "canine pet carnivore animal"),
        ("hypernyms", "dog", None, "canine pet carnivore animal organism entity"),
        ("hypernyms", "Einstein", 1, "physicist"),
        ("hypernyms", "good", None, ""),
        ("hyponyms", "canine", None, "dog wolf puppy"),
        ("hyponyms", "physicist", 1, "einstein newton"),
        ("meronyms", "hot dog", 1, "meat"),
        ("meronyms", "pack", 1, "wolf"),
        ("holonyms", "tail", 1, "cat dog"),
    ],
)
def test_relations_give_the_objects_of_the_reader(tiny, method, term, depth, expected):
    found = getattr(tiny, method)(term, depth=depth)
    assert found == [tiny.wordnet.synset(f"{name}.n.01") for name in expected.split()]


def test_words_are_in_the_language_that_the_term_was_read_in(odd):
    french = odd.in_language("fr")
    assert french.synonyms("chien") == odd.synonyms("chien@fra") == ["Cabot"]
    assert sorted(french.synonyms("dog.n.01")) == ["Cabot", "chien"]
    assert french.lemmatize("ELEVE") == "élève"
    assert french.annotate(["chien"])["synset"].tolist() == ["dog.n.01"]
