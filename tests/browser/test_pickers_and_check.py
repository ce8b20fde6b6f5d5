"""The Check page, the pickers of graph and language, and translations."""

import re

import pytest
from playwright.sync_api import expect

import sensegraph
from tests.support.browser import settled
from tests.support.lmf_samples import FRENCH, ODD, write


@pytest.fixture(scope="module", autouse=True)
def french_graph(tmp_path_factory):
    """Loaded beside the graph that the explorer was started on."""
    path = write(tmp_path_factory.mktemp("odd") / "odd.xml", ODD, FRENCH)
    sensegraph.load(path, lexicon=["odd", "french"], graph="bilingual")
    yield
    sensegraph.remove("bilingual")


def pick(page, label, option):
    page.get_by_test_id("stSidebar").get_by_role("combobox", name=label).fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def test_picking_a_graph_and_searching_in_french(visit, tiny_explorer):
    page = visit("/?q=cat", at=tiny_explorer)
    pick(page, "Graph", "bilingual")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Odd 1")
    expect(page.locator(".sg-translation")).to_have_text("frachat")
    settled(page)
    pick(page, "Search in", "French")
    expect(page.locator(".sg-sense")).to_contain_text("stone.n.01")  # `cat` is French for it here
    page.get_by_role("link", name="Relations").click()
    page.get_by_role("link", name="péché", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("péchéFrench")
    page.reload()
    expect(page.locator(".sg-entry")).to_contain_text("In other languages")

    page.locator(".sg-entry").get_by_role("link", name="Compare").click()
    expect(page).to_have_title("Compare · sensegraph")
    page.get_by_role("navigation", name="Pages").get_by_text("Cypher").click()
    page.get_by_role("button", name="Run").click()
    expect(page).to_have_url(re.compile("query="))
    settled(page)
    for href in page.locator("a[data-view]").evaluate_all("links => links.map(a => a.href)"):
        assert {"graph=bilingual", "lang=fra"} <= set(re.split("[?&]", href))


def test_findings_and_changes_lead_into_explore(visit, tiny_explorer):
    page = visit("/check?graph=bilingual", at=tiny_explorer)
    expect(page.locator(".sg-check li").first).to_contain_text("puppy.n.01 → dog.n.01")
    page.get_by_role("link", name="One-sided antonyms").click()
    page.get_by_role("link", name="cold.a.01").click()
    expect(page.locator(".sg-entry")).to_contain_text("what cold means")

    page = visit("/check?graph=bilingual&view=changes&since=tiny&kind=removed", at=tiny_explorer)
    page.get_by_role("link", name="goose.n.01").click()
    expect(page.locator(".sg-entry")).to_contain_text("a water bird")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Tiny WordNet 1.0")


def test_changes_name_both_wordnets_and_can_be_swapped(visit, tiny_explorer):
    page = visit("/check?graph=bilingual&view=changes&since=tiny&kind=added", at=tiny_explorer)
    expect(page.locator(".sg-direction")).to_contain_text("(tiny) to Odd 1 (bilingual)")
    page.get_by_role("link", name="Swap").click()
    expect(page.locator(".sg-direction")).to_contain_text("(bilingual) to Tiny WordNet 1.0 (tiny)")
    expect(page.locator(".sg-check header")).to_contain_text("Only Tiny WordNet 1.0 (tiny) has")
    page.get_by_role("link", name="goose.n.01").click()
    expect(page.locator(".sg-entry")).to_contain_text("a water bird")


def test_a_foreign_word_has_one_numbering_in_the_list_and_the_tree(visit, tiny_explorer):
    page = visit("/?q=peche&graph=bilingual&lang=fra&view=senses", at=tiny_explorer)
    expect(page.locator(".sg-sense .sg-number")).to_have_text(["1", "2"])
    expect(page.locator(".sg-leaf .sg-number")).to_have_text(["1", "2"])
