"""A verb's possible arguments: pruning them (after Xue and Palmer, 2004), and choosing a set."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sensegraph.graph.propositions import Span
from sensegraph.semantics.roles.syntax import TOP, Parse

MAX_CLIMB = 6

_NEVER = ("punct", "det", "case", "compound", "nummod", "preconj", "mark", "conj")
_OF_A_NOUN = ("relcl", "acl", "amod")


@dataclass(frozen=True, slots=True)
class ArgumentCandidate:
    span: Span
    head: int
    kind: str
    """Whether it is a `whole` phrase, or which part of one."""
    climb: tuple[int, ...]
    """The verb and its ancestors, as far as the one that is or governs the candidate."""


def candidates(parse: Parse, verb: int) -> list[ArgumentCandidate]:
    found: dict[Span, ArgumentCandidate] = {}
    for kind, head, (start, end), climb in _phrases(parse, verb):
        if start <= verb < end:  # the parse has crossing branches
            start, end = (start, verb) if head < verb else (verb + 1, end)
        span = parse.trimmed(start, end)
        if span[0] < span[1]:
            found.setdefault(span, ArgumentCandidate(span, head, kind, climb))
    return list(found.values())


def _phrases(parse: Parse, verb: int) -> Iterator[tuple[str, int, Span, tuple[int, ...]]]:
    climb: tuple[int, ...] = (verb,)
    while True:
        top = climb[-1]
        below = climb[-2] if len(climb) > 1 else None
        for child in parse.children[top]:
            relation = parse.relations[child]
            if child == below or relation in _NEVER:
                continue
            yield "whole", child, parse.spans[child], climb
            if below is None:
                for kind, head, span in _parts(parse, child):
                    yield kind, head, span, climb
        if below is not None and parse.relations[below] not in ("conj", "pobj", "pcomp", "xcomp"):
            (start, end), (inner_start, inner_end) = parse.spans[top], parse.spans[below]
            if parse.relations[below] == "amod":
                yield "noun", top, (min(inner_end, top), top + 1), climb
            if parse.relations[below] in _OF_A_NOUN:
                joint = parse.child(top, "cc", "appos", "prep")
                if joint is not None and top < joint < below:
                    yield "base", top, (start, parse.spans[joint][0]), climb
            yield "left", top, (start, inner_start), climb
            yield "right", top, (inner_end, end), climb
        if parse.heads[top] == TOP or len(climb) > MAX_CLIMB:
            return
        climb = (*climb, parse.heads[top])


def _parts(parse: Parse, word: int) -> Iterator[tuple[str, int, Span]]:
    """Yield the parts of a verb's dependent that may be arguments, as parsers attach too low."""
    start, end = parse.spans[word]
    relation = parse.relations[word]
    for child in parse.children[word]:
        inner, span = parse.relations[child], parse.spans[child]
        if (
            relation == "ccomp"
            and inner == "nsubj"
            and parse.tags[word] not in ("VBD", "VBZ", "VBP")
        ):
            yield "subject", child, span
            yield "predicate", word, (span[1], end)
        elif relation == "dobj" and inner in ("prep", "acl", "relcl") and span[1] == end:
            yield "shortened", word, (start, span[0])
            yield "tail", child, span


CORE = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5", "ARGA")


class Option(NamedTuple):
    span: Span
    role: str
    gain: float
    """The log odds of this role against none."""


def decode(options: Iterable[Option]) -> list[Option]:
    """Return the options of greatest total gain in which no spans overlap and no core role repeats.

    This is weighted interval scheduling, with a best choice for each set of core roles used.
    """
    ordered = sorted((option for option in options if option.gain > 0), key=lambda o: o.span[1])
    ends = [option.span[1] for option in ordered]
    best: list[dict[int, tuple[float, tuple[Option, ...]]]] = [{0: (0.0, ())}]
    for option in ordered:
        bit = 1 << CORE.index(option.role) if option.role in CORE else 0
        states = dict(best[-1])
        for used, (total, chosen) in best[bisect_right(ends, option.span[0])].items():
            if not used & bit and total + option.gain > states.get(used | bit, (0.0,))[0]:
                states[used | bit] = (total + option.gain, (*chosen, option))
        best.append(states)
    return list(max(best[-1].values())[1])
