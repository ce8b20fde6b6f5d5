"""The table of measures, and the senses that the chosen one rates best."""

from collections.abc import Iterable, Mapping

from sensegraph import Measure, Score
from sensegraph.api.browsing import Synset
from sensegraph.ui.drawing.routes import SIDES
from sensegraph.ui.navigation import changed, link, term_link
from sensegraph.ui.rankings import number
from sensegraph.ui.text import Html, tag
from sensegraph.ui.theme import tinted


def table(
    measures: Mapping[str, Measure], scores: Mapping[str, Score], chosen: str, also: Iterable[str]
) -> Html:
    rows = []
    for name, score in scores.items():
        if score.score is None:
            detail, value = tag("p", score.note, class_="sg-reason"), tag("span", "–")
        else:
            detail = tag("p", f"{score.a} · {score.b}", data_tip=_through(score))
            value = tag("strong", number(score.score))
        rows.append(
            link(
                changed(measure=name),
                tag("div", tag("span", measures[name].title), " ", tag("code", name), detail),
                value,
                aria_current="true" if name == chosen else None,
                data_measure=name,
            )
        )
    offers = [
        link(
            changed(measure=name, also=[*also, name]),
            f"+ {name}",
            class_="sg-chip",
            data_tip=f"{measure.title}\n{measure.description}",
        )
        for name, measure in measures.items()
        if name not in scores
    ]
    return tag("div", rows, tag("div", offers, class_="sg-chips"), class_="sg-scores")


def _through(score: Score) -> str:
    return f"{score.a} and {score.b}" + (f"\nthrough {score.lcs}" if score.lcs else "")


def definitions(synsets: Iterable[Synset]) -> Html:
    """In the colours of their routes."""
    rows = [
        tag("p", term_link(synset.id), " ", synset.definition, style=tinted(SIDES[n % len(SIDES)]))
        for n, synset in enumerate(synsets)
    ]
    return tag("div", rows, class_="sg-sides")
