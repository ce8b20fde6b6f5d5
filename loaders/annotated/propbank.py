"""The PropBank instances whose trees are in NLTK's sample of the Penn Treebank.

Arguments become spans of words as in the CoNLL-2005 task: a relative pronoun is `R-ARG0`, and the
later parts of a split argument are `C-ARG1`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sensegraph.base.errors import DataError
from sensegraph.graph.propositions import AnnotatedSentence, Proposition, Span, role_name
from sensegraph.loaders.annotated.frame_files import REPLACE
from sensegraph.loaders.annotated.penn_trees import Bracketing, read_trees


def read_sample(propbank: Path, treebank: Path) -> list[AnnotatedSentence]:
    """The labelled sentences; `document` is the number of the Wall Street Journal article."""
    files = {path.name: path for path in (treebank / "combined").glob("wsj_*.mrg")}
    instances: dict[str, dict[int, list[list[str]]]] = defaultdict(lambda: defaultdict(list))
    passages = []
    try:
        with (propbank / "prop.txt").open(encoding="utf-8") as lines:
            for path, sentence, *fields in map(str.split, lines):
                if (name := path.rpartition("/")[2]) in files:
                    instances[name][int(sentence)].append(fields)
        for name, sentences in sorted(instances.items()):
            trees = read_trees(files[name].read_text(encoding="utf-8"))
            for number, rows in sorted(sentences.items()):
                labelled = tuple(_proposition(trees[number], row) for row in rows)
                passages.append(
                    replace(trees[number].passage, propositions=labelled, document=int(name[4:8]))
                )
        if not passages:
            raise ValueError("no instance has a tree")
    except (OSError, ValueError, IndexError) as error:
        raise DataError(f"Cannot read {propbank} with {treebank}: {error}. {REPLACE}") from error
    return passages


def _proposition(tree: Bracketing, fields: list[str]) -> Proposition:
    terminal, _, roleset, _, *labels = fields
    arguments = [
        argument
        for pointer, _, label in (label.partition("-") for label in labels)
        if label.startswith("ARG")
        for argument in _arguments(tree, pointer, role_name(label))
    ]
    known = None if roleset.endswith(".XX") else roleset
    return Proposition(tree.spans[int(terminal)][0][0], known, tuple(arguments))


def _arguments(tree: Bracketing, pointer: str, role: str) -> Iterator[tuple[str, Span]]:
    links = [spans for link in pointer.split("*") if (spans := _pieces(tree, link))]
    tags = tree.passage.tags
    relative = [
        spans
        for spans in links
        if len(links) > 1 and _is_relative(tags[slice(*spans[0])], tree.passage.words[spans[0][0]])
    ]
    for spans in relative:
        yield f"R-{role}", spans[0]
    for spans in [spans for spans in links if spans not in relative][:1]:
        for number, span in enumerate(spans):
            yield f"C-{role}" if number else role, span


def _is_relative(tags: tuple[str, ...], first_word: str) -> bool:
    if len(tags) == 1 and first_word == "that":
        return True
    return tags[0].startswith("W") or (len(tags) <= 4 and tags[-1].startswith("W"))


def _pieces(tree: Bracketing, link: str) -> list[Span]:
    """The stretches of words that a link points to; only punctuation does not divide two."""
    nodes = (map(int, node.split(":")) for node in link.split(","))
    pieces: list[Span] = []
    for start, end in sorted(tree.spans[terminal][height] for terminal, height in nodes):
        if start == end:
            continue
        if pieces and not re.search(r"\w", "".join(tree.passage.words[pieces[-1][1] : start])):
            pieces[-1] = (pieces[-1][0], max(end, pieces[-1][1]))
        else:
            pieces.append((start, end))
    return pieces
