"""From the name or path of a wordnet to its tables."""

import gc
from pathlib import Path

from sensegraph.graph.errors import InputError
from sensegraph.graph.progress import say
from sensegraph.graph.tables import Tables
from sensegraph.loaders.assembly import assemble
from sensegraph.loaders.corpora import corpus
from sensegraph.loaders.wndb import read_wndb

NAMED = {"wordnet": "wordnet", "wordnet31": "wordnet31", "oewn": "wordnet2021"}
"""The corpus behind each source that has a name."""


def read_source(source: str | Path) -> Tables:
    if isinstance(source, str) and source.lower() in NAMED:
        folder = corpus(NAMED[source.lower()])
    elif not (folder := Path(source).expanduser()).is_dir():
        raise InputError(f"{str(source)!r} is neither a folder nor one of {', '.join(NAMED)}.")
    say(f"Reading {folder}")
    # Millions of small objects are made and none is garbage; collecting would double the time.
    gc.disable()
    try:
        return assemble(read_wndb(folder))
    finally:
        gc.enable()
