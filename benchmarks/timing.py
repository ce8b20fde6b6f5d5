"""What the benchmarks share: clocks, the peer, and the table that they print."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from sensegraph.loaders.corpora import corpus

SENSEGRAPH = [sys.executable, "-m", "sensegraph"]
# A child's peak memory starts at its parent's, so commands are started by a small process.
_STARTER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(job, repeats=3):
    """The median time that `job()` takes."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def process(command, repeats=1, **environment):
    """The median seconds of a whole process, and its peak memory in megabytes."""

    def run():
        starter = [sys.executable, "-S", "-c", _STARTER, *map(str, command)]
        done = subprocess.run(starter, capture_output=True, text=True, env=os.environ | environment)
        if done.returncode:
            raise SystemExit(f"Failed: {command}\n{done.stderr[-2000:]}")
        took, peak = map(float, done.stdout.split())
        return took, peak / (2**20 if sys.platform == "darwin" else 2**10)

    times, peaks = zip(*(run() for _ in range(repeats)), strict=True)
    return statistics.median(times), max(peaks)


@contextmanager
def empty_home():
    """The environment of a user who has the corpora and nothing else."""
    with TemporaryDirectory() as folder:
        yield {"SENSEGRAPH_HOME": folder, "NLTK_DATA": nltk_data()}


def nltk_data():
    return str(corpus("wordnet").parents[1])


def nltk_wordnet():
    """NLTK's reader, on the same files as ours."""
    import nltk

    nltk.data.path.insert(0, nltk_data())
    from nltk.corpus import wordnet

    return wordnet


def heading(title):
    print(f"\n{title}\n\n| Work | sensegraph | Peer | Times faster | Peak memory |")
    print("|---|---|---|---|---|", flush=True)


def report(work, ours, peer=None, megabytes=None):
    """One row, from the seconds that each took for the same work."""
    versus = f"{duration(peer)} | {peer / ours:,.1f}" if peer else " | "
    memory = f"{megabytes:,.0f} MB" if megabytes else ""
    print(f"| {work} | {duration(ours)} | {versus} | {memory} |", flush=True)


def duration(time_):
    if time_ < 1:
        return f"{time_ * 1000:.3g} ms"
    return f"{time_:,.0f} s" if time_ >= 100 else f"{time_:.3g} s"
