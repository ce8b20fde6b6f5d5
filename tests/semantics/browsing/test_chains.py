"""Chains between two terms."""

import json

import pytest

from sensegraph import InputError
from sensegraph.api import Limits


def test_links_are_put_in_words(tiny_embedded):
    def first(*terms, **options):
        return tiny_embedded.connect(*terms, **options).chains[0].text

    assert first("wolf", "pack") == "wolf is a member of pack"
    assert first("pack", "wolf") == "pack has the member wolf"
    assert first("beast", "head") == "beast has the part head"
    assert first("good.a.01", "bad") == "good is the opposite of bad"
    assert first("quality", "bad") == "quality has the value bad"
    assert first("bad", "quality") == "bad is a value of quality"
    assert first("beast", "animal") == "both mean animal.n.01"


def test_the_choice_of_relations(tiny_embedded):
    def middles(**options):
        chains = tiny_embedded.connect("dog.n.01", "cat", **options).chains
        return [chain.synsets[1:-1] for chain in chains]

    assert middles(k=2) == [("pet.n.01",), ("tail.n.01",)]
    assert middles(relations="Hyponyms") == middles(without=["PART_MERONYM"]) == [("pet.n.01",)]
    assert middles(relations="part-holonym, antonym") == [("tail.n.01",)]
    assert tiny_embedded.connect("Newton", "physicist", without="HYPERNYM").chains
    assert not tiny_embedded.connect("Newton", "physicist", without="hypernym").chains
    assert tiny_embedded.connect("dog", "quickly").note == (
        "No chain of relations joins dog and quickly."
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"relations": "cousin"}, "no relation 'cousin'. Choose from antonym"),
        ({"relations": "antonym", "without": "antonym"}, "Every relation is left out"),
        ({"k": 0}, "1 to 100 chains"),
    ],
)
def test_bad_options(tiny_embedded, options, message):
    with pytest.raises(InputError, match=message):
        tiny_embedded.connect("dog", "cat", **options)


def assert_cypher_agrees(lexicon, a, b, **options):
    chains = lexicon.connect(a, b, k=6, **options).chains
    assert chains
    for size, query in {len(chain.synsets): chain.query for chain in chains}.items():
        rows = lexicon.query(*query, limits=Limits(seconds=120)).rows  # a new server is slow
        found = [row["chain"] for row in rows]
        assert [*map(tuple, found)] == [its.synsets for its in chains if len(its.synsets) == size]


@pytest.mark.parametrize(
    "pair", ["dog cat", "dog dog", "run race", "fine walk", "quickly quick", "Einstein dog"]
)
def test_the_cypher_finds_the_same_chains(tiny, pair):
    assert_cypher_agrees(tiny, *pair.split())


def test_the_cypher_finds_the_same_chains_in_wordnet(wordnet):
    assert_cypher_agrees(wordnet, "bee", "sweet")
    assert_cypher_agrees(wordnet, "oak", "trout", relations="hypernym")


def test_the_command(tiny_embedded, command):
    done = command("connect", "wolves", "pack", "-k", 1, "--graph", "tiny", "--format", "json")
    assert json.loads(done.stdout) == [
        {
            "chain": 1,
            "a": "wolf.n.01",
            "relation": "member holonym",
            "b": "pack.n.01",
            "text": "wolf is a member of pack",
        }
    ]
    assert "No chain" in command("connect", "dog", "quickly", "--graph", "tiny").stderr
