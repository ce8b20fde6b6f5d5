"""Users' queries only read, whatever way they are written."""

import random

import pytest

from sensegraph import QueryError
from sensegraph.graph.console.engine import Request
from sensegraph.graph.console.guard import checked
from sensegraph.graph.console.on_neo4j import check_plan
from sensegraph.graph.console.query_limits import Limits

# {file} is a file of the test's own.
FORBIDDEN = [
    "CREATE ( :Extra )",
    "MERGE ( :Extra )",
    "INSERT ( :Extra )",
    "MATCH (n:Word) SET n.id = n.id + '!'",
    "MATCH (n:Word) REMOVE n:Word",
    "MATCH (n:Word) DETACH DELETE n",
    "MATCH ()-[r]->() DELETE (r)",
    "FOREACH ( i IN [1] | CREATE (:Extra) )",
    "CALL { CREATE (:Extra) } RETURN 1",
    "LOAD CSV FROM '{file}' AS row RETURN row",
    "CALL db.info ( )",
    "CALL `db` . `ping`",
    "SHOW TRANSACTIONS",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    "USE neo4j RETURN 1",
    "RETURN some . plugin ( 1 )",
    "RETURN `some.plugin` ( 1 )",
    "RETURN 1 ; RETURN 2",
    "CALL db.labels.more ( )",
    "RETURN db.labels ( )",
]
ONLY_FIRST = [
    "EXPLAIN PROFILE RETURN 1",
    "EXPLAIN CREATE (:Extra)",
    "DROP INDEX absent IF EXISTS",
    "PROFILE RETURN 1",
    "CYPHER runtime=slotted RETURN 1",
]
# Each could make a careless reader think that a string or comment is still open.
INNOCENT = [
    r"WITH 'it\'s' AS a",
    r"WITH '\\' AS a",
    r"WITH '\\u0027' AS a",
    """WITH "'" AS a""",
    "WITH '//' AS a",
    "WITH '/*' AS a",
    "WITH 1 AS `'`",
    "WITH 1 AS `a``//`",
    r"WITH 1 AS `\`",
    "WITH 'CREATE (n); LOAD CSV' AS `DELETE n`",
    "WITH {set: 1, call: 2}.set AS a",
    "WITH 1 AS as",
]
GAPS = [" ", "\n", "\t", "\u00a0", "/**/", "/* ' */", "/* SET // */", "// ' \n", '// " /* \r']


def disguised(generator, statement):
    words = [
        generator.choice([str.lower, str.upper])(w) if w.isupper() else w for w in statement.split()
    ]
    clauses = generator.sample(INNOCENT, generator.randint(0, 3))
    return "".join(part + generator.choice(GAPS) for part in [*clauses, *words])


def test_no_disguise_passes_the_guard():
    generator = random.Random(1)
    for _ in range(3000):
        with pytest.raises(QueryError, match=r"read-only|Several statements"):
            checked(disguised(generator, generator.choice(FORBIDDEN)), ())


def test_the_same_disguises_leave_a_reading_query_alone(tiny):
    generator = random.Random(2)
    for _ in range(25):
        query = disguised(generator, "RETURN 7 AS n")
        assert tiny.query(query).rows == [{"n": 7}], query


@pytest.mark.parametrize(
    "query",
    [r"WITH '\u0027 AS a RETURN 1 // ' AS a RETURN 2", r"RETURN 1 // \u000A + 1", r"\u0052ETURN 1"],
)
def test_an_escape_cannot_change_the_shape_of_a_query(query):
    with pytest.raises(QueryError, match="column"):
        checked(query, ())


@pytest.fixture
def forbidden(tmp_path):
    (file := tmp_path / "own.csv").write_text("private\n")
    return [query.replace("{file}", file.as_uri()) for query in FORBIDDEN]


def test_nothing_forbidden_runs(tiny, forbidden):
    everything = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN n, r"
    before = tiny.query(everything).rows
    for query in forbidden + ONLY_FIRST:
        with pytest.raises(QueryError, match=r"read-only|Several statements"):
            tiny.query(query)
    assert tiny.query(everything).rows == before


def test_the_servers_plan_is_a_second_check(tiny_neo4j, forbidden):
    store = tiny_neo4j._store
    for query in forbidden[:14]:
        with (
            store.address.session(store.driver) as session,
            session.begin_transaction() as transaction,
            pytest.raises(QueryError, match="read-only"),
        ):
            check_plan(transaction, Request(query, {}, Limits(), ""))
