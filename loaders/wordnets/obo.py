"""Reading OBO ontologies with fastobo. Their imports are not fetched."""

import io
import re
from typing import Any

import fastobo

from sensegraph.base.errors import DataError
from sensegraph.loaders.wordnets.concepts import Concepts
from sensegraph.loaders.wordnets.lmf_content import coined_type

_PLAIN_TAGS = {"id", "name", "namespace", "is_a", "relationship", "is_obsolete"}
_QUOTED = re.compile(
    r'(def|(?:(\w+)_)?synonym):\s*("(?:[^"\\]|\\.)*+")\s*(EXACT|BROAD|NARROW|RELATED)?'
)
_RELATIONS = {
    "part_of": ("PART_MERONYM", True),
    "has_part": ("PART_MERONYM", False),
    "instance_of": ("INSTANCE_HYPERNYM", False),
    "is_a": ("HYPERNYM", False),
}
"""The types that wordnets have too, and whether each runs the other way."""


def read_obo(name: str, text: str, concepts: Concepts) -> None:
    """Add the terms and instances of the file `name`, which holds `text`."""
    start = found.start() if (found := re.search(r"(?m)^\s*\[", text)) else len(text)
    header = dict(re.findall(r"(?m)^([\w-]+): *(.*\S)", text[:start]))
    if "ontology" in header:
        concepts.name = f"{header['ontology']} {header.get('data-version', '')}".strip()[:100]
    concepts.oddities["imported ontologies not loaded"] += text.count("\nimport:", 0, start)
    lines = io.StringIO(text, newline=None)
    document = io.BytesIO("".join(f"{_as_read(line.strip())}\n" for line in lines).encode())
    relations: dict[str, str] = {}
    links: list[tuple[str, str, str]] = []
    try:
        for frame in fastobo.iter(document, threads=1):
            if isinstance(frame, fastobo.term.TermFrame):
                _add(concepts, frame, links, header.get("default-namespace", ""))
            else:
                relations |= {str(frame.id): its.name for its in frame if its.raw_tag() == "name"}
    except SyntaxError as error:
        raise DataError(
            f"{name}, line {error.lineno}, is not valid OBO: {error.msg}. "
            f"It reads: {(error.text or '').rstrip('␊')[:60]}"
        ) from error
    types = {}
    for relation in {relation for _, relation, _ in links}:
        called = "_".join(relations.get(relation, relation).split())
        types[relation] = _RELATIONS.get(called) or (coined_type(called, None), False)
    for source, relation, target in links:
        type_, turned = types[relation]
        concepts.links.append((target, type_, source) if turned else (source, type_, target))


def _as_read(line: str) -> str:
    """Return only what is read of a line, in OBO 1.4. Lines keep their numbers.

    Published files break the grammar mostly in cross-references and dates, for which fastobo would
    refuse them. It has no objects for instances, so those are given to it as terms.
    """
    tag, colon, value = line.partition(":")
    if tag in _PLAIN_TAGS:
        return line
    if found := _QUOTED.match(line):
        scope = found[4] or (found[2] or "exact").upper()
        return f"def: {found[3]} []" if tag == "def" else f"synonym: {found[3]} {scope} []"
    if tag == "instance_of":
        return f"relationship: instance_of {value}"
    is_other = line.startswith("!") or (colon and tag not in ("def", "synonym"))
    return "" if is_other else line.replace("[Instance]", "[Term]")


def _add(concepts: Concepts, frame: Any, links: list[tuple[str, str, str]], namespace: str) -> None:
    concept = concepts.of(id_ := str(frame.id))
    concept.id, concept.lexfile = id_, concept.lexfile or namespace
    for clause in frame:
        tag = clause.raw_tag()
        if tag == "name":
            concept.labels.append(("", clause.name))
        elif tag == "is_a":
            links.append((id_, "is_a", str(clause.term)))
        elif tag == "def":
            concept.definitions.append(("", clause.definition))
        elif tag == "synonym":
            synonym = clause.synonym
            texts = concept.synonyms if synonym.scope == "EXACT" else concept.forms
            texts.append(("", synonym.desc))
        elif tag == "namespace":
            concept.lexfile = str(clause.namespace)
        elif tag == "relationship":
            links.append((id_, str(clause.typedef), str(clause.term)))
        elif tag == "is_obsolete":
            concept.obsolete = clause.obsolete
