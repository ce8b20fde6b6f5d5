"""What surrounds every page: style, menu, sidebar, and recovery from a failed store."""

from functools import partial
from pathlib import Path
from types import ModuleType

import streamlit as st

from sensegraph import StoreError
from sensegraph.ui import lexicons, messages, navigation, sidebar, theme, view

_FOLDER = Path(__file__).parent


def render(start: lexicons.Place) -> None:
    """One run of the app for one visitor."""
    if "place" not in st.session_state:
        lexicons.choose(start)
    pages = [
        st.Page(
            partial(_render_page, name, module),
            title=module.TITLE,
            url_path=name,
            default=not position,
        )
        for position, (name, module) in enumerate(navigation.page_modules().items())
    ]
    page = st.navigation(pages, position="hidden")
    st.set_page_config(
        page_title=f"{page.title} · sensegraph",
        page_icon=str(_FOLDER / "mark.svg"),
        layout="wide",
        initial_sidebar_state=190,
        menu_items={"About": "**sensegraph**: a WordNet explorer on a graph database."},
    )
    st.logo(str(_FOLDER / "logo.svg"), icon_image=str(_FOLDER / "mark.svg"))
    st.html(theme.style_sheet())
    view.install()
    page.run()


def _render_page(name: str, module: ModuleType) -> None:
    with st.sidebar:
        navigation.menu(name)
    retried = st.session_state.pop("reopened", False)
    try:
        with messages.errors_shown():
            with st.sidebar:
                sidebar.render()
            module.render(lexicons.current())
    except StoreError as error:
        if lexicons.forget() and not retried:
            st.session_state["reopened"] = True
            st.rerun()
        messages.show_error(error)
        st.button("Try again")
