"""The Cypher page, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import running_explorer, settled

DOG = "MATCH (s:Synset {id: 'dog.n.01'})"


@pytest.fixture
def page(visit, tiny_explorer):
    page = visit("/cypher", at=tiny_explorer)
    yield page
    page.evaluate("sessionStorage.clear(); localStorage.clear()")


def editor(page):
    return page.get_by_label("Query", exact=True)


def run(page, query, parameters=""):
    page.get_by_label("Parameters").fill(parameters)
    editor(page).fill(query)
    page.keyboard.press("Control+Enter")


def download(page, label):
    with page.expect_download() as file:
        page.get_by_role("button", name=label).click()
    return file.value.path().read_text()


def test_values_errors_and_limits(page):
    cells = page.locator("td[role=gridcell]")
    query = "UNWIND [$x, 0.0 / 0.0, ['a, b', 'c']] AS x RETURN x, 9007199254740993 AS n"
    run(page, query, '{"x": "=1+1"}')
    shown = ("=1+1", "NaN", "['a, b', 'c']")
    expect(cells).to_have_text([text for x in shown for text in (x, str(2**53 + 1))])
    assert download(page, "CSV").splitlines()[1] == "'=1+1,9007199254740993"
    assert [row["x"] for row in json.loads(download(page, "JSON"))][:2] == ["=1+1", "NaN"]
    page.get_by_test_id("stDataFrame").hover()
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    expect(page.get_by_role("button", name="Download as CSV")).to_have_count(0)

    run(page, "MATCH (n)\nRETURN '😀', n.id 'oops")
    expect(page.get_by_role("alert")).to_contain_text("At line 2, column 18")
    expect(page.get_by_role("alert").locator("mark")).to_have_text("'")
    run(page, "RETURN $x", "{x: 1}")
    expect(page.get_by_role("alert")).to_contain_text("The parameters are not JSON")
    run(page, "MATCH (n {id: '😀😀😀😀😀😀'}) SET n.x = 1")
    expect(page.get_by_role("alert")).to_contain_text("read")
    expect(page.locator(".sg-editor pre .error")).to_have_text("SET")

    page.get_by_role("button", name="Limits").click()
    for name, value in (("Rows", "30"), ("Seconds", "2")):
        page.get_by_role("spinbutton", name=name).fill(value)
        page.keyboard.press("Tab")
        page.wait_for_url(f"**{name.lower()}={value}*")
    page.keyboard.press("Escape")
    run(page, "MATCH p = (:Synset)-->(:Synset) RETURN p")
    expect(page.locator(".sg-network .sg-edge")).to_have_count(30)
    page.reload()
    expect(page.get_by_text("cut short at 30 rows")).to_be_visible()
    run(page, "MATCH (a), (b), (c), (d), (e) WHERE a.id + b.id + c.id = d.id + e.id RETURN a")
    expect(page.get_by_role("alert")).to_contain_text("under Limits")

    page.get_by_role("link", name="Every way up to the root").click()
    expect(page.locator(".sg-network")).to_contain_text("entity.n.01")
    assert "rows=30" in page.url
    page.get_by_role("tab", name="Schema").click()
    expect(page.get_by_text("backwards, hyponym")).to_be_visible()
    expect(page.get_by_role("img", name="The schema")).to_contain_text("HAS_SENSE")


def test_writing_a_query_by_keyboard(page):
    def complete(typed, offer):
        page.keyboard.type(typed)
        expect(page.locator(f'[data-typed$="{typed[-2:]}"] > *').first).to_contain_text(offer)
        page.keyboard.press("Tab")

    editor(page).fill("")
    complete("mat", "MATCH")
    complete(" (a:syn", "Synset")
    complete(" {id: 'dog", "a tame canine")
    page.keyboard.type("})")
    expect(page.locator(".sg-editor .paired")).to_have_text(["(", ")"])
    page.keyboard.type("-[:HYPONYM]->(b)")
    expect(page.locator(".sg-editor pre .warning")).to_have_text("HYPONYM")
    expect(page.locator(".sg-editor .says")).to_contain_text("(a)<-[:HYPERNYM]-(b)")
    expect(editor(page)).to_have_value("MATCH (a:Synset {id: 'dog.n.01'})-[:HYPONYM]->(b)")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Parameters")).to_be_focused()

    query = "MATCH (a:Synset {id: 'dog.n.01'}), (b:Synset {id: 'dog.n.01'}) RETURN wup, b.defintion"
    editor(page).fill(query)
    page.get_by_role("button", name="Measure").press("Enter")
    page.get_by_role("button", name="Wu–Palmer").press("Enter")
    page.keyboard.press("Control+Enter")
    expect(page.locator("td[role=gridcell]").first).to_have_text("1")
    expect(page.locator(".sg-notice")).to_contain_text("Did you mean definition?")
    page.keyboard.press("Control+z")
    expect(editor(page)).to_have_value(query)


def test_exploring_a_result(page):
    run(page, f"{DOG} RETURN s")
    expect(page.locator("td[role=gridcell]").first).to_have_text("dog.n.01")
    assert "a tame canine that barks" in download(page, "CSV")
    page.get_by_role("link", name="Graph", exact=True).click()
    dog = page.locator(".sg-network .sg-node", has_text="dog.n.01")
    place = dog.locator("path").get_attribute("d")
    dog.press("Enter")
    card = page.get_by_label("The selected node")
    expect(card).to_contain_text("a tame canine that barks")
    expect(page.locator(".sg-node.selected")).to_be_focused()
    page.keyboard.press("Enter")
    page.locator(".sg-network .sg-node", has_text="tail.n.01").press("Enter")
    assert dog.locator("path").get_attribute("d") == place
    expect(card).to_contain_text("tail.n.01")
    card.get_by_role("link", name="Open in Explore").click()
    page.wait_for_url("**/?q=tail.n.01")
    expect(editor(page)).to_have_count(0)
    page.go_back()
    expect(editor(page)).to_have_value(f"{DOG} RETURN s")
    expect(card).to_contain_text("tail.n.01")

    run(page, "MATCH (s:Synset) RETURN s.pos, s.depth, s.ic")
    expect(page.get_by_text("48 rows in")).to_be_visible()
    page.get_by_role("link", name="Chart", exact=True).click()
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("Sum of s.depth")


def test_unrun_text_and_long_queries_are_kept(page):
    words = json.dumps({"words": [f"word{n}" for n in range(8000)]})
    run(page, "RETURN size($words) AS n", words)
    expect(page.locator("td[role=gridcell]")).to_have_text(["8000"])
    editor(page).fill("RETURN 'not run'")
    page.reload()
    expect(page.locator("td[role=gridcell]")).to_have_text(["8000"])
    page.get_by_role("link", name="Check", exact=True).click()
    expect(editor(page)).to_have_count(0)
    page.get_by_role("link", name="Cypher", exact=True).click()
    expect(editor(page)).to_have_value("RETURN 'not run'")
    expect(page.get_by_label("Parameters")).to_have_value(words)


def test_history_and_saved_queries_outlive_a_restart(visit, browser, tiny_embedded, tmp_path):
    with running_explorer(tmp_path / "log", "--graph", "tiny") as url:
        page = visit("/cypher", at=url)
        for query in ("RETURN '<b>one</b>'", "RETURN 'two'"):
            run(page, query)
            expect(page.locator("td[role=gridcell]")).to_have_text([query[8:-1]])
        page.get_by_role("button", name="Save", exact=True).press("Enter")
        page.keyboard.type("Mine\n")
        expect(page.get_by_text("Saved as “Mine”")).to_be_visible()
        page.goto("about:blank")
    port = url.rpartition(":")[2]
    with running_explorer(tmp_path / "log", "--graph", "tiny", "--port", port):
        page = visit("/cypher", at=url)
        listed = page.locator(".sg-queries a:visible")
        page.get_by_role("tab", name="History").click()
        page.get_by_label("Search the history").fill("ONE")
        expect(listed).to_have_text(["RETURN '<b>one</b>'"])
        listed.click()
        expect(page.locator("td[role=gridcell]")).to_have_text(["<b>one</b>"])

        with browser.new_context() as stranger:
            other = stranger.new_page()
            other.goto(f"{url}/cypher")
            settled(other)
            other.get_by_role("tab", name="History").click()
            expect(other.get_by_text("Queries that you run are kept")).to_be_visible()

        page.get_by_role("tab", name="Saved").click()
        page.get_by_role("button", name="Rename").click()
        page.keyboard.type("Ours\n")
        expect(listed).to_have_text(["OursRETURN 'two'"])
        page.get_by_role("button", name="Delete").click()
        expect(listed).to_have_count(0)
        page.keyboard.press("Enter")  # on Undo
        expect(listed).to_have_count(1)
        page.goto("about:blank")
