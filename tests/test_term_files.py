"""Files of pairs and of terms, as people save them."""

import io

import openpyxl
import pandas as pd
import pytest

from sensegraph import InputError
from sensegraph.loaders import term_files
from sensegraph.loaders.term_files import read_pairs, read_rated_pairs, read_terms

PAIRS = [("dog", "cat"), ("nan", "007"), ("null", "wolf")]


def file(text):
    return io.BytesIO(text.encode())


def pairs(source, **options):
    chunks = list(read_pairs(source, **options))
    rows = pd.concat(chunk.rows.iloc[:, list(chunk.layout.terms)] for chunk in chunks)
    return list(rows.itertuples(index=False, name=None))


RATED = {
    "plain": "dog,cat,1.5\nnan,007,2\nnull,wolf,3",
    "header": "Word 1,Word 2,Human (mean),1,2\ndog,cat,1.5,1,2\nnan,007,2,2,2\nnull,wolf,3,3,3\n",
    "any header": "from\tto\thow\r\ndog\tcat\t1.5\r\nnan\t007\t2\r\nnull\twolf\t3\r\n",
    "spaces": "dog  cat 1.5\n nan 007   2 \nnull\twolf 3\n",
    "spaces and title": "My own pairs\nw1 w2 sim\ndog cat 1,5\nnan 007 2\nnull wolf 3\n",
    "spaced headings": "Word 1 Word 2 Mean rating\ndog cat 1.5\nnan 007 2\nnull wolf 3\n",
    "decimal commas": "\ufeffsep=;\nA;B;R\ndog;cat;1,5\nnan;007;2,0\nnull;wolf;3,0\n",
    "bars and decimal commas": "dog|cat|1,5\nnan|007|2,0\nnull|wolf|3,0\n",
    "semicolons in a cell": 'dog,cat,1.5,"pets; tame"\nnan,007,2,a; b\nnull,wolf,3,c; d\n',
    "spaces and decimal commas": "dog cat 1,5\nnan 007 2,0\nnull wolf 3,0\n",
    "index": ",word1,word2,sim\n0,dog,cat,1.5\n1,nan,007,2\n2,null,wolf,3\n3,,,\n",
    "index alone": "1,dog,cat,1.5\n2,nan,007,2\n3,null,wolf,3\n",
    "comments": '# a "set\n# w1\tw2\tr\ndog\tcat\t1.5\n# more\nnan\t007\t2\nnull\twolf\t3\n',
    "title": "Ratings, 2024\n\nleft,right,r\n\ndog , cat,1.5\n,,\nnan,007,2\nnull,wolf,3\n\n",
    "padded title": "Ratings,,\n,,\nleft,right,r\ndog,cat,1.5\nnan,007,2\nnull,wolf,3\n",
    "title alone": "Ratings\ndog,cat,1.5\nnan,007,2\nnull,wolf,3\n",
    "quoted": '"dog","cat","1,5"\n"nan", "007","2"\n"null","wolf","3"\n',
    "pos and label": "dog\tcat\tN\t1.5\tX\nnan\t007\tN\t2\tY\nnull\twolf\tn\t3\tZ\n",
    "named": "id,SD,word1,word2,score\np,1,dog,cat,1.5\nq,1,nan,007,2\nr,2,null,wolf,3",
    "trailing separators": "a,b,r,\ndog,cat,1.5,\nnan,007,2,\nnull,wolf,3,\n",
    "empty first column": ",w1,w2,r\n,dog,cat,1.5\n,nan,007,2\n,null,wolf,3\n",
}


@pytest.mark.parametrize("text", RATED.values(), ids=RATED)
def test_rated_pairs(text):
    assert pairs(file(text)) == PAIRS
    assert list(read_rated_pairs(file(text), (), None, None)["rating"]) == [1.5, 2, 3]


@pytest.mark.parametrize(
    "above", ["", "a,b\n", "WORD1,WORD2\n", "cue,target\n", "Pairs, all\nsynset_a,synset_b\n"]
)
def test_pairs_without_ratings(above):
    assert pairs(file(f"{above}dog,cat\nnan,007\nnull,wolf\n")) == PAIRS


@pytest.mark.parametrize(
    "first", ["dog.n.01,dog.n.02", "dog#n#1,dog#n#2", "vitamin a,vitamin b", "hot dog,"]
)
def test_a_first_pair_is_not_taken_for_a_header(first):
    assert len(pairs(file(f"{first}\ndog,cat\nwolf,cat\n"))) == 3


def test_a_row_without_its_rating_is_kept():
    assert len(pairs(file("cue,target\ndog,cat,1\nwolf,cat,2\n"), header=False)) == 3
    assert len(pairs(file("dog,wolf,NA\ndog,cat,1\nwolf,cat,2\n"))) == 3


@pytest.mark.parametrize("header", ["", "w1,w2,r\n", "from,to,how\n"])
@pytest.mark.parametrize("rating", ["7.5*", "#REF!", "inf"])
def test_a_first_row_with_a_mistyped_rating_is_kept(header, rating):
    assert len(pairs(file(f"{header}dog,cat,{rating}\nwolf,cat,2\ncat,cat,3\n"))) == 3


def test_what_stands_around_the_pairs_is_no_rated_pair():
    text = "```csv\nw1,w2,r\ndog,cat,１．５\nnan,007,2\nnull,wolf,3\nTotal,,6.5\n```\n"
    assert list(read_rated_pairs(file(text), (), None, None)["rating"]) == [1.5, 2, 3]


def test_a_workbooks_error_is_named_with_its_sheet_and_row(tmp_path):
    book = openpyxl.Workbook()
    book.create_sheet("Notes")
    for row in [[], ["w1", "w2", "r"], ["dog", "cat", 1], ["a", "b", 2], ["dog", "cat", "#DIV/0!"]]:
        book.active.append(row)
    book.save(tmp_path / "p.xlsx")
    with pytest.raises(InputError, match=r"row 5 of p\.xlsx .*'Sheet'.*#DIV/0!"):
        read_rated_pairs(tmp_path / "p.xlsx", (), None, None)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Title"], [], ["w1", "w2", "r"], *[(*pair, 1.5) for pair in PAIRS], [7, "x", 2]]:
        book.active.append(row)
    book.save(tmp_path / "Pairs.XLSX")
    assert pairs(tmp_path / "Pairs.XLSX") == [*PAIRS, ("7", "x")]


def test_chunks_keep_every_row_in_order(monkeypatch):
    monkeypatch.setattr(term_files, "CHUNK_ROWS", 300)
    rows = [(f"w{at}x", "cat") for at in range(1000)]
    assert pairs(file("\n".join(map(",".join, rows)))) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no pairs"),
        ("dog\ncat\n", "one column"),
        ("word1,word2\n", "a header and no pairs"),
        ("p,dog,cat\nq,wolf,cat\n", "--columns 1,2"),
        ("dog,1,2\ncat,3,4\n", "--columns"),
        ("hot dog,1,2\nice cream,3,4\n", "--columns"),
        ("left,right\ndog,cat\n", "--header or --no-header"),
        ("dog,cat,about 7\nwolf,cat,2\ncat,cat,3\n", "--header or --no-header"),
        ("dog cat\nwolf cat\nhot dog cat\n", "Row 3 .* quotation marks"),
        ('dog,cat\n"wolf,cat\ndog,cat\ncat,dog\n', "never closed"),
        ('dog,cat\nwolf,"cat\ndog,cat\ncat,dog', "never closed"),
        ('dog,cat\n"wolf,cat\ndog",cat\ncat,dog', "never closed"),
        ("d\0o\0g\0", "not UTF-8"),
    ],
)
def test_what_is_unclear_is_named(text, message):
    with pytest.raises(InputError, match=message):
        pairs(file(text))


def test_columns_and_header_settle_it():
    text = "key,from,to\np,dog,cat\n"
    assert pairs(file(text), columns=["TO", "from"]) == [("cat", "dog")]
    assert pairs(file(text), columns=["2", "3"], header=True) == [("dog", "cat")]
    with pytest.raises(InputError, match="no column 'nope'"):
        pairs(file(text), columns=["nope", "to"])
    with pytest.raises(InputError, match="several columns that could hold the ratings"):
        read_rated_pairs(file("dog,cat,1.5,2.5\n"), (), None, None)
    assert (
        read_rated_pairs(file("dog,cat,1,2\n"), ["1", "2", "4"], None, None)["rating"].item() == 2
    )


@pytest.mark.parametrize(
    "text",
    [
        "hot dog\nnan\n007",
        "\ufeffWord\r\n\r\n hot dog \r\n# note\r\nnan\r\n007\r\n",
        "My own list\nterm\nhot dog\nnan\n007",
        "hot dog, nan, 007",
        "My own list,\n,\nword,count\nhot dog,5\nnan,4\n007,3",
        ",word,count\n0,hot dog,5\n1,nan,4\n2,007,3",
        "hot dog\t5\nnan\t4\n007\t3",
    ],
)
def test_lists_of_terms(text):
    assert read_terms(file(text), 10) == ["hot dog", "nan", "007"]


def test_a_long_list_in_one_row():
    assert len(read_terms(file("domestic dog, " * 20_000), 10**6)) == 20_000


def test_a_list_with_two_columns_of_text():
    text = "english,french\ndog,chien\n"
    with pytest.raises(InputError, match="--column"):
        read_terms(file(text), 10)
    assert read_terms(file(text), 10, "French") == ["chien"]
