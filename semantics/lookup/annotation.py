"""Annotating a column of words with their senses. Each distinct word is read once."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from sensegraph.base.errors import InputError
from sensegraph.base.frames import with_columns
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import PARTS_OF_SPEECH, read_pos, spelt_pos
from sensegraph.semantics.browsing.relatives import reached
from sensegraph.semantics.lookup.commonest import Commonest, WordSense, base_form
from sensegraph.semantics.lookup.given_objects import is_object, term_text


class Annotator:
    """Adds the columns of `Lexicon.annotate` to a table, or to each chunk of a long one."""

    def __init__(
        self, index: WordnetIndex, senses: Commonest, under: Mapping[str, int], any_sense: bool
    ) -> None:
        """`under` has the heading and the number of each synset that is asked about."""
        self._index, self._senses, self._any_sense = index, senses, any_sense and bool(under)
        self._under = {
            heading: {synset, *reached(index, synset, "hyponym", None)}
            for heading, synset in under.items()
        }

    def annotate(
        self, frame: pd.DataFrame, words: "pd.Series[Any]", pos: "str | pd.Series[Any] | None"
    ) -> pd.DataFrame:
        """Return `frame` with the new columns. `words` has a cell for each of its rows."""
        rows, asked = _distinct(self._index, words, pos)
        found = [self._read(word, tag) for word, tag in asked]
        lemmas: list[str | None] = [None] * len(asked)
        notes = lemmas.copy()
        for at, ((word, tag), senses) in enumerate(zip(asked, found, strict=True)):
            if senses:
                lemmas[at] = base_form(word, senses[0])
            else:
                notes[at] = self._why_not(word, tag)
        synsets = pa.array([senses[0].synset if senses else None for senses in found], pa.int64())
        is_missing = np.asarray(synsets.is_null())[rows]

        def spread(texts: Any) -> object:
            return pd.array(pa.array(texts, pa.large_string()).take(rows), dtype="str")

        index = self._index
        texts = {
            "lemma": lemmas,
            "synset": index.synset_ids.arrow().take(synsets),
            "lexfile": index.lexfiles.arrow().take(synsets),
            "definition": index.definitions.arrow().take(synsets),
            "note": notes,
        }
        with ThreadPoolExecutor() as threads:  # Arrow copies texts without holding the GIL.
            added = dict(zip(texts, threads.map(spread, texts.values()), strict=True))
        note = {"note": added.pop("note")}
        every = [sense.synset for senses in found for sense in senses]
        owners = np.arange(len(found)).repeat(list(map(len, found)))
        for heading, below in self._under.items():
            holds = np.zeros(len(found), bool)
            holds[owners[np.isin(every, list(below))]] = True
            heading = f"under {heading}" if heading in (*added, *note) else heading
            added[heading] = pd.arrays.BooleanArray(holds[rows], is_missing.copy())
        return with_columns(frame, pd.DataFrame(added | note, copy=False))

    def _read(self, word: str, tag: str | None) -> list[WordSense]:
        """Return the senses that count, starting with the one that the row shows."""
        if not word or (tag and not spelt_pos(tag)):
            return []
        pos = read_pos(tag) if tag else None
        if not (first := self._senses.first(word, pos)):
            return []
        if not self._any_sense:
            return [first]
        senses, asked = self._senses.every(word, pos), self._under.values()
        return sorted(senses, key=lambda its: not any(its.synset in below for below in asked))

    def _why_not(self, word: str, tag: str | None) -> str:
        name = self._index.manifest.name
        if not word:
            return "No word."
        if tag and not spelt_pos(tag):
            return f"{name} has no part of speech {tag!r}."
        kind = f" among the {PARTS_OF_SPEECH[spelt_pos(tag) or 'n']}s" if tag else ""
        return f"Not in {name}{kind}."


def _distinct(
    index: WordnetIndex, words: "pd.Series[Any]", pos: "str | pd.Series[Any] | None"
) -> tuple[NDArray[np.intp], list[tuple[str, str | None]]]:
    """Return each row's place among the distinct pairs of word and tag, and those pairs."""
    rows, texts = _numbered(index, words)
    if not isinstance(pos, pd.Series):
        return rows, [(text, pos) for text in texts]
    tag_rows, tags = _numbered(index, pos)
    rows, pairs = pd.factorize(rows * len(tags) + tag_rows)
    places = (divmod(pair, len(tags)) for pair in pairs.tolist())
    return rows, [(texts[word], tags[tag] or None) for word, tag in places]


def _numbered(index: WordnetIndex, column: "pd.Series[Any]") -> tuple[NDArray[np.intp], list[str]]:
    """Return each cell's place among the distinct cells, and those as text. A missing one is ""."""
    try:
        rows, cells = pd.factorize(column)
    except TypeError as error:
        raise InputError(f"Each cell should hold one word ({error}). Try `explode`.") from error
    rows += 1
    texts = cells.tolist()
    if cells.dtype != "str":
        texts = [term_text(index, cell) if is_object(cell) else str(cell) for cell in texts]
    return rows, ["", *map(str.strip, texts)]


def word_table(words: Any, column: str | None) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
    """Return a caller's words as the data frame to add columns to, and its column of words."""
    if isinstance(words, str | bytes | PathLike) or not isinstance(words, Iterable):
        raise InputError("Give the words as a list or a column. For a file, use `annotate_file`.")
    if not isinstance(words, pd.DataFrame):
        series = _as_column(words)
        return series.to_frame("word" if series.name is None else series.name), series
    names = list(words.columns)
    if column is None and len(names) == 1:
        return words, words.iloc[:, 0]
    if column is None and "word" in names:
        column = "word"
    if column not in names:
        raise InputError(f"Name the column of words with column=, from among {names[:20]}.")
    return words, words.iloc[:, names.index(column)]


def row_tags(pos: Any, frame: pd.DataFrame) -> "str | pd.Series[Any] | None":
    """Return a caller's `pos`: one part of speech, or a column with a tag for each row."""
    if pos is None or isinstance(pos, str):
        return read_pos(pos)
    tags = _as_column(pos)
    if len(tags) != len(frame):
        raise InputError(f"There are {len(frame):,} words, but {len(tags):,} parts of speech.")
    if isinstance(pos, pd.Series) and not tags.index.equals(frame.index):
        raise InputError("The parts of speech have another index than the words.")
    return tags


def _as_column(values: Any) -> "pd.Series[Any]":
    if isinstance(values, pd.Series):
        return values
    listed = values if isinstance(values, list) else list(values)
    name = values.name if isinstance(values, pd.Index) else None
    try:  # pandas would first copy the words twice, to find out their type
        texts = pa.array(listed, pa.large_string(), from_pandas=True)
        return pd.Series(pd.array(texts, dtype="str"), name=name, copy=False)
    except (pa.ArrowException, UnicodeError):
        return pd.Series(listed, dtype=object, name=name)
