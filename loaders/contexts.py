"""Users' corpora of one word's contexts: tables, lists, documents and folders."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO
from unicodedata import normalize

from sensegraph.graph.errors import InputError
from sensegraph.graph.passages import Contexts, Entry
from sensegraph.graph.progress import counted, first_few
from sensegraph.loaders import sheets
from sensegraph.loaders.documents import PLAIN, Document, DocumentReader, word_count
from sensegraph.loaders.semcor import SemCor
from sensegraph.loaders.senseval import read_senseval
from sensegraph.loaders.text_files import label_of, suffix_of, within_limit

_TABLES = (".csv", ".tsv", *sheets.WORKBOOKS)
_HEADINGS = {
    "text": ("text", "context", "sentence", "example"),
    "sense": ("sense", "label"),
    "document": ("document", "doc"),
    "id": ("id",),
}
_ROWS_FOR_HEADER = 20


def read_corpus(corpus: Any, word: str) -> Contexts:
    """Return the tagged or plain text of anything that may be given as a word's corpus."""
    if isinstance(corpus, str) and corpus in ("senseval", "semcor"):
        return Contexts(read_senseval(word) if corpus == "senseval" else SemCor(word), [])
    if isinstance(corpus, str | Path):
        return _path(Path(corpus).expanduser())
    if hasattr(corpus, "read"):
        return _file(corpus)
    if hasattr(corpus, "columns"):  # a DataFrame
        cells = corpus.astype("string").fillna("").to_numpy().tolist()
        return _table([[str(name) for name in corpus.columns], *cells], "the table", is_file=False)
    if not isinstance(corpus, Iterable):
        raise InputError(f"A corpus is a path, a table or a list of texts, not {corpus!r}.")
    return Contexts([], [_item(number, item) for number, item in enumerate(corpus, 1)])


def _item(number: int, item: Any) -> Entry:
    cells = [item] if isinstance(item, str) else item
    if not (isinstance(cells, Sequence) and 0 < len(cells) <= 3 and isinstance(cells[0], str)):
        raise InputError(
            f"Item {number} should be a text, (text, sense) or (text, sense, document)."
        )
    sense, document = (None if cell is None else str(cell) for cell in [*cells, None, None][1:3])
    return Entry(str(number), number, cells[0], sense, document)


def _path(path: Path) -> Contexts:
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
        return _file(path)
    reader, entries = DocumentReader(), []
    for file in reader.files_in(path):
        name = file.relative_to(path).as_posix()
        if pieces := reader.pieces(Document(file, name), is_optional=True):
            entries.append(Entry(name, None, "".join(within_limit(pieces, name)), None, name))
    return Contexts([], entries, reader.summary())


def _file(source: Path | BinaryIO) -> Contexts:
    name = Path(label_of(source)).name
    if suffix_of(name) not in _TABLES:
        document = Document(source)
        text = document.text()
        if not (document.format == PLAIN and _opens_as_table(text)):
            return Contexts([], [Entry("", None, text)], document.summary(word_count(text)))
        source = io.BytesIO(text.encode())
        source.name = name
    with sheets.opened(source) as (sheet, _):
        headed = (s for s in sheet.separators if any(map(_is_heading, sheet.sample(s)[:20])))
        separator = next((s for s in headed if s != sheets.SPACES), "\t")
        return _table(sheet.rows(separator), sheet.name)


def _opens_as_table(text: str) -> bool:
    """Whether `text` has a header. Excel saves tables as .txt too, and a pipe has no suffix."""
    for line in text[:10_000].splitlines()[:_ROWS_FOR_HEADER]:
        places = _places(re.split(r"[\t,;|]", line.replace('"', "")))
        if "text" in places and (len(places) > 1 or "\t" in line.strip()):
            return True
    return False


def _places(row: Sequence[str]) -> dict[str, int]:
    """Return the place in `row` of each of the `_HEADINGS` that it has."""
    cells = [cell.strip().casefold() for cell in row]
    return {
        column: cells.index(heading)
        for column, headings in _HEADINGS.items()
        for heading in reversed(headings)
        if heading in cells
    }


def _is_heading(row: Sequence[str]) -> bool:
    return "text" in _places(row)


def _table(rows: Iterable[Sequence[str]], name: str, *, is_file: bool = True) -> Contexts:
    """Return an entry for each row below the header, the faulty ones too."""
    numbered = enumerate(rows, 1 if is_file else 0)
    left_out = []
    for header_at, header in islice(numbered, _ROWS_FOR_HEADER):
        if _is_heading(header):
            break
        if "".join(header).strip():
            left_out.append(header_at)
    else:
        raise InputError(
            f"{name} has no column headed text. Add a row of headings: text, and if you have "
            "them sense, document and id."
        )
    places, names = _places(header), _column_names(header)
    entries: list[Entry] = []
    repeats = []
    for number, row in numbered:
        if list(row) == list(header):
            repeats.append(number)
        elif "".join(row).strip() or not is_file:
            entries.append(_row(row, number, str(len(entries) + 1), names, places))
    taken = ", ".join(f"{column} from {names[at]!r}" for column, at in places.items())
    summary = f"Read {name}: {counted(len(entries), 'row')}"
    summary += f" below the header in row {header_at}; {taken}." if is_file else f"; {taken}."
    for numbers, why in (left_out, "above the header"), (repeats, "as it repeats the header"):
        if numbers:
            summary += f" Left out, {why}: row {first_few(numbers)}."
    return Contexts([], entries, summary)


def _column_names(header: Sequence[str]) -> list[str]:
    """Return a name for each column, no two alike."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or f"column {number}"
        while name in names:
            name += f" {number}"
        names[name] = None
    return list(names)


def _row(
    row: Sequence[str], number: int, default_id: str, names: list[str], places: dict[str, int]
) -> Entry:
    cells = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
    taken = {column: cells[names[at]].strip() for column, at in places.items()}
    sense, document = (normalize("NFC", taken.get(c, "")) or None for c in ("sense", "document"))
    fault = ""
    if "".join(row[len(names) :]).strip():
        cells |= {f"column {at}": cell for at, cell in enumerate(row, 1) if at > len(names)}
        # An unquoted comma has shifted the cells, so the sense may be a part of the text.
        fault, sense = "more cells than headings (put the text in quotes)", None
    id_ = taken.get("id") or default_id
    return Entry(id_, number, taken["text"], sense, document, cells, fault)
