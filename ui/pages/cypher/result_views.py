"""A query's result as a table, as a chart, or as a graph whose nodes open."""

from __future__ import annotations

import math
import zlib
from typing import TYPE_CHECKING, Any

import streamlit as st

from sensegraph import Lexicon, limits
from sensegraph.api import Node, QueryResult, as_text, counted, literal
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.markup import Html, link, shortened, tag
from sensegraph.drawing import network, theme
from sensegraph.ui import caching, messages, navigation
from sensegraph.ui.display import framed, show, show_interactive
from sensegraph.ui.toolbar import TypedQuery, download_table

with lazy_imports(globals()):
    import pandas as pd

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

_DTYPES = {
    frozenset([bool]): "boolean",
    frozenset([int]): "Int64",
    frozenset([float]): "float64",
    frozenset([int, float]): "float64",
}
_IN_EXPLORE = ("Synset", "Sense", "Word")
_MOST_POINTS = 5000
_MOST_CATEGORIES = 50


def show_result(
    lexicon: Lexicon, result: QueryResult, asked: TypedQuery, aside: DeltaGenerator
) -> None:
    """Show a result with its warnings, and in `aside` the node that is selected."""

    def file(format: str) -> str:
        saved = result.with_property_columns(ends=True)
        return as_text(saved.columns, saved.printable(format), format)

    flat = result.with_property_columns()
    kinds = _chart_columns(flat)
    views = {"graph": "Graph"} if result.relationships else {}
    views |= {"table": "Table"} | ({"graph": "Graph"} if result.nodes else {})
    views |= {"chart": "Chart"} if len(kinds) > 1 else {}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="sg-result"):
        shown = navigation.chosen_tab("view", views) if len(views) > 1 else "table"
        took = f"{counted(len(result.rows), 'row')} in {result.seconds * 1000:,.0f} ms"
        show(tag("span", took, class_="sg-muted"))
        download_table("result", file)
    for hint in result.warnings:
        messages.notice(str(hint), kind="warning")
    if result.truncated:
        first = counted(len(result.rows), "row")
        more = "Narrow the query, or raise the rows under Limits."
        messages.notice(f"The result is cut short at {first}. {more}", kind="warning")
    if shown == "graph":
        _show_graph(lexicon, result, asked, aside)
    elif shown == "chart":
        _show_chart(flat, kinds)
    else:
        st.dataframe(table(flat), hide_index=True, placeholder="null", alt="The query's result")


def table(result: QueryResult) -> pd.DataFrame:
    """Return the result as a frame. A column that the grid would misrepresent becomes text."""
    columns = {}
    for name in result.columns:
        values = [row[name] for row in result.rows]
        types = frozenset(type(value) for value in values if value is not None)
        if (dtype := _DTYPES.get(types)) and not any(map(_needs_spelling, values)):
            columns[name] = pd.Series(values, dtype=dtype)
        else:
            columns[name] = pd.Series(map(_text, values), dtype="string")
    return pd.DataFrame(columns)


def _needs_spelling(value: object) -> bool:
    """Whether the browser would show a number as null, or round it."""
    if isinstance(value, float):
        return not math.isfinite(value)
    return isinstance(value, int) and abs(value) > 2**53


def _text(value: object) -> str | None:
    return value if value is None or isinstance(value, str) else literal(value)


def _show_graph(
    lexicon: Lexicon, result: QueryResult, asked: TypedQuery, aside: DeltaGenerator
) -> None:
    drawn, selected = network.Network(result), st.query_params.get("node")
    steps = st.query_params.get_all("open")[: limits.MOST_PAGE_STEPS]
    around: dict[str, QueryResult] = {}
    with st.container(key="cypher-fetching"):
        for key in dict.fromkeys([*steps, selected or ""]):
            if node := drawn.nodes.get(key) or _among(key, around):
                around[key] = _relationships(lexicon, node)
    for key in steps:
        if key in drawn.nodes:
            drawn.expand(key, around[key].relationships)

    def expanding(key: str) -> str | None:
        can = len(steps) < limits.MOST_PAGE_STEPS and drawn.hidden(around[key].relationships)
        return navigation.changed(open=[*steps, key]) if can else None

    def href(key: str) -> str:
        return (key == selected and expanding(key)) or navigation.changed(node=key)

    scene = f"cypher {zlib.crc32(repr(asked).encode())}"
    picture = framed(drawn.picture(href, selected), scene=scene, data_aim=len(steps))
    show_interactive(
        tag("div", drawn.legend(), picture, class_="sg-network sg-card"), key="network"
    )
    if selected not in drawn.nodes:
        return
    node, actions = drawn.nodes[selected], {}
    if more := expanding(selected):
        hidden = len(drawn.hidden(around[selected].relationships))
        actions[f"Expand ({hidden:,}{'+' * around[selected].truncated})"] = more
    if selected in steps:
        actions["Collapse"] = navigation.changed(open=[key for key in steps if key != selected])
    if node.label in _IN_EXPLORE:
        actions["Open in Explore"] = navigation.term_address(node.id)
    actions["Close"] = navigation.changed(node=None)
    with aside:
        show_interactive(_node_card(node, actions), key="cypher-node")
        if len(steps) == limits.MOST_PAGE_STEPS:
            messages.notice(f"A picture takes {len(steps)} expansions. Collapse a node first.")


def _among(key: str, around: dict[str, QueryResult]) -> Node | None:
    """Return the node of this key, if an earlier expansion has found it."""
    found = (node for result in around.values() for node in result.nodes)
    return next((node for node in found if network.node_key(node) == key), None)


def _relationships(lexicon: Lexicon, node: Node) -> QueryResult:
    def fetch() -> QueryResult:
        return lexicon.query(*node.relationships_query())

    return caching.kept("cypher-around", lexicon, node, fetch, most=limits.MOST_PAGE_STEPS + 1)


def _node_card(node: Node, actions: dict[str, str]) -> Html:
    links = (
        link(href, title, class_="sg-chip", data_focus=title.partition(" ")[0])
        for title, href in actions.items()
    )
    properties = (
        (tag("dt", name), tag("dd", _text(value)))
        for name, value in sorted(node.properties.items())
        if name != "id"
    )
    return tag(
        "section",
        tag("h3", f":{node.label}"),
        tag("h2", node.id),
        tag("div", links, class_="sg-chips"),
        tag("dl", properties, class_="sg-scroll", tabindex=0),
        class_="sg-node-card sg-card",
        aria_label="The selected node",
    )


def _chart_columns(result: QueryResult) -> dict[str, bool]:
    """Return the columns of numbers or of labels, each with whether it is of numbers."""
    kinds = {}
    for name in result.columns:
        types = {type(row[name]) for row in result.rows} - {type(None)}
        if types and (types <= {int, float} or types <= {str, bool}):
            kinds[name] = types <= {int, float}
    return kinds


def _show_chart(result: QueryResult, is_number: dict[str, bool]) -> None:
    """Show two columns: numbers as points, a label and a number as bars, labels as counts."""
    with st.container(horizontal=True, gap="xsmall"):
        x = navigation.select("First column", "x", {name: name for name in is_number})
        others = sorted(
            is_number.keys() - {x}, key=lambda n: (not is_number[n], result.columns.index(n))
        )
        y = navigation.select("Second column", "y", {name: name for name in others})
    if is_number[x] and not is_number[y]:
        x, y = y, x
    # The fields get names of ours, since a chart reads the dot in `s.id` as a path.
    pairs = [(row[x], row[y]) for row in result.rows]
    frame = pd.DataFrame([p for p in pairs if all(map(_is_drawable, p))], columns=["x", "y"])
    for field, name in (("x", x), ("y", y)):
        frame[field] = frame[field].astype(float) if is_number[name] else frame[field].map(_text)
        if not is_number[name]:
            frame = frame[frame[field].isin(frame[field].unique()[:_MOST_CATEGORIES])]
    accent = theme.COLOURS["accent"][st.context.theme.type == "dark"]
    first, second = (
        {"field": field, "title": shortened(name, 60), "sort": None}
        | {"type": "quantitative" if is_number[name] else "nominal"}
        for field, name in (("x", x), ("y", y))
    )
    spec: dict[str, Any]
    if is_number[x]:
        frame = frame[:_MOST_POINTS]
        free = {"scale": {"zero": False}}
        spec = {"mark": {"type": "circle", "size": 50, "opacity": 0.6}, "height": 320}
        spec["encoding"] = {"x": first | free, "y": second | free}
    elif is_number[y]:
        if frame["x"].duplicated().any():
            second |= {"aggregate": "sum", "title": f"Sum of {second['title']}"}
        spec = {"mark": {"type": "bar"}, "encoding": {"y": first, "x": second}}
    else:
        rows = {"aggregate": "count", "type": "quantitative", "title": "Rows"}
        spec = {"mark": {"type": "circle"}, "encoding": {"y": first, "x": second, "size": rows}}
    spec["mark"] |= {"color": accent, "tooltip": True}
    if left_out := len(pairs) - len(frame):
        note = (
            f"Not drawn: {counted(left_out, 'row')}. A chart takes no null, NaN or infinity, and "
            f"only the first {_MOST_POINTS:,} points or {_MOST_CATEGORIES} labels."
        )
        show(tag("p", note, class_="sg-muted"))
    if len(frame):
        st.vega_lite_chart(frame, spec)


def _is_drawable(value: object) -> bool:
    return value is not None and (not isinstance(value, float) or math.isfinite(value))
