"""Users' text, and their corpora of one word's contexts."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO
from unicodedata import normalize

from sensegraph.graph.errors import InputError
from sensegraph.graph.passages import Entry, Passage
from sensegraph.loaders import sheets
from sensegraph.loaders.semcor import SemCor
from sensegraph.loaders.senseval import read_senseval
from sensegraph.loaders.text_files import read_text, text_files_in

_TABLES = (".csv", ".tsv", *sheets.WORKBOOKS)
_HEADINGS = {
    "text": ("text", "context", "sentence", "example"),
    "sense": ("sense", "label"),
    "document": ("document", "doc"),
    "id": ("id",),
}


def read_corpus(corpus: Any, word: str) -> tuple[Iterable[Passage], Sequence[Entry]]:
    """Tagged text and plain text, of which one is empty."""
    if isinstance(corpus, str) and corpus in ("senseval", "semcor"):
        return read_senseval(word) if corpus == "senseval" else SemCor(word), []
    if isinstance(corpus, str | Path):
        return [], list(_path(Path(corpus).expanduser()))
    if hasattr(corpus, "read"):
        return [], list(_file(corpus, Path(str(getattr(corpus, "name", "file"))).name))
    if hasattr(corpus, "columns"):  # a DataFrame
        cells = corpus.astype("string").fillna("").to_numpy().tolist()
        return [], list(_table([[str(name) for name in corpus.columns], *cells], "the table"))
    if not isinstance(corpus, Iterable):
        raise InputError(f"A corpus is a path, a table or a list of texts, not {corpus!r}.")
    return [], [_row(number, row) for number, row in enumerate(corpus, 1)]


def _row(number: int, row: Any) -> Entry:
    cells = [row] if isinstance(row, str) else row
    if not (isinstance(cells, Sequence) and 0 < len(cells) <= 3 and isinstance(cells[0], str)):
        raise InputError(
            f"Item {number} should be a text, (text, sense) or (text, sense, document)."
        )
    rest = (None if cell is None else str(cell) for cell in cells[1:])
    return Entry(str(number), f"Item {number}", cells[0], True, *rest)


def _path(path: Path) -> Iterator[Entry]:
    try:
        exists = path == Path("-") or path.exists()
    except OSError:
        exists = False
    if not exists:
        raise InputError(
            f"There is no file or folder {str(path)[:200]!r}. Give a path, senseval or semcor; "
            "in Python, texts go in a list."
        )
    if not path.is_dir():
        yield from _file(path, path.name)
        return
    for file in text_files_in(path, [".txt"]):
        name = file.relative_to(path).as_posix()
        yield Entry(name, name, read_text(file), False, None, name)


def _file(source: Path | BinaryIO, name: str) -> Iterator[Entry]:
    if not name.lower().endswith(_TABLES):
        yield Entry("", name, read_text(source), False)
        return
    with sheets.opened(source) as (sheet, _):
        headed = (s for s in sheet.separators if any(map(_is_heading, sheet.sample(s)[:20])))
        separator = next((s for s in headed if s != sheets.SPACES), "\t")
        yield from _table(sheet.rows(separator), sheet.name)


def _places(row: Sequence[str]) -> dict[str, int]:
    cells = [cell.strip().casefold() for cell in row]
    return {
        column: cells.index(heading)
        for column, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if heading in cells
    }


def _is_heading(row: Sequence[str]) -> bool:
    return "text" in _places(row)


def _table(rows: Iterable[Sequence[str]], name: str) -> Iterator[Entry]:
    numbered = enumerate(rows, 1)
    heading = next((row for _, row in numbered if _is_heading(row)), None)
    if heading is None:
        raise InputError(
            f"{name} has no column headed text. Add a row of headings: text, and if you have "
            "them sense, document and id."
        )
    places, count = _places(heading), 0
    for number, row in numbered:
        if not "".join(row).strip() or list(row) == list(heading):
            continue
        where = f"Row {number} of {name}"
        if "".join(row[len(heading) :]).strip():
            raise InputError(f"{where} has more cells than headings. Put its text in quotes.")
        cells = {column: row[at].strip() for column, at in places.items() if at < len(row)}
        count += 1
        sense, document = (
            normalize("NFC", cells.get(c, "")) or None for c in ("sense", "document")
        )
        yield Entry(
            cells.get("id") or str(count), where, cells.get("text", ""), True, sense, document
        )
