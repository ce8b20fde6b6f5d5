"""From plain text to sentences, and to the wordnet's entries in them, multi-word ones too."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise, tee
from typing import NamedTuple

from sensegraph.graph.tagged_text import OPEN_CLASSES, Passage, Sentence, Target, universal_tag
from sensegraph.graph.text import STOP_WORDS, word_id
from sensegraph.semantics.disambiguation.inventory import SenseInventory
from sensegraph.semantics.disambiguation.names import name_senses, names
from sensegraph.semantics.lookup.morphology import without_accents
from sensegraph.semantics.parsing import Pipeline

PASSAGE_WORDS = 2000
"""About the length of SemCor's texts. No method looks further for context."""

_BLOCK_WORDS = 300
_LONGEST_WORD = 100
_LONGEST_ENTRY = 7
_RUN = re.compile("[^\\s\0\ufeff\u200b\ud800-\udfff]+")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)]*$")
_CLASSES = {**OPEN_CLASSES, "PROPN": "n"}
_OTHER_CLASSES = {"n": "a", "a": "nv", "v": "a", "r": "a"}
"""What a word may be when the wordnet lacks it as what the tagger took it for."""
_LEADING_ON = ("IN", "TO", "PRP", "DT", "WRB")
"""Tags of words that are more likely to begin the next phrase than to end this one."""
_FOR_SPACY = str.maketrans("‘’“”", "''\"\"") | dict.fromkeys(range(0x300, 0x370), ord("é"))
"""It leaves a full stop on a word that ends in a combining accent. Lengths must not change."""


class Token(NamedTuple):
    text: str
    lemma: str
    tag: str
    """The Penn Treebank's."""
    pos: str
    """Empty unless it is a content word."""
    start: int
    end: int


class Block(NamedTuple):
    """A paragraph or a line: its runs of characters between white space, and their starts."""

    runs: list[str]
    starts: list[int]


class _Entry(NamedTuple):
    length: int
    lemma: str
    pos: str


def blocks(text: str) -> Iterator[Block]:
    """A wrapped line goes on, but a blank line, or a new line after a sentence, starts afresh."""
    block, end = Block([], []), 0
    for run in _RUN.finditer(text):
        if len(run[0]) > _LONGEST_WORD:  # it is no word, and spaCy would be slow to split it
            continue
        if block.runs:
            gap, last = text[end : run.start()], block.runs[-1]
            breaks = 0 if gap == " " else len(f"{gap}.".splitlines()) - 1
            full = len(block.runs) // _BLOCK_WORDS
            ended = (breaks or full) and _SENTENCE_END.search(last)
            unfinished = last in STOP_WORDS or last.endswith(",") or run[0][0].islower()
            if breaks > 1 or full > 1 or ended or (breaks and not unfinished):
                yield block
                block = Block([], [])
        block.runs.append(run[0])
        block.starts.append(run.start())
        end = run.end()
    if block.runs:
        yield block


def tokenised(pipeline: Pipeline, parts: Iterable[Block]) -> Iterator[list[list[Token]]]:
    """The sentences of each block. However the text was wrapped, the tagger sees single spaces."""
    ahead, behind = tee(parts)
    texts = (" ".join(block.runs).translate(_FOR_SPACY) for block in ahead)
    for block, doc in zip(behind, pipeline.parse(texts), strict=True):
        run = within = 0
        sentences = []
        for sentence in doc.sents:
            tokens = []
            for word in sentence:
                start, text = block.starts[run] + within, block.runs[run][within:][: len(word)]
                pos = _CLASSES.get(word.pos_, "")
                tokens.append(Token(text, word.lemma_, word.tag_, pos, start, start + len(word)))
                run, within = (run + 1, 0) if word.whitespace_ else (run, within + len(word))
            sentences.append(tokens)
        yield sentences


def written(tokens: list[Token]) -> str:
    gaps = ["", *(" " * (a.end < b.start) for a, b in pairwise(tokens))]
    return "".join(gap + token.text for gap, token in zip(gaps, tokens, strict=False))


def _helps_a_verb(following: list[Token]) -> bool:
    """Without its parser, spaCy takes most uses of *have* and *do* for auxiliaries."""
    tags = (token.tag for token in following if token.tag not in ("RB", "PRP", "NNP"))
    return next(tags, "VB").startswith("VB")


class Reader:
    def __init__(self, inventory: SenseInventory, pipeline: Pipeline) -> None:
        self._inventory = inventory
        self._pipeline = pipeline

    def passages(self, text: str) -> Iterator[Passage]:
        sentences: list[Sentence] = []
        targets: list[Target] = []
        number = size = 0
        for block in tokenised(self._pipeline, blocks(text)):
            for tokens in block:
                sentence, found = self._sentence(tokens, f"s{number:03d}", len(sentences))
                sentences.append(sentence)
                targets += found
                number, size = number + 1, size + len(tokens)
            if size >= PASSAGE_WORDS:
                yield Passage("", sentences, targets)
                sentences, targets, size = [], [], 0
        if sentences:
            yield Passage("", sentences, targets)

    def _sentence(self, tokens: list[Token], id_: str, row: int) -> tuple[Sentence, list[Target]]:
        words: list[str] = []
        tags: list[str] = []
        targets: list[Target] = []
        particles: set[int] = set()
        named = names(self._inventory, tokens)
        at = 0
        while at < len(tokens):
            token = tokens[at]
            if token.lemma in ("have", "do") and not _helps_a_verb(tokens[at + 1 : at + 6]):
                token = tokens[at] = token._replace(pos="v")
            entry = None
            if at not in particles:
                entry = self._phrase(tokens[at : at + _LONGEST_ENTRY]) or self._word(token)
            if entry and entry.pos == "v" and entry.length == 1:
                entry = self._with_particle(entry, tokens, at, particles)
            taken = tokens[at : at + (entry.length if entry else 1)]
            tag = universal_tag(token.tag)
            is_name = at in named and at + len(taken) <= named[at].stop
            if entry and is_name and not self._is_entry_for(named[at], entry):
                entry = None
            if entry:
                name = f"{id_}.t{len(targets):03d}"
                span, plural = (token.start, taken[-1].end), self._plural(entry, token)
                targets.append(Target(name, row, len(words), *entry[1:], (), span, plural, is_name))
                tag = next(tag for tag, pos in OPEN_CLASSES.items() if pos == entry.pos)
            words.append(written(taken))
            tags.append(tag)
            at += len(taken)
        return Sentence(words, tags), targets

    def _is_entry_for(self, name: range, entry: _Entry) -> bool:
        """Whether an entry may be what a name means. One for a part of the name is not: the *Cook*
        of *Tim Cook* is neither the trade nor the navigator."""
        senses = self._inventory.senses(entry.lemma, entry.pos)
        return entry.length == len(name) and bool(name_senses(self._inventory, senses))

    def _word(self, token: Token) -> _Entry | None:
        if not token.pos or not any(map(str.isalpha, token.text)):
            return None
        form, lemma = word_id(token.text), word_id(token.lemma)
        for pos in token.pos + _OTHER_CLASSES[token.pos] * (token.tag != "NNP"):
            if pos == token.pos and self._inventory.senses(lemma, pos):
                # The tagger's lemma may be a stem that does not inflect to this form.
                bases = self._inventory.bases(form, pos)
                if lemma in bases or bases in ([], [form]):
                    return _Entry(1, lemma, pos)
            for spelling in form, without_accents(form):
                if bases := self._inventory.bases(spelling, pos):
                    return _Entry(1, bases[0], pos)
        return None

    def _plural(self, entry: _Entry, token: Token) -> str:
        form = word_id(token.text)
        if entry.pos != "n" or entry.length > 1 or form == entry.lemma:
            return ""
        lemmas = (self._inventory.lemmas[sense] for sense in self._inventory.senses(form, "n"))
        return form if any(map(str.islower, lemmas)) else ""

    def _with_particle(self, verb: _Entry, tokens: list[Token], at: int, used: set[int]) -> _Entry:
        """*Looked the word up* holds *look up*."""
        for later, token in enumerate(tokens[at + 1 : at + 5], at + 1):
            lemma = f"{verb.lemma} {word_id(token.text)}"
            if token.tag == "RP" and self._inventory.senses(lemma, "v"):
                used.add(later)
                return verb._replace(lemma=lemma)
            if not token.tag.startswith(("NN", "PRP", "DT", "JJ")):
                break
        return verb

    def _phrase(self, tokens: list[Token]) -> _Entry | None:
        """The longest multi-word entry that these tokens start with."""
        first = tokens[0]
        initial = word_id("".join(token.text for token in tokens[1:3])).lstrip("'-")[:1]
        if not any(
            (word_id(form), initial) in self._openings for form in (first.text, first.lemma)
        ):
            return None
        for length in range(len(tokens), 1, -1):
            taken = tokens[:length]
            form = word_id(written(taken))
            rest = form.removeprefix(word_id(first.text))
            for pos in dict.fromkeys([first.pos, taken[-1].pos, *"nar"]):
                forms = [word_id(first.lemma) + rest] if first.pos == pos else []
                if pos and pos != "v":
                    forms += self._inventory.bases(form, pos)
                    forms += self._inventory.bases(form.replace("-", " "), pos)
                for lemma in forms:
                    if self._inventory.senses(lemma, pos) and self._is_meant(lemma, pos, taken):
                        return _Entry(length, lemma, pos)
        return None

    def _is_meant(self, lemma: str, pos: str, tokens: list[Token]) -> bool:
        """Words often stand together by chance: *go to* the shop, *the city*, *on it*."""
        inventory, first, last = self._inventory, tokens[0], tokens[-1]
        frequency = inventory.frequency(lemma, pos)
        spellings = [inventory.lemmas[sense] for sense in inventory.senses(lemma, pos)]
        if all(map(str.islower, (t.text for t in tokens[1:]))) and all(
            spelling.split()[-1][0].isupper() for spelling in spellings
        ):
            return False
        if " " not in written(tokens):
            return True
        if pos == "v":
            loose = len(tokens) == 2 and last.tag in _LEADING_ON
            return not loose or 8 * frequency >= inventory.frequency(word_id(first.lemma), "v")
        if pos == "n":
            return "n" in (first.pos, last.pos) and first.tag != "DT" and last.tag[:2] != "VB"
        if first.tag == "CC" or (last.tag in _LEADING_ON and last.text != "all"):
            return False
        return frequency > 1 or len(tokens) > 2 or (first.pos == last.pos == pos)

    @cached_property
    def _openings(self) -> set[tuple[str, str]]:
        """The first word of each multi-word entry, and the letter that comes next."""
        parts = (re.split(r"[ '-]", lemma, maxsplit=1) for lemma, _ in self._inventory.entries())
        return {(part[0], part[1].lstrip("'-")[:1]) for part in parts if len(part) > 1}
