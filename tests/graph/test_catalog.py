"""Listing the loaded graphs, and removing one."""

import json

import neo4j
import pytest

import sensegraph
from sensegraph import InputError, NotLoadedError, StoreError
from sensegraph.base.files import home
from tests.support.lmf_samples import lexicon, synset


def test_listing_and_removing(loaded, command):
    def listed():
        return {row["graph"]: row for row in json.loads(command("graphs", "--format=json").stdout)}

    for name in ("one", "twin"):
        manifest = loaded(lexicon("x", synset("a", "a, b"), language="de"), graph=name).manifest
    cache = home() / "cache" / manifest.fingerprint
    cache.mkdir(parents=True)
    row = listed()["one"]
    assert (row["wordnet"], row["words"], row["languages"]) == ("X 1", 2, ["deu"])

    command("graphs", "remove", "one", "--yes")
    assert "one" not in listed()
    assert cache.exists()
    sensegraph.remove("twin")
    assert not cache.exists()
    assert "No graph named 'one'" in command("graphs", "remove", "one", ok=False).stderr
    for name in ("..", "", "a/b"):
        with pytest.raises(InputError):
            sensegraph.remove(name)


def test_a_damaged_graph_is_listed_and_can_be_removed(loaded):
    loaded(lexicon("x", synset("a", "a")), graph="damaged")
    next(home().glob("graphs/damaged/*/manifest.json")).write_text("{")
    assert "is damaged" in {graph.name: graph.fault for graph in sensegraph.graphs()}["damaged"]
    sensegraph.remove("damaged")
    assert not (home() / "graphs" / "damaged").exists()


def test_removing_from_neo4j_leaves_what_is_not_ours(empty_server, load_odd, command):
    uri = empty_server.uri
    load_odd(neo4j=uri)
    assert [(g.name, g.manifest.name) for g in sensegraph.graphs(neo4j=uri)] == [
        ("default", "Odd 1")
    ]
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", empty_server.password)) as driver:
        driver.execute_query("MATCH (s:Synset {id: 'dog.n.01'}) CREATE (:Note)-[:ABOUT]->(s)")
        with pytest.raises(StoreError, match=r"dog\.n\.01.*ABOUT with Note"):
            sensegraph.remove("default", neo4j=uri)
        driver.execute_query("MATCH (:Note)-[about]->() DELETE about")
        command("graphs", "remove", "default", "--neo4j", uri, input="n\n", ok=False)
        assert sensegraph.graphs(neo4j=uri)
        command("graphs", "remove", "default", "--neo4j", uri, "--yes")
        left = driver.execute_query("MATCH (n) RETURN labels(n) AS labels").records
        driver.execute_query("MATCH (note:Note) DELETE note")
    assert [row["labels"] for row in left] == [["Note"]]
    assert sensegraph.graphs(neo4j=uri) == []
    with pytest.raises(NotLoadedError):
        sensegraph.remove("default", neo4j=uri)
