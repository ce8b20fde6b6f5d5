"""How loading, a look-up and a comparison grow with the size of a wordnet.

    python -m benchmarks.wordnets                          a couple of minutes
    python -m benchmarks.wordnets --scales 1 10 --neo4j    half an hour or more, and 12 GB of memory

A scale of 1 is the size of WordNet 3.0. Loads are whole processes; the rest is warm.
"""

import argparse
import os
import random
import resource
import statistics
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import sensegraph
from benchmarks import generated
from benchmarks.timing import SENSEGRAPH, duration, process, seconds
from tools.neo4j_server import Neo4jServer

PAIRS = 200


def write(scale, folder):
    """Both formats, and some nouns. In a process of its own, whose memory no load inherits."""
    wordnet = generated.generate(scale)
    generated.write_wndb(wordnet, folder / "wndb")
    generated.write_lmf(wordnet, folder / "lmf")
    return [synset.lemmas[0] for synset in random.Random(0).sample(wordnet["n"], 2 * PAIRS)]


def warm(words, neo4j):
    """The size of the graph, and the median seconds of a look-up and of a comparison."""
    with sensegraph.open(neo4j=neo4j) as lexicon:
        ids = [lexicon.term(word, pos="n").synsets[0] for word in words]
        look_ups = [partial(lexicon.senses, word) for word in words]
        pairs = zip(ids[:PAIRS], ids[PAIRS:], strict=True)
        comparisons = [partial(lexicon.similarity, a, b) for a, b in pairs]
        times = [statistics.median(map(seconds, jobs)) for jobs in (look_ups, comparisons)]
        return lexicon.manifest, *times


def apart(job, *arguments):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(job, *arguments).result()


def measure(scale, source, words, *, on_neo4j):
    with ExitStack() as stack:
        uri = None
        if on_neo4j:
            server = stack.enter_context(Neo4jServer(source.with_name("neo4j")))
            os.environ["NEO4J_PASSWORD"], uri = server.password, server.uri
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        load, megabytes = process([*SENSEGRAPH, "load", source, *(["--neo4j", uri] if uri else [])])
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        manifest, look_up, comparison = apart(warm, words, uri)
    cells = [
        f"{scale:g}",
        f"{manifest.nodes['Synset']:,}",
        f"{sum(manifest.relationships.values()):,}",
        source.name,
        "Neo4j" if on_neo4j else "embedded",
        *map(duration, (load, cpu)),
        f"{megabytes:,.0f} MB",
        *map(duration, (look_up, comparison)),
    ]
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scales", type=float, nargs="+", default=[0.1, 1])
    parser.add_argument("--neo4j", action="store_true", help="also load into a new local server")
    options = parser.parse_args()
    os.environ.pop("SENSEGRAPH_NEO4J_URI", None)
    print("| Scale | Synsets | Relationships | Source | Store | Load | Its CPU time ", end="")
    print("| Peak memory | Look-up | Comparison |\n" + "|---" * 10 + "|", flush=True)
    for scale in options.scales:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            os.environ["SENSEGRAPH_HOME"] = str(folder / "home")
            words = apart(write, scale, folder)
            measure(scale, folder / "wndb", words, on_neo4j=False)
            if options.neo4j:
                measure(scale, folder / "wndb", words, on_neo4j=True)
            measure(scale, folder / "lmf", words, on_neo4j=False)


if __name__ == "__main__":
    main()
