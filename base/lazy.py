"""Importing a module when it is first used, so that a plain look-up starts quickly.

    with lazy_imports(globals()):
        import numpy as np

        from sensegraph.semantics.similarity.bulk import scorer

These are ordinary import statements, so mypy, import-linter and editors read them as they read
any other. Only whole modules can be imported this way. An annotation such as `np.ndarray` counts
as a use, unless the file begins with `from __future__ import annotations`.
"""

import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from types import ModuleType, SimpleNamespace
from typing import Any

_REPLACING_IMPORT = RLock()


def _imported(name: str) -> ModuleType:
    """Return a module. Python's own locks make a second thread wait until it is whole."""
    __import__(name)  # Unlike `import_module`, this shows in `python -X importtime`.
    return sys.modules[name]


class _Deferred:
    """Stands in a namespace for a module until the first use, then puts the module in its place."""

    def __init__(self, name: str, namespace: dict[str, Any]) -> None:
        vars(self).update(_deferred_name=name, _deferred_namespace=namespace)

    def _import_now(self) -> ModuleType:
        module = _imported(self._deferred_name)
        namespace = self._deferred_namespace
        namespace.update({key: module for key, value in namespace.copy().items() if value is self})
        return module

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._import_now(), attribute)

    def __setattr__(self, attribute: str, value: object) -> None:
        setattr(self._import_now(), attribute, value)


@contextmanager
def lazy_imports(namespace: dict[str, Any]) -> Iterator[None]:
    """Put off each import in the block until an attribute of its module is first used.

    `namespace` is the caller's `globals()`. Imports made by any other module or thread are not
    affected.
    """

    def defer(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if globals is not namespace:
            return import_now(name, globals, locals, fromlist, level)
        if level or ("." in name and not fromlist):
            raise ImportError(f"Write the lazy import of {name} as 'from package import module'.")
        if not fromlist:
            return _Deferred(name, namespace)
        return SimpleNamespace(**{n: _Deferred(f"{name}.{n}", namespace) for n in fromlist})

    with _REPLACING_IMPORT:
        import_now, builtins.__import__ = builtins.__import__, defer
        try:
            yield
        finally:
            builtins.__import__ = import_now


@contextmanager
def lazy_exports(namespace: dict[str, Any]) -> Iterator[None]:
    """Offer each name that the block imports to other modules, and load it when one asks for it.

    This is for a package's `__init__.py`. The names may be classes, functions or constants, and
    whoever imports one gets the real object. The package's own code cannot use them.
    """
    with lazy_imports(namespace):
        yield
    homes = {
        key: namespace.pop(key)._deferred_name.rpartition(".")
        for key, value in namespace.copy().items()
        if isinstance(value, _Deferred)
    }

    def export(key: str) -> object:
        if key not in homes:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {key!r}")
        module, _, name = homes[key]
        if module == namespace["__name__"]:  # one of the package's own modules
            return _imported(f"{module}.{name}")
        return namespace.setdefault(key, getattr(_imported(module), name))

    namespace.update(__getattr__=export, __dir__=lambda: sorted({*namespace, *homes}))
