"""What commit 9440dce stored keeps opening, whole, and gives the answers that it gave then.

Never write the files in `version_1/` again: users have files like them. They are the tiny wordnet
with some French, as tables and as it stands in Neo4j, a built corpus and a saved classifier.
"""

import json
import shutil
from collections import Counter
from pathlib import Path

import neo4j
import pytest

import sensegraph
from tests.stored.questions import ask_classifier, ask_corpus, ask_graph

STORED = Path(__file__).parent / "version_1"
ANSWERS = json.loads((STORED / "answers.json").read_text(encoding="utf-8"))
DUMP = json.loads((STORED / "neo4j.json").read_text(encoding="utf-8"))


@pytest.fixture
def lexicon(tmp_path, monkeypatch, users_home):
    home = shutil.copytree(STORED / "home", tmp_path / "home")
    (home / "packages").symlink_to(users_home / "packages")
    monkeypatch.setenv("SENSEGRAPH_HOME", str(home))
    with sensegraph.open(graph="tiny") as opened:
        yield opened


def assert_whole(lexicon):
    """The graph has each node, property and relationship that was stored."""
    found = lexicon.query("MATCH (n) WHERE NOT n:Sensegraph RETURN labels(n)[0] AS label, n").rows
    nodes = {(row["label"], row["n"].properties["id"]): row["n"].properties for row in found}
    names = [(node["labels"][0], node["properties"]["id"]) for node in DUMP["nodes"]]
    assert set(nodes) == set(names) - {("Sensegraph", "lexicon")}
    for name, node in zip(names, DUMP["nodes"], strict=True):
        if name in nodes:
            stored = {k: v for k, v in node["properties"].items() if k != "_sensegraph"}
            assert {key: nodes[name].get(key) for key in stored} == stored
    links = lexicon.query("MATCH (a)-[r]->(b) RETURN a.id AS a, type(r) AS type, b.id AS b").rows
    assert Counter((row["a"], row["type"], row["b"]) for row in links) == Counter(
        (names[link["source"]][1], link["type"], names[link["target"]][1])
        for link in DUMP["relationships"]
    )


def test_an_embedded_graph(lexicon):
    assert_whole(lexicon)
    assert ask_graph(lexicon) == ANSWERS["graph"]


def test_a_built_corpus(lexicon):
    assert ask_corpus(lexicon.corpus("pets")) == ANSWERS["corpus"]


def test_a_saved_classifier(lexicon):
    assert ask_classifier(lexicon.load_classifier(STORED / "plant.json")) == ANSWERS["classifier"]


def restore(session):
    for kind in ("CONSTRAINT", "INDEX"):  # those that today's loads have made
        for row in session.run(f"SHOW {kind} YIELD name, type WHERE type <> 'LOOKUP'").data():
            session.run(f"DROP {kind} `{row['name']}`").consume()
    for statement in DUMP["schema"]:
        session.run(statement).consume()
    with session.begin_transaction() as transaction:
        elements = [
            transaction.run(
                f"CREATE (n:{':'.join(node['labels'])} $properties) RETURN elementId(n)", node
            ).single()[0]
            for node in DUMP["nodes"]
        ]
        for link in DUMP["relationships"]:
            transaction.run(
                "MATCH (a), (b) WHERE elementId(a) = $a AND elementId(b) = $b "
                f"CREATE (a)-[:{link['type']} $properties]->(b)",
                a=elements[link["source"]],
                b=elements[link["target"]],
                properties=link["properties"],
            ).consume()


def test_a_graph_in_neo4j(empty_server):
    uri, auth = empty_server.uri, ("neo4j", empty_server.password)
    with (
        neo4j.GraphDatabase.driver(uri, auth=auth, telemetry_disabled=True) as driver,
        driver.session() as session,
    ):
        restore(session)
        with sensegraph.open(neo4j=uri) as lexicon:
            assert_whole(lexicon)
            assert ask_graph(lexicon) == ANSWERS["graph"]
