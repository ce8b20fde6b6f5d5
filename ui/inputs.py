"""The boxes that a visitor types in: one that suggests terms, and one for a text."""

from collections.abc import Collection, Iterator

import streamlit as st

from sensegraph import InputError, SensegraphError
from sensegraph.api import Suggestion, counted, word_id
from sensegraph.base.markup import Html, join, tag
from sensegraph.ui import lexicons, navigation
from sensegraph.ui.display import component

_LONGEST_IN_ADDRESS = 400


@st.fragment
def search_box(
    label: str,
    parameter: str,
    term: str,
    *,
    resets: Collection[str] = (),
    definitions: bool = False,
) -> None:
    """Show a box that holds `term`. Choosing another sets `parameter` and drops `resets`.

    With `definitions` it also offers to search them, which sets the parameter `definition`.
    """
    key = f"search-{parameter}"

    def remember() -> None:
        st.session_state[f"{key}-typed"] = st.session_state[key].get("typed")

    typed = str(st.session_state.pop(f"{key}-typed", None) or "")
    field = tag(
        "input",
        type="search",
        role="combobox",
        aria_label=label,
        aria_expanded="false",
        placeholder=label,
        autocomplete="off",
        spellcheck="false",
    )
    options = tag("div", role="listbox", hidden=True)
    data = {
        "box": tag("div", tag("i", data_icon="search"), field, options, class_="sg-search"),
        "term": term,
        "parameter": parameter,
        "resets": list(resets),
        "on_leaving": not definitions,
        "typed": typed,
        "options": join(_options(typed, definitions)) if typed.strip() else "",
    }
    component("search")(key=key, data=data, on_typed_change=remember)


def _options(typed: str, definitions: bool) -> Iterator[Html]:
    try:
        suggestions = lexicons.current().suggest(typed)
    except SensegraphError as error:
        yield tag("p", str(error))
        return
    if not suggestions or suggestions[0].kind == "near":
        yield tag("p", "Did you mean" if suggestions else "No word is like this")
    yield from map(_option, suggestions)
    if definitions:
        offer = tag("span", "Search definitions for ", tag("strong", typed))
        yield tag("div", offer, role="option", data_term=typed, data_parameter="definition")


def _option(found: Suggestion) -> Html:
    read_as = found.words or (found.synset.id,)
    other = found.kind == "exact" and word_id(found.term) not in map(word_id, read_as)
    return tag(
        "div",
        tag("strong", found.term, f" → {', '.join(read_as)}" if other else None),
        tag("span", found.synset.definition, class_="sg-muted"),
        tag("small", counted(found.senses, "sense")) if found.senses > 1 else None,
        role="option",
        data_term=found.term,
    )


def text_box(placeholder: str) -> str:
    """Show a box for a text and return the text, which is taken on Ctrl+Enter or on leaving.

    A short text is kept in the address, and a long one with the visit.
    """
    state, key = st.session_state, f"text-{navigation.present_page()}"
    text = st.query_params.get("text") or str(state.get(f"{key}-long", ""))
    navigation.fill({key: text})

    def take() -> None:
        is_short = len(state[key]) <= _LONGEST_IN_ADDRESS
        state[f"{key}-long"] = "" if is_short else state[key]
        navigation.change(text=state[key] if is_short else None, word=None)

    st.text_area(
        "Text",
        key=key,
        height=92,
        placeholder=placeholder,
        label_visibility="collapsed",
        on_change=take,
    )
    return text


def check_length(text: str, longest: int, command: str) -> None:
    """Refuse a text of over `longest` characters, naming the `command` that takes it."""
    if len(text) > longest:
        raise InputError(
            f"This page takes {longest:,} characters, and the text has {len(text):,}. "
            f"For a longer one, use `sensegraph {command} --file FILE`."
        )
