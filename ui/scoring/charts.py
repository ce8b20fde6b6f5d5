"""The heat map of a matrix, and the scatter plot of scores against ratings."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sensegraph import Measure
from sensegraph.ui import theme

MOST_POINTS = 5000
_SIDE = 480


def heat_map(matrix: pd.DataFrame, measure: Measure) -> None:
    terms, values = list(matrix.index), matrix.to_numpy()
    # A term's score with itself would take up the whole scale.
    others = values[~np.eye(len(terms), dtype=bool) & np.isfinite(values)]
    low, high = (float(others.min()), float(others.max())) if len(others) else (0, 1)
    cells = pd.DataFrame(
        {
            "a": np.repeat(terms, len(terms)),
            "b": np.tile(terms, len(terms)),
            "shade": np.clip(values.ravel(), low, high),
            "score": [f"{value:.3f}".replace("inf", "∞") for value in values.ravel()],
        }
    ).dropna()
    step = max(min(_SIDE // len(terms), 64), 11)
    colours = [theme.colour("panel"), theme.colour("accent")][:: int(measure.direction)]
    axis = {"title": None, "ticks": False, "labelFontSize": min(step, 13), "labelOverlap": False}
    place = {"type": "nominal", "scale": {"domain": terms, "paddingInner": 0.05}}
    spec: dict[str, Any] = {
        "mark": {"type": "rect", "cornerRadius": 2},
        "width": {"step": step},
        "height": {"step": step},
        "autosize": {"type": "pad"},
        "encoding": {
            "x": {
                "field": "b",
                **place,
                "axis": {**axis, "orient": "top", "labelAngle": -50, "labelAlign": "left"},
            },
            "y": {"field": "a", **place, "axis": axis},
            "color": {
                "field": "shade",
                "type": "quantitative",
                "title": measure.name,
                "scale": {"range": colours, "interpolate": "rgb"},
            },
            "tooltip": [{"field": name} for name in ("a", "b", "score")],
        },
    }
    st.vega_lite_chart(cells, spec, width="content")


def scatter(pairs: pd.DataFrame, measure: str) -> None:
    points = pairs[["a", "b", "rating"]].assign(score=pairs[measure])
    points = points[np.isfinite(points["score"])]
    if len(points) > MOST_POINTS:
        points = points.sample(MOST_POINTS, random_state=0)
    number = {"type": "quantitative", "scale": {"zero": False}}
    # Some measures have a long tail, which would flatten the rest on a linear scale.
    is_skewed = points["score"].skew() > 3 and points["score"].min() >= 0
    scale = {"type": "symlog", "constant": points["score"].median() or 1} if is_skewed else {}
    spec: dict[str, Any] = {
        "mark": {"type": "circle", "size": 42, "opacity": 0.55, "color": theme.colour("accent")},
        "encoding": {
            "x": {"field": "rating", "title": "human rating", **number},
            "y": {"field": "score", "title": measure, **number, "scale": scale},
            "tooltip": [
                *({"field": name} for name in ("a", "b", "rating")),
                {"field": "score", "type": "quantitative", "format": ".3f"},
            ],
        },
    }
    st.vega_lite_chart(points, spec, height=330)
