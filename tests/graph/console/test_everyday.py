"""The embedded store answers at least 95% of everyday queries, each as Neo4j does."""

from pathlib import Path

import pytest

from sensegraph import QueryError
from sensegraph.api.querying import Limits
from tests.support.comparing_stores import answer

LINES = (Path(__file__).parents[2] / "support/everyday_queries.cypher").read_text("utf-8")
QUERIES = [line for line in LINES.splitlines() if not line.startswith("//")]
UNORDERED_LISTS = "CALL db.schema.visualization()"
"""An idiom compares the items of its lists."""


def test_the_share_that_the_embedded_store_answers(tiny_embedded):
    refused = [query for query in QUERIES if isinstance(answer(tiny_embedded, query), QueryError)]
    assert len(refused) <= 0.05 * len(QUERIES), refused


def test_no_answer_differs_from_neo4j(tiny_embedded, tiny_neo4j):
    for query in QUERIES:
        theirs = answer(tiny_neo4j, query, ordered=False, limits=Limits(seconds=120))
        assert not isinstance(theirs, QueryError), query
        ours = answer(tiny_embedded, query, ordered=False)
        if query.startswith(("EXPLAIN", UNORDERED_LISTS)):
            assert ours[0] == theirs[0]
        else:
            assert ours == theirs or isinstance(ours, QueryError), query


def test_explain_gives_the_steps_and_runs_nothing(tiny):
    result = tiny.query("// a plan\nexplain MATCH (s:Synset) RETURN 1 / (s.depth - s.depth)")
    assert result.columns == ("operator", "details", "estimated_rows")
    assert "Synset" in result.rows[0]["details"]
    assert result.rows[0]["estimated_rows"] == 48
    with pytest.raises(QueryError, match="line 2, column 8"):
        tiny.query("EXPLAIN MATCH (s)\nRETURN t")


def test_a_node_is_found_again_by_its_id(tiny):
    [row] = tiny.query("MATCH (w:Word {id: 'dog'}) RETURN id(w) AS n, w").rows
    query = "MATCH (w) WHERE id(w) = $n AND size(w.id) > 1 AND w.id < $last RETURN w"
    assert tiny.query(query, {"n": row["n"], "last": "e"}).rows == [{"w": row["w"]}]
    assert not tiny.query(query, {"n": row["n"], "last": "d"}).rows


def test_the_schema_is_returned_as_a_graph(tiny):
    result = tiny.query("CALL db.schema.visualization()")
    assert "(Word)-[:HAS_SENSE]->(Sense)" in map(str, result.relationships)
    assert {node["name"] for node in result.nodes} >= {"Synset", "Inflection"}


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("CALL db.labels(1)", "argument"),
        ("CALL db.labels() YIELD name", "name|label"),
        ("CALL db.labels() RETURN 1", "YIELD"),
        ("CALL db.lables()", r"only procedures are db\.labels\(\)"),
        ("EXPLAIN", "empty"),
    ],
)
def test_a_mistaken_call_is_explained(tiny, query, reason):
    with pytest.raises(QueryError, match=reason):
        tiny.query(query)


@pytest.mark.parametrize(
    ("joined", "looked_up"),
    [
        ("MATCH (i:Inflection), (w:Word) WHERE w.id = i.form", "MATCH (w:Word {id: i.form})"),
        (
            "MATCH (w:Word), (i:Inflection) WHERE w.id IN i.bases",
            "UNWIND i.bases AS base WITH DISTINCT i, base MATCH (w:Word {id: base})",
        ),
    ],
)
def test_a_join_over_all_of_wordnet_stays_within_the_limits(wordnet_embedded, joined, looked_up):
    rows = wordnet_embedded.query(f"{joined} RETURN count(*) AS n").rows
    assert rows[0]["n"] > 800
    by_hand = f"MATCH (i:Inflection) {looked_up} RETURN count(*) AS n"
    assert rows == wordnet_embedded.query(by_hand).rows
