"""The Corpus page: building a corpus, and its neighbours, weights and entropy."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, settled
from tests.support.sample_texts import STORY


def test_a_corpus_is_built_and_explored(visit, tiny_explorer, tiny_embedded):
    page = visit("/corpus?view=build", at=tiny_explorer)
    page.get_by_label("Or paste some").fill(STORY)
    page.get_by_label("Name", exact=True).fill("pasted")
    page.get_by_role("button", name="Build").click()
    page.get_by_role("link", name="Look at its neighbours").click()

    page.get_by_label("Word", exact=True).fill("dingo")
    page.get_by_label("Word", exact=True).press("Enter")
    expect(page.get_by_text("Of “dingo” in the")).to_be_visible()
    expect(page.get_by_role("link", name="canine.n.01")).to_be_visible()
    page.get_by_role("link", name="wolf", exact=True).click()
    score = tiny_embedded.corpus("pasted").similarity("dingo", "wolf")
    expect(page.locator(".sg-total")).to_have_text(f"{score:.3f}")
    expect(page.get_by_text("howls", exact=True)).to_be_visible()
    go(page, "/compare?a=dog&b=wolf")
    page.get_by_role("link", name="+ corpus:pasted").click()
    expect(page.locator('[data-measure="corpus:pasted"] strong')).to_be_visible()
    tiny_embedded.remove_corpus("pasted")


def test_an_uploaded_page_is_counted_without_its_markup(visit, tiny_explorer, tiny_embedded):
    page = visit("/corpus?view=build", at=tiny_explorer)
    content = "<style>p { color: red }</style><p>A <b>café</b> dog".encode("cp1252")
    upload = {"name": "dog.html", "mimeType": "text/html", "buffer": content}
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_text("dog.html")).to_be_visible()
    page.get_by_label("Name", exact=True).fill("uploaded")
    page.wait_for_load_state("networkidle")
    settled(page)
    page.get_by_role("button", name="Build").click()
    told = "Read 1 file as HTML in Windows-1252 without its markup. Counted 3 words."
    expect(page.get_by_text(told)).to_be_visible()
    tiny_embedded.remove_corpus("uploaded")


def test_a_senseless_combination_is_explained(visit, tiny_explorer):
    page = visit("/corpus?weighting=pmi&comparison=dice", at=tiny_explorer)
    expect(page.get_by_role("alert")).to_contain_text("can be negative")


@pytest.mark.slow
def test_the_cues_of_an_ambiguous_word(visit):
    page = visit("/corpus?view=entropy&a=bank", theme="dark")
    expect(page.get_by_text("word +1: of")).to_be_visible()
