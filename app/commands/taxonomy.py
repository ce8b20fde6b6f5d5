import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from sensegraph import InputError, Lexicon, api
from sensegraph.commands import _files, _labels, _options


@click.command("taxonomy")
@click.option(
    "-k",
    "--groups",
    type=int,
    metavar="K",
    help="Cut the tree into K groups, and give the file's rows with the group of each.",
)
@click.option(
    "--draw", metavar="FILE.svg", type=click.Path(dir_okay=False), help="Also save the picture."
)
@_labels.label_options
@_options.with_lexicon
def command(
    lexicon: Lexicon, draw: str | None, output: Path | None, format: str | None, **options: Any
) -> None:
    """Give the smallest tree over the labels in a file.

    A terminal shows an outline. Otherwise there is a row for each node, with its parent.
    FILE is what `link` reads, or what it wrote, whose synsets are then kept.
    """
    picture = Path(draw).expanduser() if draw else None
    check = partial(_check_picture, picture, output)
    check()
    tree = lexicon.taxonomy_file(**options)
    if picture:
        with api.output_file(picture, check) as file:
            file.write(tree.draw().svg().encode())
    if output is None and format is None and sys.stdout.isatty():
        click.echo(tree)
    else:
        _files.write([tree.links if tree.groups else tree.nodes], output, format)


def _check_picture(picture: Path | None, output: Path | None) -> None:
    if picture and (picture.suffix.lower() != ".svg" or picture == output):
        raise InputError("--draw takes a file of its own, whose name ends in .svg.")
    if picture:
        _files.refuse_users_file(picture)
