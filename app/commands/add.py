import sys
from typing import Any

import click

import sensegraph
from sensegraph.commands._options import store_options


@click.command("add")
@click.argument("file")
@click.option("--name", help="List the addition under this name. Default: the file's.")
@click.option(
    "--parent",
    "answers",
    multiple=True,
    metavar="WORD=SYNSET",
    help="The sense of an ambiguous parent, as in model=model.n.01. Repeatable.",
)
@click.option("--sheet", help="A workbook's sheet, by name or by number from 1.")
@click.option("--replace", is_flag=True, help="Drop terms that the file had before and now lacks.")
@store_options
def command(file: str, answers: tuple[str, ...], **options: Any) -> None:
    """Add your own terms or words to the loaded wordnet.

    FILE is a table with the columns term and parent, and perhaps synonyms, definition, examples
    and pos. A parent is a word, a synset, or another term of the table. FILE can also be a WN-LMF
    extension, a wordnet that has ILIs, or a tab file of the Open Multilingual Wordnet.

    Additions stay through later loads. `sensegraph additions` lists and removes them.
    """
    if not all("=" in answer for answer in answers):
        raise click.UsageError("Write --parent WORD=SYNSET, as in --parent model=model.n.01.")
    parents = dict(answer.rsplit("=", 1) for answer in answers)
    try:
        added = sensegraph.add(file, parents=parents, **options)
    except sensegraph.AmbiguousParentError as error:
        if file == "-" or not (sys.stdin and sys.stdin.isatty()):
            raise
        parents |= {question.parent: _ask(question) for question in error.questions}
        added = sensegraph.add(file, parents=parents, **options)
    click.echo(f"The graph now has {added}.", err=True)
    for code in added.languages:
        click.echo(f"To look up its words, write WORD@{code} or pass --lang {code}.", err=True)


def _ask(question: "sensegraph.ParentQuestion") -> str:
    click.echo(question, err=True)
    for number, (id_, meaning) in enumerate(question.senses.items(), start=1):
        click.echo(f"{number:>3}  {id_}  {meaning}", err=True)
    chosen: int = click.prompt("Its number", type=click.IntRange(1, len(question.senses)), err=True)
    return list(question.senses)[chosen - 1]
