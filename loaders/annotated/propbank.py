"""PropBank, read by NLTK: its rolesets, and the instances that have a tree in the treebank sample.

Arguments become spans of words as in the CoNLL-2005 task: a relative pronoun is `R-ARG0`, and the
later parts of a split argument are `C-ARG1`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from sensegraph.base.errors import DataError
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.propositions import (
    AnnotatedSentence,
    Proposition,
    Roleset,
    RolesetExample,
    Span,
    role_name,
)
from sensegraph.graph.text import word_id
from sensegraph.loaders.annotated.nltk_files import REPLACE, private_files, reading, text_of
from sensegraph.loaders.annotated.penn_trees import Bracketing, read_trees

with lazy_imports(globals()):
    from nltk.corpus import reader

_TRACE = re.compile(r"\[?\*\S*|\[0\]|[\[\]]|(?<=\])-\d")


def read_rolesets(propbank: Path) -> list[Roleset]:
    """Return the rolesets of all the frame files in PropBank's folder."""
    by_id = {}  # Four verbs have a file under each of two spellings.
    with private_files(propbank / "frames", "*.xml") as (root, names):
        # `PropbankCorpusReader.rolesets` leaves out the predicate, which has the verb's particle.
        frames = reader.XMLCorpusReader(root, names)
        for name in names:
            with reading(propbank / "frames" / name):
                for predicate in frames.xml(name).iter("predicate"):
                    lemma = word_id(predicate.attrib["lemma"])
                    for roleset in predicate.iter("roleset"):
                        by_id[roleset.attrib["id"]] = _roleset(lemma, roleset)
    return list(by_id.values())


def _roleset(lemma: str, element: Element) -> Roleset:
    roles = list(element.iter("role"))
    thematic = [
        (_role(role), link.attrib["vncls"], link.attrib["vntheta"])
        for role in roles
        for link in role.iter("vnrole")
    ]
    classes = [*element.get("vncls", "").split(), *(number for _, number, _ in thematic)]
    return Roleset(
        id=element.attrib["id"],
        lemma=lemma,
        definition=" ".join(element.get("name", "").split()),
        roles={_role(role): " ".join(role.get("descr", "").split()) for role in roles},
        classes=[number for number in dict.fromkeys(classes) if number != "-"],
        thematic_roles=thematic,
        usages=[_usage(example) for example in element.iter("example")],
    )


def _role(element: Element) -> str:
    return role_name("-".join(filter(None, [f"ARG{element.get('n')}", element.get("f")])))


def _usage(example: Element) -> RolesetExample:
    sides: tuple[list[tuple[str, str]], ...] = ([], [])
    after = False
    for part in example:
        after |= part.tag == "rel"
        if part.tag == "arg":
            sides[after].append((_role(part), text_of(part)))
    text = " ".join(_TRACE.sub("", example.findtext("text", "")).split())
    return RolesetExample(text, example.find("inflection[@voice='passive']") is not None, *sides)


def read_sample(propbank: Path, treebank: Path) -> list[AnnotatedSentence]:
    """Return the labelled sentences. `document` is the Wall Street Journal article's number."""
    files = {path.name: path for path in (treebank / "combined").glob("wsj_*.mrg")}
    instances: dict[str, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    with reading(propbank / "prop.txt"), (propbank / "prop.txt").open(encoding="utf-8") as lines:
        for line in lines:  # Only one in twelve has a tree, so the others are not parsed.
            if (name := line.partition(" ")[0].rpartition("/")[2]) in files:
                instance = reader.propbank.PropbankInstance.parse(line)
                instances[name][instance.sentnum].append(instance)
    if not instances:
        raise DataError(f"No instance of {propbank} has a tree in {treebank}. {REPLACE}")
    labelled = []
    for name, sentences in sorted(instances.items()):
        with reading(files[name]):
            trees = read_trees(files[name].read_text(encoding="utf-8"))
            for number, verbs in sorted(sentences.items()):
                tree = trees[number]
                found = tuple(_proposition(tree, instance) for instance in verbs)
                labelled.append(replace(tree.passage, propositions=found, document=int(name[4:8])))
    return labelled


def _proposition(tree: Bracketing, instance: Any) -> Proposition:
    arguments = [
        argument
        for pointer, label in instance.arguments
        if label.startswith("ARG")
        for argument in _arguments(tree, pointer, role_name(label))
    ]
    roleset = None if instance.sensenumber == "XX" else instance.roleset
    return Proposition(tree.spans[instance.wordnum][0][0], roleset, tuple(arguments))


def _arguments(tree: Bracketing, pointer: Any, role: str) -> Iterator[tuple[str, Span]]:
    """Yield the role and span of each part of the argument that NLTK's `pointer` points to."""
    is_chain = isinstance(pointer, reader.propbank.PropbankChainTreePointer)
    chain = pointer.pieces if is_chain else [pointer]
    links = [spans for link in chain if (spans := _pieces(tree, link))]
    tags = tree.passage.tags
    relative = [
        spans
        for spans in links
        if len(links) > 1 and _is_relative(tags[slice(*spans[0])], tree.passage.words[spans[0][0]])
    ]
    for spans in relative:
        yield f"R-{role}", spans[0]
    for spans in [spans for spans in links if spans not in relative][:1]:
        for number, span in enumerate(spans):
            yield f"C-{role}" if number else role, span


def _is_relative(tags: tuple[str, ...], first_word: str) -> bool:
    if len(tags) == 1 and first_word == "that":
        return True
    return tags[0].startswith("W") or (len(tags) <= 4 and tags[-1].startswith("W"))


def _pieces(tree: Bracketing, link: Any) -> list[Span]:
    """Return the spans that one link of a chain points to, joined across punctuation."""
    nodes = getattr(link, "pieces", [link])
    pieces: list[Span] = []
    for start, end in sorted(tree.spans[node.wordnum][node.height] for node in nodes):
        if start == end:
            continue
        if pieces and not re.search(r"\w", "".join(tree.passage.words[pieces[-1][1] : start])):
            pieces[-1] = (pieces[-1][0], max(end, pieces[-1][1]))
        else:
            pieces.append((start, end))
    return pieces
