"""What Explore is asked to show, as written in the address, and what a view gives back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import networkx as nx
import streamlit as st

from sensegraph import InputError, Query, limits
from sensegraph.base.markup import Html
from sensegraph.ui.navigation import address

VIEWS = {"graph": "Graph", "relations": "Relations", "senses": "All senses", "below": "Sunburst"}


@dataclass(frozen=True)
class State:
    """The term, sense and view that the address asks for, and what was done to the graph."""

    term: str
    sense: str = ""
    view: str = "graph"
    node: str = ""
    """The selected synset, if it is not the sense."""
    steps: tuple[str, ...] = ()
    """What was done to the graph, each as `action:relation:synset`."""
    hidden: tuple[str, ...] = ()

    @classmethod
    def read(cls, default_term: str) -> Self:
        """Return the state that the present address holds."""
        asked = st.query_params
        if len(asked.get_all("do")) > limits.MOST_PAGE_STEPS:
            raise InputError(
                f"A graph takes at most {limits.MOST_PAGE_STEPS} steps. Search for a word anew."
            )
        return cls(
            asked.get("q", "").strip() or default_term,
            asked.get("sense", ""),
            asked["view"] if asked.get("view") in VIEWS else "graph",
            asked.get("node", ""),
            tuple(asked.get_all("do")),
            tuple(asked.get_all("hide")),
        )

    def href(self, **changes: Any) -> str:
        """Return the address of this state with some fields replaced."""
        new = replace(self, **changes)
        return address(
            "explore",
            q=new.term,
            sense=new.sense,
            view=None if new.view == "graph" else new.view,
            node=None if new.node == new.sense else new.node,
            do=new.steps,
            hide=new.hidden,
        )

    def open(self, term: str) -> str:
        """Return the address of another term in the same view."""
        return State(term, view=self.view).href()

    def choose(self, sense: str) -> str:
        """Return the address of another sense of this term."""
        return self.href(sense=sense, node="", steps=())

    def step(self, action: str, synset: str, relation: str = "") -> str | None:
        """Return the address after one more step, or None if the limit of steps is reached."""
        if len(self.steps) >= limits.MOST_PAGE_STEPS:
            return None
        return self.href(steps=(*self.steps, f"{action}:{relation}:{synset}"))


class View(NamedTuple):
    """What one of Explore's views shows, the queries behind it, and the graph that it exports."""

    markup: Html
    queries: dict[str, Query]
    graph: "Callable[[], nx.DiGraph[str]]"
    """Builds the graph when an export is asked for."""
    state: State | None = None
    """What the other views go on from, if this one could not show just what was asked."""
