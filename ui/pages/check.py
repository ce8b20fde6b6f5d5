"""Check: a wordnet's findings and statistics, and its differences from another."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

import streamlit as st

from sensegraph import Lexicon
from sensegraph.api.inspecting import CHANGES, CHECKS, Change, Finding, Statistic
from sensegraph.api.records import as_text
from sensegraph.ui import downloads, lexicons, messages, navigation, pickers
from sensegraph.ui.navigation import address, link
from sensegraph.ui.text import Html, separated, show, tag

TITLE = "Check"
ICON = ":material/fact_check:"
ORDER = 90

T = TypeVar("T")

_VIEWS = {"findings": "Findings", "statistics": "Statistics", "changes": "Changes"}
_PAGE = 100


def render(lexicon: Lexicon) -> None:
    view = st.query_params.get("view", "")
    view = view if view in _VIEWS else "findings"
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    with bar:
        show(navigation.tabs(_VIEWS, view, lambda name: _href(view=name)))
    if view == "changes":
        _changes(lexicon, bar)
        return
    with messages.progress():
        health = lexicon.check()
    if view == "statistics":
        with bar:
            _downloads("statistics", Statistic.__slots__, health.statistics)
        show(_statistics(health.statistics))
        return
    with bar:
        _downloads("findings", Finding.__slots__, health.findings)
    kinds = {
        kind: (check.title, check.meaning, "rose" if check.fault else "amber")
        for kind, check in CHECKS.items()
    }
    show(_browser(kinds, {kind: health.of(kind) for kind in CHECKS}, _finding, _href))


def _href(**parameters: str | None) -> str:
    return address("check", **pickers.carried() | parameters)


def _downloads(name: str, columns: Sequence[str], items: Sequence[Any]) -> None:
    def content(format: str) -> str:
        return as_text(columns, list(map(asdict, items)), format)

    for format in ("csv", "json"):
        downloads.button(format.upper(), name, format, partial(content, format))


def _explore(synset: str, graph: str | None = None) -> Html:
    where = pickers.carried() | ({"graph": graph} if graph else {})
    return link(address("explore", q=synset, view="relations", **where), synset)


def _finding(finding: Finding) -> Html:
    named = {finding.synset, *finding.related}
    detail = [
        [_explore(bare), word[len(bare) :]] if (bare := word.removesuffix(",")) in named else word
        for word in finding.detail.split(" ")
    ]
    unnamed = [_explore(id_) for id_ in finding.related if id_ not in finding.detail]
    aside = [" (", separated(unnamed), ")"] if unnamed else None
    return tag("li", _explore(finding.synset), tag("span", separated(detail, " "), aside))


def _changes(lexicon: Lexicon, bar: st.delta_generator.DeltaGenerator) -> None:
    others = {
        name: f"Since {manifest.name} ({name})"
        for name, manifest in pickers.graphs().items()
        if name != pickers.graph_name()
    }
    if not others:
        command = tag("code", "sensegraph load oewn --graph oewn")
        hint = tag("p", "Load another beside it, for example with ", command)
        show(
            tag(
                "div",
                tag("h2", "There is no other wordnet to compare with"),
                hint,
                class_="sg-empty",
            )
        )
        return
    with bar:
        since = navigation.select("Compare with", "since", others, width=330)
    older = lexicons.opened(pickers.place(since))
    with st.spinner("Pairing the synsets of the two wordnets"):
        changes = _differences(
            lexicon, older, (lexicon.manifest.fingerprint, older.manifest.fingerprint)
        )
    with bar:
        _downloads("changes", Change.__slots__, changes)
    kinds = {kind: (kind.capitalize(), meaning, "accent") for kind, meaning in CHANGES.items()}
    found = {kind: [change for change in changes if change.change == kind] for kind in CHANGES}
    href = partial(_href, view="changes", since=since)
    show(_browser(kinds, found, partial(_change, since), href))


@st.cache_resource(max_entries=4, show_spinner=False)
def _differences(_newer: Lexicon, _older: Lexicon, fingerprints: tuple[str, str]) -> list[Change]:
    return _newer.differences(_older)


def _change(since: str, change: Change) -> Html:
    if change.synset and change.was:
        detail = [tag("del", change.before or "none"), " → ", change.after or "none"]
    else:
        detail = [change.before or change.after]
    synset = _explore(change.synset) if change.synset else _explore(change.was or "", since)
    return tag("li", synset, tag("span", detail))


def _browser(
    kinds: Mapping[str, tuple[str, str, str]],
    found: Mapping[str, Sequence[T]],
    row: Callable[[T], Html],
    href: Callable[..., str],
) -> Html:
    """The kinds (title, meaning and hue) with their counts, beside a page of the chosen one."""
    chosen = st.query_params.get("kind", "")
    if chosen not in kinds:
        chosen = next((kind for kind in kinds if found[kind]), next(iter(kinds)))
    entries = [
        link(
            href(kind=kind),
            title,
            tag("strong", f"{len(found[kind]):,}", class_=hue if found[kind] else None),
            aria_current="true" if kind == chosen else None,
        )
        for kind, (title, _, hue) in kinds.items()
    ]
    items = found[chosen]
    starts = {str(at // _PAGE + 1): at for at in range(0, len(items), _PAGE)}
    start = starts.get(st.query_params.get("page", ""), 0)
    pager = [
        link(href(kind=chosen, page=page), title, class_="sg-chip")
        for title, step in (("Previous", 0), ("Next", 2))
        if (page := str(start // _PAGE + step)) in starts
    ]
    shown = items[start : start + _PAGE]
    position = f"{start + 1:,}–{start + len(shown):,} of {len(items):,}" if pager else None
    title, meaning, _ = kinds[chosen]
    header = tag(
        "header",
        tag("div", tag("h2", title), tag("p", meaning, class_="sg-muted")),
        tag("div", position, pager, class_="sg-chips sg-muted"),
        class_="sg-spread",
    )
    listing = (
        tag("ul", map(row, shown), class_="sg-scroll")
        if shown
        else tag("p", "None found.", class_="sg-empty")
    )
    return tag(
        "div",
        tag("nav", entries, aria_label="Kinds"),
        tag("section", header, listing, class_="sg-card"),
        class_="sg-check",
    )


def _statistics(statistics: Sequence[Statistic]) -> Html:
    cards = [
        tag(
            "section",
            tag("h3", "odd in the source" if group == "source" else group),
            (tag("p", s.name, tag("strong", f"{s.value:,}"), class_="sg-spread") for s in some),
            class_="sg-card",
        )
        for group, some in groupby(statistics, lambda statistic: statistic.group)
    ]
    return tag("div", cards, class_="sg-statistics")
