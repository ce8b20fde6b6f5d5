"""The Data page: adding terms, choosing a parent's sense, loading a graph, and removing both."""

import pytest
from playwright.sync_api import expect

import sensegraph
from tests.support.browser import settled


@pytest.fixture
def own_graph(tiny_folder):
    sensegraph.load(tiny_folder, graph="own")
    yield "own"
    sensegraph.remove("own")


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text(name).first).to_be_visible()
    page.wait_for_load_state("networkidle")
    settled(page)


def test_terms_are_added_marked_and_removed(visit, tiny_explorer, own_graph):
    page = visit("/data?graph=own", at=tiny_explorer)
    upload(page, "my pets.csv", "term,parent,definition\nlabradoodle,dog,a <b>curly</b> cross")
    add = page.get_by_role("button", name="Add to")
    add.click()
    expect(page.get_by_text("a wicked person")).to_be_visible()
    expect(add).to_be_disabled()

    page.get_by_role("link", name="Compare").click()
    page.get_by_role("link", name="Data").click()
    page.get_by_text("dog.n.01").click()
    add.click()
    expect(page.get_by_role("cell", name="a <b>curly</b> cross")).to_be_visible()
    page.get_by_role("link", name="labradoodle").click()
    expect(page.locator('[data-synset="labradoodle.n.01"] .sg-own')).to_be_visible()
    expect(page.locator(".sg-own")).to_have_count(1)

    page.get_by_role("link", name="Data").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove all of my pets.csv").click()
    expect(page.get_by_text("Nothing has been added")).to_be_visible()
    assert not sensegraph.additions(graph=own_graph)


def test_a_taxonomy_is_loaded_and_removed(visit, tiny_explorer):
    page = visit("/data?view=graphs", at=tiny_explorer)
    upload(page, "Shop.csv", "term,parent\nHome,\nKitchen,Home\nKnives,Kitchen")
    page.get_by_role("button", name="Load", exact=True).click()
    expect(page.get_by_text("The graph shop now has")).to_contain_text("3 synsets")
    page.locator(".st-key-graph-shop").get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Remove the graph shop").click()
    expect(page.get_by_text("The graph shop is removed")).to_be_visible()
    assert "shop" not in [graph.name for graph in sensegraph.graphs()]
