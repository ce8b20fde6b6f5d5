"""Every benchmark of speed, one after another. Run it on an otherwise idle machine.

    python -m benchmarks [--neo4j URI]

With a server, those that depend on the store run on both. The server's wordnet is replaced.
"""

import argparse
import subprocess
import sys

ON_EITHER_STORE = ("lookups", "bulk", "explorer")
OTHERS = ("corpora", "disambiguation", "roles", "wordnets")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--neo4j")
neo4j = parser.parse_args().neo4j
runs = [[name] for name in (*ON_EITHER_STORE, *OTHERS)]
runs += [[name, "--neo4j", neo4j] for name in ON_EITHER_STORE if neo4j]
for name, *options in runs:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], check=True)
