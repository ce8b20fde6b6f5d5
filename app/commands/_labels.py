"""The options of the commands that link a file of labels."""

from collections.abc import Callable

import click

from sensegraph.commands import _files, _options
from sensegraph.commands._options import Command


def _senses(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str | None]:
    parts = [text.rpartition("=") for text in given]
    if not all(label for label, _, _ in parts):
        raise click.BadParameter("Write a label, = and a synset, as in Mice=mouse.n.04.")
    return {label: synset.strip() or None for label, _, synset in parts}


def label_options(command: Command) -> Command:
    """Add the file, the options for reading and linking it, and those of the output."""
    decorators: list[Callable[[Command], Command]] = [
        _files.file_argument,
        click.option(
            "--sense",
            "senses",
            multiple=True,
            metavar="LABEL=SYNSET",
            callback=_senses,
            help="Give a label this synset; with nothing after =, none. Repeatable.",
        ),
        click.option(
            "--encoder/--no-encoder",
            default=True,
            help="Whether to try the encoder, if it is installed, on labels with no known word.",
        ),
        _options.pos_option,
        _files.column_option,
        _files.table_options,
        _files.output_options,
    ]
    for decorate in reversed(decorators):
        command = decorate(command)
    return command
