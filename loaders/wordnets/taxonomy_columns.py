"""Working out which columns of a table hold a taxonomy's terms, parents, paths or levels."""

import re
from collections import Counter
from dataclasses import dataclass, field

from sensegraph.graph.languages import language_code, language_name
from sensegraph.loaders.user_files.table_headers import extent
from sensegraph.loaders.user_files.tables import Table

_THINGS = ("category", "concept", "term", "class", "node", "tag")


def _names(listed: str, *endings: str) -> list[str]:
    """Return the listed headings, and those such as `category id` for each of `endings`."""
    return [*listed.split(", "), *(f"{thing} {end}" for end in endings for thing in _THINGS)]


_PARENT_IDS = [
    f"{parent} {id_}"
    for parent in ("parent", "broader", *(f"parent {thing}" for thing in _THINGS))
    for id_ in ("id", "ids", "code", "key", "uri")
]
_ROLES = {
    "parent": [
        *_PARENT_IDS,
        *_names("parent, parents, parent name, parent label, broader, broader term, hypernym"),
        *_names("is a, superclass, subclass of, supercategory"),
        *(f"parent {thing}" for thing in _THINGS),
    ],
    "path": _names("path, paths, full path, breadcrumb, breadcrumbs, hierarchy, full name", "path"),
    "id": _names(
        "id, unique id, identifier, code, key, uri, iri, notation, child id", "id", "code"
    ),
    "labels": [
        *_names("term, name, label, pref label, preferred label, preferred term", "name", "label"),
        *_names("child, child name, hyponym, word, title, concept, category, class, node, tag"),
    ],
    "synonyms": _names("synonyms, synonym, alt labels, alt label, aliases, alias, use for"),
    "definitions": _names("definition, definitions, description, gloss, scope note, def"),
    "examples": _names("example, examples"),
    "pos": _names("pos, part of speech"),
    "obsolete": _names("obsolete, is obsolete, deprecated, status"),
}
"""The headings that each kind of column may have. Of two that a table has, the first is taken."""
_TEXTS = ("labels", "synonyms", "definitions", "examples")
_NUMBERED_LEVELS = [
    f"{stem} {number}"
    for stem in ("level", "l", "lvl", "tier", "category", "cat", "category level", "subcategory")
    for number in range(21)
]
_NAMED_LEVELS = _names(
    "category, main category, top category, sub category, sub sub category, department, aisle, "
    "shelf, sector, industry, segment, section, division, group, sub group, type, sub type, "
    "domain, kingdom, phylum, class, sub class, order, family, genus, species, commodity, brick"
)
HEADINGS = {
    heading.replace(" ", joint)
    for heading in (*_ROLES["parent"], *_ROLES["path"], *_NUMBERED_LEVELS, "sub category")
    for joint in ("", " ", "_", "-")
}
"""A row that has one of these is the header."""
_STEPS = (">>", "->", ">", "›", "»", "→", "::", "|", " / ", "/", "\\")
"""What may part the levels of a path. The first five mark a column as paths by themselves."""
_WITH_LANGUAGE = re.compile(r"(.+?)[ _@:.(-]+([a-z]{2,12}(?:-[a-z]{2})?)\)?")


def synonyms_in(cell: str) -> list[str]:
    """Return the items of a cell. Semicolons, bars or line breaks part them, or else commas."""
    items = re.split(r"[;|\n]" if re.search(r"[;|\n]", cell) else r",(?!\d)", cell)
    return [item.strip() for item in items if item.strip()]


@dataclass
class TaxonomyColumns:
    """The columns of a taxonomy, from 0. It has either a `parent`, a `path` or `levels`."""

    width: int
    id: int | None = None
    term: int | None = None
    parent: int | None = None
    parent_is_id: bool = False
    path: int | None = None
    step: str = ">"
    levels: list[int] = field(default_factory=list)
    language: str = ""
    """The language of the terms, if their heading gives it."""
    details: list[tuple[str, str, int]] = field(default_factory=list)
    """For each further column, the field of `Concept` that it fills, its language and its place."""


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _step(table: Table, column: int, steps: tuple[str, ...] = _STEPS) -> str | None:
    """Return what parts the levels in a column. If it is the only column, one cell can show it."""
    cells = [cell for cell in table.cells(column) if cell]
    least = 1 if table.width == 1 else max(1, len(cells) / 3)
    return next((step for step in steps if sum(step in cell for cell in cells) >= least), None)


def headed_columns(table: Table) -> TaxonomyColumns | None:
    """Return the columns as their headings tell, or None if the headings show no taxonomy."""
    plain = [_plain(heading) for heading in table.headings]

    def headed(names: list[str]) -> list[int]:
        return [plain.index(name) for name in map(_plain, names) if name in plain]

    first = {role: next(iter(headed(names)), None) for role, names in _ROLES.items()}
    found = TaxonomyColumns(extent(table.headings), first["id"], first["labels"], first["parent"])
    for role, at in first.items():
        if role not in ("parent", "path", "id", "labels") and at is not None:
            found.details.append((role, "", at))
    for at, heading in enumerate(table.headings):
        tagged = _WITH_LANGUAGE.fullmatch(heading[:100].lower())
        code = language_code(tagged[2]) if tagged and tagged[2] != "id" else ""
        if not tagged or (language_name(code) == code and "@" not in heading):
            continue
        for role in (role for role in _TEXTS if _plain(tagged[1]) in map(_plain, _ROLES[role])):
            if role == "labels" and found.term is None:
                found.term, found.language = at, code
            else:
                found.details.append((role, code, at))

    taken = {found.id, found.parent, *(at for *_, at in found.details)}
    free = [at for at in range(found.width) if at not in taken]
    if found.parent is not None:
        found.parent_is_id = found.parent in headed(_PARENT_IDS)
        if found.term is None and (free or found.id is None):
            if len(free) != 1:
                return None
            found.term = free[0]
    elif len(levels := sorted({*headed(_NUMBERED_LEVELS), *headed(_NAMED_LEVELS)})) > 1:
        if set(levels) <= set(headed(_NUMBERED_LEVELS)):
            levels.sort(key=lambda at: (plain[at].startswith("sub"), len(plain[at]), plain[at]))
        found.levels = levels
    else:
        marked = (at for at in free if _step(table, at, _STEPS[:5]))
        found.path = next(marked, None) if first["path"] is None else first["path"]
        if found.path is None or (first["path"] is None and not _is_heading(table, found.path)):
            return None
        found.step = _step(table, found.path) or ">"
    if found.term in (found.path, *found.levels):
        found.term = None
    return _recorded(table, found)


def _is_heading(table: Table, column: int) -> bool:
    """Return whether the cell above a column of paths is a heading, rather than the first path."""
    heading, cells = table.headings[column], table.cells(column)
    if any(step in heading for step in _STEPS[:5]) or re.match(r"\d+ - |\w+://", heading):
        return False
    named = _plain(heading) in map(_plain, (*_ROLES["labels"], "categories", "taxonomy"))
    is_top = any(cell.startswith(heading) for cell in cells) or table.headings[0].isdecimal()
    return named or (extent(table.headings) > 1 and not is_top and table.separator != ",")


def unheaded_columns(table: Table) -> TaxonomyColumns | None:
    """Return the columns of a table with no header, if its cells leave no doubt about them."""
    rows = table.sample
    if not rows:
        return None
    start = int(table.width > 1 and all(re.fullmatch(r"\S*\d\S*", row[0]) for row in rows))
    found = TaxonomyColumns(table.width, id=0 if start else None)
    columns = range(start, table.width)
    steps = [step for at in columns if (step := _step(table, at, _STEPS[:5]))]
    if steps and (len(columns) == 1 or table.separator == ","):
        found.width, found.path, found.step = start + 1, start, steps[0]
        return _recorded(table, found)
    uses = Counter(cell for row in rows for cell in set(row[start:]) if cell)
    if len(columns) < 2 or not any(uses[cell] > 1 for cell in rows[0][start:]):
        return None  # the first row may be a header
    if any(re.fullmatch(r"[\d.,+-]+", cell) for cell in uses):
        return None
    left, right = (set(table.cells(at)) - {""} for at in columns[:2])
    if len(columns) == 2 and left & right:
        if len(left) == len(right):
            return None
        found.term, found.parent = columns if len(left) > len(right) else reversed(columns)
    elif len(left) <= len(right):
        found.levels = list(columns)
    else:
        return None
    return _recorded(table, found)


def _recorded(table: Table, found: TaxonomyColumns) -> TaxonomyColumns:
    """Return `found`, having written in the table's account what each column is taken as."""
    roles = {"ids": found.id, "terms": found.term, "parents": found.parent, "paths": found.path}
    for role, code, at in found.details:
        roles[f"{language_name(code)} {role}".strip()] = at
    for role, column in roles.items():
        table.take(role, *[] if column is None else [column])
    table.take("levels", *found.levels)
    used = {*roles.values(), *found.levels}
    table.take("nothing read", *(at for at in range(found.width) if at not in used))
    return found
