"""A server of the console tests' own.

Neo4j goes on listing the labels and property keys of graphs that were removed, and these tests
compare what it lists with the embedded store's schema.
"""

from contextlib import closing

import pytest

from tests.support.shared_server import SharedServer


@pytest.fixture(scope="session")
def small_server(start_neo4j):
    with start_neo4j() as server, closing(SharedServer(server)) as shared:
        yield shared
