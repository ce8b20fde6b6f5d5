"""The options that say how a user's table is laid out."""

import click

from sensegraph.commands._options import Command


def table_options(command: Command) -> Command:
    """Adds `header` and `sheet`."""
    header = click.option(
        "--header/--no-header",
        default=None,
        help="Whether there is a header, if that is not clear.",
    )
    sheet = click.option(
        "--sheet", metavar="NAME", help="A workbook's sheet, by name or number. Default: the first."
    )
    return header(sheet(command))


def pair_table_options(command: Command) -> Command:
    """Adds `columns`, `header` and `sheet`."""
    columns = click.option(
        "--columns",
        metavar="A,B[,RATING]",
        default="",
        callback=lambda _context, _option, text: text.split(",") if text else [],
        help="The columns to use, by name or by number from 1, if that is not clear.",
    )
    return columns(table_options(command))
