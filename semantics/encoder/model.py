"""A small sentence encoder, MiniLM, on ONNX Runtime."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sensegraph.base.checksums import checksum
from sensegraph.base.code_version import code_version
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.processes import PerProcess

with lazy_imports(globals()):
    import onnxruntime
    import tokenizers

Vectors = NDArray[np.float32]

DIMENSIONS = 384
LONGEST = 256
"""The longest input in word pieces. `encode` drops the rest, and `in_context` reads it in parts."""

_PIECES_PER_BATCH = 512
_MODEL, _TOKENIZER = "model.onnx", "tokenizer.json"


class Encoder:
    """Turns texts and their words into vectors. It is safe to share between threads.

    A text's vector must not depend on the others in its batch, so the weights are the
    full-precision ones: the quantised model scales its activations by the whole batch.
    """

    def __init__(self, folder: Path) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_file(folder / _TOKENIZER).compile()
        self._sessions = PerProcess(partial(_session, folder / _MODEL))  # each has threads
        self._start, self._end = self._tokenizer.encode("", padding=None).ids

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return a unit vector for each text, as the rows of a matrix."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for rows, states in self._states([ids[:LONGEST] for ids in self._pieces(texts)]):
            vectors[rows] = states.mean(axis=1)
        return unit(vectors)

    def in_context(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """Return for each sentence a unit vector for each word in it, then one for the whole."""
        distinct = list({word for words in sentences for word in words})
        pieces = dict(zip(distinct, self._pieces(distinct), strict=True))
        windows: list[list[int]] = []
        owners: list[tuple[int, list[int]]] = []
        for row, words in enumerate(sentences):
            ids = [id_ for word in words for id_ in pieces[word]]
            places = [place for place, word in enumerate(words) for _ in pieces[word]]
            for first in range(0, len(ids), LONGEST):
                windows.append(ids[first : first + LONGEST])
                owners.append((row, places[first : first + LONGEST]))
        sums = [np.zeros((len(words) + 1, DIMENSIONS), np.float32) for words in sentences]
        for batch, states in self._states(windows):
            for window, state in zip(batch, states, strict=True):
                row, places = owners[window]
                np.add.at(sums[row], places, state[1:-1])
                sums[row][-1] += state.sum(axis=0)
        return [unit(vectors) for vectors in sums]

    def _pieces(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch(
            list(texts),
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        )
        return [encoding.ids for encoding in encodings]

    def _states(self, texts: Sequence[list[int]]) -> Iterator[tuple[list[int], Vectors]]:
        """Yield batches of equally long texts: their positions, and their pieces' vectors."""
        by_length = defaultdict(list)
        for row, pieces in enumerate(texts):
            by_length[len(pieces) + 2].append(row)
        for length, alike in by_length.items():
            size = max(1, _PIECES_PER_BATCH // length)
            for first in range(0, len(alike), size):
                rows = alike[first : first + size]
                ids = np.array([[self._start, *texts[row], self._end] for row in rows], np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                yield rows, self._sessions.get().run(None, inputs)[0]


def encoder_version(folder: Path) -> str:
    """Return a text that changes with all that decides a vector: the files and this code."""
    return " ".join(
        [checksum(folder / _MODEL), checksum(folder / _TOKENIZER), code_version(__name__)]
    )


def _session(model: Path) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when the runtime is imported, below
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS") or 0)
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def unit(vectors: Vectors) -> Vectors:
    """Return each vector scaled to length one. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    scaled: Vectors = vectors / np.maximum(lengths, 1e-12)
    return scaled
