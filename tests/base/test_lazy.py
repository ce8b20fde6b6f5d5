"""Lazy imports."""

import builtins
import importlib
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from sensegraph.base.lazy import lazy_exports, lazy_imports


@pytest.fixture
def heavy(tmp_path, monkeypatch):
    """A package `heavy`, not yet imported, whose module `part` is slow to import."""
    (tmp_path / "heavy").mkdir()
    (tmp_path / "heavy/__init__.py").write_text("WEIGHT = 1")
    (tmp_path / "heavy/part.py").write_text("import time\ntime.sleep(0.05)\nclass Thing: pass")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in ("heavy", "heavy.part"):
        sys.modules.pop(name, None)


def module_with(statement, block=lazy_imports):
    module = type(sys)("user")
    module.block = block
    exec(f"with block(globals()):\n    {statement}", vars(module))
    return module


def test_a_module_is_imported_at_its_first_use_and_then_stands_for_itself(heavy):
    user = module_with("import heavy as h; from heavy import part")
    assert "heavy" not in sys.modules
    assert user.h.WEIGHT == 1
    assert user.h is sys.modules["heavy"]
    assert "heavy.part" not in sys.modules
    assert user.part.Thing is sys.modules["heavy.part"].Thing


def test_threads_that_use_a_module_at_once_all_find_it_whole(heavy):
    before = builtins.__import__
    with ThreadPoolExecutor(8) as pool:
        found = set(pool.map(lambda _: module_with("from heavy import part").part.Thing, range(64)))
    assert found == {sys.modules["heavy.part"].Thing}
    assert builtins.__import__ is before


def test_other_modules_import_as_usual_meanwhile(heavy):
    other = {}
    with lazy_imports({}):
        exec("from heavy import WEIGHT", other)
    assert other["WEIGHT"] == 1


def test_a_missing_module_is_reported_when_it_is_used():
    user = module_with("import not_installed")
    with pytest.raises(ModuleNotFoundError, match="not_installed"):
        user.not_installed.anything()


def test_a_dotted_import_is_refused_and_importing_still_works(heavy):
    with pytest.raises(ImportError, match="from package import module"):
        module_with("import heavy.part")
    assert importlib.import_module("heavy.part").Thing


def test_an_export_is_the_real_object(heavy):
    package = module_with("from heavy.part import Thing", lazy_exports)
    assert "Thing" in dir(package)
    assert not hasattr(package, "Other")
    assert "heavy" not in sys.modules
    assert package.Thing is sys.modules["heavy.part"].Thing
