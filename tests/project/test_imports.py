"""Imports stand at the top of each module, run in no circle, and leave the start quick."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib.util import find_spec

import grimp

import sensegraph.api
from tests.support.manual import ROOT

SOURCE = {
    str(file.relative_to(ROOT)): ast.parse(file.read_text("utf-8"))
    for folder in ("app", "base", "graph", "loaders", "semantics", "ui")
    for file in (ROOT / folder).rglob("*.py")
}


def imports_within(is_container):
    """The file and statement of each import inside a node that `is_container` picks."""
    return [
        (file, statement)
        for file, tree in SOURCE.items()
        for container in filter(is_container, ast.walk(tree))
        for statement in ast.walk(container)
        if isinstance(statement, ast.Import | ast.ImportFrom)
    ]


def test_no_import_stands_inside_a_function():
    found = imports_within(lambda node: isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
    assert [f"{file}:{statement.lineno}" for file, statement in found] == []


def test_each_lazy_import_is_of_a_whole_module():
    found = imports_within(
        lambda node: isinstance(node, ast.With) and "lazy_imports" in ast.unparse(node.items[0])
    )
    names = {
        f"{statement.module}.{alias.name}" if isinstance(statement, ast.ImportFrom) else alias.name
        for _, statement in found
        for alias in statement.names
    }
    assert "sensegraph.api.scoring" in names
    assert [name for name in names if not find_spec(name)] == []


def test_each_name_that_is_offered_lazily_exists():
    for package in (sensegraph, sensegraph.api):
        assert all(hasattr(package, name) for name in dir(package))
    assert set(sensegraph.__all__) <= set(dir(sensegraph))


def test_no_module_imports_itself_by_way_of_others():
    """The import check looks within each folder. This also finds a circle through several."""
    graph = grimp.build_graph("sensegraph", cache_dir=None)
    imported = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "sensegraph.api.parts" in imported["sensegraph.api.lexicon"]
    TopologicalSorter(imported).prepare()  # raises CycleError, which names the circle


def test_importing_the_package_loads_only_the_lazy_mechanism():
    script = "import sys, sensegraph; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {name for name in loaded if name.startswith("sensegraph")}
    assert ours == {"sensegraph", "sensegraph.base", "sensegraph.base.lazy"}
