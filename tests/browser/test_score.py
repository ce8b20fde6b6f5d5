import csv

from playwright.sync_api import expect


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def saved_rows(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV", exact=True).click()
    with download.value.path().open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_an_upload_is_scored_and_saved(visit, tiny_explorer):
    page = visit("/score", at=tiny_explorer)
    upload(page, "pairs.csv", "word1;word2\nwolf;cat\n=1+1;dog\n")
    expect(page.get_by_text("2 rows: 1 with every score, 1 with an unknown term")).to_be_visible()
    first, second = saved_rows(page)
    assert (first["path"], second["word1"], second["path"]) == ("0.2", "'=1+1", "")

    upload(page, "wide.csv", "p,dog,cat\nq,wolf,cat\n")
    expect(page.get_by_role("alert")).to_contain_text("could hold the terms")


def test_a_matrix_is_clustered_and_drawn(visit, tiny_explorer):
    page = visit("/score?view=matrix", at=tiny_explorer, theme="dark")
    upload(page, "terms.txt", "puppy\nNewton\nwolf\nEinstein\n<b>x</b>\n")
    expect(page.get_by_role("status").filter(has_text="'<b>x</b>' is not in")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg, canvas").first).to_be_visible()
    order = [row["term"] for row in saved_rows(page)]
    assert abs(order.index("Newton") - order.index("Einstein")) == 1


def test_ratings_are_plotted(visit, tiny_explorer):
    page = visit("/score?view=ratings", at=tiny_explorer)
    upload(page, "rated.txt", "dog puppy 9\nwolf cat 5\ncat meat 1\n")
    expect(page.get_by_text("3 rated pairs")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg, canvas").first).to_be_visible()
