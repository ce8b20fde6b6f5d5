"""Users' sentences: running text however it is wrapped, a sentence a line, or Penn trees."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted, tell
from sensegraph.graph.propositions import SENTENCE_END, AnnotatedSentence, Item, Prose, Unreadable
from sensegraph.loaders.annotated.penn_trees import opens_a_tree, read_trees
from sensegraph.loaders.user_files.documents import Document

_NARROWEST = 40
_CANNOT_END = re.compile(r"(?:,|\b(?:a|an|the|and|or|but|of|(?:Mrs?|Ms|Dr|Prof|e\.g|i\.e)\.))$")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|St|Mt|No|Gen|Gov|Rev|Sen|vs)\.$")


def read_sentences(given: str | Iterable[str] | Path, tokenized: bool) -> str | list[Item]:
    """Return the sentences of a list or a file. Running text is left for the parser to divide."""
    if isinstance(given, Path):
        return _file(Document(given), tokenized)
    lines = given.splitlines() if isinstance(given, str) else list(given)
    if not all(isinstance(line, str) for line in lines):
        raise InputError("Each sentence must be a string. Join its tokens with spaces.")
    found = [item for item in _items(lines, tokenized) if item != ""]
    _check(found)
    running = isinstance(given, str) and all(isinstance(item, str) for item in found)
    return str(given) if running else found


def _check(found: list[Item]) -> None:
    """Refuse input in which there is nothing to label."""
    faults = [item.reason for item in found if isinstance(item, Unreadable)]
    if len(faults) == len(found):
        nothing = "There is no sentence to label. Give one, such as 'Mary left'."
        raise InputError(faults[0] if faults else nothing)


def _file(document: Document, tokenized: bool) -> list[Item]:
    items = list(_items(re.split(r"\r\n?|\n", document.text()), tokenized))
    runs = [list(run) for _, run in groupby(items, lambda i: isinstance(i, str) and bool(i))]
    paragraphs = [[str(line) for line in run] if _is_text(run[0]) else [] for run in runs]
    width = _wrapping_width(paragraphs)
    found: list[Item] = []
    for run, lines in zip(runs, paragraphs, strict=True):
        found += map(Prose, _unwrapped(lines, width)) if lines else filter(None, run)
    _check(found)

    lines_read = sum(map(len, paragraphs))
    joined = lines_read - sum(isinstance(item, Prose) for item in found)
    trees = sum(isinstance(item, AnnotatedSentence) and item.tree is not None for item in found)
    bad = sum(isinstance(item, Unreadable) for item in found)
    taken = {
        f"{counted(lines_read, 'line')} of text": lines_read,
        f"{joined:,} of them joined to the line before": joined,
        f"{counted(len(found) - trees - bad, 'line')} of tokens": tokenized,
        counted(trees, "tree"): trees,
        f"{counted(bad, 'malformed tree')} left out": bad,
    }
    tell(document.summary(", ".join(part for part, any_ in taken.items() if any_)))
    return found


def _is_text(item: Item) -> bool:
    return isinstance(item, str) and item != ""


def _items(lines: list[str], tokenized: bool) -> Iterator[Item]:
    """Yield each line as text or as its tokens, and each tree. A blank line is empty text."""
    depths = [0, *accumulate(line.count("(") - line.count(")") for line in lines)]
    lowest = list(accumulate(reversed(depths), min))[::-1]
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if not opens_a_tree(line):
            words = tuple(line.split())
            yield AnnotatedSentence(words) if tokenized and words else " ".join(words)
        else:
            # A faulty tree ends with its indented lines, so that it swallows no other sentence.
            while end < len(lines) and _indent(lines[end]) > _indent(line):
                end += 1
            closed = end
            if lowest[at + 1] <= depths[at]:
                closed = next(n for n in range(at + 1, len(depths)) if depths[n] <= depths[at])
            try:
                trees = read_trees("\n".join(lines[at:closed]), at + 1)
            except InputError as error:
                yield Unreadable(str(error))
            else:
                yield from (tree.passage for tree in trees)
                end = closed
        at = end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _open_breaks(lines: list[str]) -> list[bool]:
    """Return whether each line of a paragraph plainly breaks off in the middle of a sentence."""
    breaks = [(a, b, bool(SENTENCE_END.search(a[-9:]))) for a, b in pairwise(lines)]
    has_stops = any(SENTENCE_END.search(line[-9:]) for line in lines[1:])
    # Lower case means that a sentence goes on only in text whose sentences have capitals.
    starts = [lines[0], *(following for _, following, ended in breaks if ended)]
    has_capitals = 4 * sum(start[0].islower() for start in starts) <= len(starts)
    # A program that wraps text fills each line, though a heading may stand above them.
    width = max(map(len, lines))
    full = [len(line) + len(following.split()[0]) >= width for line, following, _ in breaks]
    is_filled = width >= _NARROWEST and all(full[1:])
    return [
        bool(_CANNOT_END.search(line[-9:]))
        or (
            has_stops
            and not ended
            and ((has_capitals and following[0].islower()) or (is_filled and is_full))
        )
        for (line, following, ended), is_full in zip(breaks, full, strict=True)
    ]


def _wrapping_width(paragraphs: list[list[str]]) -> int | None:
    """Return the usual length of a wrapped line, or None if the text is not wrapped."""
    lengths = sorted(
        len(line)
        for lines in filter(None, paragraphs)
        for line, is_open in zip(lines, _open_breaks(lines), strict=False)
        if is_open
    )
    breaks = sum(len(lines) - 1 for lines in paragraphs if lines)
    return lengths[len(lengths) // 2] if lengths and 4 * len(lengths) >= breaks else None


def _unwrapped(lines: list[str], width: int | None) -> Iterator[str]:
    """Yield a paragraph's lines, with those joined that a sentence runs across."""
    parts = [lines[0]]
    for (line, following), is_open in zip(pairwise(lines), _open_breaks(lines), strict=True):
        if width and not is_open:
            if SENTENCE_END.search(line[-9:]):
                is_open = following[0].islower() or bool(_ABBREVIATION.search(line[-9:]))
            else:  # a heading, or an item of a list, leaves room for the next word
                is_open = len(line) + len(following.split()[0]) >= 0.8 * width
        if not is_open:
            yield "".join(parts)
            parts = []
        elif not re.search(r"\w-$", line[-2:]):
            parts.append(" ")
        parts.append(following)
    yield "".join(parts)
