"""Files of pairs and of terms, as people save them."""

import csv
import io
import random

import openpyxl
import pandas as pd
import pytest

from sensegraph import InputError
from sensegraph.loaders.user_files import tables as user_tables
from sensegraph.loaders.user_files import term_files
from sensegraph.loaders.user_files.table_headers import UnclearTableError
from sensegraph.loaders.user_files.term_files import Choices

PAIRS = [("dog", "cat"), ("nan", "007"), ("null", "wolf")]
NOUNS = (  # noqa: SIM905
    "dog,cat,wolf,nan,007,null,hot dog,ice cream,vitamin a,vitamin b,domestic dog,bus,car,cup,mug,"
    "word,term,item,concept,cue,target,source,left,right,first,second,a,b,x,y,rating,ratings,score,"
    "mean,sense,english,french,key,author,jane,pairs"
).split(",")
KNOWN = dict.fromkeys([*NOUNS, "washington, d.c."], "n") | {"good": "na", "bad": "na"}


def look_up(texts):
    return {text: KNOWN[text.lower()] for text in texts if text.lower() in KNOWN}


def file(text):
    return io.BytesIO(text.encode())


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    saved.name = "own.xlsx"
    return saved


def chunks(source, **choices):
    return list(term_files.read_pairs(source, Choices(**choices), look_up))


def pairs(source, **choices):
    found = chunks(source, **choices)
    rows = pd.concat(chunk.rows.iloc[:, list(chunk.layout.terms)] for chunk in found)
    return list(rows.itertuples(index=False, name=None))


def ratings(source, **choices):
    return list(term_files.read_rated_pairs(source, Choices(**choices), look_up)["rating"])


def terms(source, **choices):
    return term_files.read_terms(source, 10**6, Choices(**choices), look_up)[0]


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
    "title": "Ratings, 2024\n\nleft,right,rating\n\ndog , cat,1.5\n,,\nnan,007,2\nnull,wolf,3\n\n",
    "padded title": "Ratings,,\n,,\nleft,right,rating\ndog,cat,1.5\nnan,007,2\nnull,wolf,3\n",
    "title alone": "Ratings\ndog,cat,1.5\nnan,007,2\nnull,wolf,3\n",
    "quoted": '"dog","cat","1,5"\n"nan", "007","2"\n"null","wolf","3"\n',
    "pos and label": "dog\tcat\tN\t1.5\tX\nnan\t007\tN\t2\tY\nnull\twolf\tn\t3\tZ\n",
    "named": "id,SD,word1,word2,score\np,1,dog,cat,1.5\nq,1,nan,007,2\nr,2,null,wolf,3",
    "trailing separators": "a,b,r,\ndog,cat,1.5,\nnan,007,2,\nnull,wolf,3,\n",
    "title of two cells": "Word study, spring term\n\ndog,cat,1.5\nnan,007,2\nnull,wolf,3\n",
    "more titles than rows": "Results\nMy own\nGroup two\nSpring\nMay\nw1;w2;r\n"
    "dog;cat;1.5\nnan;007;2\nnull;wolf;3",
    "two titles": "Word pairs, mean ratings\nBy,J. Doe\n\nw1,w2,r\n"
    "dog,cat,1.5\nnan,007,2\nnull,wolf,3",
    "ids with hashes": "#,First word,Second word,Rating\n"
    "#1,dog,cat,1.5\n#2,nan,007,2\n#c,null,wolf,3",
    "commented pair": "dog,cat,1.5\n#cup,mug,9\nnan,007,2\nnull,wolf,3",
    "markdown": "| w1 | w2 | r |\n|---|:--|--:|\n|dog|cat|1.5|\n|nan|007|2|\n|null|wolf|3|\n",
    "stray quotes": 'dog\tcat\t"So\t1.5\nnan\t007\tit\t2\nnull\twolf\tgoes" on\t3\n',
    "stray quotes that match": 'dog,cat,"So,1.5\nnan,007,it is,2\nnull,wolf,it goes",3\n',
    "unclosed quote": 'dog,cat,1.5,"a, b"\nnan,007,2,"so it\nnull,wolf,3,c d\n',
    "line break in a cell": 'dog,cat,1.5,"a b\nc, d, e, f"\nnan,007,2,\nnull,wolf,3,\n',
    "empty first column": ",w1,w2,r\n,dog,cat,1.5\n,nan,007,2\n,null,wolf,3\n",
}


@pytest.mark.parametrize("text", RATED.values(), ids=RATED)
def test_rated_pairs(text):
    assert pairs(file(text)) == PAIRS
    assert ratings(file(text)) == [1.5, 2, 3]


@pytest.mark.parametrize(
    "above",
    [
        "",
        "a,b\n",
        "WORD1,WORD2\n",
        "First word,Second word\n",
        "My pairs, 2024\nsynset_a,synset_b\n",
    ],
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
    assert ratings(file(text)) == [1.5, 2, 3]


def test_a_bad_rating_is_left_out_and_named_with_its_sheet_and_row():
    rows = [[], ["w1", "w2", "r"], ["dog", "cat", 1], ["a", "b", 2], ["dog", "cat", "#DIV/0!"]]
    (chunk,) = chunks(workbook(Empty=[], Data=rows, Notes=[["x"]]))
    values, notes = term_files.ratings(chunk, None)
    assert (list(values), list(notes.index)) == ([1, 2], [5])
    assert str(chunk.table.account) == (
        "Took 2 rows of own.xlsx, sheet 'Data' (not 'Empty', 'Notes'): header in row 2; "
        "terms in 'w1' and 'w2'; ratings in 'r'. "
        "Left out: row 1 (empty); row 5 (the rating is no number)."
    )


def test_a_sheet_is_chosen_by_name_by_number_or_by_its_headings():
    book = workbook(One=[["dog", "cat"]], Two=[[None, "from", "to"], [None, "cup", "mug"]])
    assert pairs(book) == pairs(book, sheet="1") == [("dog", "cat")]
    assert pairs(book, sheet="two", header=True, columns=["2", "3"]) == [("cup", "mug")]
    assert pairs(book, columns=["to", "from"]) == [("mug", "cup")]
    with pytest.raises(InputError, match=r"no sheet 'Three'\. It has 'One', 'Two'"):
        pairs(book, sheet="Three")


@pytest.mark.parametrize("row", ["x,y", "concept,item", "word1,word2", "\ncue,target"])
@pytest.mark.parametrize("first", ["dog,cat", "dgo,cat", "dgo,cta"])
def test_a_header_is_never_below_data(first, row):
    assert len(pairs(file(f"{first}\ncar,bus\n{row}\ncup,mug\n"))) == 4


def test_words_in_place_of_ratings_make_no_header():
    text = "dog,cat,later\ncar,bus,later\ncup,mug,later\nwolf,cat,2\ncat,cat,3\n"
    assert (len(pairs(file(text))), ratings(file(text))) == (5, [2, 3])


@pytest.mark.parametrize(
    ("headings", "column"),
    [
        ("rating_sd,rating_mean,n", 2),
        ("Rating 1,Rating 2,Mean", 3),
        ("simMedian,simMean,meanRT", 2),
        ("SD,closeness,freq", 2),
        ("SimLex999,Assoc(USF),SD(SimLex)", 1),
        ("mean_rt,rater1,similarity", 3),
        ("Rating 1,Rating 2,Rating 3", None),
        ("similarity,relatedness,sd", None),
        ("similarity,mean_familiarity,sd", None),
        ("sd,n,frequency", None),
        ("rating_skew,value,sd", None),
    ],
)
def test_the_ratings_are_the_mean_or_a_question(headings, column):
    source = file(f"word1,word2,{headings}\ndog,cat,1.5,2.5,3.5\ncar,bus,1.5,2.5,3.5\n")
    if column:
        assert ratings(source) == [column + 0.5] * 2
    else:
        with pytest.raises(UnclearTableError, match="--columns"):
            ratings(source)


@pytest.mark.parametrize(
    ("text", "is_pos"),
    [
        ("word1,word2,grade\ngood,bad,A\ngood,good,A\n", False),
        ("dog,cat,A\ncar,bus,A\n", False),
        ("word1,word2,same\ndog,cat,N\ncar,bus,N\ncup,mug,Y\n", False),
        ("good,bad,A\ncar,bus,N\n", True),
        ("word1,word2,POS\ngood,bad,A\n", True),
        ("word1,word2,kind\ndog,cat,noun\n", True),
    ],
)
def test_parts_of_speech_are_told_from_grades_and_answers(text, is_pos):
    assert chunks(file(text))[0].layout.pos == [2] * is_pos


@pytest.mark.parametrize("before", [3, 600])
@pytest.mark.parametrize(
    ("usual", "odd", "is_readable", "is_rated"),
    [
        ("dog,cat,1", "dog,cat,1,look again", True, True),
        ("dog,cat,1", "dog,cat,1,5", True, False),
        ("dog,cat,1", "hot,dog,cat,1", False, False),
        ("dog cat 1", "hot dog cat 1", False, False),
        ("dog cat N 1", "dog cat Q7 1", False, False),
    ],
)
def test_one_odd_row_is_noted_and_keeps_its_cells(before, usual, odd, is_readable, is_rated):
    (chunk,) = chunks(file("\n".join([usual] * before + [odd, usual])))
    number = before + 1
    assert (len(chunk.rows), list(chunk.notes.index)) == (before + 2, [number])
    assert list(chunk.unreadable) == [number] * (not is_readable)
    assert (number in term_files.ratings(chunk, None)[0].index) == is_rated
    kept = " ".join([*chunk.rows.loc[number], chunk.notes[number]]).split()
    assert set(odd.replace(",", " ").split()) <= set(kept)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Title"], [], ["w1", "w2", "r"], *[(*pair, 1.5) for pair in PAIRS], [7, "x", 2]]:
        book.active.append(row)
    book.save(tmp_path / "Pairs.XLSX")
    assert pairs(tmp_path / "Pairs.XLSX") == [*PAIRS, ("7", "x")]


def test_chunks_keep_every_row_in_order(monkeypatch):
    monkeypatch.setattr(user_tables, "CHUNK_ROWS", 300)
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
        ("author,jane\n\ndog,cat,1\ncar,bus,2\n", "--header or --no-header"),
        ("cue,target\ndog,cat\n", "--header or --no-header"),
        ("dog,cat,good\nwolf,cat,2\ncat,cat,3\n", "--header or --no-header"),
        ("dog,cat\n\nword1,word2,score\ncat,cat,3\n", "--header or --no-header"),
        ("who,trial type,rt,stimulus,answer\nann,same,5,dog,cat\nbo,other,6,car,bus", "--columns"),
        ("ann,same,5,dog,cat\nbo,other,6,car,bus", "--columns"),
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
    with pytest.raises(InputError, match=r"several columns \(column 3, column 4\)"):
        ratings(file("dog,cat,1.5,2.5\n"))
    assert ratings(file("dog,cat,1,2\n"), columns=["1", "2", "4"]) == [2]


@pytest.mark.parametrize(
    "text",
    [
        "hot dog\nnan\n007",
        "\ufeffWord list\r\n\r\n hot dog \r\n# note\r\nnan\r\n007\r\n",
        "My own list\n\nhot dog\nnan\n007",
        "hot dog, nan, 007",
        "1. hot dog\n2. nan\n- 007",
        "hot dog, nan,\n007\n",
        "hot dog\nnan\nhot dog\n007",
        "My own list,\n,\nword,count\nhot dog,5\nnan,4\n007,3",
        ",word,count\n0,hot dog,5\n1,nan,4\n2,007,3",
        "hot dog\t5\nnan\t4\n007\t3",
    ],
)
def test_lists_of_terms(text):
    assert terms(file(text)) == ["hot dog", "nan", "007"]


@pytest.mark.parametrize("in_a_line", [1, 4, 15, 29, 30])
def test_a_list_runs_on_over_its_lines(in_a_line):
    words = NOUNS[:30]
    lines = (", ".join(words[at : at + in_a_line]) for at in range(0, 30, in_a_line))
    assert terms(file("\n".join(lines))) == words


def test_a_long_list_in_one_row():
    assert len(terms(file(", ".join(f"dog {n}" for n in range(20_000))))) == 20_000


@pytest.mark.parametrize(
    "words", [["concept", "dog"], ["hot dog", "item", "cat"], ["dog", "Washington, D.C.", "term"]]
)
def test_a_word_that_could_head_a_list_is_in_it(words):
    assert terms(file("\n".join(words))) == words


def test_a_list_that_starts_with_word_is_asked_about():
    with pytest.raises(UnclearTableError, match="--header or --no-header"):
        terms(file("word\ndog"))
    assert terms(file("word\ndog"), header=True) == ["dog"]
    assert terms(file("word\ndog"), header=False) == ["word", "dog"]


@pytest.mark.parametrize("gap", [" ", ": ", "\t", ","])
@pytest.mark.parametrize("columns", [[], ["1"]])
def test_ids_are_taken_without_the_names_after_them(gap, columns):
    text = f"n00000001{gap}dog, domestic dog\nn00000002{gap}cat\nn00000003{gap}cup, mug, wolf\n"
    assert terms(file(text), columns=columns) == ["n00000001", "n00000002", "n00000003"]


def test_a_list_with_two_columns_of_text():
    text = "english,french\ndog,chien\n"
    with pytest.raises(InputError, match="--column"):
        terms(file(text))
    assert terms(file(text), columns=["French"]) == ["chien"]
    assert terms(file(text), columns=["all"], header=True) == ["dog", "chien"]


def random_table(chance, sides):
    """The rows of a table as someone might lay it out, and each row of data by its number."""
    has_ids, has_figures = chance.random() < 0.3, chance.random() < 0.6
    rows = chance.choice([[], [], [["My own study"]], [["Pilot run", " week two"], []]])
    if has_header := chance.random() < 0.5:
        names = chance.choice(
            [["word1", "word2"], ["cue", "target"], ["First word", "Second word"]]
        )
        rows.append(["id"] * has_ids + names[:sides] + ["score"] * has_figures)
    data = {}
    for at in range(1, chance.randint(5, 12)):
        words = chance.sample(NOUNS, sides)
        figure = chance.choice(["n/a", "skipped", "7..5"]) if at % 4 == 1 else f"{at}.5"
        rows.append([chance.choice([f"{at}", f"#{at}"])] * has_ids + words + [figure] * has_figures)
        data[len(rows)] = tuple(words)
        if chance.random() < 0.2:
            rows.append(chance.choice([[], ["# a remark"]]))
    if chance.random() < 0.15:
        return workbook(Own=[*rows, ["# end"]]), len(rows) + 1, has_header, data
    csv.writer(text := io.StringIO(), delimiter=chance.choice(",;\t|")).writerows(rows)
    saved = text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
    return io.BytesIO(saved), len(rows), has_header, data


@pytest.mark.parametrize("sides", [1, 2])
def test_rows_in_are_rows_out_and_rows_reported(sides):
    """Many of the words could be headings. No row of them may be lost, even with a report."""

    def read(source, **choices):
        if sides == 1:
            return term_files.read_terms(source, 99, Choices(**choices), look_up)
        (chunk,) = chunks(source, **choices)
        found = chunk.rows.iloc[:, list(chunk.layout.terms)]
        return dict(
            zip(found.index, map(tuple, found.to_numpy()), strict=True)
        ), chunk.table.account

    asked = 0
    for seed in range(300):
        source, size, has_header, data = random_table(random.Random(seed), sides)
        try:
            found, account = read(source)
        except UnclearTableError:
            asked += 1
            found, account = read(source, header=has_header)
        reported = sum(rows.count for rows in account.left_out.values()) + bool(account.header)
        assert account.rows + reported == size, seed
        if sides == 1:
            wanted = list(dict.fromkeys(word for (word,) in data.values()))
            # In one column, a title or a heading such as `cue` may be a term like any other.
            above = {"My own study", "cue", "word1", "First word"}
            assert set(wanted) <= set(found) <= set(wanted) | above, seed
        else:
            assert (found, account.rows) == (data, len(data)), seed
    assert asked < 45
