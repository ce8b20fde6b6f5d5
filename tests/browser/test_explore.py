"""The Explore page, in a browser."""

import csv
import itertools

import networkx as nx
import pytest
from playwright.sync_api import expect

from tests.support.browser import go, settled


def node(page, synset):
    return page.locator(f'[data-synset="{synset}"]')


def action(page, name):
    return page.locator(".sg-selection").get_by_role("link", name=name)


def places(page):
    return page.eval_on_selector_all(
        "[data-synset]",
        """nodes => Object.fromEntries(nodes.map(
            node => [node.dataset.synset, node.firstChild.getAttribute("d")]))""",
    )


def test_searching_and_going_back(visit):
    page = visit()
    heading, box = page.locator(".sg h1"), page.get_by_role("combobox", name="Search a word")
    expect(node(page, "entity.n.01")).to_be_visible()

    box.fill("Geese")
    expect(page.get_by_role("option").first).to_contain_text("Geese → goose")
    box.press("Enter")
    expect(heading).to_have_text("Geese → goose")

    box.fill("xylophnoe")
    expect(page.get_by_role("option").first).to_contain_text("xylophone")
    box.press("ArrowDown")
    box.press("Enter")
    expect(heading).to_have_text("xylophone")
    expect(page.get_by_role("navigation", name="Visited").get_by_role("link")).to_have_text(
        ["Geese", "dog"]
    )
    page.go_back()
    expect(heading).to_have_text("Geese → goose")
    expect(box).to_have_value("Geese")

    box.fill("fear of cats")
    page.get_by_role("option", name="Search definitions for fear of cats").click()
    best = page.locator(".sg-matches a").first
    expect(best.locator("mark")).to_have_text(["fear", "cats"], timeout=120_000)
    box.fill("someone who cuts hair")
    box.press("Enter")
    expect(page.locator(".sg-matches code", has_text="barber.n.02")).to_be_visible()
    go(page, "/?definition=xyzzy")
    expect(page.get_by_role("alert")).to_contain_text("Nothing fits")
    go(page, "/?definition=fear+of+cats")
    best.click()
    expect(node(page, "ailurophobia.n.01")).to_be_visible()

    go(page, "/?q=dgo")
    page.get_by_role("alert").locator(".sg-chip", has_text="dog").click()
    expect(heading).to_have_text("dog")


def test_the_graph_grows_and_shrinks_around_nodes_that_stay(visit):
    page = visit("/?q=dog")
    node(page, "poodle.n.01").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("an intelligent dog")
    first = places(page)

    node(page, "poodle.n.01").click()
    expect(page.locator(".sg-selection")).to_contain_text("poodle.n.01")
    action(page, "Expand").click()
    expect(node(page, "toy_poodle.n.01")).to_be_in_viewport()
    expanded = places(page)
    assert first.items() < expanded.items()

    action(page, "Re-centre").click()
    expect(node(page, "poodle.n.01")).to_contain_class("solid")
    assert places(page) == expanded
    action(page, "Collapse").click()
    expect(node(page, "toy_poodle.n.01")).to_have_count(0)
    assert places(page) == first
    action(page, "Undo").click()
    expect(node(page, "toy_poodle.n.01")).to_be_visible()
    assert places(page) == expanded

    page.get_by_text("6 more").click()
    expect(node(page, "puppy.n.01")).to_be_in_viewport()
    page.locator(".sg-legend").get_by_text("member holonym").click()
    expect(node(page, "pack.n.06")).to_have_count(0)
    built = places(page)
    page.reload()
    expect(node(page, "puppy.n.01")).to_be_visible()
    assert places(page) == built

    with page.expect_download() as picture:
        page.get_by_role("button", name="Save as PNG").click()
    image = picture.value.path().read_bytes()
    assert image.startswith(b"\x89PNG")
    assert len(image) > 50_000  # a blank one of this size packs into less
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as graph:
        page.get_by_role("button", name="GraphML").click()
    assert set(nx.read_graphml(graph.value.path())) == set(built)
    with page.expect_download() as table:
        page.get_by_role("button", name="CSV").click()
    edges = [row[:3] for row in csv.reader(table.value.path().read_text().splitlines())]
    assert ["toy_poodle.n.01", "HYPERNYM", "poodle.n.01"] in edges


def test_export_saves_the_subtree_for_other_tools(visit):
    page = visit("/?q=corgi")
    page.get_by_role("button", name="Export").click()
    for button, expected in {
        "WN-LMF": 'writtenForm="Pembroke"',
        "SKOS": 'prefLabel "Pembroke"@en',
        "Solr": "corgi, Welsh corgi\n",
        "Elasticsearch": '"synonyms": "corgi, Welsh corgi"',
        "Synsets for Gephi": '<node id="pembroke.n.01">',
    }.items():
        with page.expect_download() as saved:
            page.get_by_role("button", name=button).click()
        assert expected in saved.value.path().read_text()


def test_the_other_views(visit):
    page = visit("/?q=large.a.01&view=relations")
    expect(page.locator(".sg-word", has_text="big%3").locator(".sg-row").first).to_have_text(
        "antonymlittleadjective"
    )
    go(page, "/?q=dog&view=relations")
    expect(page.locator(".sg-row", has_text="from canine")).to_contain_text("paw")
    expect(page.locator(".sg-row", has_text="under canine")).to_contain_text("wolf")

    go(page, "/?q=bank&view=senses")
    expect(page.locator(".sg-leaf")).to_have_count(18)
    slope = page.locator('.sg-tree li:has(> div .sg-fork:text-is("slope"))')
    expect(slope.locator(".sg-number")).to_have_text(["1", "7"])

    go(page, "/?q=entity&view=below")
    hub = page.locator(".sg-node.solid")
    expect(hub).to_contain_text("82,114 below")
    page.locator(".sg-wedge").get_by_text("abstraction").click()
    expect(hub).to_contain_text("abstraction")
    hub.click()
    expect(hub).to_contain_text("82,114 below")


MEASURE = """picture => {
    const sides = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect()
        return [left, top, right, bottom]
    }
    const nodes = [...picture.querySelectorAll(".sg-node")]
    return {
        frame: sides(picture),
        scale: picture.querySelector("svg > g").getCTM().a,
        bodies: nodes.map((node) => sides(node.firstChild)),
        labels: nodes.map((node) => [...node.querySelectorAll("text")].map(sides)),
        headings: [...picture.querySelectorAll(".heading")].map(sides),
        ink: getComputedStyle(picture).color,
    }
}"""


def inside(inner, outer):
    return all(inner[n] >= outer[n] and inner[n + 2] <= outer[n + 2] for n in (0, 1))


def overlap(a, b):
    return all(a[n] < b[n + 2] and b[n] < a[n + 2] for n in (0, 1))


@pytest.mark.parametrize(
    ("theme", "ink"), [("light", "rgb(28, 32, 48)"), ("dark", "rgb(231, 233, 240)")]
)
def test_labels_are_readable_whole_and_apart(visit, theme, ink):
    page = visit("/?q=cat", theme=theme)
    synsets = "dog.n.01 bank.n.01 run.v.01 good.a.01 quickly.r.01 city.n.01 person.n.01 9/11.n.01"
    for synset in synsets.split():
        go(page, f"/?q={synset}")
        expect(node(page, synset)).to_contain_class("solid")
        seen = page.locator(".sg-picture").evaluate(MEASURE)
        assert seen["ink"] == ink
        assert seen["scale"] * 13 >= 11
        boxes = seen["bodies"] + seen["headings"]
        assert all(inside(box, seen["frame"]) for box in boxes), synset
        assert not any(overlap(a, b) for a, b in itertools.combinations(boxes, 2)), synset
        for body, labels in zip(seen["bodies"], seen["labels"], strict=True):
            assert all(inside(label, body) for label in labels), synset
            assert len(labels) == 1 or not overlap(*labels), synset
    page.get_by_role("button", name="Cypher").click()
    expect(page.locator(".sg-spread strong").first).to_have_css("color", ink)


def test_text_stays_text_and_a_mangled_address_is_no_fault(visit, tiny_explorer):
    page = visit("/?q=9/11", at=tiny_explorer)
    expect(page.locator(".sg-sense")).to_contain_text("=words that <b>programs</b> *misread*")
    hostile = "<img src=//x.invalid/a> ![](//x.invalid/b) $x$ :red[c]"
    page.get_by_role("combobox", name="Search a word").fill(hostile)
    expect(page.get_by_role("option").last).to_contain_text(hostile)
    page.get_by_role("combobox", name="Search a word").press("Enter")
    expect(page.locator("strong", has_text="x.invalid")).to_have_text(hostile)  # as a description
    go(page, "/?q=<b>zz</b>$x$")
    expect(page.get_by_role("alert")).to_contain_text("<b>zz</b>$x$")

    go(page, "/?q=wolf&sense=no&node=%00&view=x&do=&do=more:a:wolf.n.01&do=centre::no&hide=%3C")
    expect(node(page, "wolf.n.01")).to_be_visible()
    go(page, "/?q=dog" + "&do=x" * 61)
    expect(page.get_by_role("alert")).to_contain_text("at most 60 steps")


def test_a_fan_is_filtered_and_the_picture_is_never_blank(visit):
    page = visit("/?q=person")
    page.get_by_role("searchbox", name="Find among").fill("Zoroas")
    expect(page.locator(".sg-found p")).to_contain_text("None of them")
    page.get_by_role("searchbox", name="Find among").fill("Sleepy")
    page.keyboard.press("Enter")
    expect(page.locator(".sg-selection")).to_contain_text("sleepyhead.n.01")
    expect(node(page, "sleepyhead.n.01")).to_be_in_viewport()
    action(page, "Undo").click()
    expect(node(page, "sleepyhead.n.01")).to_have_count(0)

    go(page, "/?q=person" + "&do=more:hyponym:person.n.01" * 6)
    expect(node(page, "person.n.01")).not_to_be_in_viewport()
    page.locator(".sg-legend").get_by_text("hyponym", exact=True).click()
    expect(node(page, "person.n.01")).to_be_in_viewport()

    go(page, "/?q=dog&node=poodle.n.01")
    expect(page.locator(".sg-selection")).to_contain_text("poodle.n.01")
    action(page, "Expand").hover()
    for count in (1, 2):  # a double click whose second half comes after the page has changed
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(action(page, "Collapse")).to_be_visible()
    assert "collapse" not in page.url
    go(page, "/?q=dog" + "&do=x" * 60)
    expect(page.locator(".sg-selection")).to_contain_text("A graph takes 60 steps")


def test_the_views_agree_on_the_selection(visit):
    page = visit("/?q=municipality&view=below&node=zurich.n.01")
    page.get_by_role("link", name="Graph", exact=True).click()
    expect(node(page, "zurich.n.01")).to_contain_class("selected")
    expect(node(page, "zurich.n.01")).to_be_in_viewport()

    go(page, "/?q=poodle&node=dog.n.01&view=relations")
    expect(page.locator(".sg-entry h2")).to_contain_text("dog.n.01")
    settled(page)
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as table:
        page.get_by_role("button", name="CSV").click()
    assert table.value.suggested_filename == "dog.n.01.csv"
    edges = [row[:3] for row in csv.reader(table.value.path().read_text().splitlines())]
    assert ["wolf.n.01", "HYPERNYM", "canine.n.02"] in edges
    assert ["canine.n.02", "PART_MERONYM", "paw.n.01"] in edges

    page.keyboard.press("Escape")
    box = page.get_by_role("combobox", name="Search a word")
    box.fill("half a wo")
    page.go_back()
    expect(box).to_have_value("municipality")
