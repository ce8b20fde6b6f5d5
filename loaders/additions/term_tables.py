"""Reading a table of terms to add, each with its parent."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import pandas as pd

from sensegraph import limits
from sensegraph.base.errors import InputError, UnknownTermError
from sensegraph.base.progress import counted, first_few, tell
from sensegraph.graph.additions import NewLink, NewSynset, NewWords
from sensegraph.graph.schema import PARTS_OF_SPEECH, spelt_pos
from sensegraph.graph.text import word_id
from sensegraph.loaders.additions.anchors import Anchoring
from sensegraph.loaders.additions.overlay import cycle_error
from sensegraph.loaders.user_files.table_headers import UnclearTableError, extent
from sensegraph.loaders.user_files.tables import Account, Table, open_table
from sensegraph.loaders.user_files.text_files import Source
from sensegraph.loaders.wordnets.taxonomy_columns import synonyms_in

FindSynsets = Callable[[str, str | None], Sequence[str]]
"""Returns the ids of a term's synsets, of one part of speech if given, or raises an error."""

HEADINGS = {
    "terms": ("term", "terms", "word", "lemma", "label", "name", "concept", "child"),
    "parents": ("parent", "parents", "hypernym", "broader", "parent term", "is a", "is_a"),
    "synonyms": ("synonyms", "synonym", "aliases", "alias", "alt labels"),
    "definitions": ("definition", "definitions", "gloss", "description", "meaning"),
    "examples": ("examples", "example"),
    "parts of speech": ("pos", "part of speech", "part_of_speech"),
}
_MOST_LISTED = 8
_SYNSET_NAME = re.compile(r"\.[nvar]\.\d+$")
_NO_SYNONYMS = ("-", "n/a", "#n/a")


class ParentQuestion(NamedTuple):
    """A parent in a table that could be any of several senses."""

    parent: str
    rows: list[int]
    terms: list[str]
    """The terms that are to go under it."""
    senses: dict[str, str]
    """The words and definition of each possible answer, such as `model.n.01`."""

    def __str__(self) -> str:
        rows = f"row{'s' * (len(self.rows) > 1)} {first_few(self.rows)}"
        return f"Which {self.parent!r} is the parent of {first_few(self.terms)} ({rows})?"


class AmbiguousParentError(InputError):
    """Some parents in a table have several senses. `questions` lists them all."""

    def __init__(self, name: str, questions: list[ParentQuestion]) -> None:
        lines = []
        for question in questions[:_MOST_LISTED]:
            lines += [str(question), *(f"  {id_}  {its}" for id_, its in question.senses.items())]
        if more := [repr(question.parent) for question in questions[_MOST_LISTED:]]:
            lines.append(f"Also ambiguous: {first_few(more)}.")
        parent, answer = questions[0].parent, next(iter(questions[0].senses))
        lines.append(
            f"Nothing was added. Write the sense in {name}, or pass "
            f'--parent "{parent}={answer}" (in Python, parents={{{parent!r}: {answer!r}}}).'
        )
        super().__init__("\n".join(lines))
        self.questions = questions


@dataclass(eq=False)
class _TermRows:
    """The rows of a table that describe one synset."""

    row: int
    lemmas: list[str]
    pos: str | None
    definition: str
    examples: list[str]
    written: list[tuple[int, str]]
    """Each parent as it is written, with its row."""
    parents: "list[_TermRows | int]" = field(default_factory=list)
    """Each parent that was found: another term of the table, or a synset's number."""


def read_term_table(
    source: Source | pd.DataFrame,
    anchoring: Anchoring,
    find: FindSynsets,
    answers: Mapping[str, str],
    sheet: str | None,
) -> None:
    """Fill `anchoring.addition` from a table. `answers` gives the sense of ambiguous parents."""
    required = HEADINGS["terms"], HEADINGS["parents"]
    try:
        with open_table(source, sheet=sheet, required=required, least=2) as table:
            reader = _TermReader(table, anchoring, find, answers)
            reader.read()
    except UnclearTableError as error:
        raise _no_header(anchoring.addition.name, []) from error
    reader.find_parents()
    reader.fill_addition()
    tell(str(table.account))


def _no_header(name: str, headings: Sequence[str]) -> InputError:
    has = f" Its first row has {first_few([*map(repr, headings)])}." if any(headings) else ""
    return InputError(
        f"{name} needs a first row that names the columns term and parent, and perhaps synonyms, "
        f"definition and pos.{has}"
    )


def _split(cell: str, separators: str) -> list[str]:
    """Return the items of a cell, each with single spaces and in its composed form."""
    items = re.split(f"[{separators}]", cell) if separators else [cell]
    return list(filter(None, (unicodedata.normalize("NFC", " ".join(i.split())) for i in items)))


class _TermReader:
    def __init__(
        self, table: Table, anchoring: Anchoring, find: FindSynsets, answers: Mapping[str, str]
    ) -> None:
        self._table, self._anchoring, self._find = table, anchoring, find
        self._index = anchoring.index
        self._account: Account = table.account
        self._answers = {word_id(parent): answer for parent, answer in answers.items()}
        self._terms: list[_TermRows] = []
        self._by_word: dict[str, list[_TermRows]] = {}
        self._faults: list[tuple[int, str | UnknownTermError]] = []
        self._questions: dict[str, ParentQuestion] = {}

    def read(self) -> None:
        table = self._table
        columns = {role: table.find(*names) for role, names in HEADINGS.items()}
        if not any(table.headings) and table.width == 2:
            columns |= {"terms": 0, "parents": 1}
        if columns["terms"] is None or columns["parents"] is None:
            raise _no_header(table.name, table.headings)
        taken = {role: column for role, column in columns.items() if column is not None}
        for role, column in taken.items():
            table.take(role, column)
        width = max(extent(table.headings), 2)
        for number, cells in table.rows():
            if self._account.rows > limits.MOST_CONCEPTS:
                raise InputError(
                    f"{table.name} has over {limits.MOST_CONCEPTS:,} rows, which is the limit."
                )
            if extent(cells) > width:
                self._fault(number, "it has more cells than the header. Quote cells with commas.")
                continue
            cells += [""] * (width - len(cells))
            self._read_row(
                number, dict.fromkeys(HEADINGS, "") | {r: cells[at] for r, at in taken.items()}
            )
        if not self._account.rows:
            raise InputError(f"{table.name} has no rows of terms.")

    def _fault(self, row: int, fault: str | UnknownTermError) -> None:
        self._faults.append((row, fault))

    def _read_row(self, row: int, cells: dict[str, str]) -> None:
        term = _split(cells["terms"].replace("_", " "), "")
        listed = ";".join(synonyms_in(cells["synonyms"].replace("_", " ")))
        lemmas = term + [its for its in _split(listed, ";") if its.lower() not in _NO_SYNONYMS]
        parents = [(row, parent) for parent in _split(cells["parents"], ";|\n")]
        definition, pos = "".join(_split(cells["definitions"], "")), cells["parts of speech"]
        if not term:
            self._fault(row, "it has no term.")
        elif not parents:
            self._fault(row, f"{term[0]!r} has no parent.")
        elif pos and not spelt_pos(pos):
            self._fault(row, f"{pos!r} is not noun, verb, adjective or adverb.")
        elif max(map(len, lemmas)) > limits.LONGEST_TERM:
            self._fault(row, f"a term is over {limits.LONGEST_TERM} characters, the limit.")
        elif len(definition) > limits.LONGEST_GLOSS:
            self._fault(row, f"its definition is over {limits.LONGEST_GLOSS:,} characters.")
        elif re.search(r"[\x00-\x08\x0e-\x1b]", "".join(cells.values())):
            self._fault(row, "it has a control character.")
        else:
            examples = _split(cells["examples"], "|\n")
            self._keep(_TermRows(row, lemmas, spelt_pos(pos), definition, examples, parents))

    def _keep(self, new: _TermRows) -> None:
        """Keep a row as a term, or as more about an earlier term that it does not contradict."""
        namesakes = self._by_word.setdefault(word_id(new.lemmas[0]), [])
        for old in namesakes:
            pairs = (old.pos, new.pos), (old.definition, new.definition)
            if all(a == b or not (a and b) for a, b in pairs):
                old.pos, old.definition = old.pos or new.pos, old.definition or new.definition
                old.lemmas += new.lemmas
                old.examples += new.examples
                old.written += new.written
                self._account.note("joined to an earlier row of the same term", [new.row])
                return
        if len(namesakes) >= limits.MOST_SENSES:
            self._fault(new.row, f"a term has over {limits.MOST_SENSES} senses, the limit.")
            return
        namesakes.append(new)
        self._terms.append(new)

    def find_parents(self) -> None:
        """Find every parent, or raise an error with all the faults, or else all the questions."""
        by_synonym: dict[str, list[_TermRows]] = {}
        for term in self._terms:
            for word in dict.fromkeys(map(word_id, term.lemmas[1:])):
                by_synonym.setdefault(word, []).append(term)
        for term in self._terms:
            for row, text in term.written:
                try:
                    self._choose(term, row, text, self._senses_of(text, term, by_synonym))
                except UnknownTermError as error:
                    self._fault(row, error)
        self._raise_faults()
        self._downward()  # a cycle is refused before any question is asked
        if self._questions:
            raise AmbiguousParentError(self._table.name, list(self._questions.values()))

    def _senses_of(
        self, text: str, child: _TermRows, by_synonym: dict[str, list[_TermRows]]
    ) -> "dict[str, _TermRows | int]":
        """Return what a parent could be: terms of this table, or else the graph's synsets."""

        def among(terms: Sequence[_TermRows]) -> "dict[str, _TermRows | int]":
            fitting = [its for its in terms if not (its.pos and child.pos) or its.pos == child.pos]
            return {f"row {its.row}": its for its in fitting if its is not child or terms == [its]}

        word = word_id(text)
        if own := among(self._by_word.get(word, [])):
            return own
        own = among([its for its in by_synonym.get(word, []) if its is not child])
        try:
            found = map(self._index.synset_ids.find, self._find(text, child.pos))
        except UnknownTermError:
            if own := own or among(self._by_word.get(_SYNSET_NAME.sub("", word), [])):
                return own
            raise
        # A synonym in this table is in the graph too, if the table has been added before.
        name = self._anchoring.addition.name
        kept = [at for at in found if not (own and self._index.added_by(at) == name)]
        return own | {self._index.synset_ids[at]: at for at in kept}

    def _choose(
        self, term: _TermRows, row: int, text: str, senses: "dict[str, _TermRows | int]"
    ) -> None:
        asked = f"{text}#{term.pos}" if term.pos else text
        answer = self._answers.get(word_id(asked)) or self._answers.get(word_id(text))
        if len(senses) == 1:
            term.parents += senses.values()
        elif answer in senses:
            term.parents.append(senses[answer])
        elif answer:
            term.parents += [self._index.synset_ids.find(self._one_synset(answer, term.pos))]
        else:
            if word_id(asked) not in self._questions:
                shown = {id_: self._described(sense) for id_, sense in senses.items()}
                self._questions[word_id(asked)] = ParentQuestion(asked, [], [], shown)
            self._questions[word_id(asked)].rows.append(row)
            self._questions[word_id(asked)].terms.append(term.lemmas[0])

    def _one_synset(self, answer: str, pos: str | None) -> str:
        first, *others = self._find(answer, pos)
        if others:
            raise UnknownTermError(f"The answer {answer!r} has several senses.", [first, *others])
        return first

    def _described(self, sense: "_TermRows | int") -> str:
        if isinstance(sense, _TermRows):
            lemmas, definition = sense.lemmas, sense.definition
        else:
            lemmas, definition = self._index.synset_lemmas[sense], self._index.definitions[sense]
        return ", ".join(dict.fromkeys(lemmas)) + f": {definition}" * bool(definition)

    def _raise_faults(self) -> None:
        if self._faults:
            faults = sorted(self._faults, key=lambda fault: fault[0])
            lines = [f"{self._table.name}, row {at}: {why}" for at, why in faults[:_MOST_LISTED]]
            more = len(faults) - len(lines)
            lines += [f"And {counted(more, 'more fault')}."] * bool(more)
            raise InputError("\n".join([*lines, "Nothing was added."]))

    def _downward(self) -> list[_TermRows]:
        above = {t: [its for its in t.parents if isinstance(its, _TermRows)] for t in self._terms}
        try:
            return list(TopologicalSorter(above).static_order())
        except CycleError as error:
            places = [f"{its.lemmas[0]!r} (row {its.row})" for its in error.args[1]]
            raise cycle_error(places) from None

    def fill_addition(self) -> None:
        order = self._downward()
        for term in order:
            above = {
                self._anchoring.pos(its) if isinstance(its, int) else its.pos
                for its in term.parents
            }
            classes = sorted(filter(None, above | {term.pos}))
            if len(classes) > 1:
                kinds = "s and ".join(PARTS_OF_SPEECH[pos] for pos in classes)
                self._fault(term.row, f"{term.lemmas[0]!r} and its parents mix {kinds}s.")
            term.pos = classes[0]
        self._raise_faults()

        addition, keys, seen = self._anchoring.addition, {}, Counter[tuple[str, str | None]]()
        for term in self._terms:
            seen[entry := (word_id(term.lemmas[0]), term.pos)] += 1
            digest = hashlib.sha256(repr((addition.name, *entry, seen[entry])).encode())
            keys[term] = f"added-{digest.hexdigest()[:12]}-{term.pos}"
        known: dict[_TermRows, int] = {}
        for term in order:
            term.parents = [
                known.get(p, p) if isinstance(p, _TermRows) else p for p in term.parents
            ]
            if (synset := self._already_there(term)) >= 0:
                known[term] = synset
        for term in self._terms:
            if term in known:
                self._add_synonyms(term, known[term])
            else:
                self._add_synset(term, keys)

    def _synsets_of_word(self, term: _TermRows) -> list[int]:
        """Return the synsets that a term's word has in the graph, but for this addition's own."""
        index, name = self._index, self._anchoring.addition.name
        word = index.words.find(word_id(term.lemmas[0]))
        senses = range(index.word_starts[word], index.word_starts[word + 1]) if word >= 0 else ()
        return [at for sense in senses if index.added_by(at := index.sense_synsets[sense]) != name]

    def _already_there(self, term: _TermRows) -> int:
        """Return the synset that the term's word already has directly under its parents, or -1."""
        types = "HYPERNYM", "INSTANCE_HYPERNYM", "SIMILAR_TO"
        for synset in self._synsets_of_word(term):
            above = {parent for parent, _ in self._index.related_synsets(synset, types)}
            if above.issuperset(term.parents):
                return synset
        return -1

    def _add_synonyms(self, term: _TermRows, synset: int) -> None:
        has = set(map(word_id, self._index.synset_lemmas[synset]))
        if has.issuperset(map(word_id, term.lemmas)):
            self._account.leave_out("the term is already under that parent", [term.row])
        else:
            self._account.note("already under that parent, so only synonyms are added", [term.row])
            key, language = self._anchoring.key(synset), self._index.manifest.language
            self._anchoring.addition.words.append(NewWords(key, language, term.lemmas, [], [], []))

    def _add_synset(self, term: _TermRows, keys: dict[_TermRows, str]) -> None:
        addition, key, pos = self._anchoring.addition, keys[term], str(term.pos)
        if self._synsets_of_word(term):
            self._account.note("a new sense of a word that the graph has", [term.row])
        lemmas = list({word_id(lemma): lemma for lemma in reversed(term.lemmas)}.values())
        lemmas.sort(key=term.lemmas.index)
        addition.synsets.append(
            NewSynset(key, term.row, pos, lemmas, term.definition, term.examples)
        )
        for parent in dict.fromkeys(term.parents):
            above = keys[parent] if isinstance(parent, _TermRows) else self._anchoring.key(parent)
            if pos in "nv" or pos in self._index.manifest.depths:
                addition.links.append(NewLink("HYPERNYM", key, above))
            else:  # adjectives and adverbs have no taxonomy
                addition.links += [
                    NewLink("SIMILAR_TO", key, above),
                    NewLink("SIMILAR_TO", above, key),
                ]
