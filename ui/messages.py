"""Errors and progress, as a visitor sees them."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

import sensegraph
from sensegraph import SensegraphError, StoreError
from sensegraph.ui.text import plain, show, tag


def notice(*content: object, kind: str = "note") -> None:
    """A message of text and `tag`s. `kind` is `note`, `warning` or `error`."""
    role = "alert" if kind == "error" else "status"
    show(tag("div", *content, class_=f"sg-notice {kind}", role=role))


def show_error(error: Exception) -> bool:
    """Also Streamlit's handler for whatever a page does not catch, which it logs first."""
    if isinstance(error, SensegraphError):
        notice(str(error), kind="error")
    else:
        notice(
            "This view failed because of a fault in sensegraph. "
            "The terminal that started the explorer has the details.",
            kind="error",
        )
    return True


@contextmanager
def errors_shown() -> Iterator[None]:
    """Bad input ends this block with its message, and the rest of the page goes on."""
    try:
        yield
    except StoreError:
        raise  # the frame reopens the store
    except SensegraphError as error:
        show_error(error)


@contextmanager
def progress() -> Iterator[None]:
    """Show what sensegraph reports while this block runs."""
    slot = st.empty()
    last = None

    def listen(message: str, share: float | None) -> None:
        nonlocal last
        step = message, int(100 * (share or 0))
        if step != last:
            last = step
            slot.progress(step[1], plain(message))

    try:
        with sensegraph.reporting(listen):
            yield
    finally:
        slot.empty()
