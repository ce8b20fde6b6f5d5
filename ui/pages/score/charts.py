"""The heat map of a matrix, and the scatter plot of scores against ratings."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sensegraph import Measure
from sensegraph.base.markup import number
from sensegraph.drawing import theme

MOST_POINTS = 5000
_SIDE = 480


def heat_map(matrix: pd.DataFrame, measure: Measure) -> None:
    """Show a square matrix of scores as coloured cells."""
    terms, values = list(matrix.index), matrix.to_numpy()
    # A term's score with itself would take up the whole scale.
    others = values[~np.eye(len(terms), dtype=bool) & np.isfinite(values)]
    low, high = (float(others.min()), float(others.max())) if len(others) else (0, 1)
    cells = pd.DataFrame(
        {
            "a": np.repeat(terms, len(terms)),
            "b": np.tile(terms, len(terms)),
            "shade": np.clip(values.ravel(), low, high),
            "score": [number(value) for value in values.ravel()],
            "short": [number(value, 2 * (abs(value) < 100)) for value in values.ravel()],
        }
    ).dropna()
    step = max(min(_SIDE // len(terms), 64), 11)
    colours = [_colour("panel"), _colour("accent")][:: int(measure.direction)]
    axis = {
        "title": None,
        "ticks": False,
        "labelPadding": 6,
        "labelFontSize": min(step, 13),
        "labelOverlap": False,
    }
    place = {"type": "nominal", "scale": {"domain": terms, "paddingInner": 0.05}}
    shade = {"field": "shade", "type": "quantitative", "title": measure.name}
    layers: list[dict[str, Any]] = [
        {
            "mark": {"type": "rect", "cornerRadius": 2},
            "encoding": {"color": {**shade, "scale": {"range": colours, "interpolate": "rgb"}}},
        }
    ]
    if step >= 36:
        is_deep = {"field": "shade", "lt" if measure.is_distance else "gt": (low + high) / 2}
        ink = {
            "condition": {"test": is_deep, "value": _colour("page")},
            "value": _colour("text"),
        }
        layers.append(
            {
                "mark": {"type": "text", "fontSize": 12},
                "encoding": {"text": {"field": "short"}, "color": ink},
            }
        )
    above = {"orient": "top", "labelAngle": -50, "labelAlign": "left", "labelBaseline": "middle"}
    spec = {
        "width": {"step": step},
        "height": {"step": step},
        "autosize": {"type": "pad"},
        "encoding": {
            "x": {"field": "b", **place, "axis": axis | above},
            "y": {"field": "a", **place, "axis": axis},
            "tooltip": [{"field": name} for name in ("a", "b", "score")],
        },
        "layer": layers,
    }
    st.vega_lite_chart(cells, spec, width="content")


def scatter(pairs: pd.DataFrame, measure: str) -> None:
    """Show each pair's score by `measure` against its human rating."""
    points = pairs[["a", "b", "rating"]].assign(score=pairs[measure])
    infinite = int(np.isinf(points["score"]).sum())
    points = points[np.isfinite(points["score"])]
    if len(points) > MOST_POINTS:
        points = points.sample(MOST_POINTS, random_state=0)
    linear = {"type": "quantitative", "scale": {"zero": False}}
    y: dict[str, Any] = {
        "field": "score",
        "title": measure + f" ({infinite:,} at ∞ not drawn)" * bool(infinite),
    }
    # Some measures have a long tail, which would flatten the rest on a linear scale.
    scores = points["score"]
    if scores.skew() > 3 and scores.min() >= 0:
        middle = scores.median() or 1
        steps = [digit * 10.0**power for power in range(-3, 7) for digit in (1, 3)]
        ticks = [0, *(step for step in steps if middle / 2 <= step <= scores.max())]
        scale = {"type": "symlog", "constant": middle, "nice": False}
        y |= {"scale": scale, "axis": {"values": ticks, "format": "~g"}}
    spec: dict[str, Any] = {
        "mark": {"type": "circle", "size": 42, "opacity": 0.55, "color": _colour("accent")},
        "encoding": {
            "x": {"field": "rating", "title": "human rating", **linear},
            "y": linear | y,
            "tooltip": [
                *({"field": name} for name in ("a", "b", "rating")),
                {"field": "score", "type": "quantitative", "format": ".3f"},
            ],
        },
    }
    st.vega_lite_chart(points, spec, height=330)


def _colour(name: str) -> str:
    """Return a colour of this visitor's theme, as a chart cannot read CSS variables."""
    return theme.COLOURS[name][st.context.theme.type == "dark"]
