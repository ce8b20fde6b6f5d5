"""Markup with behaviour: links that do not reload, tips on hover, and pictures that pan.

Everything is laid out and drawn in Python. The scripts in `ui/scripts/` do only what needs
the browser.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from sensegraph.ui.text import join


@cache
def _script(name: str) -> str:
    return (Path(__file__).parent / "scripts" / f"{name}.js").read_text(encoding="utf-8")


def component(name: str) -> Callable[..., Any]:
    """Registering needs the running server, so it is done on use. Doing it again is harmless."""
    return st.components.v2.component(
        name, html='<div class="sg"></div>\n', js=_script(name), isolate_styles=False
    )


def install() -> None:
    """Once a page: make `navigation.link` and `data_tip` work everywhere on it."""
    component("page")(key="sg-page")


def show(*content: object, key: str) -> None:
    """Like `text.show`, for pictures and for lists (`data_scroll`) that keep their place."""
    component("pane")(key=key, data={"html": join(*content)})
