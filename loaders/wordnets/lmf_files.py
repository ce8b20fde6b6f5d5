"""Opening WN-LMF files, plain or compressed, and vetting their XML before `wn` reads it.

`wn` sets no limits, wants the first two lines byte for byte, and does not say where a fault is.
"""

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from xml.parsers import expat

import filetype

from sensegraph import limits
from sensegraph.base.errors import DataError, InputError
from sensegraph.base.extras import require
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.loaders.user_files.text_files import UNPACKERS, binary_format, open_text

with lazy_imports(globals()):
    from wn import lmf

Element = dict[str, Any]
"""As `wn.lmf` gives it: an element's attributes, with a list for each kind of child."""


_FLOOR = 50 * 10**6
_UNREADABLE = (
    *(OSError, EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile),
    RuntimeError,  # a zip file with a password or an unknown method
)
_LEXICON = "Lexicon LexiconExtension"
_ENTRY = "LexicalEntry ExternalLexicalEntry"
_FORM = "Lemma Form ExternalLemma ExternalForm"
_SENSE = "Sense ExternalSense"
_SYNSET = "Synset ExternalSynset"
# Each element's possible parents, and the attributes that it needs. No element can hold itself.
_GRAMMAR = {
    "LexicalResource": ("document", ""),
    **dict.fromkeys(
        _LEXICON.split(), ("LexicalResource", "id label language email license version")
    ),
    "Requires": (_LEXICON, "version"),
    "Extends": ("LexiconExtension", "version"),
    "LexicalEntry": (_LEXICON, "id"),
    "Lemma": ("LexicalEntry", "writtenForm partOfSpeech"),
    "Form": (_ENTRY, "writtenForm"),
    "Tag": (_FORM, "category"),
    "Pronunciation": (f"{_FORM} Definition Example", ""),
    "Sense": (_ENTRY, "id synset"),
    "SenseRelation": (_SENSE, "target relType"),
    "Count": (_SENSE, ""),
    "Example": (f"{_SENSE} {_SYNSET}", ""),
    "SyntacticBehaviour": (f"{_LEXICON} {_ENTRY}", "subcategorizationFrame"),
    "Synset": (_LEXICON, "id ili"),
    "Definition": (_SYNSET, ""),
    "ILIDefinition": ("Synset", ""),
    "SynsetRelation": (_SYNSET, "target relType"),
    "ExternalLexicalEntry": ("LexiconExtension", "id"),
    "ExternalLemma": ("ExternalLexicalEntry", ""),
    "ExternalForm": ("ExternalLexicalEntry", "id"),
    "ExternalSense": ("ExternalLexicalEntry", "id"),
    "ExternalSynset": ("LexiconExtension", "id"),
}
_RULES = {name: (set(ups.split()), set(needs.split())) for name, (ups, needs) in _GRAMMAR.items()}
_NEEDED_CHILD = {"LexicalEntry": "Lemma", "LexiconExtension": "Extends"}
_OTHER_FORMATS = {
    "an Open Multilingual Wordnet tab file": r"\d{8}-[nvasr]\t",
    "RDF or OWL in XML": r"(?s)<.*?(?<=<)(?:rdf:RDF|Ontology)\s",
    "JSON": r"[{\[]\s*[\"{\[]",
    "a single WordNet database file": r"1 This software and database|\d{8} \d\d ",
    "plain text": r"[^<]",
}
"""A pattern for how each format begins, after any comments. The first match names a file."""
_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")


class _Fault(Exception):
    """What is wrong at the parser's present line."""


def read_lexicons(path: Path) -> list[Element]:
    """Return the lexicons and extensions of a file, or of the XML files in an archive."""
    require("lmf", "wn")
    lexicons: list[Any] = []
    try:
        for name, stream in _documents(path):
            say(f"Reading {name}")
            with TemporaryDirectory() as scratch:
                vetted = Path(scratch, "vetted.xml")
                _copy_vetted(name, stream, vetted)
                try:
                    lexicons += lmf.load(vetted, progress_handler=None)["lexicons"]
                except lmf.LMFError as error:
                    raise DataError(f"{name} is not valid WN-LMF: {error}.") from error
    except UnicodeError as error:
        raise DataError(f"{path} is not UTF-8 text, as WN-LMF must be. Save it so.") from error
    except _UNREADABLE as error:
        raise DataError(f"Cannot read {path}: {error}") from error
    if not lexicons:
        raise DataError(
            f"{path} holds no WN-LMF lexicon. If it is an archive of WordNet database files, "
            "unpack it and load the folder."
        )
    return lexicons


def _documents(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with path.open("rb") as file:
        start = file.read(8)
    limit = min(limits.MOST_LMF_BYTES, max(_FLOOR, limits.MOST_LMF_EXPANSION * path.stat().st_size))

    def check(size: int) -> None:
        if size > limit:
            raise DataError(
                f"{path} holds over {limit / 10**6:,.0f} MB. The limit is "
                f"{limits.MOST_LMF_BYTES / 10**6:,.0f} MB, and {limits.MOST_LMF_EXPANSION} times "
                "the size of a compressed file. If it is a wordnet under the first limit, "
                "unpack it and load that."
            )

    if start.startswith(b"PK\3\4"):
        with zipfile.ZipFile(path) as zipped:
            check(sum(entry.file_size for entry in zipped.infolist()))
            if {"[Content_Types].xml", "mimetype"}.intersection(zipped.namelist()):
                raise _wrong_format(path, "an office document or a workbook")
            for name in filter(_is_xml, zipped.namelist()):
                with zipped.open(name) as stream:
                    yield f"{name} in {path}", stream
        return
    unpack = UNPACKERS.get(filetype.guess_extension(start))
    check(path.stat().st_size)
    with unpack(path) if unpack else path.open("rb") as whole:
        # The size is measured before anything is parsed or written.
        while unpack and whole.read(limits.LONGEST_LMF_PIECE):
            check(whole.tell())
        whole.seek(0)
        head = whole.read(8192)
        whole.seek(0)
        if head[257:262] != b"ustar":
            _refuse_other_format(path, head)
            yield str(path), whole
            return
        with tarfile.open(fileobj=whole, mode="r:") as archive:
            for member in archive:
                if member.isfile() and _is_xml(member.name):
                    check(member.size)
                    yield f"{member.name} in {path}", archive.extractfile(member) or io.BytesIO()


def _refuse_other_format(path: Path, head: bytes) -> None:
    """Name the format of a file that begins with `head`, if it plainly is not WN-LMF."""
    if binary := binary_format(head):
        raise _wrong_format(path, binary)
    try:
        with open_text(io.BytesIO(head)) as file:
            text = re.sub(r"(?m)^\s*#.*", "", file.read(2000)).strip()
    except InputError:  # the XML reader says what is wrong
        return
    for what, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, text):
            raise _wrong_format(path, what)


def _wrong_format(path: Path, what: str) -> DataError:
    hint = " To add its words to one: sensegraph add FILE" if "Multilingual" in what else ""
    return DataError(
        f"{path} is {what}, not a wordnet. A wordnet is a WN-LMF file (XML), or a folder "
        f"of database files (data.noun, index.noun, ...). A taxonomy is a table, SKOS or OBO."
        f"{hint}"
    )


def _is_xml(name: str) -> bool:
    return name.lower().endswith(".xml") and not Path(name).name.startswith(".")


def _copy_vetted(name: str, stream: IO[bytes], target: Path) -> None:
    """Check a document and copy it, with the first two lines that `wn` wants, to `target`."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig")
    chunk = text.read(limits.LONGEST_LMF_PIECE).encode()
    parser = expat.ParserCreate("utf-8")
    try:
        version, line, start = _prologue(parser, chunk)
        # With no DOCTYPE, an unknown entity is a fault; with one, expat would drop it unsaid.
        parser = expat.ParserCreate("utf-8", " ")
        parser.Parse("\n" * (line - 1))
        grammar = _Grammar(parser)
        with target.open("wb") as copy:
            dtd = f"https://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd"
            copy.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
            copy.write(f'<!DOCTYPE LexicalResource SYSTEM "{dtd}">\n'.encode() + b"\n" * (line - 3))
            chunk = chunk[start:]
            while chunk:
                grammar.advanced = False
                parser.Parse(chunk)
                if len(chunk) >= limits.LONGEST_LMF_PIECE and not grammar.advanced:
                    raise _Fault(
                        "one text, tag or comment is over "
                        f"{limits.LONGEST_LMF_PIECE // 10**6} MB long"
                    )
                copy.write(chunk)
                chunk = text.read(limits.LONGEST_LMF_PIECE).encode()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise DataError(
            f"{name}, line {error.lineno}, is not well-formed XML: {expat.ErrorString(error.code)}."
        ) from error
    except _Fault as fault:
        raise DataError(f"{name}, line {parser.CurrentLineNumber}: {fault}.") from fault


def _prologue(parser: expat.XMLParserType, chunk: bytes) -> tuple[str, int, int]:
    """Return the version of the format, and the line and byte at which the root element starts."""
    versions: list[str] = []
    roots: list[tuple[str, int, int]] = []

    def doctype(_: str, system: str | None, *__: object) -> None:
        versions.extend(re.findall(r"WN-LMF(?:-relaxed)?-(\d+\.\d+)\.dtd", system or ""))
        if versions and not re.fullmatch(r"1\.[0-4]", versions[0]):
            raise _Fault(f"this is WN-LMF {versions[0]}, and only 1.0 to 1.4 can be read")

    def entity(*_: object) -> None:
        raise _Fault("entity declarations are refused. Write their text out")

    def root(*_: object) -> None:
        # Only 1.0 has Dublin Core's own namespace, which tells it where no DOCTYPE does.
        implied = "1.0" if b"http://purl.org/dc/elements/" in chunk else "1.4"
        roots.append(([*versions, implied][0], parser.CurrentLineNumber, parser.CurrentByteIndex))
        raise StopIteration

    parser.StartDoctypeDeclHandler = doctype
    parser.EntityDeclHandler = entity
    parser.StartElementHandler = root
    with suppress(StopIteration):
        parser.Parse(chunk, True)
    return roots[0]


class _Grammar:
    """Stops its parser at the first element that is out of place or incomplete."""

    def __init__(self, parser: expat.XMLParserType) -> None:
        self.advanced = False
        self._parser = parser
        self._open = ["document"]
        self._lacking: set[str] = set()
        self._count: list[str] = []
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.advanced = True
        parents, needed = _RULES.get(name) or (set(), set())
        if self._open[-1] not in parents:
            where = f"inside <{self._open[-1]}>" if len(self._open) > 1 else "as its root"
            raise _Fault(f"WN-LMF has no <{name[:60]}> {where}")
        if not attributes.keys() >= needed:
            raise _Fault(f"<{name}> needs the attribute {min(needed - attributes.keys())}")
        self._open.append(name)
        self._lacking.discard(name)
        if name in _NEEDED_CHILD:
            self._lacking.add(_NEEDED_CHILD[name])
        elif name == "Count":
            self._parser.CharacterDataHandler = self._count.append
        elif name == "Sense" and not _NUMBER.fullmatch(attributes.get("n") or "0"):
            raise _Fault("the attribute n must be a whole number")
        elif name in ("Requires", "Extends") and not attributes.keys() & {"id", "ref"}:
            raise _Fault(f"<{name}> needs the attribute ref, or before WN-LMF 1.4, id")

    def _end(self, name: str) -> None:
        self._open.pop()
        if _NEEDED_CHILD.get(name) in self._lacking:
            raise _Fault(f"<{name}> needs a <{_NEEDED_CHILD[name]}>")
        if name == "Count":
            self._parser.CharacterDataHandler = None
            if not _NUMBER.fullmatch("".join(self._count)):
                raise _Fault("<Count> must hold a whole number of at most nine digits")
            self._count.clear()
