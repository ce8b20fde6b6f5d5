"""Counting words in their contexts, a block of text at a time."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.semantics.distributional.options import Options

Document = tuple[str, Iterable[str]]
"""A name, and the text in pieces that may be cut anywhere."""
Ids = NDArray[np.int32]


_BLOCK = 1 << 21
_DOCUMENT_END = "\x1e"
# Boundaries are tokens with the first ids, the stronger ones first.
_BOUNDARIES = (_DOCUMENT_END, "\n\n", ".", "!", "?")
_FIRST_WORD = len(_BOUNDARIES)
_ENDED_BELOW = {"document": 1, "paragraph": 2, "sentence": _FIRST_WORD, "window": _FIRST_WORD}
_TOKEN = regex.compile(r"\w+(?:['-]\w+)*|[.!?](?!\w)|\n\n|\x1e")
_BLANK_LINE = regex.compile(r"\n[ \t]+(?=\n)")
_LAST_WORD = regex.compile(r"(?r)\s+\S*$")


class Counts(NamedTuple):
    words: list[str]
    frequencies: NDArray[np.int64]
    contexts: list[str]
    matrix: sparse.csr_array


def count_contexts(documents: Iterable[Document], options: Options) -> Counts:
    """Return how often each word occurs in each context.

    Memory follows the number of distinct (word, context) pairs, not the length of the text.
    """
    ids: defaultdict[str, int] = defaultdict(count().__next__)
    for boundary in _BOUNDARIES:
        ids[boundary]
    names: list[str] = []
    frequencies = np.zeros(0, np.int64)
    parts: list[sparse.csr_array] = []
    carried: Ids = np.zeros(0, np.int32)
    ended = 0
    for text in _blocks(documents, names):
        tokens = _TOKEN.findall(text)
        new = np.fromiter(map(ids.__getitem__, tokens), np.int32, len(tokens))
        seen = np.bincount(new, minlength=len(ids))
        seen[: len(frequencies)] += frequencies
        frequencies = seen

        block = np.concatenate([carried, new])
        units = np.cumsum(block < _ENDED_BELOW[options.context], dtype=np.int64)
        if options.context == "window":
            parts.append(_within_window(block, units, len(carried), options.window, len(ids)))
            carried = block[-options.window :]
        elif options.context == "document":
            parts.append(_occurrences(block, ended + units, (len(ids), len(names) + 1)))
            ended = int(frequencies[0])
        else:
            _check_length(block, units, options.context)
            whole = units < (units[-1] if len(units) else 0)
            parts.append(_within_unit(block[whole], units[whole], len(ids)))
            carried = block[~whole & (block >= _FIRST_WORD)]
        if sum(part.nnz for part in parts[1:]) > parts[0].nnz:  # so merging stays linear in all
            parts = [_total(parts)]

    words = list(ids)[_FIRST_WORD:]
    if not words:
        raise InputError("The text holds no words.")
    matrix = _total(parts)[_FIRST_WORD:]
    if options.context == "document":
        return Counts(words, frequencies[_FIRST_WORD:], names, matrix[:, : len(names)])
    matrix = matrix[:, _FIRST_WORD:]
    if options.context == "window":
        matrix = (matrix + matrix.T).tocsr()
    return Counts(words, frequencies[_FIRST_WORD:], words, matrix)


def _blocks(documents: Iterable[Document], names: list[str]) -> Iterator[str]:
    """Yield case-folded text, cut between words, and add each document's name to `names`."""
    pieces: list[str] = []
    size = 0
    for name, text in documents:
        names.append(name)
        for piece in text:
            pieces.append(piece.replace(_DOCUMENT_END, " "))
            size += len(piece)
            if size >= _BLOCK:
                joined = "".join(pieces)
                last = _LAST_WORD.search(joined, pos=len(joined) - 1000)
                cut = last.start() if last else len(joined)
                yield _folded(joined[:cut])
                pieces, size = [joined[cut:]], 0
        pieces.append(_DOCUMENT_END)
    yield _folded("".join(pieces))


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("_", " ")
    return _BLANK_LINE.sub("\n", text.replace("\r\n", "\n").replace("\r", "\n"))


def _ones(rows: Ids, columns: NDArray[np.integer], shape: tuple[int, int]) -> sparse.csr_array:
    """Count each (row, column) by sorting, which is far faster than SciPy's sum of duplicates."""
    keys, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    starts = np.searchsorted(keys, np.arange(shape[0] + 1) << 32).astype(np.int32)
    return sparse.csr_array((counts, keys.astype(np.int32), starts), shape=shape)


def _within_window(
    block: Ids, units: NDArray[np.int64], old: int, window: int, size: int
) -> sparse.csr_array:
    """Count each word with each later one near it, except among the first `old` tokens."""
    lefts, rights = [], []
    for distance in range(1, window + 1):
        first = max(old, distance)
        left, right = slice(first - distance, max(len(block) - distance, 0)), slice(first, None)
        together = (units[left] == units[right]) & (block[left] >= _FIRST_WORD)
        lefts.append(block[left][together])
        rights.append(block[right][together])
    return _ones(np.concatenate(lefts), np.concatenate(rights), (size, size))


def _occurrences(block: Ids, units: NDArray[np.int64], shape: tuple[int, int]) -> sparse.csr_array:
    is_word = block >= _FIRST_WORD
    return _ones(block[is_word], units[is_word], shape)


def _within_unit(block: Ids, units: NDArray[np.int64], size: int) -> sparse.csr_array:
    """Count each token with every other of its unit."""
    held = _occurrences(block, units, (size, int(units.max(initial=0)) + 1))
    return sparse.csr_array(held @ held.T - sparse.diags_array(held.sum(axis=1), dtype=np.int64))


def _check_length(block: Ids, units: NDArray[np.int64], context: str) -> None:
    if np.bincount(units[block >= _FIRST_WORD]).max(initial=0) > limits.LONGEST_CONTEXT:
        end = "a blank line" if context == "paragraph" else "'.', '!' or '?'"
        raise InputError(
            f"A {context} has over {limits.LONGEST_CONTEXT:,} words. A {context} ends at {end}; "
            "for text without them, use a window as the context."
        )


def _total(parts: list[sparse.csr_array]) -> sparse.csr_array:
    """Return the sum of the parts, in the shape of the last, whose vocabulary is the largest."""
    for part in parts:
        part.resize(parts[-1].shape)  # type: ignore[arg-type]  # SciPy's stubs allow no shape
    while len(parts) > 1:
        parts = [*parts[2:], parts[0] + parts[1]]
    return parts[0]
