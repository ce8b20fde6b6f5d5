"""Reading SKOS in any syntax of RDF, with pyoxigraph, which fetches nothing."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import Literal, RdfFormat, parse

from sensegraph import limits
from sensegraph.base.errors import DataError
from sensegraph.graph.exchange import ILI, OURS, SKOS, is_relation_type
from sensegraph.graph.languages import language_code
from sensegraph.loaders.wordnets.concepts import Concepts

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_BASE = "file:///"
"""What a relative address is resolved against. It is no part of the id."""
_LABELS = {"prefLabel": "labels", "altLabel": "synonyms", "hiddenLabel": "forms"}
_TEXTS = {
    **{space + name: field for name, field in _LABELS.items() for space in (SKOS, _XL)},
    f"{SKOS}definition": "definitions",
    f"{SKOS}example": "examples",
}
"""The field of `Concept` that each property fills."""
_NAMES = (
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://purl.org/dc/terms/title",
    "http://purl.org/dc/elements/1.1/title",
)
_NOTES = (f"{SKOS}scopeNote", "http://purl.org/dc/terms/description")
_WORDING = (f"{_XL}literalForm", f"{_RDF}value")
"""The properties that hold the text of a label or a definition that is a resource of its own."""
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_VALUES = {f"{OURS}name": "name", f"{OURS}lexfile": "lexfile", f"{OURS}id": "id"}
_READ = {*_TEXTS, *_NAMES, *_NOTES, *_WORDING, *_VALUES, _DEPRECATED}
_READ |= {f"{SKOS}notation", f"{SKOS}exactMatch"}
_LINKS = {
    f"{SKOS}broader": ("HYPERNYM", False),
    f"{SKOS}narrower": ("HYPERNYM", True),
    f"{SKOS}related": ("ALSO_SEE", False),
}
"""Each property's relationship type, and whether it runs the other way."""
_NO_CONCEPTS = {f"{SKOS}ConceptScheme", f"{SKOS}Collection", f"{SKOS}OrderedCollection"}
_ENTITY = re.compile(r"""<!ENTITY\s+[^"']{1,200}(?:"([^"]*)"|'([^']*)')""")

Statements = dict[str, list[tuple[str, str, str | None]]]
"""By subject: the property, the object, and its language, which is None for a resource."""


def read_skos(texts: dict[str, tuple[str, str]], concepts: Concepts) -> None:
    """Add the concepts of some documents. `texts` has each file's syntax and text, by its name."""
    said: Statements = defaultdict(list)
    kinds: dict[str, dict[str, None]] = defaultdict(dict)
    for name, (syntax, text) in texts.items():
        for subject, property, value, language in _triples(name, syntax, text):
            if property in _READ:
                said[subject].append((property, value, language))
            elif property == f"{_RDF}type":
                kinds[value][subject] = None
            elif link := _LINKS.get(property):
                ends = (value, subject) if link[1] else (subject, value)
                concepts.links.append((ends[0], link[0], ends[1]))
            elif property.startswith(OURS) and is_relation_type(type_ := property[len(OURS) :]):
                concepts.links.append((subject, type_, value))
    # A file need not say that a concept is one, and may give it a class of its own.
    found = kinds[f"{SKOS}Concept"] | {
        subject: None
        for subject, its in said.items()
        if any(_TEXTS.get(property) == "labels" for property, *_ in its)
    }
    typed = {subject for subjects in kinds.values() for subject in subjects}
    linked = {end: None for start, _, other in concepts.links for end in (start, other)}
    found |= {subject: None for subject in linked if subject in said}
    others = {subject for kind in _NO_CONCEPTS for subject in kinds[kind]}
    for subject in found:
        is_concept = subject in kinds[f"{SKOS}Concept"] or subject in linked or subject not in typed
        if is_concept and subject not in others:
            _add(concepts, subject, said)
        elif subject not in others:
            concepts.oddities["labelled resources left out for being no concepts"] += 1
    if not concepts.by_key:
        raise DataError(
            f"{', '.join(texts)} is RDF, but has no SKOS concepts. "
            "For an OWL ontology, load its OBO edition."
        )
    concepts.oddities["collections left out"] = len(others - kinds[f"{SKOS}ConceptScheme"].keys())
    shared = os.path.commonprefix([concept.id for concept in concepts.by_key.values()])  # noqa: RUF071
    concepts.id_prefix = re.sub(r"[^/#:]*$", "", shared)
    if len(schemes := list(kinds[f"{SKOS}ConceptScheme"])) == 1:
        titles = [
            (language not in ("", "eng"), " ".join(value.split())[:100])
            for property, value, language in said[schemes[0]]
            if language is not None and property in (*_NAMES, f"{SKOS}prefLabel")
        ]
        concepts.name = min(titles, key=lambda title: title[0])[1] if titles else concepts.name


def _triples(name: str, syntax: str, text: str) -> Iterator[tuple[str, str, str, str | None]]:
    format = RdfFormat.from_extension(syntax)
    if format == RdfFormat.RDF_XML:
        text = re.sub(r"\A\s*<\?xml[^>]*>", "", text)  # it may name the encoding that was undone
        for value in map("".join, _ENTITY.findall(text)):
            if re.search("&(?!amp;|#)", value) or len(value) > limits.LONGEST_ID:
                raise DataError(f"{name} declares a long or nested entity. Write its text out.")
    codes: dict[str | None, str] = {None: ""}
    try:
        for quad in parse(text, format, base_iri=_BASE, lenient=True):
            value, language = quad.object, None
            if (
                isinstance(value, Literal)
                and (language := codes.get(tag := value.language)) is None
            ):
                language = codes[tag] = language_code(tag or "")
            subject, object_ = getattr(quad.subject, "value", ""), getattr(value, "value", "")
            yield subject, quad.predicate.value, object_, language
    except SyntaxError as error:
        if "LoadDocumentCallback" in str(error):
            raise DataError(
                f"{name} has its @context at another address, and nothing is fetched. "
                "Put the context in the file, or load the Turtle or RDF/XML edition."
            ) from error
        raise DataError(f"{name} is not valid {format and format.name}: {error.msg}") from error


def _add(concepts: Concepts, subject: str, said: Statements) -> None:
    concept = concepts.of(subject)
    concept.id = subject.removeprefix(_BASE) if ":" in subject else ""  # a blank node has none
    names, notes = [], []
    for property, value, language in said.get(subject, ()):
        if field := _TEXTS.get(property):
            texts = [(property, value, language)]
            if language is None:
                texts = [its for its in said.get(value, ()) if its[0] in _WORDING]
            getattr(concept, field).extend((code or "", text) for _, text, code in texts)
        elif property in _VALUES:
            setattr(concept, _VALUES[property], value)
        elif property == _DEPRECATED:
            concept.obsolete = value.lower() in ("true", "1")
        elif property == f"{SKOS}notation":
            concept.code = concept.code or value.strip()
        elif language is None:
            concept.ili = value.removeprefix(ILI) if value.startswith(ILI) else concept.ili
        elif property in _NAMES:
            names.append((language, value))
        elif property in _NOTES:
            notes.append((language, value))
    concept.labels = concept.labels or names
    defined = {code for code, _ in concept.definitions}
    concept.definitions += [note for note in notes if note[0] not in defined]
