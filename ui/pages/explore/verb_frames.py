"""A verb synset's PropBank rolesets and VerbNet classes, as sections of its entry."""

from sensegraph import Lexicon
from sensegraph.api.labelling import VerbClass, VerbRoleset
from sensegraph.ui.navigation import term_link
from sensegraph.ui.role_badges import badge
from sensegraph.ui.text import Html, counted, join, separated, spaced, tag


def verb_frames(lexicon: Lexicon, synset: str) -> Html | None:
    """Nothing for another part of speech."""
    if "v" not in lexicon.term(synset).classes:
        return None
    if not lexicon.has_frames:
        command = tag("code", "sensegraph load --frames")
        return _section(
            None, tag("p", "For PropBank and VerbNet frames: ", command, class_="sg-facts")
        )
    (found,) = lexicon.frames(synset)
    linked = [_roleset(roleset) for roleset in found.rolesets if roleset.linked]
    others = [_roleset(roleset) for roleset in found.rolesets if not roleset.linked]
    if not (found.rolesets or found.classes):
        return _section(None, tag("p", "Neither PropBank nor VerbNet has it.", class_="sg-facts"))
    summary = f"{counted(len(others), 'roleset')} of these verbs, not linked to this sense"
    unlinked = tag("details", tag("summary", summary), others) if others else None
    return join(
        _section("PropBank", linked, unlinked) if found.rolesets else None,
        _section("VerbNet", map(_class, found.classes)) if found.classes else None,
    )


def _section(title: str | None, *content: object) -> Html:
    return tag("section", tag("h3", title) if title else None, *content, class_="sg-frames")


def _roleset(roleset: VerbRoleset) -> Html:
    roles = [
        tag(
            "p",
            badge(role.role),
            f" {role.description} ",
            tag("span", ", ".join(role.thematic), class_="sg-muted"),
        )
        for role in roleset.roles
    ]
    example = min(filter(None, roleset.examples), key=len, default=None)
    return tag(
        "div",
        tag("p", tag("strong", roleset.id), f" {roleset.definition}"),
        roles,
        tag("p", example, class_="sg-example") if example else None,
    )


def _class(found: VerbClass) -> Html:
    roles = [
        join(role, tag("code", f" {limits}") if limits else None)
        for role, limits in found.roles.items()
    ]
    frames = [
        tag(
            "div",
            tag("p", frame.syntax, data_tip=f"{frame.pattern}\n{frame.semantics}"),
            [tag("p", example, class_="sg-example") for example in frame.examples[:1]],
            class_="sg-frame",
        )
        for frame in found.frames
    ]
    members = tag("p", separated(map(term_link, found.members)))
    return tag(
        "div",
        tag("p", tag("strong", found.id), " ", spaced(", ".join(found.lemmas))),
        tag("p", separated(roles, " · ")),
        frames,
        tag("details", tag("summary", counted(len(found.members), "member")), members),
    )
