"""Writing SKOS: a concept for each synset, in Turtle, RDF/XML, N-Triples or JSON-LD."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import IO
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from sensegraph.graph.exchange import ILI, OURS, SKOS
from sensegraph.graph.languages import language_tag
from sensegraph.graph.schema import IS_A, word_class
from sensegraph.graph.text import word_id
from sensegraph.semantics.inspection.results import Exported
from sensegraph.semantics.inspection.selection import Selection
from sensegraph.semantics.inspection.xml_lines import checked

_TYPE = NamedNode("http://www.w3.org/1999/02/22-rdf-syntax-ns#type")
_Statement = tuple[NamedNode, NamedNode | Literal]


@cache
def _skos(name: str) -> NamedNode:
    return NamedNode(SKOS + name)


@cache
def _ours(name: str) -> NamedNode:
    return NamedNode(OURS + name)


def write_skos(selection: Selection, suffix: str, stream: IO[bytes]) -> Exported:
    """Write the syntax that `suffix` names, or else Turtle. Return the concepts and relations."""
    format = {".rdf": "rdf", ".xml": "rdf", ".nt": "nt", ".jsonld": "jsonld", ".json": "jsonld"}
    syntax = RdfFormat.from_extension(format.get(suffix, "ttl"))
    size = len(selection.index.synset_ids)
    relations = [its for its in selection.relations if its[0] < size and its[2] < size]
    triples = _triples(selection, relations)
    if syntax == RdfFormat.RDF_XML:
        triples = (triple for triple in triples if checked(getattr(triple.object, "value", "")))
    serialize(triples, stream, syntax, prefixes={"skos": SKOS, "sg": OURS})
    return Exported(len(selection.synsets), len(relations))


def _address(scheme: NamedNode, offset: str) -> NamedNode:
    """Return a concept's address, which is its id if that is one already."""
    if re.match(r"\w+://|urn:", offset):
        with suppress(ValueError):
            return NamedNode(offset)
    return NamedNode(f"{scheme.value}/{quote(offset, safe='')}")


def _triples(selection: Selection, relations: list[tuple[int, str, int]]) -> Iterator[Triple]:
    index, name = selection.index, selection.manifest.name
    scheme = _ours(f"scheme:{quote('-'.join(name.lower().split()), safe='')}")
    nodes = {row: _address(scheme, index.synset_offsets[row]) for row in selection.synsets}
    links: dict[int, list[_Statement]] = defaultdict(list)
    tops = dict(nodes)
    for source, type_, target in relations:
        if type_ in IS_A:
            tops.pop(source, None)
            links[source].append((_skos("broader"), nodes[target]))
            links[target].append((_skos("narrower"), nodes[source]))
        if type_ != "HYPERNYM":
            property = _skos("related") if type_ == "ALSO_SEE" else _ours(type_)
            links[source].append((property, nodes[target]))
    yield Triple(scheme, _TYPE, _skos("ConceptScheme"))
    yield Triple(scheme, _skos("prefLabel"), Literal(name))
    for top in tops.values():
        yield Triple(scheme, _skos("hasTopConcept"), top)
    for row, node in nodes.items():
        yield Triple(node, _TYPE, _skos("Concept"))
        yield Triple(node, _skos("inScheme"), scheme)
        for property, value in (*_texts(selection, row), *links[row]):
            yield Triple(node, property, value)
        if ili := index.ilis[row]:
            yield Triple(node, _skos("exactMatch"), NamedNode(ILI + quote(ili)))
        ours = {"name": index.synset_ids, "id": index.synset_offsets, "lexfile": index.lexfiles}
        for kind, column in ours.items():
            if column[row] not in ("", node.value):
                yield Triple(node, _ours(kind), Literal(column[row]))


def _texts(selection: Selection, row: int) -> Iterator[_Statement]:
    for code, wordings in selection.wordings.items():
        if not (wording := wordings.get(row)):
            continue
        lemmas, forms = wording.lemmas, wording.forms
        if lemmas and code == selection.manifest.language:
            pos = word_class(chr(selection.index.synset_pos[row]))
            forms = selection.forms.get((word_id(lemmas[0]), pos), [])
        tag = language_tag(code) if re.fullmatch("[a-z]{2,8}", code) else "und"
        for kind, texts in (
            ("prefLabel", lemmas[:1]),
            ("altLabel", lemmas[1:]),
            ("hiddenLabel", [form for form in forms if form not in lemmas]),
            ("definition", [wording.definition]),
            ("example", wording.examples),
        ):
            yield from ((_skos(kind), Literal(text, language=tag)) for text in texts if text)
