"""How results show themselves: briefly when printed, and as tables in a notebook.

    @shown("synset", "definition")
    @dataclass(frozen=True)
    class Sense: ...

Only the display is cut short. A result's attributes always hold everything.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from sensegraph.base.lazy import lazy_imports

with lazy_imports(globals()):
    from sensegraph.base import markup

T = TypeVar("T")

_MOST_CHARACTERS, _MOST_ITEMS, _MOST_LINES, _MOST_ROWS = 200, 8, 10, 100
_LEFT = "text-align:left;vertical-align:top"
_FIELDS: dict[type, tuple[str, ...]] = {}
"""The attributes that each kind of result shows."""


def shown(*names: str) -> Callable[[type[T]], type[T]]:
    """Return a decorator that gives a dataclass or a named tuple a brief repr and an HTML view.

    They show the attributes in `names`, by default every public field. The first one stands for
    the whole result where it is within another.
    """

    def decorate(kind: Any) -> Any:
        _FIELDS[kind] = names or tuple(name for name in kind.__match_args__ if name[0] != "_")
        kind.__repr__, kind._repr_html_ = _repr, _view
        return kind

    return decorate


class Listing(list[T]):
    """A list of results that prints its first few, and is a table in a notebook."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "[" + ",\n ".join(_first(map(repr, self), len(self), _MOST_LINES)) + "]"

    def _repr_html_(self) -> str | None:
        return html_view(self) if self else None


def _items(result: object) -> dict[str, Any]:
    names = next(_FIELDS[kind] for kind in type(result).__mro__ if kind in _FIELDS)
    return {name: getattr(result, name) for name in names}


def _first(texts: Iterable[str], count: int, most: int) -> list[str]:
    return [*islice(texts, most), *[f"… {count - most:,} more"] * (count > most)]


def _repr(result: object) -> str:
    fields = ", ".join(f"{name}={_brief(value)}" for name, value in _items(result).items())
    return f"{type(result).__name__}({fields})"


def _brief(value: Any) -> str:
    """Return a value's repr, with long texts cut and collections cut or only counted."""
    kind = type(value).__name__
    if type(value) in _FIELDS:
        return f"{kind}({_brief(_key(value))}, …)"
    if isinstance(value, str):
        return repr(value if len(value) <= _MOST_CHARACTERS else f"{value[:_MOST_CHARACTERS]}…")
    if hasattr(value, "columns"):
        return f"<{kind} of {len(value):,} rows>"
    if hasattr(value, "edges"):
        return f"<{kind} of {len(value):,} nodes and {len(value.edges):,} edges>"
    if not isinstance(value, list | tuple | Mapping) or not value:
        return repr(value)
    if isinstance(value, Mapping):
        pairs = (f"{key!r}: {_brief(item)}" for key, item in value.items())
        return "{" + ", ".join(_first(pairs, len(value), _MOST_ITEMS)) + "}"
    if _are_records(value):
        return f"<{len(value):,} × {type(value[0]).__name__}>"
    items = ", ".join(_first(map(_brief, value), len(value), _MOST_ITEMS))
    return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"


def _key(result: object) -> object:
    return next(iter(_items(result).values()))


def _are_records(value: object) -> bool:
    """Return whether a value is a sequence of results or of dictionaries, which makes a table."""
    if type(value) in _FIELDS or not (isinstance(value, list | tuple) and value):
        return False
    return type(value[0]) in _FIELDS or isinstance(value[0], dict)


def _view(result: object) -> str:
    return html_view(result)


def html_view(value: object) -> str:
    """Return a result, or a list of results, as HTML in which every text stays text."""
    # Without these classes, Jupyter typesets whatever stands between two dollar signs.
    return str(markup.tag("div", _block(value), class_="mathjax_ignore tex2jax_ignore"))


def _block(value: Any) -> object:
    """Return a table for a result or for several, and else a line of text."""
    tag = markup.tag
    if hasattr(value, "to_html"):
        return markup.Html(value.to_html(max_rows=_MOST_ROWS))
    if _are_records(value):
        return _table(value)
    if type(value) not in _FIELDS:
        return _line(value)
    rows = (
        tag("tr", tag("th", name, style=_LEFT), tag("td", _folded(item), style=_LEFT))
        for name, item in _items(value).items()
        if item is not None and not (isinstance(item, Collection) and not len(item))
    )
    return tag("table", tag("tbody", rows))


def _folded(value: Any) -> object:
    """Return a field's block, behind a summary that unfolds if the block is a long table."""
    if _are_records(value) and len(value) > _MOST_LINES:
        summary = markup.tag("summary", f"{len(value):,} rows")
        return markup.tag("details", summary, _block(value))
    return _block(value)


def _table(records: Any, *, nested: bool = False) -> object:
    tag, cell_of = markup.tag, _line if nested else _cell
    rows = [row if isinstance(row, dict) else _items(row) for row in records[:_MOST_ROWS]]
    cells = {name: [cell_of(row.get(name)) for row in rows] for name in rows[0]}
    cells = {name: column for name, column in cells.items() if any(column)}
    head = tag("tr", (tag("th", name, style=_LEFT) for name in cells))
    body = (
        tag("tr", (tag("td", cell, style=_LEFT) for cell in line))
        for line in zip(*cells.values(), strict=True)
    )
    more = len(records) - len(rows)
    rest = tag("p", f"… {more:,} more") if more else None
    return tag("table", tag("thead", head), tag("tbody", body)), rest


def _cell(value: object) -> object:
    """Return a table's cell. A list of results within it unfolds as a table of its own."""
    if _are_records(value):
        summary = markup.tag("summary", _line(value, _MOST_ITEMS))
        return markup.tag("details", summary, _table(value, nested=True))
    return _line(value)


def _line(value: Any, most: int = _MOST_ROWS) -> str:
    """Return a value as the text of one cell."""
    if type(value) in _FIELDS:
        return _line(_key(value))
    if isinstance(value, float):
        return str(round(value, 4) or value)
    if isinstance(value, Mapping):
        value = [f"{key}: {_line(item)}" for key, item in value.items()]
    if isinstance(value, list | tuple):
        separator = "; " if value and type(value[0]) is list else ", "
        return separator.join(_first(map(_line, value), len(value), most))
    return "" if value is None else str(value)
