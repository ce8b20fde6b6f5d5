"""The Relations view: everything that the wordnet says about one synset."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from sensegraph import Lexicon
from sensegraph.api.browsing import Entry, Link, Synset
from sensegraph.ui.drawing.shapes import pos_name, relation_hue, tip
from sensegraph.ui.navigation import address, link
from sensegraph.ui.pages.explore import senses, translations
from sensegraph.ui.pages.explore.pane import Pane
from sensegraph.ui.pages.explore.state import State
from sensegraph.ui.pages.explore.verb_frames import verb_frames
from sensegraph.ui.text import Html, counted, join, separated, spaced, tag
from sensegraph.ui.theme import tinted

_SHOWN = 14


def pane(lexicon: Lexicon, state: State) -> Pane:
    entry = lexicon.entry(state.node)
    own = [found for found in entry.links if found.lemma is None]
    markup = tag(
        "div",
        _heading(entry),
        _section("In other languages", translations.rows(lexicon.translations(state.node), state)),
        _section("Relations of the synset", _rows(own, state)),
        _section("Its words", _words(lexicon, entry, state)),
        verb_frames(lexicon, state.node),
        _section("Inherited parts", _through(entry.inherited_parts, state, named=True)),
        _section("Sister terms", _through(entry.sisters, state, named=False)),
        class_="sg-entry sg-scroll",
        data_scroll=f"entry {state.node}",
    )
    return Pane(markup, entry.queries, lambda: lexicon.neighbourhood(state.node).graph)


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
        senses.examples(synset.examples),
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
            style=tinted(relation_hue(some[0].type)),
        )


def _chip(found: Link, state: State) -> Html:
    target = found.target
    word = spaced(found.target_lemma) if found.target_lemma else target.label
    aside = pos_name(target.pos) if found.target_lemma else target.below and f"{target.below:,}"
    small = tag("small", aside) if aside else None
    return _synset_link(target, state, word, small, class_="sg-chip")


def _synset_link(synset: Synset, state: State, *content: object, **attributes: object) -> Html:
    says = tip(synset.id, synset.attributes())
    return link(state.open(synset.id), *content, data_tip=says, **attributes)


def _words(lexicon: Lexicon, entry: Entry, state: State) -> Iterator[Html]:
    for sense in entry.senses:
        own = [found for found in entry.links if found.lemma == sense.lemma]
        word = link(
            state.open(translations.own_word(lexicon, sense.lemma)),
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
                senses.tag_count(sense),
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
