"""The ways in which a file is damaged."""

import random


def _flipped(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


DAMAGES = {
    "flipped": _flipped,
    "truncated": lambda content: content[: len(content) // 2],
    "garbage": lambda content: random.Random(0).randbytes(len(content))[::-1],
    "empty": lambda _: b"",
    "missing": lambda _: None,
}


def damage(file, how):
    """As a new file, since a process may have the old one mapped."""
    content = DAMAGES[how](file.read_bytes())
    file.unlink()
    if content is not None:
        file.write_bytes(content)
