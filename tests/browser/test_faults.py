"""What can happen under a running explorer. Each time it says so, and recovers by itself."""

import pytest
from playwright.sync_api import expect

import sensegraph
from sensegraph.base.files import locked
from sensegraph.graph.embedded import graph_folder
from tests.support.browser import await_message, explorer_process, go, watched_page
from tests.support.tiny_wordnet import SYNSETS, write_wordnet

DOGLESS = {name: SYNSETS[name] for name in ("good.a", "bad.a", "fine.s")}
COUNT = "/cypher?query=MATCH (s:Synset) RETURN count(s)"


@pytest.fixture
def dogless(tmp_path_factory):
    """Adjectives only: no dog, no taxonomy."""
    return write_wordnet(tmp_path_factory.mktemp("dogless"), DOGLESS, "Other WordNet 2.0")


def expect_synsets(page, synsets):
    expect(page.locator("td[role=gridcell]")).to_have_text([str(len(synsets))])


@pytest.fixture
def server(empty_server, tiny_folder):
    sensegraph.load(tiny_folder, neo4j=empty_server.uri)
    yield empty_server
    empty_server.start()


@pytest.mark.slow
def test_neo4j_stops_comes_back_and_gets_another_wordnet(visit, start_explorer, server, dogless):
    with start_explorer("--neo4j", server.uri) as url:
        page = visit("/?q=dog&view=relations", at=url)
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f"Neo4j at {server.uri}")
        expect(page.locator(".sg-row", has_text="from animal")).to_contain_text("head")

        server.stop()
        page.locator(".sg-entry").get_by_role("link", name="Compare").click()
        expect(page.get_by_role("alert")).to_contain_text(f"Cannot reach Neo4j at {server.uri}")
        server.start()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator('[data-measure="wup"]')).to_contain_text("0.800")
        page.get_by_role("button", name="Cypher").click()
        page.get_by_role("link", name="Open in the Cypher page").first.click()
        expect(page.locator("td[role=gridcell]").first).to_have_text("dog.n.01")

        go(page, COUNT)
        expect_synsets(page, SYNSETS)
        sensegraph.load(dogless, neo4j=server.uri)
        go(page, f"{COUNT}&view=table")  # its answer was kept, so no query would notice
        expect_synsets(page, DOGLESS)
        page.close()


def test_a_killed_first_load_two_first_visitors_a_reload_and_a_removal(
    profile, start_explorer, tiny_folder, dogless, tmp_path, monkeypatch
):
    """The tiny wordnet stands in for WordNet 3.0, in an empty data folder."""
    (tmp_path / "nltk_data/corpora").mkdir(parents=True)
    (tmp_path / "nltk_data/corpora/wordnet").symlink_to(tiny_folder)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk_data"))
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path / "home"))

    log = tmp_path / "log"
    with locked(graph_folder("default")), explorer_process(log) as (process, _):
        await_message(process, log, "Building the embedded graph")  # the lock holds it there

    with start_explorer() as url:
        faults = []
        page, other = (watched_page(profile, faults) for _ in range(2))
        for each in (page, other):
            each.goto(f"{url}/compare?a=puppy&b=Newton&view=nearest", wait_until="commit")
        for each in (page, other):
            expect(each.get_by_role("link", name="physicist.n.01")).to_be_visible()
        assert page.locator(".sg-nearest").inner_text() == other.locator(".sg-nearest").inner_text()
        go(other, COUNT)
        expect_synsets(other, SYNSETS)

        sensegraph.load(dogless)
        go(page, "/compare")
        expect(page.get_by_test_id("stSidebar")).to_contain_text("Other WordNet 2.0")
        expect(page.locator('[data-measure="lin"]')).to_contain_text("no taxonomy")
        go(page, "/?view=senses")
        expect(page.locator(".sg-tree")).to_contain_text("with no hypernyms")
        go(other, f"{COUNT}&view=table")
        expect_synsets(other, DOGLESS)
        other.close()

        sensegraph.remove("default")
        go(page, "/?q=dog")
        expect(page.get_by_role("alert")).to_contain_text("No graph named 'default' is loaded")
        assert sensegraph.graphs() == []
        sensegraph.load(tiny_folder)
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".sg h1")).to_have_text("dog")
        page.close()
    assert not faults
