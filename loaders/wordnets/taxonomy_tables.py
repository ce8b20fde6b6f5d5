"""Reading a taxonomy from a table: terms and parents, paths, or a column for each level."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.base.progress import tell
from sensegraph.graph.schema import spelt_pos
from sensegraph.graph.text import word_id
from sensegraph.loaders.user_files.sheets import Cells
from sensegraph.loaders.user_files.tables import Table, open_table
from sensegraph.loaders.wordnets.concepts import Concept, Concepts
from sensegraph.loaders.wordnets.taxonomy_columns import (
    HEADINGS,
    TaxonomyColumns,
    headed_columns,
    synonyms_in,
    unheaded_columns,
)

_NO_PARENT = {"", "-", "0", "-1", "null", "none", "nan", "na", "n/a", "#n/a", "\\n", "root", "top"}
"""What stands for no parent, unless a concept has that id or name."""
_YES = {"true", "yes", "y", "1", "x", "obsolete", "deprecated", "retired"}
_ID_THEN_PATH = re.compile(r"(\d+) - (.+)|(\w+://\S+) +: (.+)")
"""As in Google's and Shopify's product taxonomies."""


def read_table(path: Path, concepts: Concepts) -> None:
    """Add a table's concepts, and tell what was made of each row."""
    for header in (True, False):
        with open_table(path, header=header, required=[HEADINGS]) as table:
            if not (columns := headed_columns(table) if header else unheaded_columns(table)):
                continue
            reader = _TaxonomyRows(table, columns, concepts)
            reader.read()
        tell(str(table.account))
        return
    raise InputError(
        f"{table.name} is a table or a list, but which columns hold a taxonomy is not clear. Head "
        "them `term` and `parent`; or `id`, `name` and `parent id`; or `level 1`, `level 2` and so "
        "on; or give paths such as `Home > Kitchen > Knives`."
    )


def _id(cell: str) -> str:
    """Return an id without the `.0` that a column of numbers gets when it has gaps."""
    return cell[:-2] if cell.endswith(".0") and cell[:-2].lstrip("-").isdecimal() else cell


@dataclass
class _TaxonomyRows:
    table: Table
    columns: TaxonomyColumns
    concepts: Concepts
    _parents: list[tuple[int, str, str]] = field(default_factory=list)
    """Each row's number, its concept's key and its parent as written."""
    _path: list[str] = field(default_factory=list)
    """The levels of the row above."""
    _listed: set[str] = field(default_factory=set)
    """The keys of the paths that have had a row."""

    def read(self) -> None:
        table, columns = self.table, self.columns
        table.terms_first = columns.id != 0
        rows = self._rows()
        if columns.parent is not None:
            for number, cells in rows:
                self._add_term(number, cells)
            self._link_parents()
            return
        at = columns.path if columns.id is None else None
        if has_ids := at is not None and all(_ID_THEN_PATH.match(row[at]) for _, row in rows):
            table.account.columns["ids"] = "the start of each path"
        for number, cells in rows:
            self._add_path(number, cells, with_id=has_ids)
        self._name_by_path()

    def _rows(self) -> list[tuple[int, Cells]]:
        """Return the rows, each with a cell for every column."""
        table, width = self.table, self.columns.width
        rows, size = [], 0
        for number, cells in table.rows():
            if any(cells[width:]) and self.columns.path == width - 1 and table.separator == ",":
                cells[width - 1 :] = [", ".join(filter(None, cells[width - 1 :]))]
            elif any(cells[width:]) and (table.account.header or not self.columns.levels):
                table.account.note("cells under no heading, which are not read", [number])
            if any(cells[width:]) and table.separator in (",", ";") and table.account.header:
                raise self._fault(
                    number,
                    "has more cells than there are columns. Put quotation marks round a text that "
                    f"holds {table.separator!r}, or give every column a heading",
                )
            rows.append((number, cells + [""] * (width - len(cells))))
            size += sum(map(len, cells))
            if len(rows) > limits.MOST_CONCEPTS or size > limits.MOST_TAXONOMY_BYTES:
                raise InputError(
                    f"{table.name} has over {limits.MOST_CONCEPTS:,} rows or "
                    f"{limits.MOST_TAXONOMY_BYTES // 10**6:,} MB, which is the limit."
                )
        return rows

    def _fault(self, number: int, fault: str) -> InputError:
        return InputError(f"Row {number} of {self.table.name} {fault}.")

    def _describe(self, concept: Concept, number: int, cells: Cells) -> None:
        """Add to a concept what a row says of it."""
        for role, code, at in self.columns.details:
            if not (cell := cells[at]):
                continue
            if role == "obsolete":
                concept.obsolete = cell.lower() in _YES
            elif role == "pos":
                if not (pos := spelt_pos(cell)):
                    raise self._fault(number, f"has {cell!r}, which is no part of speech")
                concept.pos = pos
            else:
                texts = synonyms_in(cell) if role == "synonyms" else [cell]
                getattr(concept, role).extend((code, text) for text in texts)

    def _add_term(self, number: int, cells: Cells) -> None:
        columns = self.columns
        id_, term, parent = (
            "" if at is None else cells[at] for at in (columns.id, columns.term, columns.parent)
        )
        if not (id_ or term):
            self.table.account.leave_out("no term", [number])
            return
        if columns.id is not None and not id_:
            raise self._fault(number, f"has no id for {term!r}. Give it one")
        concept = self.concepts.of(key := id_ or word_id(term))
        if not concept.labels:
            concept.id, concept.labels = id_, [(columns.language, term or id_)]
        elif term and word_id(term) != word_id(first := concept.labels[0][1]):
            raise self._fault(number, f"gives {term!r} the id {id_!r}, which {first!r} has too")
        else:
            self.table.account.note("a repeated term, taken as the same concept", [number])
        self._describe(concept, number, cells)
        self._parents.append((number, key, parent))

    def _link_parents(self) -> None:
        known, account = self.concepts.by_key, self.table.account
        by_label = defaultdict(list)
        for key, concept in known.items():
            by_label[word_id(concept.labels[0][1])].append(key)
        ids = {_id(key): key for key in known if self.columns.id is not None}
        ids |= {key: key for key in ids.values()}

        def find(text: str) -> list[str]:
            key = ids.get(text) or ids.get(_id(text))
            return [key] if key else by_label.get(word_id(text), [])

        by_id = 2 * sum(_id(cell) in ids for *_, cell in self._parents) > len(self._parents)
        by_id = bool(ids) and (by_id or self.columns.parent_is_id)
        rows: dict[tuple[str, str], int] = {}
        for number, key, cell in self._parents:
            several = not find(cell) and re.search("[;|]", cell)
            for text in synonyms_in(cell) if several else [cell]:
                if not (found := find(text)):
                    if _id(text).lower() in _NO_PARENT:
                        continue
                    if by_id:
                        raise self._fault(number, f"has the parent {text!r}, which is no row's id")
                    found = by_label[word_id(text)] = [f"\0{word_id(text)}"]
                    self.concepts.of(found[0]).labels.append((self.columns.language, text))
                    account.note("a parent with no row of its own, taken as a top", [number])
                if len(found := [its for its in found if its != key]) > 1:
                    listed = ", ".join(found[:5])
                    raise self._fault(
                        number,
                        f"has the parent {text!r}, which names several. Give one id: {listed}",
                    )
                if found:
                    rows.setdefault((key, found[0]), number)
                else:
                    account.note("its own parent, which is taken as none", [number])
        self._refuse_cycle(rows)
        self.concepts.links += [(child, "HYPERNYM", parent) for child, parent in rows]

    def _refuse_cycle(self, rows: dict[tuple[str, str], int]) -> None:
        order: TopologicalSorter[str] = TopologicalSorter()
        for child, parent in rows:
            order.add(parent, child)
        try:
            order.prepare()
        except CycleError as error:
            cycle = error.args[1]
            number = max(rows[link] for link in pairwise(cycle))
            labels = " under ".join(self.concepts.by_key[key].labels[0][1] for key in cycle[:10])
            raise self._fault(number, f"closes a cycle: {labels}. Correct a parent") from None

    def _add_path(self, number: int, cells: Cells, *, with_id: bool) -> None:
        columns, account = self.columns, self.table.account
        id_ = "" if columns.id is None else cells[columns.id]
        if columns.path is None:
            levels = (
                [cells[at] for at in columns.levels]
                if account.header
                else cells[columns.levels[0] :]
            )
            # In an outline, a row leaves empty the levels that it shares with the row above.
            if start := next((at for at, level in enumerate(levels) if level), 0):
                account.note("empty first levels, taken from the row above", [number])
                levels[:start] = (self._path + [""] * start)[:start]
            self._path = levels
        else:
            path = cells[columns.path]
            if with_id and (found := _ID_THEN_PATH.match(path)):
                id_, path = filter(None, found.groups())
            levels = [level.strip() for level in path.split(columns.step)]
        if not (levels := [level for level in levels if word_id(level)]):
            account.leave_out("no term", [number])
            return
        term = "" if columns.term is None else cells[columns.term]
        if term and word_id(term) != word_id(levels[-1]):
            levels.append(term)
        if len(levels) > limits.DEEPEST_TAXONOMY:
            raise self._fault(number, f"has over {limits.DEEPEST_TAXONOMY} levels, the limit")
        key = ""
        for level in levels:
            parent, key = key, f"{key}\0{word_id(level)}"
            if not (concept := self.concepts.of(key)).labels:
                concept.labels.append((columns.language, level))
                self.concepts.links += [(key, "HYPERNYM", parent)] * bool(parent)
        if id_ and concept.id and concept.id != id_:
            raise self._fault(number, f"gives the id {id_!r} to the path that has {concept.id!r}")
        if key in self._listed:
            account.note("a repeated path", [number])
        self._listed.add(key)
        concept.id = id_ or concept.id
        self._describe(concept, number, cells)

    def _name_by_path(self) -> None:
        """Make each path a term: its concept's id, or else its second id."""
        paths = {"": ""}
        for key, concept in self.concepts.by_key.items():
            above = paths[key.rpartition("\0")[0]]
            paths[key] = path = f"{above} > " * bool(above) + concept.labels[0][1]
            if len(path) <= limits.LONGEST_ID:
                concept.id, concept.code = concept.id or path, path
        ids = Counter(concept.id for concept in self.concepts.by_key.values())
        if twice := next((id_ for id_, count in ids.items() if id_ and count > 1), None):
            raise InputError(f"{self.table.name} gives two paths the id {twice!r}. Change one.")
