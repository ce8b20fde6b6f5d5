"""One measure for every pair of two words' senses."""

import math
from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from sensegraph import MEASURES, Comparison, Lexicon
from sensegraph.api.browsing import Synset
from sensegraph.ui.drawing.shapes import pos_name, tip
from sensegraph.ui.messages import empty
from sensegraph.ui.navigation import changed, link
from sensegraph.ui.rankings import number
from sensegraph.ui.text import Html, tag

Scores = Mapping[tuple[str, str], float]


def heat_map(lexicon: Lexicon, comparison: Comparison, name: str, chosen: tuple[str, str]) -> Html:
    """A cell leads to the working of its pair. `chosen` is outlined."""
    scores = {(row["a"], row["b"]): row[name] for row in comparison.sense_pairs[name]}
    if not scores:
        return empty("No score", comparison[name].note)
    synsets = lexicon.synsets(comparison.a.synsets + comparison.b.synsets)
    classes = {id_: pos_name(synset.pos) for id_, synset in synsets.items()}
    apart = all(classes[a] == classes[b] for a, b in scores)
    shades = _shades(scores, invert=MEASURES[name].is_distance)
    blocks = []
    for title in dict.fromkeys(classes[a] for a, _ in scores) if apart else [""]:
        rows, columns = (
            [synsets[id_] for id_ in term.synsets if title in ("", classes[id_])]
            for term in (comparison.a, comparison.b)
        )
        blocks += [
            tag("h3", f"{title}s") if title else None,
            _block(rows, columns, scores, shades, chosen),
        ]
    return tag("div", blocks, class_="sg-detail sg-scroll")


def _shades(scores: Scores, *, invert: bool) -> dict[float, int]:
    """From 0 for the least alike to 100."""
    finite = [score for score in scores.values() if math.isfinite(score)] or [0]
    low, high = min(finite), max(finite)
    shades = {}
    for score in set(scores.values()):
        share = min(1, (score - low) / (high - low)) if high > low else float(score > 0)
        shades[score] = round(100 * (1 - share if invert else share))
    return shades


def _block(
    rows: Sequence[Synset],
    columns: Sequence[Synset],
    scores: Scores,
    shades: Mapping[float, int],
    chosen: tuple[str, str],
) -> Html:
    def header(synset: Synset, kind: str) -> Html:
        return tag("span", synset.id, class_=kind, data_tip=tip(synset.id, synset.attributes()))

    numbered = len(columns) <= 12
    base = changed(sense_a=None, sense_b=None, view=None)
    base += "&" if "?" in base else "?"
    cells = [tag("span"), *(header(synset, "column") for synset in columns)]
    for a in rows:
        cells.append(header(a, "row"))
        for b in columns:
            if (score := scores.get((a.id, b.id))) is None:
                cells.append(tag("span", data_tip="No score"))
                continue
            cells.append(
                link(
                    base + urlencode({"sense_a": a.id, "sense_b": b.id}),
                    number(score, 2) if numbered else None,
                    style=f"--shade:{shades[score]}%",
                    class_="deep" if shades[score] > 62 else None,
                    data_tip=f"{a.id} · {b.id}\n{number(score)}",
                    aria_current="true" if (a.id, b.id) == chosen else None,
                )
            )
    size = "minmax(31px,52px)" if numbered else "minmax(13px,26px)"
    style = f"grid-template-columns:max-content repeat({len(columns)},{size})"
    return tag("div", cells, class_="sg-heat" if numbered else "sg-heat dense", style=style)
