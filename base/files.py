"""The data folder, and writing files whole or not at all."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sensegraph.base.errors import InputError, WriteError
from sensegraph.base.progress import say

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SCRATCH = ".sensegraph-partial-"
_QUIET_SECONDS = 2


def home() -> Path:
    """Where graphs, corpora and caches are kept."""
    if folder := os.environ.get("SENSEGRAPH_HOME"):
        return Path(folder).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("sensegraph")


def plain_name(name: str, what: str) -> str:
    """A user's name for something, as the name of its file: the same on every file system."""
    if not re.fullmatch(r"\w[\w.-]{0,62}", name):
        raise InputError(f"{name!r} cannot name {what}. Use letters, digits, '.', '-' and '_'.")
    return name.lower()


def cannot_write(path: Path, cause: Exception) -> WriteError:
    advice = "set SENSEGRAPH_HOME to" if path.is_relative_to(home()) else "choose"
    return WriteError(
        f"Cannot write {path}: {getattr(cause, 'strerror', None) or cause}. "
        f"Make room there, or {advice} a folder that you can write in."
    )


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or a new folder at; it becomes `target` if the block succeeds."""
    with scratch_beside(target) as scratch:
        yield scratch / target.name
        with writing(target):
            keep_permissions(target, scratch / target.name)
            (scratch / target.name).replace(target)


def keep_permissions(old: Path, new: Path) -> None:
    """Give `new` the owner, group, mode and access list of `old`, as far as the system allows."""
    from shutil import chown, copystat

    if not os.access(old, os.R_OK):  # there is none, or its mode is what is wrong with it
        return
    status = old.stat()
    if os.name == "posix":
        with suppress(OSError):
            chown(new, group=status.st_gid)
            chown(new, user=status.st_uid)  # only root may
    with suppress(OSError):  # some file systems have no modes
        copystat(old, new)
        os.utime(new)


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """An empty folder to make `target` in. Those that killed processes left here are cleared.

    Each holds a lock while it is in use, which the system releases however its process ends.
    """
    from shutil import rmtree
    from tempfile import mkdtemp

    from filelock import FileLock

    with ExitStack() as stack:
        with writing(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            for other in target.parent.glob(f"{_SCRATCH}*"):
                with suppress(OSError):  # it is in use, or another user's
                    if (other / "work").is_dir():  # only then has its owner taken the lock
                        with FileLock(other / "lock", timeout=0):
                            rmtree(other / "work", ignore_errors=True)
                        rmtree(other, ignore_errors=True)
            own = Path(mkdtemp(dir=target.parent, prefix=_SCRATCH))
            stack.callback(rmtree, own, ignore_errors=True)
            stack.enter_context(FileLock(own / "lock"))
            (own / "work").mkdir()
        try:
            yield own / "work"
        except OSError as error:
            if error.errno in NO_ROOM:
                raise cannot_write(target, error) from error
            raise


@contextmanager
def locked(target: Path) -> Iterator[None]:
    """Be the one process that builds `target`."""
    from filelock import FileLock, Timeout

    with writing(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(target.with_name(f".{target.name}.lock"))
        try:
            lock.acquire(timeout=_QUIET_SECONDS)
        except Timeout:
            say(f"Waiting for another run, which is making {target}")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """For a block in which any `OSError` means that `target` cannot be written."""
    try:
        yield
    except OSError as error:
        raise cannot_write(target, error) from error
