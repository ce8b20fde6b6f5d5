"""The share of everyday queries that the embedded store answers."""

from contextlib import suppress
from pathlib import Path

from sensegraph import QueryError

LINES = (Path(__file__).parents[2] / "support/everyday_queries.cypher").read_text("utf-8")
QUERIES = [line for line in LINES.splitlines() if not line.startswith("//")]


def test_the_share_that_the_embedded_store_answers(tiny_embedded):
    answered = 0
    for query in QUERIES:
        with suppress(QueryError):
            tiny_embedded.query(query)
            answered += 1
    assert (answered, len(QUERIES)) == (67, 120)
