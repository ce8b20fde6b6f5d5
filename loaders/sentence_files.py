"""Users' sentences, one a line. A tree may take several lines."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from sensegraph.graph.errors import InputError
from sensegraph.graph.propositions import Passage
from sensegraph.loaders.penn_trees import opens_a_tree, read_trees
from sensegraph.loaders.text_files import read_lines


def read_sentences(given: str | Iterable[str] | Path, tokenized: bool) -> str | list[str | Passage]:
    """Running text is left whole, for the parser to divide."""
    if isinstance(given, Path):
        lines = list(read_lines(given.expanduser()))
    elif isinstance(given, str):
        lines = given.splitlines()
    else:
        lines = list(given)
        if not all(isinstance(line, str) for line in lines):
            raise InputError("Each sentence must be a string. Join its tokens with spaces.")
    found = list(_sentences(lines, tokenized))
    if not found:
        raise InputError("There is no sentence to label. Give one, such as 'Mary left'.")
    running = isinstance(given, str) and all(isinstance(item, str) for item in found)
    return str(given) if running else found


def _sentences(lines: list[str], tokenized: bool) -> Iterator[str | Passage]:
    """Each line that is not blank, as text, as its tokens or as a tree."""
    remaining = enumerate(lines, 1)
    for number, line in remaining:
        if opens_a_tree(line):
            tree, depth = [line], _depth(line)
            while depth > 0 and (following := next(remaining, None)):
                tree.append(following[1])
                depth += _depth(following[1])
            yield from (found.passage for found in read_trees("\n".join(tree), number))
        elif words := line.split():
            yield Passage(tuple(words)) if tokenized else line


def _depth(line: str) -> int:
    return line.count("(") - line.count(")")
