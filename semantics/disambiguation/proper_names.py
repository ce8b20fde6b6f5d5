"""Telling names from common nouns, so that Mr. Baker is not given the sense of one who bakes."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from sensegraph.graph.text import word_id
from sensegraph.semantics.disambiguation.inventory import SenseInventory, Senses
from sensegraph.semantics.disambiguation.tokens import Token

_PERSON = "%1:18:"
"""The part of a sense key that marks the lexicographer file noun.person."""
_OFTEN = 5
"""The tag count from which a noun is a usual one."""
_DESCRIBING = ("DT", "PRP$", "POS", "JJ", "CD")
"""After these tags, capitalised words keep their meanings: *the Finance Committee*."""


def names(inventory: SenseInventory, tokens: Sequence[Token]) -> dict[int, range]:
    """Return the positions of the whole name, for the position of each word that is in one.

    A title before a name is not part of it. Capitals tell nothing in a headline, which has none.
    """
    if not any(token.pos and token.text.islower() for token in tokens):
        return {}
    found: dict[int, range] = {}
    for run in _capitalised_runs(tokens):
        before = tokens[run.start - 1].tag if run.start else ""
        if before in _DESCRIBING or not _is_marked(inventory, tokens, run):
            continue
        start = next((at for at in run[:-1] if not _is_title(inventory, tokens[at])), run[-1])
        found |= dict.fromkeys(range(start, run.stop), range(start, run.stop))
    return found


def name_senses(inventory: SenseInventory, senses: Senses) -> Senses:
    """Return the senses that a name can have: those that are written with a capital."""
    return tuple(sense for sense in senses if not inventory.lemmas[sense].islower())


def _capitalised_runs(tokens: Sequence[Token]) -> Iterator[range]:
    def is_proper(at: int) -> bool:
        return tokens[at].tag.startswith("NNP") and tokens[at].text[0].isupper()

    for proper, group in groupby(range(len(tokens)), is_proper):
        if proper:
            places = list(group)
            yield range(places[0], places[-1] + 1)


def _is_marked(inventory: SenseInventory, tokens: Sequence[Token], run: range) -> bool:
    """Return whether capitals mark a run of words as a name.

    A sentence's first word has a capital anyway, and the tagger often takes it for a name. So alone
    it counts only if it is a rare noun, placed as in *Baker said* or *Baker's*.
    """
    if len(run) > 1 or any(token.text.isalnum() for token in tokens[: run.start]):
        return True
    following = tokens[run.stop].tag if run.stop < len(tokens) else ""
    first = tokens[run.start]
    is_rare = inventory.frequency(word_id(first.text), "n") < _OFTEN
    return first.tag == "NNP" and is_rare and following in ("VBD", "POS")


def _is_title(inventory: SenseInventory, token: Token) -> bool:
    """Return whether a word is a usual noun for a person, as *President* and *Judge* are."""
    senses = inventory.senses(word_id(token.text), "n")
    common = [s for s in senses if _PERSON in inventory.keys[s] and inventory.lemmas[s].islower()]
    return sum(int(inventory.counts[sense]) for sense in common) >= _OFTEN
