"""Explore and Check on a Neo4j server, in a browser."""

from playwright.sync_api import expect

from tests.browser.test_explore import action, node
from tests.support.browser import go


def test_explore_and_check_on_neo4j(visit, start_explorer, tiny_server):
    with start_explorer("--neo4j", tiny_server.uri) as url:
        page = visit("/?q=dogs", at=url)
        expect(page.get_by_test_id("stSidebar")).to_contain_text("Neo4j at")
        node(page, "puppy.n.01").click()
        expect(page.locator(".sg-selection")).to_contain_text("puppy.n.01")
        action(page, "Re-centre").click()
        expect(node(page, "puppy.n.01")).to_contain_class("solid")
        page.get_by_role("link", name="Relations").click()
        expect(page.locator(".sg-row", has_text="from dog")).to_contain_text("tail")
        go(page, "/?q=animal&view=below")
        expect(page.locator(".sg-sizes")).to_contain_text("goose")

        go(page, "/check")
        page.locator(".sg-check li a").first.click()
        expect(page.locator(".sg-entry h2")).to_be_visible()
        page.go_back()
        page.get_by_role("link", name="Statistics").click()
        expect(page.get_by_test_id("stMain")).to_contain_text("HYPERNYM")
        page.close()
