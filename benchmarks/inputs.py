"""What the benchmarks work on. Terms are drawn anew on each run; nothing was fitted on Reuters."""

import random
import re
from functools import cache

from sensegraph.graph.console.query_limits import Limits
from sensegraph.loaders.corpora import corpus


def synsets(lexicon, pos):
    query = "MATCH (s:Synset {pos: $pos}) RETURN collect(s.id)"
    found = lexicon.query(query, {"pos": pos}, limits=Limits(seconds=60, megabytes=4096))
    return next(iter(found.records()[0].values()))


def first_lemmas(names):
    return sorted({name.rsplit(".", 2)[0] for name in names})


def pairs(terms, count):
    return list(zip(random.choices(terms, k=count), random.choices(terms, k=count), strict=True))


@cache
def _stories():
    files = (sorted((corpus("reuters") / part).iterdir()) for part in ("training", "test"))
    return "\n".join(file.read_text(encoding="latin-1") for part in files for file in part)


def news(size):
    """The first `size` characters of Reuters' stories, which have 8.8 million and then repeat."""
    return (_stories() * (size // len(_stories()) + 1))[:size]


def sentences(count):
    """Of Reuters, without its tables."""
    found = re.findall(
        r"(?<=\. )[A-Z][a-z]+(?: [A-Za-z,'-]+){7,35}\.", " ".join(_stories().split())
    )
    return found[:count]
