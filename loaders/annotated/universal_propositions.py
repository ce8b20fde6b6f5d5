"""Universal Propositions 1.0: CoNLL-U, then a column of rolesets and one for each predicate."""

import re
from itertools import groupby
from pathlib import Path

from sensegraph.base.errors import InputError
from sensegraph.base.progress import counted, tell
from sensegraph.graph.propositions import AnnotatedSentence, Proposition, role_name
from sensegraph.loaders.user_files.text_files import read_lines

_FORM, _UPOS, _ROLESET = 1, 3, 10
_ROLE = re.compile(r"((?:[RC]-)?)A(?:RG)?([0-9AM](?:-\w+)*)")
_EMPTY = ("_", "")


def read_propositions(path: Path) -> list[AnnotatedSentence]:
    """Return the sentences that have a labelled verb. Only verbs are taken as predicates."""
    passages: list[AnnotatedSentence] = []
    faults: list[InputError] = []
    verbless = 0
    for blank, block in groupby(enumerate(read_lines(path), 1), lambda line: not line[1].strip()):
        lines = [] if blank else list(block)
        try:
            rows = [row for line in lines if (row := _word(path, *line))]
            propositions = _propositions(path, rows)
        except InputError as fault:
            faults.append(fault)
            continue
        if propositions:
            words = tuple(cells[_FORM] for _, cells in rows)
            passages.append(
                AnnotatedSentence(words, propositions=propositions, document=len(passages))
            )
        elif rows:
            verbless += 1
    if len(faults) >= max(len(passages), 1):  # then it is the file that is wrong, not a sentence
        raise faults[0]
    if not passages:
        raise InputError(
            f"{path} labels no verb. A Universal Propositions 1.0 file has the ten columns of "
            "CoNLL-U, then the rolesets, then a column of roles for each predicate."
        )
    summary = f"Read {path.name}: {counted(len(passages), 'sentence')}"
    if verbless:
        summary += f"; left out {verbless:,} with no labelled verb"
    if faults:
        summary += f"; left out {len(faults):,} malformed, of which the first: {faults[0]}"
    tell(summary.removesuffix(".") + ".")
    return passages


def _word(path: Path, number: int, line: str) -> tuple[int, list[str]] | None:
    cells = [cell.strip() for cell in line.rstrip().split("\t")]
    if cells[0].startswith("#") or re.fullmatch(r"\d+[-.]\d+", cells[0]):
        return None
    if len(cells) < _ROLESET or not cells[0].isdecimal() or not cells[_FORM]:
        raise _malformed(path, number, "is not a numbered word in ten or more tabbed columns")
    return number, cells


def _propositions(path: Path, rows: list[tuple[int, list[str]]]) -> tuple[Proposition, ...]:
    for at, (number, cells) in enumerate(rows, 1):
        if cells[0] != str(at):
            problem = f"has word {cells[0][:9]} where {at} is due; a blank line ends a sentence"
            raise _malformed(path, number, problem)
    predicates = [
        at for at, (_, cells) in enumerate(rows) if "".join(cells[_ROLESET:][:1]) not in _EMPTY
    ]
    found = []
    for column, at in enumerate(predicates, _ROLESET + 1):
        arguments = []
        for head, (number, cells) in enumerate(rows):
            if len(cells) <= column:
                raise _malformed(path, number, "lacks a column of roles for each predicate")
            if role := _ROLE.fullmatch(cells[column]):
                arguments.append((role_name(f"{role[1]}ARG{role[2]}"), (head, head + 1)))
            elif cells[column] not in (*_EMPTY, "V", "C-V"):
                raise _malformed(path, number, f"has {cells[column][:30]!r}, which is no role")
        if rows[at][1][_UPOS] == "VERB":
            found.append(Proposition(at, rows[at][1][_ROLESET], tuple(arguments)))
    return tuple(found)


def _malformed(path: Path, line: int, problem: str) -> InputError:
    return InputError(
        f"Line {line} of {path} {problem}. Give a file in the format of Universal Propositions 1.0."
    )
