"""The Relations view: everything that the wordnet, PropBank and VerbNet say about one synset."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

import networkx as nx

from sensegraph import Lexicon, Translation
from sensegraph.api import Entry, Link, SynsetRecord, VerbClass, VerbRoleset, counted
from sensegraph.base.markup import Html, join, link, separated, spaced, tag
from sensegraph.drawing.shapes import pos_name, tip
from sensegraph.drawing.theme import relation_hue, role_badge, tinted
from sensegraph.ui.navigation import address, own_word, term_link
from sensegraph.ui.pages.explore.sense_list import examples, tag_count
from sensegraph.ui.pages.explore.state import State, View

_SHOWN = 14


def relations_view(lexicon: Lexicon, state: State) -> View:
    """Return the entry of the selected synset."""
    entry = lexicon.entry(state.node)
    own = [found for found in entry.links if found.lemma is None]
    markup = tag(
        "div",
        _heading(entry),
        _section("In other languages", _translations(lexicon.translations(state.node), state)),
        _section("Relations of the synset", _rows(own, state)),
        _section("Its words", _words(lexicon, entry, state)),
        verb_frames(lexicon, state.node),
        _section("Inherited parts", _through(entry.inherited_parts, state, named=True)),
        _section("Sister terms", _through(entry.sisters, state, named=False)),
        class_="sg-entry sg-scroll",
        data_scroll=f"entry {state.node}",
    )
    return View(markup, entry.queries, lambda: _graph(lexicon, entry))


def _graph(lexicon: Lexicon, entry: Entry) -> "nx.DiGraph[str]":
    """Return the synset's relations, with the edges behind its inherited parts and sister terms."""
    graph = lexicon.neighbourhood(entry.synset.id).graph
    for found in [*entry.inherited_parts, *entry.sisters]:
        if found.via:
            ends = (found.target, found.via) if found.inverse else (found.via, found.target)
            graph.add_nodes_from((end.id, end.attributes()) for end in ends)
            graph.add_edge(ends[0].id, ends[1].id, key=found.type, type=found.type)
    return graph


def _heading(entry: Entry) -> Html:
    synset = entry.synset
    facts = [
        pos_name(synset.pos),
        synset.lexfile,
        synset.offset,
        synset.depth is not None and f"depth {synset.depth}",
        synset.ic is not None and f"IC {synset.ic:.2f}",
        synset.below and f"{counted(synset.below, 'synset')} below",
    ]
    compare = link(address("compare", a=synset.id), "Compare", class_="sg-chip")
    title = tag("h2", spaced(", ".join(synset.lemmas)), " ", tag("code", synset.id))
    return tag(
        "header",
        tag("div", title, compare, class_="sg-spread"),
        tag("p", synset.definition),
        examples(synset.examples),
        tag("p", separated(filter(None, facts), " · "), class_="sg-facts"),
    )


def _section(title: str, rows: Iterator[Html]) -> Html | None:
    content = join(rows)
    return tag("section", tag("h3", title), content) if content else None


def _rows(
    links: Sequence[Link], state: State, title: Callable[[Link], object] = attrgetter("name")
) -> Iterator[Html]:
    for heading, group in groupby(links, title):
        some = list(group)
        chips = [_chip(found, state) for found in some]
        if len(chips) > _SHOWN + 2:
            rest = tag("div", chips[_SHOWN:], class_="sg-chips")
            chips[_SHOWN:] = [tag("details", tag("summary", f"{len(some) - _SHOWN:,} more"), rest)]
        yield tag(
            "div",
            tag("div", heading, class_="sg-relation"),
            tag("div", chips, class_="sg-chips"),
            class_="sg-row",
            style=tinted(relation_hue(some[0].type, forward=not some[0].inverse)),
        )


def _chip(found: Link, state: State) -> Html:
    target = found.target
    word = spaced(found.target_lemma) if found.target_lemma else target.label
    aside = pos_name(target.pos) if found.target_lemma else target.below and f"{target.below:,}"
    small = tag("small", aside) if aside else None
    return _synset_link(target, state, word, small, class_="sg-chip")


def _synset_link(
    synset: SynsetRecord, state: State, *content: object, **attributes: object
) -> Html:
    says = tip(synset.id, synset.attributes())
    return link(state.open(synset.id), *content, data_tip=says, **attributes)


def _words(lexicon: Lexicon, entry: Entry, state: State) -> Iterator[Html]:
    for sense in entry.senses:
        own = [found for found in entry.links if found.lemma == sense.lemma]
        word = link(
            state.open(own_word(lexicon, sense.lemma)),
            tag("strong", spaced(sense.lemma)),
        )
        frames = separated(sense.frames, " · ")
        yield tag(
            "div",
            tag(
                "p",
                word,
                f" sense {sense.number} ",
                tag("code", sense.key),
                tag_count(sense),
            ),
            tag("p", frames, class_="sg-facts") if frames else None,
            _rows(own, state),
            class_="sg-word",
        )


def _through(links: Sequence[Link], state: State, *, named: bool) -> Iterator[Html]:
    def title(found: Link) -> list[object]:
        via = _synset_link(found.via, state, found.via.label) if found.via else None
        return [found.name, tag("p", "from ", via)] if named else [tag("p", "under ", via)]

    return _rows(links, state, title)


def _translations(translations: Sequence[Translation], state: State) -> Iterator[Html]:
    """Yield a row for each language, in which each word leads to all its senses."""
    for found in translations:
        chips = [
            link(state.open(term), lemma, class_="sg-chip")
            for lemma, term in zip(found.lemmas, found.terms, strict=True)
        ]
        definition = tag("p", found.definition, class_="sg-facts", dir="auto")
        yield tag(
            "div",
            tag("div", found.language_name, class_="sg-relation"),
            tag(
                "div",
                tag("div", chips, class_="sg-chips"),
                definition if found.definition else None,
            ),
            class_="sg-row",
            style=tinted("teal"),
        )


def verb_frames(lexicon: Lexicon, synset: str) -> Html | None:
    """Return a verb synset's PropBank rolesets and VerbNet classes, or None if it is no verb."""
    if "v" not in lexicon.term(synset).classes:
        return None
    if not lexicon.has_frames:
        command = tag("code", "sensegraph load --frames")
        return _frames_section(
            None, tag("p", "For PropBank and VerbNet frames: ", command, class_="sg-facts")
        )
    (found,) = lexicon.frames(synset)
    linked = [_roleset(roleset) for roleset in found.rolesets if roleset.linked]
    others = [_roleset(roleset) for roleset in found.rolesets if not roleset.linked]
    if not (found.rolesets or found.classes):
        return _frames_section(
            None, tag("p", "Neither PropBank nor VerbNet has it.", class_="sg-facts")
        )
    summary = f"{counted(len(others), 'roleset')} of these verbs, not linked to this sense"
    unlinked = tag("details", tag("summary", summary), others) if others else None
    return join(
        _frames_section("PropBank", linked, unlinked) if found.rolesets else None,
        _frames_section("VerbNet", map(_class, found.classes)) if found.classes else None,
    )


def _frames_section(title: str | None, *content: object) -> Html:
    return tag("section", tag("h3", title) if title else None, *content, class_="sg-frames")


def _roleset(roleset: VerbRoleset) -> Html:
    roles = [
        tag(
            "p",
            role_badge(role.role),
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
