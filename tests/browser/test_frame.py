"""What surrounds the pages."""

from playwright.sync_api import expect

from sensegraph.ui.navigation import page_modules
from tests.browser.driving import settled


def test_every_page_opens_from_the_menu_on_a_small_wordnet(visit, tiny_explorer):
    page = visit(at=tiny_explorer)
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Tiny WordNet 1.0")
    expect(page.get_by_test_id("stSidebar")).to_contain_text("Embedded graph 'tiny'")
    for module in page_modules().values():
        entry = page.get_by_role("navigation", name="Pages").get_by_text(module.TITLE, exact=True)
        expect(entry).to_be_in_viewport()
        entry.click()
        expect(entry).to_have_attribute("aria-current", "page")
        settled(page)
        expect(page).to_have_title(f"{module.TITLE} · sensegraph")
        expect(page.get_by_text("a fault in sensegraph")).to_have_count(0)
