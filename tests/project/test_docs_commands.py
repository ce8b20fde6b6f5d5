"""The commands that the manual shows run as they stand, on WordNet and on small files."""

import re
import shlex
from itertools import product
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from sensegraph.commands import main
from tests.support.manual import blocks, having

ONLY_PARSED = re.compile(r"^(ui|load|graphs remove|$)|^export(?!.*--under)|--graph|@fra")
"""These serve, replace a wordnet, need another one or write all of it. Each has its own tests."""

LIVING = ["The plant has green leaves and a long life", "A plant is a living organism with roots"]
FACTORY = ["The manufacturing plant hired workers", "The plant has buildings for industrial labor"]
PLACES = ["in Spain", "near the city", "by the river", "on the hill", "every year"]
FILES = {
    "pairs.csv": "dog,cat\ncar,bus\n",
    "words.txt": "dog\ncat\ncar\n",
    "ids.txt": "dog.n.01\n",
    "SimLex-999.txt": "word1\tword2\tscore\ndog\tcat\t5\ncar\tbus\t6\ncar\tapple\t1\n",
    "story.txt": "I get money from the bank.",
    "new.txt": "The plant needs workers.",
    "query.cypher": "MATCH (synset:Synset) RETURN count(synset)",
    "senseval2.data.xml": '<corpus><text id="d"><sentence id="d.s"><wf lemma="money" pos="NOUN">'
    'money</wf><instance id="d.s.t" lemma="bank" pos="NOUN">bank</instance>'
    "</sentence></text></corpus>",
    "senseval2.gold.key.txt": "d.s.t bank%1:14:00::\n",
    "examples.csv": "text,sense\n"
    + "".join(f"{text},living\n" for text in LIVING)
    + "".join(f"{text},factory\n" for text in FACTORY),
    "texts/drink.txt": "A bottle of tezgüino is on the table. Tezgüino makes you drunk.",
    **{
        f"texts/{number}.txt": f"{text} {place}."
        for number, (text, place) in enumerate(product(LIVING + FACTORY, PLACES))
    },
}


def parse(arguments):
    command, context = main, click.Context(main)
    while isinstance(command, click.Group) and arguments:
        command, arguments = command.get_command(context, arguments[0]), arguments[1:]
    if command is not main:
        command.make_context("sensegraph", arguments)


@having("sh", holding="\nsensegraph")
@pytest.mark.usefixtures("wordnet_embedded")
def test_commands_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("texts").mkdir()
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    for line in re.findall(r"^sensegraph\b(.*)", "\n".join(blocks(page, "sh")), re.M):
        line, _, source = line.partition(" < ")
        arguments = shlex.split(line, comments=True)
        if ONLY_PARSED.search(" ".join(arguments)):
            parse(arguments)
            continue
        done = CliRunner().invoke(main, arguments, FILES.get(source), catch_exceptions=False)
        assert done.exit_code == 0, (line, done.output)
