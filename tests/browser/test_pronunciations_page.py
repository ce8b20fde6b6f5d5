"""Pronunciations on the Explore page, with the dictionary and without it."""

import pytest
from playwright.sync_api import expect

import sensegraph

pytestmark = pytest.mark.slow


def test_browsing_fetches_nothing_and_shows_a_dictionary_that_is_here(
    visit, start_explorer, tiny_folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    sensegraph.load(tiny_folder)
    with start_explorer() as url:
        page = visit("/?q=dog", at=url)
        page.get_by_role("link", name="Get pronunciations").click()
        expect(page.get_by_role("button", name="Download the dictionary")).to_be_visible()
        assert not (tmp_path / "home/nltk_data").exists()

        folder = tmp_path / "corpora/cmudict"
        folder.mkdir(parents=True)
        (folder / "cmudict").write_text("DOG 1 D AO1 G\nCAT 1 D AO1 G\nDAWG 1 D AO1 G\n")
        page.get_by_role("button", name="Download the dictionary").click()
        expect(page.locator(".sg-sounds")).to_have_text("/dɔɡ/ sounds like cat")
        page.locator(".sg-sounds").get_by_role("link", name="cat").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("cat")
        page.close()
