"""Users' corpora of one word's contexts: tables, lists, documents and folders."""

import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, BinaryIO
from unicodedata import normalize

from pandas import DataFrame

from sensegraph.base.errors import InputError
from sensegraph.graph.tagged_text import Contexts, CorpusEntry
from sensegraph.loaders.annotated.semcor import SemCor
from sensegraph.loaders.annotated.senseval import read_senseval
from sensegraph.loaders.user_files.documents import PLAIN, Document, DocumentReader, word_count
from sensegraph.loaders.user_files.sheets import WORKBOOKS
from sensegraph.loaders.user_files.tables import open_table
from sensegraph.loaders.user_files.text_files import label_of, suffix_of, within_limit

_TABLES = (".csv", ".tsv", *WORKBOOKS)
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
        return _table(corpus)
    if not isinstance(corpus, Iterable):
        raise InputError(f"A corpus is a path, a table or a list of texts, not {corpus!r}.")
    return Contexts([], [_item(number, item) for number, item in enumerate(corpus, 1)])


def _item(number: int, item: Any) -> CorpusEntry:
    cells = [item] if isinstance(item, str) else item
    if not (isinstance(cells, Sequence) and 0 < len(cells) <= 3 and isinstance(cells[0], str)):
        raise InputError(
            f"Item {number} should be a text, (text, sense) or (text, sense, document)."
        )
    sense, document = (None if cell is None else str(cell) for cell in [*cells, None, None][1:3])
    return CorpusEntry(str(number), number, cells[0], sense, document)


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
            entries.append(CorpusEntry(name, None, "".join(within_limit(pieces, name)), None, name))
    return Contexts([], entries, reader.summary())


def _file(source: Path | BinaryIO) -> Contexts:
    name = Path(label_of(source)).name
    if suffix_of(name) not in _TABLES:
        document = Document(source)
        text = document.text()
        if not (document.format == PLAIN and _opens_as_table(text)):
            return Contexts([], [CorpusEntry("", None, text)], document.summary(word_count(text)))
        if not (source.is_file() if isinstance(source, Path) else source.seekable()):
            source = io.BytesIO(text.encode())  # a pipe cannot be read again
            source.name = name
    return _table(source)


def _opens_as_table(text: str) -> bool:
    """Return whether `text` begins with a table's header, as Excel's .txt or a pipe may."""
    for line in text[:10_000].splitlines()[:_ROWS_FOR_HEADER]:
        cells = {cell.strip(' "').lower() for cell in re.split(r"[\t,;|]", line)}
        columns = [column for column, names in _HEADINGS.items() if cells.intersection(names)]
        if "text" in columns and (len(columns) > 1 or "\t" in line.strip()):
            return True
    return False


def _table(source: Path | BinaryIO | DataFrame) -> Contexts:
    """Return an entry for each row below the header, the faulty ones too."""
    with open_table(source, header=True, required=[_HEADINGS["text"]]) as table:
        found = {column: table.find(*names) for column, names in _HEADINGS.items()}
        places = {column: at for column, at in found.items() if at is not None}
        if "text" not in places:
            raise InputError(
                f"{table.account.name} has no column headed text. Add a row of headings: text, "
                "and if you have them sense, document and id."
            )
        for column, at in places.items():
            table.take(f"{column}s", at)
        table.has_comments = False  # a text may begin with a hashtag
        header = table.headings[: max(at for at, name in enumerate(table.headings) if name) + 1]
        names = _column_names(header)
        rows = dict(table.rows())
    repeats = [number for number, row in rows.items() if row[: len(header)] == header]
    table.account.leave_out("the header again", repeats)
    entries = []
    for count, number in enumerate(sorted(rows.keys() - repeats), 1):
        entry = _row(rows[number], number, str(count), names, places)
        if len(entry.cells) > len(names) and table.separator:  # a workbook has none
            # An unquoted comma may have shifted the cells, and made a sense of part of the text.
            fault = "more cells than headings (put the text in quotes)"
            entry = entry._replace(sense=None, fault=fault)
        entries.append(entry)
    return Contexts([], entries, str(table.account))


def _column_names(header: Sequence[str]) -> list[str]:
    """Return a name for each column, no two alike."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell or f"column {number}"
        while name in names:
            name += f" {number}"
        names[name] = None
    return list(names)


def _row(
    row: Sequence[str], number: int, default_id: str, names: list[str], places: dict[str, int]
) -> CorpusEntry:
    cells = dict.fromkeys(names, "") | dict(zip(names, row, strict=False))
    taken = {column: cells[names[at]] for column, at in places.items()}
    sense, document = (normalize("NFC", taken.get(c, "")) or None for c in ("sense", "document"))
    cells |= {f"column {at}": cell for at, cell in enumerate(row, 1) if at > len(names) and cell}
    return CorpusEntry(taken.get("id") or default_id, number, taken["text"], sense, document, cells)
