"""A box for a text, which is in the address if it is short and otherwise stays with the visit."""

import streamlit as st

from sensegraph import InputError
from sensegraph.ui import navigation

_LONGEST_IN_ADDRESS = 400


def text_box(placeholder: str) -> str:
    """Returns the text. A new one is taken on Ctrl+Enter, or on leaving the box for a button."""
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
    if len(text) > longest:
        raise InputError(
            f"This page takes {longest:,} characters, and the text has {len(text):,}. "
            f"For a longer one, use `sensegraph {command} --file FILE`."
        )
