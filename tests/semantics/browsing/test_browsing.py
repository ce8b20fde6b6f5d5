"""Entries, searches and subgraphs, on both stores."""

import io
import random
from dataclasses import astuple

import networkx as nx
import pytest

import sensegraph
from sensegraph.api import Link, edge_records, graphml
from tests.support.tiny_wordnet import SYNSETS, write_wordnet


def listed(links):
    return [(link.name, link.target.id) for link in links]


def test_relations_run_both_ways_under_their_familiar_names(tiny):
    assert listed(tiny.entry("dog").links) == [
        ("hypernym", "canine.n.01"),
        ("hypernym", "pet.n.01"),
        ("hyponym", "puppy.n.01"),
        ("part meronym", "tail.n.01"),
    ]
    assert ("part holonym", "dog.n.01") in listed(tiny.entry("tail").links)
    assert ("instance", "einstein.n.01") in listed(tiny.entry("physicist").links)
    assert ("entailed by", "chase.v.01") in listed(tiny.entry("run.v.01").links)


def test_a_word_level_relation_is_on_its_lemma_and_listed_once(tiny):
    entry = tiny.entry("running.n.01")
    derived = [(link.lemma, link.target_lemma) for link in entry.links if link.lemma]
    assert derived == [("run", "run")]
    assert [(sense.lemma, sense.count) for sense in entry.senses] == [("running", 1), ("run", 2)]
    assert listed(tiny.entry("good.a.01").links).count(("antonym", "bad.a.01")) == 1


def test_inherited_parts_name_their_ancestor_nearest_first(tiny):
    parts = tiny.entry("puppy").inherited_parts
    assert [(part.target.id, part.via.id) for part in parts] == [
        ("tail.n.01", "dog.n.01"),
        ("head.n.01", "animal.n.01"),
    ]


def test_sisters_come_from_every_hypernym(tiny):
    sisters = [(link.via.id, link.target.id) for link in tiny.entry("dog").sisters]
    assert sisters == [("canine.n.01", "wolf.n.01"), ("pet.n.01", "cat.n.01")]


def test_a_synset_with_two_ways_up_counts_once_in_a_subtree(tiny):
    animal = tiny.subtree("animal")
    assert animal.synset.below == 9 == len(tiny.descendants("animal").graph) - 1
    assert sum(branch.share for branch in animal.branches) == pytest.approx(1)
    by_cypher = tiny.query(*animal.query).rows
    assert by_cypher == [{"hyponym": b.synset.id, "below": b.synset.below} for b in animal.branches]


def test_a_subtree_keeps_its_whole_first_level(tiny):
    pruned = tiny.subtree("animal", least_share=0.9)
    assert [branch.branches for branch in pruned.branches] == [[], [], []]


def test_ancestry_has_every_way_up_and_the_sense_tree_one(tiny):
    assert set(tiny.ancestry("dog").graph.successors("dog.n.01")) == {"canine.n.01", "pet.n.01"}
    tree = tiny.sense_tree("dog").graph
    assert nx.is_forest(tree)
    assert list(tree.successors("dog.n.01")) == ["canine.n.01"]
    assert nx.lowest_common_ancestor(tree.reverse(), "dog.n.01", "dog.n.02") == "organism.n.01"
    assert "move.v.01" in tree
    assert list(tiny.sense_tree("quickly").graph) == ["quickly.r.01"]


def test_a_neighbourhood_survives_export(tiny):
    graph = tiny.neighbourhood("dog").graph
    file = graphml(graph)
    read = nx.read_graphml(io.BytesIO(file))
    assert dict(read.nodes(data=True)) == dict(graph.nodes(data=True))
    assert read.edges["puppy.n.01", "dog.n.01"]["type"] == "HYPERNYM"
    assert len({id_ for *_, id_ in read.edges(data="id")}) == len(edge_records(graph)) == 4


def test_every_view_has_cypher_that_the_console_runs(tiny):
    queries = [
        *tiny.entry("dog").queries.values(),
        tiny.senses_query("dog"),
        tiny.ancestry("dog").query,
        tiny.descendants("animal").query,
        tiny.search_definitions("tame", limit=3).query,
    ]
    assert [len(tiny.query(*query).rows) for query in queries] == [4, 1, 2, 6, 7, 11, 3]


def assert_the_shown_cypher_agrees(lexicon, id_):
    def rows(query, *columns):
        found = lexicon._store.run(query.text, **query.parameters)
        return [tuple(row[column] for column in columns) for row in found]

    entry = lexicon.entry(id_)
    shown = rows(entry.queries["Relations"], "type", "inverse", "target", "lemma", "target_lemma")
    links = [Link(type_, back, *rest) for type_, back, *rest in shown]
    assert {(its.name, its.target, its.lemma, its.target_lemma) for its in links} == {
        (its.name, its.target.id, its.lemma, its.target_lemma) for its in entry.links
    }
    for title, links in ("Inherited parts", entry.inherited_parts), ("Sister terms", entry.sisters):
        shown = rows(entry.queries[title], "via", "target", "type")
        assert [row[:2] for row in shown] == [(its.via.id, its.target.id) for its in links]
        assert set(shown) == {(its.via.id, its.target.id, its.type) for its in links}
    shown = rows(lexicon.senses_query(id_), *sensegraph.Sense.__slots__)
    assert sorted(shown) == sorted(map(astuple, entry.senses))
    for graph, query in lexicon.ancestry(id_), lexicon.descendants(id_):
        assert set(rows(query, "synset", "hypernym", "type")) == set(graph.edges(data="type"))
    tree = lexicon.subtree(id_, levels=1)
    sizes = [(branch.synset.id, branch.synset.below) for branch in tree.branches]
    assert rows(tree.query, "hyponym", "below") == sizes


def test_the_shown_cypher_agrees_with_the_index(tiny):
    for id_ in tiny._store.index.synset_ids.tolist():
        assert_the_shown_cypher_agrees(tiny, id_)


def test_the_shown_cypher_agrees_on_an_odd_wordnet(odd):
    for id_ in odd._store.index.synset_ids.tolist():
        assert_the_shown_cypher_agrees(odd, id_)


def test_the_shown_cypher_agrees_on_wordnet(wordnet):
    drawn = random.Random(0).sample(wordnet._store.index.synset_ids.tolist(), 30)
    for id_ in ("dog.n.01", "city.n.01", "large.a.01", "restrain.v.01", *drawn):
        assert_the_shown_cypher_agrees(wordnet, id_)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("p", [("person", "completion"), ("pet", "completion")]),
        ("Geese", [("Geese", "exact")]),
        ("run", [("run", "exact"), ("running", "completion")]),
        ("dog.n.", [("dog.n.01", "completion"), ("dog.n.02", "completion")]),
        ("physicsit", [("physicist", "near"), ("physics", "near")]),
        (" ", []),
        ("\ud800", [("a", "near")]),
        ("x" * 5000, []),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_suggestions(tiny, typed, expected):
    assert [(found.term, found.kind) for found in tiny.suggest(typed, limit=2)] == expected


def test_examples_and_reloads_of_a_wordnet_without_dogs(tmp_path):
    few = {name: SYNSETS[name] for name in ("entity.n", "food.n", "meat.n", "move.v")}
    sensegraph.load(write_wordnet(tmp_path, few), graph="dogless")
    with sensegraph.open(graph="dogless") as lexicon:
        assert lexicon.example_words == ["food", "meat", "entity"]
        assert lexicon.is_current()
        sensegraph.load(tmp_path, graph="dogless")
        assert not lexicon.is_current()


def test_on_wordnet(wordnet):
    city = wordnet.entry("city.n.01")
    assert sum(link.name == "instance" for link in city.links) == 661
    assert wordnet.subtree("entity", levels=1).synset.below == 82_114
    assert wordnet.entry("dog").synset.below == 189
    restrain = wordnet.descendants("restrain.v.01").graph
    assert nx.is_directed_acyclic_graph(restrain)
    opposites = [link for link in wordnet.entry("large.a.01").links if link.name == "antonym"]
    pairs = {(link.lemma, link.target_lemma) for link in opposites}
    assert pairs == {("large", "small"), ("big", "little")}
    best = wordnet.search_definitions("fear of cat", encoder=False).matches[0]
    assert best.synset.id == "ailurophobia.n.01"
