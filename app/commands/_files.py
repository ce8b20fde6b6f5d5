"""The options of commands that read a user's table, and how they write a long one."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sensegraph import MEASURES
from sensegraph.api.records import FORMATS
from sensegraph.commands._options import Command
from sensegraph.graph.files import replacing

if TYPE_CHECKING:
    from pandas import DataFrame

file_argument = click.argument("file", type=click.File("rb"))
measure_option = click.option(
    "--measure",
    default="path",
    metavar="NAME",
    help=f"One of {', '.join(MEASURES)}. Default: path.",
)


def layout_options(command: Command) -> Command:
    """Adds `columns` and `header`."""
    columns = click.option(
        "--columns",
        metavar="A,B[,RATING]",
        default="",
        callback=lambda _context, _option, text: text.split(",") if text else [],
        help="The columns to use, by name or by number from 1, if that is not clear.",
    )
    header = click.option(
        "--header/--no-header",
        default=None,
        help="Whether there is a header, if that is not clear.",
    )
    return columns(header(command))


def output_options(command: Command) -> Command:
    """Adds `output` and `format`."""
    output = click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Write this file, whole or not at all.",
    )
    format = click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="Default: a table on a terminal, JSON for a .json file, else CSV.",
    )
    return output(format(command))


def write(frames: Iterable[DataFrame], output: Path | None, format: str | None) -> None:
    from sensegraph.api.data_frames import encoded

    if output is None:
        format = format or ("table" if sys.stdout.isatty() else "csv")
        sys.stdout.buffer.writelines(encoded(frames, format))
        return
    if output.suffix.lower() in (".xlsx", ".xls", ".tsv") and not format:
        raise click.BadParameter("The output is CSV or JSON: name a .csv or .json file.")
    pieces = encoded(frames, format or ("json" if output.suffix.lower() == ".json" else "csv"))
    if output.exists() and not output.is_file():  # a device or a pipe is written to, not replaced
        with output.open("wb") as stream:
            stream.writelines(pieces)
        return
    with replacing(output.resolve()) as draft, draft.open("wb") as file:
        file.writelines(pieces)
