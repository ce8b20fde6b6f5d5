"""The pages of the manual, and their blocks of code."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def having(language, holding=""):
    pages = [page for page in PAGES if any(holding in f"\n{b}" for b in blocks(page, language))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)
