"""Downloading a file of known size and checksum, and giving up on a source that does not answer."""

import hashlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, NamedTuple, TypeVar

import requests

from sensegraph.base.errors import DataError
from sensegraph.base.progress import meter

T = TypeVar("T")

STALL_SECONDS = 30.0
ATTEMPTS = 4
CHUNK = 1 << 16


class SourceError(DataError):
    """One source did not deliver; another may."""


class FileListing(NamedTuple):
    """What a source's index says of a file."""

    source: str
    name: str
    url: str
    size: int
    checksum: str
    algorithm: str = "sha256"


def within(seconds: float, call: Callable[[], T]) -> T:
    """Return `call()`, or raise `TimeoutError`. A socket's time-out would not cover DNS."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    if not wait([result], seconds).done:
        raise TimeoutError(f"no answer in {seconds:g} s")
    return result.result()


@contextmanager
def downloaded(file: FileListing, work: Path) -> Iterator[IO[bytes]]:
    """Yield the file, verified. It has no name on disk, so it goes however the process ends."""
    digest = hashlib.new(file.algorithm, usedforsecurity=False)
    with TemporaryFile(dir=work) as copy:
        with meter(f"Downloading {file.name} from {file.source}", file.size, "B") as advance:
            for attempts_left in reversed(range(ATTEMPTS)):
                try:
                    for chunk in _chunks(file.url, start=copy.tell()):
                        digest.update(chunk)
                        advance(copy.write(chunk))
                        if copy.tell() > file.size:
                            break
                    break
                except requests.RequestException as error:
                    if not attempts_left:
                        raise SourceError(f"{file.source}'s download failed ({error}).") from error
        if digest.hexdigest() != file.checksum:
            raise SourceError(f"{file.source}'s {file.name} arrived with the wrong checksum.")
        copy.seek(0)
        yield copy


def _chunks(url: str, start: int) -> Iterator[bytes]:
    """Yield the file from byte `start` on, so that a dropped connection costs little."""
    headers = {"Range": f"bytes={start}-"} if start else {}
    with requests.get(url, headers=headers, stream=True, timeout=STALL_SECONDS) as response:
        response.raise_for_status()
        known = 0 if response.status_code == 206 else start  # a server may ignore the range
        for chunk in response.iter_content(CHUNK):
            yield chunk[known:]
            known = max(known - len(chunk), 0)
