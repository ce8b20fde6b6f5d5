"""The Cypher page, in a browser."""

import json

from playwright.sync_api import expect


def run(page, query, parameters=""):
    page.get_by_label("Parameters").fill(parameters)
    page.get_by_label("Query", exact=True).fill(query)
    page.keyboard.press("Control+Enter")


def download(page, label):
    with page.expect_download() as file:
        page.get_by_role("button", name=label).click()
    return file.value.path().read_text()


def test_the_console(visit, tiny_explorer):
    page = visit("/cypher", at=tiny_explorer)
    cells, status = page.locator("td[role=gridcell]"), page.locator(".st-key-sg-result")
    run(page, "UNWIND [$x, 2, [3]] AS x RETURN x, 9007199254740993 AS n", '{"x": "=1+1"}')
    expect(cells).to_have_text([text for x in ("=1+1", "2", "[3]") for text in (x, str(2**53 + 1))])
    assert download(page, "CSV").splitlines()[1] == "'=1+1,9007199254740993"
    assert json.loads(download(page, "JSON"))[0]["x"] == "=1+1"
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)

    run(page, "MATCH (n)\nRETURN n.id 'oops")
    expect(page.get_by_role("alert")).to_contain_text("At line 2, column 13")
    expect(page.get_by_role("alert").locator("mark")).to_have_text("'")
    run(page, "RETURN $x", "{x: 1}")
    expect(page.get_by_role("alert")).to_contain_text("The parameters are not JSON")
    run(page, "MATCH (n) DETACH DELETE n")
    expect(page.get_by_role("alert")).to_contain_text("read")

    page.get_by_role("button", name="Limits").click()
    page.get_by_role("spinbutton", name="Rows").fill("30")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    run(page, "MATCH p = (:Synset)-->(:Synset) RETURN p")
    expect(page.get_by_text("cut short at 30 rows")).to_be_visible()
    expect(page.locator(".sg-network .sg-edge")).to_have_count(30)

    page.get_by_role("link", name="Every way up to the root").click()
    expect(page.locator(".sg-network")).to_contain_text("entity.n.01")
    page.get_by_role("tab", name="Schema").click()
    expect(page.get_by_text("backwards, hyponym")).to_be_visible()
    page.get_by_role("tab", name="History").click()
    page.get_by_role("link", name="UNWIND [$x").click()
    expect(status).to_contain_text("3 rows")
    expect(page.get_by_label("Parameters")).to_have_value('{"x": "=1+1"}')
