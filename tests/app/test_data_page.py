"""The Data page changes nothing when the explorer is served beyond loopback."""

import sys

import pandas as pd
import pytest
from streamlit import config
from streamlit.testing.v1 import AppTest

import sensegraph

SCRIPT = """
import streamlit as st
from sensegraph.ui import lexicons
from sensegraph.ui.pages.data import page

st.session_state["page"] = "data"
lexicons.start_at(lexicons.Place("served", None))
page.render(lexicons.current())
"""


@pytest.fixture(scope="module")
def served(tiny_folder, tiny_embedded):
    sensegraph.load(tiny_folder, graph="served")
    sensegraph.add(pd.DataFrame({"term": ["kitten"], "parent": ["cat"]}), graph="served")
    yield
    sensegraph.remove("served")


@pytest.mark.parametrize(("view", "removal"), [("add", "all of"), ("graphs", "the graph tiny")])
@pytest.mark.parametrize(("address", "may_change"), [("127.0.0.1", True), ("0.0.0.0", False)])
def test_only_an_explorer_on_loopback_has_controls(
    served, view, removal, address, may_change, monkeypatch
):
    # AppTest leaves its script as `__main__`, which spawned processes would then run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    app = AppTest.from_string(SCRIPT, default_timeout=120)
    app.query_params["view"] = view
    config.set_option("server.address", address)  # nothing listens
    try:
        app.run()
    finally:
        config.set_option("server.address", None)
    assert not app.exception
    assert any(removal in button.label for button in app.button) == may_change
    assert bool(app.button) == bool(app.get("file_uploader")) == may_change
