"""What Explore shows, as it is written in the address."""

from dataclasses import dataclass, replace
from typing import Any, Self

import streamlit as st

from sensegraph import InputError
from sensegraph.ui.navigation import address

VIEWS = {"graph": "Graph", "relations": "Relations", "senses": "All senses", "below": "Sunburst"}

MOST_STEPS = 60


@dataclass(frozen=True)
class State:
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
        asked = st.query_params
        if len(asked.get_all("do")) > MOST_STEPS:
            raise InputError(f"A graph takes at most {MOST_STEPS} steps. Search for a word anew.")
        return cls(
            asked.get("q", "").strip() or default_term,
            asked.get("sense", ""),
            asked["view"] if asked.get("view") in VIEWS else "graph",
            asked.get("node", ""),
            tuple(asked.get_all("do")),
            tuple(asked.get_all("hide")),
        )

    def href(self, **changes: Any) -> str:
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
        """The address of another term in the same view."""
        return State(term, view=self.view).href()

    def choose(self, sense: str) -> str:
        """The address of another sense of this term."""
        return self.href(sense=sense, node="", steps=())

    def step(self, action: str, synset: str, relation: str = "") -> str | None:
        """The address after one more step, if there may be one."""
        if len(self.steps) >= MOST_STEPS:
            return None
        return self.href(steps=(*self.steps, f"{action}:{relation}:{synset}"))
