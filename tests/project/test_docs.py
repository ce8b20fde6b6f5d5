"""The manual's examples run, and it names what the product has."""

import doctest
import re

import click
import pytest

import sensegraph
from sensegraph import MEASURES
from sensegraph.commands import main
from tests.support.manual import PAGES, ROOT, blocks, having
from tests.support.role_sample import partial_nltk_data


@having("pycon")
def test_sessions_give_what_they_show(page, wordnet_embedded):
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {"lexicon": wordnet_embedded}, "", "", 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@having("python")
def test_programs_run(page, wordnet_embedded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NLTK_DATA", partial_nltk_data())
    names = {"lexicon": wordnet_embedded, "sensegraph": sensegraph}
    for program in blocks(page, "python"):
        exec(program, names)


def test_the_cookbook_finds_something(wordnet):
    queries = blocks(ROOT / "docs" / "schema.md", "cypher")
    assert queries
    for query in queries:
        assert wordnet.query(query).rows, query


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_every_command_measure_setting_and_page_is_listed():
    commands, measures = (
        (ROOT / f"docs/{n}.md").read_text("utf-8") for n in ("commands", "measures")
    )
    for name in main.list_commands(click.Context(main)):
        assert re.search(f"`{name}[` ]", commands), name
    for name in MEASURES:
        assert f"`{name}`" in measures
    for folder in ("app", "base", "graph", "loaders", "semantics", "ui"):
        for file in (ROOT / folder).rglob("*.py"):
            for setting in re.findall(r'"((?:SENSEGRAPH|NEO4J)_\w+)"', file.read_text("utf-8")):
                assert setting in commands
    for page in PAGES[1:]:
        assert f"docs/{page.name}" in PAGES[0].read_text("utf-8")
