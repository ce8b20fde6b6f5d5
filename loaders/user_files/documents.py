"""The text that a reader sees in a user's document: plain text, HTML, Markdown or Word."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from xml.parsers.expat import ExpatError

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import counted, first_few
from sensegraph.loaders.user_files.text_files import (
    Source,
    label_of,
    open_bytes,
    open_text,
    suffix_of,
    within_limit,
)

with lazy_imports(globals()):
    import mammoth
    import markdown_it
    from selectolax import lexbor

PLAIN, HTML, MARKDOWN, WORD = "plain text", "HTML", "Markdown", "Word"
FORMATS = {
    **dict.fromkeys((".txt", ".text"), PLAIN),
    **dict.fromkeys((".md", ".markdown"), MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml"), HTML),
    ".docx": WORD,
}
"""The format that each suffix stands for. Any other file is plain text, unless it opens as HTML."""

_PIECE = 1 << 18
_HTML_START = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*"
    r"<(?:!doctype\s+html|html|head|meta|body|article|div|h1|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?\n(?:---|\.\.\.)\r?$", re.DOTALL | re.MULTILINE)
_UNSEEN = (
    "script, style, template, noscript, noframes, iframe, svg, title, datalist, audio, video, "
    'dialog:not([open]), [hidden], [style*="display:none" i], [style*="display: none" i]'
)
_BLOCKS = (
    "address, article, aside, blockquote, button, caption, center, dd, details, div, dt, fieldset, "
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav, "
    "ol, option, p, pre, section, summary, table, td, textarea, th, ul"
)
_LINE_END, _PARAGRAPH_END = "\u2028", "\u2029"


class Document:
    """A file of running text, which can be read once. Messages call it `name`."""

    def __init__(self, source: Source, name: str = "") -> None:
        self.name = name or label_of(source)
        self.format = FORMATS.get(suffix_of(self.name), PLAIN)
        self._source = source
        self._saved_as = ""

    @property
    def read_as(self) -> str:
        """How the file was read, such as "plain text in UTF-16". It is known once it is read."""
        how = f"{self.format} in {self._saved_as}" if self._saved_as else self.format
        return how if self.format == PLAIN else f"{how} without its markup"

    def summary(self, taken: str) -> str:
        """Return the line which says that `taken` was read from this file, and how."""
        return f"Read {Path(self.name).name} as {self.read_as}: {taken}."

    def text(self) -> str:
        """Return the whole text."""
        return "".join(within_limit(self.pieces(), self.name))

    def pieces(self) -> Iterator[str]:
        """Yield the text in pieces. Plain text is streamed, so it may be of any size."""
        if self.format == WORD:
            yield _visible_text(_word_as_html(self._source, self.name))
            return
        with open_text(self._source, self.name) as file:
            first = file.read(_PIECE)
            pieces = chain([first], iter(partial(file.read, _PIECE), ""))
            if self.format == PLAIN and _HTML_START.match(first):
                self.format = HTML
            if self.format == PLAIN:
                yield from pieces
            else:
                marked = "".join(within_limit(pieces, self.name))
                yield _visible_text(marked if self.format == HTML else _markdown_as_html(marked))
            self._saved_as = file.saved_as


class DocumentReader:
    """Finds and reads many documents, and keeps account of those that it leaves out."""

    def __init__(self) -> None:
        self._formats: Counter[str] = Counter()
        self._left_out: list[str] = []

    def files_in(self, folder: Path, suffixes: Collection[str] = FORMATS) -> list[Path]:
        """Return the files with these suffixes, at any depth, but none that is hidden."""
        files = [
            file
            for file in sorted(folder.rglob("*"))
            if file.is_file()
            and not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
        ]
        texts = [file for file in files if suffix_of(file.name) in suffixes]
        others = [file.name for file in files if suffix_of(file.name) not in suffixes]
        if not texts:
            kinds = ", ".join(filter(None, suffixes))
            only = f", only {first_few(others)}" if others else ""
            raise InputError(f"{folder} holds no text files ({kinds}){only}.")
        if others:
            self._left_out.append(f"{len(others):,} of other kinds ({first_few(others)})")
        return texts

    def pieces(self, document: Document, *, is_optional: bool) -> Iterator[str] | None:
        """Return a document's text in pieces, or None if it is optional and holds no text."""
        pieces = document.pieces()
        try:
            first = next(pieces)
        except InputError as error:
            if not is_optional:
                raise
            self._left_out.append(str(error).removesuffix("."))
            return None

        def all_pieces() -> Iterator[str]:
            yield first
            yield from pieces
            self._formats[document.read_as] += 1

        return all_pieces()

    def summary(self) -> str:
        """Return the line that says how many files were read, and which were left out."""
        left_out = "; ".join(self._left_out[:5])
        if len(self._left_out) > 5:
            left_out += f"; and {len(self._left_out) - 5:,} more"
        if not self._formats:
            raise InputError(f"No file could be read: {left_out}.")
        read = ", ".join(f"{counted(n, 'file')} as {how}" for how, n in self._formats.items())
        return f"Read {read}." + (f" Left out: {left_out}." if left_out else "")


def word_count(text: str) -> str:
    """Return how many words `text` has, such as "1,200 words"."""
    return counted(sum(1 for _ in re.finditer(r"\S+", text)), "word")


def _markdown_as_html(markdown: str) -> str:
    parser = markdown_it.MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return str(parser.render(_FRONT_MATTER.sub("", markdown)))


def _word_as_html(source: Source, name: str) -> str:
    try:
        with open_bytes(source) as file:
            packed = io.BytesIO(file.read(limits.MOST_TEXT_BYTES + 1))
        unpacked = len(packed.getbuffer())
        if unpacked <= limits.MOST_TEXT_BYTES:
            parts = zipfile.ZipFile(packed).infolist()
            unpacked = sum(part.file_size for part in parts if "/media/" not in part.filename)
        if unpacked <= limits.MOST_TEXT_BYTES:
            return str(mammoth.convert_to_html(packed, convert_image=lambda _: []).value)
    except InputError:
        raise
    except (
        *(zipfile.BadZipFile, zlib.error, EOFError, ExpatError),
        *(OSError, LookupError, ValueError, RuntimeError),
    ) as error:
        raise InputError(
            f"{name} is not a readable Word document ({error}). Save it as plain text."
        ) from error
    raise InputError(
        f"{name} unpacks to over {limits.MOST_TEXT_BYTES // 10**6} MB, which is the limit."
    )


def _visible_text(html: str) -> str:
    """Return the text that a browser shows, with a blank line between paragraphs."""
    body = lexbor.LexborHTMLParser(html).body
    if body is None:
        return ""
    for node in reversed(body.css(_UNSEEN)):  # the inner ones first, while they still exist
        if node.tag != "body":  # a script shows it later
            node.decompose()
    for node in body.css("br"):
        node.replace_with(_LINE_END)
    for node in reversed(body.css("pre")):
        node.replace_with(f"\n\n{node.text()}\n\n".replace("\n", _LINE_END))
    for node in body.css(_BLOCKS):
        node.insert_before(_PARAGRAPH_END)
        node.insert_after(_PARAGRAPH_END)
    text = body.text().replace("\N{SOFT HYPHEN}", "").replace(_PARAGRAPH_END, _LINE_END * 2)
    lines = (" ".join(line.split()) for line in text.split(_LINE_END))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
