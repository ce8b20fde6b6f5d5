"""PropBank's frame files."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from sensegraph.graph.propositions import Roleset, RolesetExample, role_name
from sensegraph.graph.text import word_id
from sensegraph.loaders.annotated.frame_files import entries, text_of

_TRACE = re.compile(r"\[?\*\S*|\[0\]|[\[\]]|(?<=\])-\d")


def read_rolesets(propbank: Path) -> list[Roleset]:
    # Four verbs have a file under each of two spellings.
    found = {
        roleset.attrib["id"]: _roleset(word_id(predicate.attrib["lemma"]), roleset)
        for entry in entries(propbank / "frames")
        for predicate in entry.iter("predicate")
        for roleset in predicate.iter("roleset")
    }
    return list(found.values())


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
