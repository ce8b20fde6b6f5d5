"""The health check, and the differences between two wordnets."""

import json
import re

import pytest

import sensegraph
from sensegraph.api import Change, is_earlier_edition
from tests.support.lmf_samples import lexicon, synset
from tests.support.tiny_wordnet import SYNSETS, write_wordnet


def test_every_kind_of_finding(odd):
    assert [(f.check, f.synset, *f.related) for f in odd.check().findings] == [
        ("cycle", "mammal.n.01", "puppy.n.01", "dog.n.01", "mammal.n.01"),
        ("cycle", "stone.n.01", "stone.n.01"),
        ("crossing", "pupil.n.01", "learn.v.01"),
        ("redundant", "dog.n.01", "animal.n.01", "mammal.n.01"),
        ("one-sided-antonym", "hot.a.01", "cold.a.01"),
        ("no-definition", "idea.n.01"),
        ("no-word", "odd-00000007-n.n.01"),
        ("orphan", "learn.v.01"),
        ("orphan", "stone.n.01"),
        ("several-parents", "dog.n.01", "animal.n.01", "mammal.n.01"),
    ]


def test_wordnet_30_has_its_known_figures(wordnet_embedded):
    health = wordnet_embedded.check()
    figures = {(s.group, s.name): s.value for s in health.statistics}
    assert (figures["nouns", "synsets"], figures["nouns", "words"]) == (82_115, 117_798)
    assert (figures["verbs", "senses"], figures["verbs", "tops"]) == (25_047, 559)
    assert sum(".n." in found.synset for found in health.of("several-parents")) == 2213
    assert (len(health.of("orphan")), health.of("cycle")) == (225, [])


def test_differences_survive_new_names_and_offsets(tmp_path, tiny):
    edited = {"fox.n": ("fox", "@ canine.n", "a sly canine")} | SYNSETS
    edited["wolf.n"] = ("wolf:3", "@ carnivore.n", SYNSETS["wolf.n"][2])
    edited["goose.n"] = ("gander goose:3", *SYNSETS["goose.n"][1:])
    edited["pet.n"] = (*SYNSETS["pet.n"][:2], "a companion")
    edited["dog.n"] = edited.pop("dog.n")  # now the second sense of its word
    del edited["puppy.n"]
    sensegraph.load(write_wordnet(tmp_path, edited), graph="edited")
    assert sensegraph.open(graph="edited").changes(tiny) == [
        Change("added", "fox.n.01", None, "", "a sly canine"),
        Change("removed", None, "puppy.n.01", "a young dog", ""),
        Change("moved", "wolf.n.01", "wolf.n.01", "canine.n.01", "carnivore.n.01"),
        Change("relabelled", "gander.n.01", "goose.n.01", "goose", "gander, goose"),
        Change("redefined", "pet.n.01", "pet.n.01", "a tame animal kept at home", "a companion"),
    ]


def test_a_wordnet_does_not_differ_from_itself(loaded):
    twins = lexicon("x", *(synset(id_, "bank", definition="") for id_ in "ab"), synset("c", ""))
    assert loaded(twins, graph="first").changes(loaded(twins, graph="second")) == []


def test_the_command(odd_embedded, tiny_embedded, command):
    summary = command("check", "--graph=odd").stdout
    assert "Hypernym cycles: 2" in summary
    assert "relations left out for a missing target" in summary
    rows = json.loads(command("check", "--graph=odd", "--only=orphan", "--format=json").stdout)
    assert [row["synset"] for row in rows] == ["learn.v.01", "stone.n.01"]
    assert "Faults found: 6" in command("check", "--graph=odd", "--strict", ok=False).stderr
    command("check", "--graph=tiny", "--strict")
    assert "Removed: " in command("check", "--graph=odd", "--against=tiny").stdout
    assert "No graph named" in command("check", "--graph=odd", "--against=none", ok=False).stderr


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("WordNet 3.0", "WordNet 3.1"),
        ("WordNet 3.1", "Open English WordNet 2021"),
        ("Open English Wordnet 2025", "Open English Wordnet 2025+"),
        ("Mine 1.9", "Mine 1.10"),
        ("Mine 1", "Mine 1 + Slang 0.1"),
    ],
)
def test_editions_are_ordered_by_their_versions(earlier, later):
    assert is_earlier_edition(earlier, later)
    assert not is_earlier_edition(later, earlier)
    assert not is_earlier_edition("Another 0.1", later)


def test_changes_run_from_the_earlier_edition_whichever_is_named(loaded, command):
    loaded(lexicon("x", synset("a", "cat")), graph="one")
    loaded(lexicon("x", synset("a", "cat"), synset("b", "dog"), version="2"), graph="two")
    for options, change, direction in [
        (["--graph=one", "--against=two"], "added", "1 in .*'one' to .* 2 in .*'two'"),
        (["--graph=two", "--against=one"], "added", "1 in .*'one' to .* 2 in .*'two'"),
        (["--graph=one", "--against=two", "--swap"], "removed", "2 in .*'two' to .* 1 in .*'one'"),
    ]:
        done = command("check", *options, "--format=json")
        assert [row["change"] for row in json.loads(done.stdout)] == [change]
        assert re.search(direction, done.stderr)


def test_against_neo4j(odd_embedded, odd_server, command):
    done = command("check", "--graph=odd", "--against", odd_server.uri, "--format=json", "--strict")
    assert json.loads(done.stdout) == []
