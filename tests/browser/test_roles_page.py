"""The Roles page: labelling a sentence, and following its words to their senses."""

import csv
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.role_sample import partial_nltk_data

pytestmark = pytest.mark.slow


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
    expect(page.get_by_role("link", name="witch", exact=True)).to_be_visible()  # the last drawing
    page.get_by_text("Features", exact=True).first.click()
    row = page.get_by_role("row").filter(has_text="the green witch").first
    cells = ["the green witch", "↓dobj", "active", "after", "witch", "NP"]
    expect(row.locator("td")).to_have_text(cells)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    first = next(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (first["role"], first["text"]) == ("ARG0", "Mary")

    page.get_by_role("link", name="witch", exact=True).click()
    expect(page.get_by_role("heading", name="witch", exact=True)).to_be_visible()


def test_a_verb_leads_to_the_sense_that_the_sentence_has(visit, labelling_explorer):
    text = "The board fired the manager. The soldier fired the gun. Baker gave up."
    page = visit(f"/roles?text={quote(text)}", at=labelling_explorer)
    page.get_by_role("link", name="up", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("give up")
    page.go_back()
    expect(page.get_by_role("link", name="fired")).to_have_count(2)
    expect(page.get_by_role("link", name="Baker")).to_have_count(0)
    assert "displace" not in page.get_by_role("link", name="fired").last.get_attribute("href")
    page.get_by_role("link", name="fired").first.click()
    expect(page.locator(".sg-sense[aria-current]")).to_contain_text("terminate the employment")
