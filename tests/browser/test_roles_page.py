import csv

import pytest
from playwright.sync_api import expect

from tests.role_sample import partial_nltk_data


@pytest.fixture(scope="module")
def labelling_explorer(start_explorer, wordnet_embedded):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NLTK_DATA", partial_nltk_data())
        wordnet_embedded.roles("Mary left.")  # trains the model that the server will read
        with start_explorer() as url:
            yield url


def test_labelling_downloading_and_following_a_head_word(visit, labelling_explorer):
    page = visit("/roles", at=labelling_explorer)
    expect(page.get_by_text("non-commercial")).to_be_visible()

    def enter(text):
        page.get_by_role("textbox", name="Text").fill(text)
        page.get_by_role("button", name="Label").click()

    enter("(S (NP (NNP Mary)) (VP (VBD left)")
    expect(page.get_by_role("alert")).to_contain_text("leaves 2 of its brackets open")
    enter("Mary left. " * 500)
    expect(page.get_by_role("alert")).to_contain_text("the text has 5,500")
    enter("The <b>big</b> red dog.")
    expect(page.locator(".sg-notice")).to_contain_text("No verb was found")
    expect(page.locator(".sg-notice b")).to_have_count(0)

    page.get_by_role("link", name="An instrument").click()
    expect(page.locator(".sg-proposition header").first).to_contain_text("slap.01")
    expect(page.locator('[data-role="ARG1"]').first).to_contain_text("the green witch")
    expect(page.locator(".sg-meanings").first).to_contain_text("thing hit")
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    first = next(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (first["role"], first["text"]) == ("ARG0", "Mary")

    page.get_by_role("link", name="witch", exact=True).click()
    expect(page.get_by_role("heading", name="witch", exact=True)).to_be_visible()
