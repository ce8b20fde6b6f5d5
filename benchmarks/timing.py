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
    peaks = []

    def run():
        child = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | environment,
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"Failed: {command}")
        peaks.append(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    return seconds(run, repeats), max(peaks)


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
