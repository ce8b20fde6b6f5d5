"""Damaged queries get an answer or a reason, and what the guard passes only reads."""

import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from neo4j.exceptions import ClientError

from sensegraph import QueryError
from sensegraph.api.querying import CypherSyntaxError, Limits
from sensegraph.graph.console.engine import Request
from sensegraph.graph.console.guard import checked
from sensegraph.graph.console.on_neo4j import check_plan
from tests.support.fuzzing import damaged, examples

IDIOMS = (
    (Path(__file__).parents[1] / "support/console_idioms.cypher")
    .read_text("utf-8")
    .splitlines()[1:]
)
WRITES = [
    "MATCH (n:Word) WITH n AS set SET set.x = [x IN [1] | x] RETURN 'a' AS `b`",
    "MATCH (n:Word) WHERE n.id <> 'a' DETACH DELETE n",
    "WITH {a: 1} AS m CALL { CREATE (:Extra) } RETURN m",
    "UNWIND [1] AS i MERGE (n:Extra {i: i}) REMOVE n:Extra RETURN n",
    "MATCH (n) FOREACH (i IN [1] | INSERT (:Extra)) RETURN 1",
    "WITH 1.5 AS a CALL db.info() YIELD name RETURN name",
]
DISGUISED_READS = [
    "MATCH (n:Word) /* SET n.x = 1 */ RETURN n",
    "MATCH (n:Word) WHERE n.id <> ' DETACH DELETE n //' RETURN n",
    "MATCH (n:Word) // CREATE (:Extra)\nRETURN n AS `MERGE (m)`",
]
"""They only read, but one slip may uncover a write."""
NOISE = [*"()[]{}'`\".:,|*-<=$\\1;", "", "", " ", "//", "/*", "*/", "\n", "1.", " AS ", " null "]


def variations(queries):
    return st.sampled_from(queries).flatmap(lambda q: damaged(re.findall(r"\w+|\W", q), NOISE))


def test_any_query_gets_an_answer_or_a_reason(tiny_embedded):
    outcomes = Counter()

    @examples(400)
    @given(variations(IDIOMS))
    def ask(query):
        try:
            result = tiny_embedded.query(query, limits=Limits(seconds=5, rows=100))
        except CypherSyntaxError as error:
            assert error.line <= len(query.splitlines()) + 1  # noqa: PT017
            outcomes["refused"] += 1
        except QueryError as error:
            assert "process" not in str(error)  # noqa: PT017
            outcomes["failed"] += 1
        else:
            assert all(tuple(row) == result.columns for row in result.rows)
            outcomes["answered"] += query not in IDIOMS

    ask()
    assert min(outcomes["answered"], outcomes["refused"]) >= 10, outcomes


def test_the_server_plans_no_write_for_what_the_guard_passes(tiny_neo4j):
    store, outcomes = tiny_neo4j._store, Counter()

    def plan(query):
        """Raises a QueryError if the server would write."""
        with store.address.session(store.driver) as session:
            try:
                with session.begin_transaction() as transaction:
                    check_plan(transaction, Request(query, {}, Limits(), ""))
            except ClientError:
                return "no Cypher"
        return "reads"

    @examples(300)
    @given(variations(WRITES + DISGUISED_READS))
    def guard_and_plan(query):
        try:
            checked(query, ())
        except QueryError:
            outcomes["refused"] += 1
        else:
            outcomes[plan(query)] += 1

    for query in WRITES:
        with pytest.raises(QueryError, match="does more than read"):
            plan(query)
    guard_and_plan()
    assert min(outcomes["reads"], outcomes["refused"]) >= 3, outcomes
