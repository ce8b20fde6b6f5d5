"""Changing WordNet on a Neo4j server that also holds the user's own graph.

Run it as `python -m benchmarks.beside_neo4j`. It starts a server of its own, unless it is given the
address of an empty one. It writes caches to the data folder.
"""

import os
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import neo4j

import sensegraph
from tools.neo4j_server import Neo4jServer

LINKED = "MATCH (:Product)-[:IS_A]->(s:Synset) RETURN count(s) AS links, collect(s.ili) AS ilis"


@contextmanager
def timed(work):
    start, cpu = time.perf_counter(), time.process_time()
    yield
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"| {work} | {seconds:.2f} s | {cpu:.2f} s |", flush=True)


def run(uri, scratch):
    print("| Work | Time | The client's CPU time |\n|---|---|---|")
    with timed("Load WordNet 3.0"):
        sensegraph.load("wordnet", neo4j=uri)
    auth = "neo4j", os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(uri, auth=auth, telemetry_disabled=True) as driver:
        driver.execute_query(
            "MATCH (s:Synset)-[:HYPERNYM*]->(:Synset {id: 'furniture.n.01'}) "
            "CREATE (:Product {name: s.id})-[:IS_A]->(s)"
        )
        [before] = driver.execute_query(LINKED).records
        for work in ("Open after the user's write", "Open again"):
            with timed(work):
                sensegraph.open(neo4j=uri).close()
        for name in ("first", "second"):
            terms = scratch / f"{name}.csv"
            rows = "".join(f"{name} gadget {n},device.n.01\n" for n in range(50))
            terms.write_text(f"term,parent\n{rows}")
            with timed(f"Add fifty terms, the {name} time"):
                sensegraph.add(terms, neo4j=uri)
        for work in ("Change to WordNet 3.1", "Load WordNet 3.1 again"):
            with timed(work):
                sensegraph.load("wordnet31", neo4j=uri)
        [after] = driver.execute_query(LINKED).records
        assert sorted(after["ilis"]) == sorted(before["ilis"])
        print(f"\nAll {after['links']} links are on the same concepts.")


if __name__ == "__main__":
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if len(sys.argv) == 1:
            server = stack.enter_context(Neo4jServer(folder / "neo4j"))
            os.environ["NEO4J_PASSWORD"] = server.password
        run(sys.argv[1] if sys.argv[1:] else server.uri, folder)
