"""The optional parts of the installation."""

from importlib.util import find_spec

from sensegraph.base.errors import DataError


def require(extra: str, *modules: str) -> None:
    """Name the extra to install if any of these top-level modules is missing."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise DataError(
            f"This needs {' and '.join(missing)}, which the extra {extra!r} installs. "
            f'In a clone of sensegraph, run: pip install ".[{extra}]"'
        )
