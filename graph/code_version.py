"""Telling when the code that builds a cache has changed, so that nobody has to remember to."""

import hashlib
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sensegraph.base import checksums, errors, extras, files, processes, progress
from sensegraph.graph import store

_PACKAGE = __name__.partition(".")[0]
_IMPORT = re.compile(rf"^ *from ({_PACKAGE}[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_QUERY_FOLDER = re.compile(r'cypher_file\(\s*f?"(\w+)/')
_PLUMBING = {
    __name__,
    *(each.__name__ for each in (checksums, errors, extras, files, processes, progress, store)),
}
"""Modules that have no say in what a cache holds."""


@cache
def code_version(module: str) -> str:
    """Return a digest of the `code_files` of a module, whatever their names and places."""
    digests = sorted(map(checksums.checksum, code_files(module)))
    return hashlib.sha256(" ".join(digests).encode()).hexdigest()[:16]


def code_files(module: str) -> list[Path]:
    """Return the source of a module and of all of ours that it imports, and their queries."""
    found: dict[str, list[Path]] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) not in found and name not in _PLUMBING:
            found[name], imported = _read(name)
            waiting += imported
    return sorted({file for own in found.values() for file in own})


@cache
def _read(module: str) -> tuple[list[Path], list[str]]:
    """Return a module's own source and queries, and the names of the modules that it imports."""
    spec = find_spec(module) if module.partition(".")[0] == _PACKAGE else None
    if spec is None or spec.origin is None:
        return [], []
    source = Path(spec.origin).read_text(encoding="utf-8")
    imported = []
    for parent, names in _IMPORT.findall(source):
        imported.append(parent)
        if (found := find_spec(parent)) and found.submodule_search_locations:
            imported += [f"{parent}.{name}" for name in re.findall(r"\w+", names)]
    folders = set(_QUERY_FOLDER.findall(source))
    queries = [query for name in folders for query in (store.QUERIES / name).glob("*.cypher")]
    return [Path(spec.origin), *queries], imported
