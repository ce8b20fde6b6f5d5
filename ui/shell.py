"""What surrounds every page: style, menu, sidebar, and what is shown when the store fails."""

from functools import partial
from pathlib import Path
from types import ModuleType

import streamlit as st

from sensegraph import StoreError
from sensegraph.ui import interactive, lexicons, messages, navigation, sidebar, theme

_FOLDER = Path(__file__).parent


def render(start: lexicons.Place) -> None:
    """One run of the app for one visitor."""
    lexicons.start_at(start)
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
    interactive.install()
    page.run()


def _render_page(name: str, module: ModuleType) -> None:
    with st.sidebar:
        navigation.menu(name)
    try:
        with messages.errors_shown():
            with st.sidebar:
                sidebar.graph_picker()
                lexicon = lexicons.current()
                sidebar.about(lexicon)
            module.render(lexicon)
    except StoreError as error:
        messages.show_error(error)
        st.button("Try again")
