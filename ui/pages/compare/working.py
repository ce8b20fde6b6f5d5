"""How a score came about: its formula on the picture of its routes, or its shared phrases."""

from collections.abc import Mapping, Sequence

import streamlit as st

from sensegraph import MEASURES, Lexicon, Measure, Query, Score
from sensegraph.api.browsing import Occurrence, SharedPhrase
from sensegraph.ui import interactive
from sensegraph.ui.drawing import routes
from sensegraph.ui.messages import empty
from sensegraph.ui.navigation import term_link
from sensegraph.ui.rankings import number, ranking
from sensegraph.ui.text import Html, counted, join, marked, separated, show, tag
from sensegraph.ui.theme import tinted

_WITH_GLOSSES = 30


def heading(measure: Measure) -> Html:
    return tag("header", tag("h2", measure.title), tag("p", measure.description, class_="sg-muted"))


def render(lexicon: Lexicon, score: Score, ic: str) -> dict[str, Query]:
    """Returns the queries that it ran."""
    if formula := score.latex():
        st.latex(formula)
    queries = {}
    if score.score is None:
        body = empty("No score", score.note)
    elif score.lcs:
        found = lexicon.routes([score.a, score.b], score.lcs, ic=ic)
        queries["Routes"] = found.query
        body = tag("div", routes.picture(found, f"{score.a} {score.b}"), class_="sg-routes")
    elif score.measure == "lesk":
        body = _phrases(lexicon.shared_phrases(score.a, score.b))
    else:
        body = _contributions(score.working, score.score)
    interactive.show(body, key="working")
    return queries


def formulas(scores: Mapping[str, Score]) -> None:
    """Every formula at once."""
    written = {name: formula for name, score in scores.items() if (formula := score.latex())}
    for name, formula in written.items():
        score = scores[name]
        pair = tag("span", f"{score.a} · {score.b} through {score.lcs}")
        show(tag("h3", MEASURES[name].title, pair))
        st.latex(formula)
    if not written:
        show(empty("No measure with a formula applies to this pair"))


def _contributions(working: Mapping[str, float], total: float) -> Html:
    rows = {join(name): (value, None) for name, value in working.items()}
    summary = tag("p", "Score ", tag("strong", number(total)), class_="sg-total")
    return tag("div", summary, ranking(rows), class_="sg-detail")


def _phrases(phrases: Sequence[SharedPhrase]) -> Html:
    if not phrases:
        return empty("The definitions share no phrase, so the score is 0")
    total = sum(phrase.points for phrase in phrases)
    summary = tag("p", tag("strong", f"{total:,}"), " points in all", class_="sg-total")
    alike: dict[tuple[str, int], list[SharedPhrase]] = {}
    for phrase in phrases:
        alike.setdefault((phrase.text, phrase.points), []).append(phrase)
    ranked = sorted(alike.values(), key=lambda same: (-same[0].points, -len(same)))
    rows = [_phrase(same) for same in ranked[:_WITH_GLOSSES]]
    if rest := ranked[_WITH_GLOSSES:]:
        points = counted(sum(same[0].points * len(same) for same in rest), "point")
        listed = separated(f"{same[0].text} {same[0].points * len(same)}" for same in rest)
        rows.append(tag("details", tag("summary", f"Other phrases, worth {points}"), listed))
    return tag("div", summary, rows, class_="sg-detail sg-scroll")


def _phrase(same: Sequence[SharedPhrase]) -> Html:
    """One phrase, as often as it is shared."""
    text, points = same[0].text, same[0].points
    words = text.count(" ") + 1
    each = f"{words}²" if points == words**2 else f"({words}² − {words**2 - points} counted above)"
    sum_ = f"{each}{f' × {len(same)}' * (len(same) > 1)} = {points * len(same)}"
    first, *others = (
        tag("div", map(_gloss, (phrase.in_a, phrase.in_b), routes.SIDES), class_="sg-sides")
        for phrase in same[:_WITH_GLOSSES]
    )
    more = tag("details", tag("summary", counted(len(others), "other place")), others)
    return tag(
        "div",
        tag("div", tag("strong", text), tag("p", sum_, class_="sg-muted")),
        tag("div", first, more if others else None),
        class_="sg-phrase",
    )


def _gloss(place: Occurrence, hue: str) -> Html:
    return tag(
        "p",
        marked(place.definition, [(place.start, place.end)]),
        " ",
        tag("small", f"{place.group}: ", term_link(place.synset)),
        style=tinted(hue),
    )
