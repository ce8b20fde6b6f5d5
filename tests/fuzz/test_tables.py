"""A table is read as it was written, or plainly refused."""

import csv
import io
import re
import zipfile

import openpyxl
from hypothesis import example, given
from hypothesis import strategies as st

from sensegraph import InputError
from sensegraph.loaders.user_files.contexts import read_corpus
from sensegraph.loaders.user_files.term_files import read_pairs, read_rated_pairs, read_terms
from tests.support.fuzzing import damaged, examples, soup

PIECES = ["dog", "word1", "word2", "text", "N", "1", "2.5", "²", "NA", "sep=", "```", "\r"]
PIECES += [",", ",", ";", "\t", " ", "|", "\n", "\n", '"', "#"]
TERMS = [
    "dog",
    "hot dog",
    "nan",
    "007",
    "9/11",
    "dog#n#1",
    "a.n.01",
    "café",
    "it's",
    "x, y",
    '6" nail',
]
READERS = [
    lambda file: list(read_pairs(file)),
    lambda file: read_rated_pairs(file),
    lambda file: read_terms(file, 9),
    lambda file: read_corpus(file, "dog"),
]


def named(content, name):
    file = io.BytesIO(content)
    file.name = name
    return file


def check(content, name):
    """Returns the readers that took the file. Each of the others must name it."""
    took = []
    for read in READERS:
        try:
            read(named(content, name))
            took.append(read)
        except InputError as error:
            assert name in str(error)  # noqa: PT017
    return took


def test_any_text_is_read_or_refused_by_name():
    took = set()

    @examples(300)
    @given(soup(PIECES))
    @example("dog,cat,1\nwolf,cat,2.5\nfox,cat,3\n")
    @example("dog\ncat\n")
    @example("text\nThe dog ran.\n")
    def run(text):
        took.update(check(text.encode(), "own.csv"))

    run()
    assert took == set(READERS)


@examples(150)
@given(
    rows=st.lists(
        st.tuples(st.sampled_from(TERMS), st.sampled_from(TERMS), st.sampled_from([0.5, 7, -1.25])),
        min_size=3,
        max_size=8,
    ),
    header=st.sampled_from([[], [("word1", "word2", "score")], [("from", "to", "how")]]),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
)
def test_rated_pairs_are_never_misread(rows, header, separator, quoting):
    csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(header + rows)
    try:
        found = read_rated_pairs(named(text.getvalue().encode(), "own.csv"))
    except InputError as error:
        assert "--columns" in str(error)  # noqa: PT017
        assert any("007" in row for row in rows)  # a column of them looks like numbers
    else:
        assert list(found.itertuples(index=False, name=None)) == rows


def workbook():
    book = openpyxl.Workbook()
    for row in [("word1", "word2", "text"), ("dog", "cat", 1.5), ("wolf", True, "#REF!")]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as parts:
        return {name: parts.read(name).decode() for name in parts.namelist()}


PARTS = workbook()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for part in parts.items():
            archive.writestr(*part)
    return file.getvalue()


def test_a_damaged_workbook_is_read_or_refused_by_name():
    assert READERS[0] in check(zipped(PARTS), "own.xlsx")
    outcomes = set()

    @examples(50)
    @given(data=st.data())
    def run(data):
        name = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml"]))
        values = ["", '""', '"0"', '"A0"', '"ZZZ999999"', '"s"', '"e"', "99"]
        text = data.draw(damaged(re.findall(r'"[^"]*"|<|>|[^"<>]+', PARTS[name]), values))
        outcomes.add("read" if check(zipped(PARTS | {name: text}), "own.xlsx") else "refused")

    run()
    assert outcomes == {"read", "refused"}
