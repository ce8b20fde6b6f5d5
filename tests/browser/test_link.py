"""The Link page: labels are linked, corrected, grouped, compared and saved."""

from playwright.sync_api import expect

from tests.browser.test_score import choose, saved_rows, upload
from tests.support.browser import go, settled


def test_a_correction_reaches_every_view_and_outlasts_leaving(visit, tiny_explorer):
    page = visit("/link", at=tiny_explorer)
    upload(
        page, "stock.csv", "sku;Category\n1;Wild Dogs\n2;<b>big cats\n3;Newton\n4;wolves\n5;=1+1\n"
    )
    expect(page.get_by_text("5 labels: 2 head, 2 exact, 1 unmatched.")).to_be_visible()
    assert saved_rows(page)[0]["synset"] == "dog.n.01"
    choose(page, "Correct a label", "Wild Dogs")
    choose(page, "Its sense", "dog.n.02: a wicked person")
    expect(page.get_by_text("1 chosen")).to_be_visible()

    go(page, "/compare")
    expect(page.get_by_role("link", name="Two terms")).to_be_visible()
    go(page, "/link")
    expect(page.get_by_role("button", name="stock.csv")).to_be_visible()
    settled(page)
    first = saved_rows(page)[0]
    assert (first["sku"], first["synset"], first["how"]) == ("1", "dog.n.02", "chosen")

    page.get_by_role("link", name="Tree").click()
    expect(page.locator("[data-synset='cat.n.01']")).to_contain_text("<b>big cats")
    body = page.locator("[data-synset='cat.n.01'] .body")
    expect(body).not_to_have_css("fill", "rgb(0, 0, 0)")  # as it is without the style sheet
    page.get_by_role("spinbutton", name="Groups").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Groups: carnivore.n.01 (2), person.n.01 (2)")).to_be_visible()

    page.get_by_role("link", name="Compare two").click()
    choose(page, "Second label", "Newton")
    expect(page.get_by_text("through person.n.01").first).to_be_visible()
