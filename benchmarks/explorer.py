"""How long the explorer takes to draw, in headless Chromium with a warm server.

python -m benchmarks.explorer [--neo4j URI]

Each time runs inside the browser, from the key or click to the first frame after the answer is in
the page. The floor is the same for a view with next to nothing in it.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driving import SCREEN, go, launch, running_explorer, settled

USUAL = "bank run good quickly horse music river teacher apple think bright engine".split()  # noqa: SIM905
WORST = ["break", "cut", "city", "person"]
PARTNERS = {"break": "cut", "cut": "break", "city": "person", "person": "city"}

TIMED = """async ([target, act, text, awaited]) => {
    const element = document.querySelector(target)
    if (text !== null) {
        element.focus()
        element.value = text
    }
    const start = performance.now()
    element.dispatchEvent(
        act === "input" ? new Event("input")
        : act === "enter" ? new KeyboardEvent("keydown", { key: "Enter" })
        : new MouseEvent("click", { bubbles: true, cancelable: true }))
    while (!document.querySelector(awaited)) {
        if (performance.now() - start > 30000) throw new Error(`Nothing matched ${awaited}`)
        await new Promise(requestAnimationFrame)
    }
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))
    return (performance.now() - start) / 1000
}"""


def timed(page, target, act, awaited, text=None):
    assert not page.query_selector(awaited), f"{awaited} is there already"
    seconds = page.evaluate(TIMED, [target, act, text, awaited])
    settled(page)
    page.wait_for_timeout(150)
    return seconds


def explore(page, word, turn):
    box, prefix = ".sg-search input", word[:3]
    yield "suggestions", timed(page, box, "input", f'[data-typed="{prefix}"] > *', prefix)
    yield "search", timed(page, box, "enter", f'.sg-pane [href^="/?q={word}&"]', word)
    yield "select a node", timed(page, "[data-synset]:not(.solid)", "click", ".sg-node.selected")
    yield "expand it", timed(page, ".sg-selection a", "click", '[data-aim="1"]')
    views = {"relations": ".sg-entry", "senses": ".sg-tree", "below": ".sg-crumbs"}
    for view, drawn in views.items():
        yield "change the view", timed(page, f'.sg-tabs [href*="view={view}"]', "click", drawn)
    timed(page, ".sg-tabs a", "click", ".sg-selection")


def compare(page, word, turn):
    other = PARTNERS.get(word, "play")
    go(page, f"/compare?a=entity&b={other}&turn={turn}")
    page.wait_for_selector(f'[data-measure][href*="turn={turn}"]')
    settled(page)
    page.evaluate("document.querySelectorAll('.st-key-working .sg > *').forEach(e => e.remove())")
    drawn = f'.stApp:has([data-measure][href*="a={word}&"]) .st-key-working .sg > *'
    yield "comparison", timed(page, ".sg-search input", "enter", drawn, word)
    yield "heat map", timed(page, '[href*="view=senses"]', "click", ".sg-heat, .sg-empty")


def redraws(page):
    """Streamlit's own round trip: the lightest view there is, an unknown word."""
    go(page, "/?q=zzzzzz")
    page.wait_for_selector(".sg-empty")
    for letter in "abcdefghi":
        word = letter * 12
        yield timed(page, ".sg-search input", "enter", f'.sg-empty [href$="{word}"]', word)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--neo4j", metavar="URI")
    neo4j = parser.parse_args().neo4j
    times = {}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_explorer(Path(folder, "log"), *["--neo4j", neo4j] * bool(neo4j)) as url,
        sync_playwright() as playwright,
    ):
        page = launch(playwright).new_page(viewport=SCREEN)
        for path, steps in (("/", explore), ("/compare", compare)):
            page.goto(url + path)
            page.wait_for_selector(".sg-picture")
            page.wait_for_timeout(2000)
            for turn, word in enumerate(USUAL + WORST):
                for name, seconds in steps(page, word, turn):
                    times.setdefault(name, []).append((seconds, word))
        floor = statistics.median(redraws(page))

    print(f"{'':18}{'median':>8}{'× floor':>9}{'slowest':>9}")
    for name, found in times.items():
        median, (slowest, word) = statistics.median(took for took, _ in found), max(found)
        print(f"{name:18}{median:7.2f}s{median / floor:9.1f}{slowest:8.2f}s  {word}")
    print(f"{'floor':18}{floor:7.2f}s")


if __name__ == "__main__":
    main()
