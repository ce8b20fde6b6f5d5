"""What a visitor types, uploads and chooses outlasts other pages, Back and a reload."""

from playwright.sync_api import expect

from sensegraph import limits
from sensegraph.ui.memory import KeptFile, SavedWork
from tests.browser.test_score import choose, saved_rows, upload
from tests.support.browser import go, settled
from tests.support.sample_texts import EXAMPLES


def reload(page):
    settled(page)
    page.reload()
    settled(page)


def test_an_upload_is_kept_for_its_visitor_alone(visit, tiny_explorer, browser):
    page = visit("/score", at=tiny_explorer)
    upload(page, "mine.csv", "word1,word2\nwolf,cat\nzzz,dog\n")
    account = page.get_by_text("Took 2 rows of mine.csv")
    expect(account).to_be_visible()
    expect(page.get_by_role("status").filter(has_text="zzz, dog: 'zzz' is not in")).to_be_visible()
    choose(page, "Part of speech", "noun")
    settled(page)
    go(page, "/corpus?view=build")
    expect(page.get_by_label("Or paste some")).to_be_visible()
    page.go_back()
    expect(account).to_be_visible()
    reload(page)
    expect(account).to_be_visible()
    expect(page.get_by_role("combobox", name="Part of speech")).to_have_value("noun")
    assert saved_rows(page)[0]["path"] == "0.2"

    with browser.new_context() as stranger:
        other = stranger.new_page()
        other.goto(page.url)
        expect(other.get_by_text("rows of the text")).to_be_visible()

    page.get_by_role("button", name="Clear my work").click()
    expect(page.get_by_text("rows of the text")).to_be_visible()
    reload(page)
    expect(page.get_by_text("rows of the text")).to_be_visible()


def test_a_form_keeps_its_files_and_unsent_typing(visit, tiny_explorer):
    page = visit("/corpus?view=build", at=tiny_explorer)
    upload(page, "one.txt", "dogs chase cats")
    expect(page.get_by_text("one.txt")).to_be_visible()
    page.wait_for_load_state("networkidle")
    name = "a-rather-long-name-for-a-corpus"
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Or paste some").fill("wolves chase cats")
    page.wait_for_function("() => sessionStorage.length")
    reload(page)
    expect(page.get_by_label("Or paste some")).to_have_value("wolves chase cats")
    page.get_by_role("link", name="Entropy").click()
    expect(page.get_by_label("Or paste some")).to_be_hidden()
    page.get_by_role("link", name="Build").click()
    expect(page.get_by_role("button", name="one.txt")).to_be_visible()
    page.get_by_role("button", name="Build").click()
    expect(page.get_by_text(f"6 words. The corpus {name} is made of one.txt, the")).to_be_visible()

    page.get_by_role("link", name="Look at its neighbours").click()
    page.get_by_role("button", name="Remove").filter(has_not_text="one.txt").click()
    page.get_by_role("button", name="Remove the corpus").click()
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("Corpus: glosses")
    go(page, f"/corpus?corpus={name}")
    expect(page.get_by_role("alert")).to_contain_text(name)


def test_long_texts_outlast_back_and_a_reload(visit, tiny_explorer):
    page = visit("/disambiguate?method=first", at=tiny_explorer)
    box, texts = page.get_by_role("textbox", name="Text"), ["A dog ran. " * 50, "A cat ran. " * 50]
    for text in texts:
        box.fill(text)
        box.press("Control+Enter")
        expect(page.locator(".wsd-text")).to_have_text(text)
    assert "ran" not in page.url
    reload(page)
    expect(box).to_have_value(texts[1])
    page.go_back()
    expect(box).to_have_value(texts[0])
    go(page, "/disambiguate?kept=unknown")
    expect(page.get_by_text("Paste it again")).to_be_visible()


def test_a_result_names_its_input_and_stays_with_its_form(visit):
    page = visit("/disambiguate?view=bootstrap&round=0")
    choose(page, "Corpus", "Your file")
    upload(page, "plants.txt", "\n".join(text for text, *_ in EXAMPLES))
    page.get_by_label("Word", exact=True).fill("plant")
    page.get_by_label("Seeds", exact=True).fill("leaves, workers")
    page.wait_for_load_state("networkidle")
    settled(page)
    page.get_by_role("button", name="Bootstrap", exact=True).click()
    origin = page.get_by_text("Made from “plant” in plants.txt; seeds leaves, workers;")
    expect(origin).to_be_visible()
    assert "round" not in page.url
    reload(page)
    expect(origin).to_be_visible()
    expect(origin).not_to_contain_text("has changed")
    choose(page, "Corpus", "SemCor")
    expect(origin).to_contain_text("The form has changed since")


def test_the_theme_holds_on_every_page(visit, tiny_explorer):
    page = visit("/", at=tiny_explorer)
    try:
        page.get_by_test_id("stMainMenu").get_by_role("button").click()
        page.get_by_role("menuitemradio", name="Dark").click()
        expect(page.locator("body")).to_have_css("color-scheme", "dark")
        go(page, "/check")
        reload(page)
        expect(page.locator("body")).to_have_css("color-scheme", "dark")
    finally:
        page.evaluate("localStorage.clear()")


def test_saved_work_goes_in_time_and_when_there_is_no_room(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAGE_VALUES", 3)
    monkeypatch.setattr(limits, "MOST_PAGE_VISITOR_BYTES", 30_000)
    monkeypatch.setattr(limits, "MOST_PAGE_SAVED_BYTES", 50_000)
    hours = 0
    work = SavedWork(lambda: 3600 * hours)
    assert list(work.visit("a", dict.fromkeys("wxyz", "text"))) == ["x", "y", "z"]
    assert list(work.visit("a", {"big": [KeptFile("", "", bytes(30_001))]})) == ["y", "z"]
    for visitor in "bcd":
        work.visit(visitor, {"text": "x" * 20_000})
    assert [bool(work.visit(visitor, {})) for visitor in "abcd"] == [False, False, True, True]
    hours = 11
    work.visit("d", {})
    hours = 13
    work.sweep()
    assert [bool(work.visit(visitor, {})) for visitor in "cd"] == [False, True]
