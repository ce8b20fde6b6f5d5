"""The Score page: uploaded pairs, matrices and ratings."""

import csv
import io

import openpyxl
from playwright.sync_api import expect

from tests.support.browser import settled


def upload(page, name, text):
    content = text.encode() if isinstance(text, str) else text
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def choose(page, label, option):
    settled(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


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
    expect(page.get_by_text("Choose a column for: First term, Second term.")).to_be_visible()
    choose(page, "First term", "Column 2")
    choose(page, "Second term", "Column 3")
    expect(page.get_by_text("no header; terms in column 2 and column 3.")).to_be_visible()
    assert [row["path"] for row in saved_rows(page)][1] == "0.2"


def test_the_sheet_and_the_header_can_be_changed(visit, tiny_explorer):
    book = openpyxl.Workbook()
    book.active.append(["dog", "cat"])
    other = book.create_sheet("Other")
    for row in [("meat", "food"), ("wolf", "cat"), ("dog", "puppy")]:
        other.append(row)
    book.save(saved := io.BytesIO())
    page = visit("/score", at=tiny_explorer)
    upload(page, "pairs.xlsx", saved.getvalue())
    expect(
        page.get_by_text("Took 1 row of pairs.xlsx, sheet 'Sheet' (not 'Other')")
    ).to_be_visible()
    choose(page, "Sheet", "Other")
    expect(page.get_by_text("Took 3 rows of pairs.xlsx, sheet 'Other'")).to_be_visible()
    choose(page, "Header", "Yes")
    expect(page.get_by_text("header in row 1; terms in 'meat' and 'food'.")).to_be_visible()
    assert [row["meat"] for row in saved_rows(page)] == ["wolf", "dog"]


def test_a_matrix_is_clustered_and_drawn(visit, tiny_explorer):
    page = visit("/score?view=matrix", at=tiny_explorer, theme="dark")
    upload(page, "terms.txt", "puppy\nNewton\nwolf\nEinstein\n<b>x</b>\n")
    expect(page.get_by_role("status").filter(has_text="'<b>x</b>' is not in")).to_be_visible()
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg, canvas").first).to_be_visible()
    order = [row["term"] for row in saved_rows(page)]
    assert abs(order.index("Newton") - order.index("Einstein")) == 1


def test_ratings_are_plotted(visit, tiny_explorer):
    page = visit("/score?view=ratings", at=tiny_explorer)
    upload(
        page, "rated.txt", "id w1 w2 r\n1 dog puppy 9\n2 wolf cat 5\n3 cat meat 1\n4 cat dog NA\n"
    )
    expect(page.get_by_text("3 rated pairs")).to_be_visible()
    expect(page.get_by_text("Left out: row 5 (no rating).")).to_be_visible()
    assert [row["id"] for row in saved_rows(page)] == ["1", "2", "3", "4"]
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg, canvas").first).to_be_visible()
