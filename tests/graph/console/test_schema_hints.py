"""Warnings about unknown labels, types and properties, and values that must be told apart."""

import json

import pytest
from neo4j import GraphDatabase

import sensegraph
from sensegraph.api.querying import SchemaWarning

HOLONYM = "For (a)-[:HOLONYM]->(b), write (a)<-[:"


@pytest.mark.parametrize(
    ("query", "name", "advice"),
    [
        ("MATCH (s:Synsett) RETURN s.nothing", "Synsett", "Did you mean Synset?"),
        ("MATCH (s:Word|synset) RETURN s", "synset", "Did you mean Synset?"),
        ("MATCH (s) WHERE s:Lemma RETURN s", "Lemma", "Did you mean Sense?"),
        ("MATCH (s:HYPERNYM) RETURN s", "HYPERNYM", "It is a relationship type"),
        ("MATCH (s:Qq) RETURN s", "Qq", "There are Inflection, Sense, "),
        ("MATCH (a)-[:HYPONYM*1..2]->(b) RETURN b", "HYPONYM", "write (a)<-[:HYPERNYM]-(b)."),
        ("MATCH (a)-[:has_hyponyms]->(b) RETURN b", "has_hyponyms", "(a)<-[:HYPERNYM]-(b)"),
        ("MATCH (a)<-[r:HYPERNYM|HOLONYM]-(b) RETURN b", "HOLONYM", HOLONYM),
        ("MATCH (a)-[:PART_HOLONYM]->(b) RETURN b", "PART_HOLONYM", "(a)<-[:PART_MERONYM]-(b)"),
        ("MATCH (a)-[:SYNONYM]->(b) RETURN b", "SYNONYM", "share a synset"),
        ("MATCH (a)-[:HYPERNIM]->(b) RETURN b", "HYPERNIM", "Did you mean HYPERNYM?"),
        ("MATCH (s:Synset) RETURN s.defintion, [s.defintion]", "defintion", "mean definition?"),
        ("MATCH (s:Synset) WITH s AS t RETURN t {.gloss}", "gloss", "Did you mean definition?"),
        ("MATCH (:Word {name: 'dog'}) RETURN 1", "name", "Did you mean id?"),
        ("MATCH (w)-[:HAS_SENSE]->(s) RETURN w.pos", "pos", "No Word has the property pos. It is"),
        ("MATCH (s)<-[:HAS_SENSE]-() RETURN s.depth", "depth", "No Sense has"),
        ("MATCH p = (:Word) RETURN [n IN nodes(p) | n.idd]", "idd", "No node has"),
    ],
)
def test_an_unknown_name_gets_advice(tiny, query, name, advice):
    [hint] = tiny.query(query).warnings
    assert query[hint.column - 1 :][: hint.length] == hint.name == name
    assert advice in hint.message
    assert tiny.query_warnings(query) == (hint,)


@pytest.mark.parametrize(
    "query",
    [
        "WITH {Nope: 1, b: {c: 2}} AS m RETURN m.Nope, m.b.c, ':Nope' // (:Nope)",
        "MATCH (n:Word) WITH count(n) AS c MATCH (n) RETURN n.definition",
        "MATCH (n:Word) WITH {k: n.id} AS n RETURN n.k",
        "MATCH (n:Word) RETURN n.id AS x UNION MATCH (n:Synset) RETURN n.pos AS x",
        "MATCH (n) WHERE (n:Word) OR n.pos = 'n' RETURN n.definition",
        "MATCH (n:!Word)-[r]->() WHERE r:HYPERNYM RETURN n.pos, r.weight",
        "MATCH p = (s:Synset) RETURN [x IN nodes(p) WHERE x:Synset | x.id], s {.id, own: 1}",
        "MATCH (s:Synset) WHERE EXISTS { (s)<--(x:Sense) } MATCH (x) RETURN x.definition",
        "MATCH (w)-[:HAS_SENSE|IN_SYNSET*0..2]->(s) RETURN s.definition, w.lemma",
        "MATCH (n:Word) RETURN [n IN [{k: 1}] | n.k], date.truncate('day').year",
        "MATCH (n:Sensegraph) RETURN n.manifest",
        "MATCH (n:",
        ")]} : . [",
    ],
)
def test_no_false_warning(tiny_embedded, query):
    assert tiny_embedded.query_warnings(query) == ()


def test_our_own_queries_get_no_warning(wordnet_embedded):
    texts = [example.query.text for example in wordnet_embedded.gallery()]
    texts.append(wordnet_embedded.measure_block("wup,lin,lch,lesk"))
    assert [hint for text in texts for hint in wordnet_embedded.query_warnings(text)] == []


def test_the_owners_names_on_neo4j_are_known(empty_server, tiny_folder):
    sensegraph.load(tiny_folder, neo4j=empty_server.uri)
    with GraphDatabase.driver(empty_server.uri, auth=("neo4j", empty_server.password)) as driver:
        driver.execute_query(
            "MATCH (s:Synset {id: 'dog.n.01'}) SET s.count = 1 CREATE (:Pet {age: 3})-[:KIND]->(s)"
        )
    with sensegraph.open(neo4j=empty_server.uri) as lexicon:
        result = lexicon.query("MATCH (p:Pet)-[:KIND]->(s:Synset) RETURN p, p.age, s.count")
        assert result.warnings == ()
        [row] = lexicon.query(*result.nodes[0].relationships_query()).rows
        assert row["link"].end.id == "dog.n.01"
        assert "Did you mean Pet?" in lexicon.query("MATCH (p:Pett) RETURN p").warnings[0].message


def test_python_and_the_command_warn(cli, tiny_embedded):
    query = "MATCH (s:Synset {id: 'dog.n.01'})\nRETURN s.defintion"
    with pytest.warns(SchemaWarning, match="line 2, column 10: .* Did you mean definition"):
        tiny_embedded.cypher(query)
    done = cli("cypher", query, "--graph", "tiny", "--format", "json")
    assert json.loads(done.stdout) == [{"s.defintion": None}]
    assert "Did you mean definition?" in done.stderr


def test_printed_values_are_told_apart(tiny_embedded):
    result = tiny_embedded.query(
        "MATCH (w:Word {id: 'dog'})-[r]->() RETURN w, w.id, 0.0 / 0.0 AS nan, null AS none, "
        "['a, b', \"c'\"] AS list, r LIMIT 1"
    )
    shown = list(result.printable("table")[0].values())
    assert shown[:5] == ["(:Word {id: 'dog'})", "dog", "NaN", "null", r"['a, b', 'c\'']"]
    [saved] = result.with_property_columns(ends=True).printable("json")
    assert list(saved)[:4] == ["w.id", "labels(w)", "nan", "none"]
    assert (saved["nan"], saved["none"], saved["r.end.lemma"]) == ("NaN", None, "dog")
