"""The options of commands that read a user's table, and how they write a long one."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensegraph import MEASURES, InputError, api
from sensegraph.commands._options import Command

if TYPE_CHECKING:
    from pandas import DataFrame

_SUFFIXES = {
    **{f".{format}": format for format in ("csv", "tsv", "json", "jsonl", "parquet", "xlsx")},
    ".tab": "tsv",
    ".ndjson": "jsonl",
    ".pq": "parquet",
}
_BINARY = ("parquet", "xlsx")
_NO_FORMAT = re.compile(r"|\.(txt|text|out|dat|log|tmp|temp|new|\d+|.{8,})")
"""Suffixes that promise no format. A long one is a part of a name, such as `mktemp` makes."""

file_argument = click.argument("file", type=click.File("rb"))
column_option = click.option(
    "--column",
    help="The column of terms, by name or number, if that is not clear; `all` is every cell.",
)
measure_option = click.option(
    "--measure",
    default="path",
    metavar="NAME",
    help=f"One of {', '.join(MEASURES)}. Default: path.",
)


def output_options(command: Command) -> Command:
    """Add the options `output` and `format`. Refuse an unusable output before any work."""

    @click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, readable=False, path_type=Path),
        help="Write this file, whole or not at all: .csv, .tsv, .json, .jsonl, .parquet or .xlsx, "
        f"perhaps followed by {', '.join(api.COMPRESSIONS)}.",
    )
    @click.option("--force", is_flag=True, help="Let -o replace a file that is no earlier output.")
    @click.option(
        "--format",
        type=click.Choice(api.FORMATS, case_sensitive=False),
        help="Default: what the name of the output says; else a table on a terminal, or CSV.",
    )
    @wraps(command)
    def checked(output: Path | None, format: str | None, force: bool, **options: Any) -> None:
        output = None if output in (None, Path("-")) else Path(str(output)).expanduser()
        _refuse_input(output or sys.stdout)
        if output and not _is_same_file(output, sys.stdout):
            refuse_users_file(output)
            _file_format(output, format)
        command(output=output, format=format, **options)

    return checked


def write(frames: Iterable[DataFrame], output: Path | None, format: str | None) -> None:
    """Write the frames as one table, to the file or else to standard output."""
    if output is None or _is_same_file(output, sys.stdout):  # such as /dev/stdout
        format = format or ("table" if sys.stdout.isatty() else "csv")
        for piece in api.encoded(frames, format):
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
        return
    with api.output_file(output, partial(refuse_users_file, output)) as file:
        api.write_table(frames, _file_format(output, format), file)


def _file_format(output: Path, chosen: str | None) -> str:
    """Return the format to write: `--format`, or else the one that the file's name says."""
    suffix = api.format_suffix(output)
    named = _SUFFIXES.get(suffix)
    if chosen and named in _BINARY:
        raise InputError(f"{output} cannot hold --format {chosen}. Leave --format out.")
    if not (chosen or named or _NO_FORMAT.fullmatch(suffix)):
        raise InputError(
            f"sensegraph writes no {suffix} files. End the name in .csv, .tsv, .json, .jsonl, "
            ".parquet or .xlsx, or give --format to write text under this name."
        )
    return chosen or named or "csv"


def refuse_users_file(output: Path) -> None:
    """Raise an `InputError` if writing this file would destroy the user's, without `--force`."""
    if not click.get_current_context().params["force"]:
        api.refuse_unless_replaceable(
            output,
            api.is_earlier_output,
            "an earlier output as sensegraph left it",
            "Choose another name, or replace it with --force.",
        )


def _refuse_input(output: object) -> None:
    """Raise an `InputError` if the running command reads the file that it would write."""
    for name, value in click.get_current_context().params.items():
        given = value if isinstance(value, tuple) else (value,)
        files = [its for its in given if isinstance(its, Path) or hasattr(its, "fileno")]
        if name != "output" and any(_is_same_file(output, file) for file in files):
            shown = output if isinstance(output, Path) else "Standard output"
            raise InputError(f"{shown} is the file that is read. Write to another file.")


def _is_same_file(a: Any, b: Any) -> bool:
    """Return whether two paths or open streams are one regular file, by whatever names or links."""
    with suppress(OSError, ValueError):
        x, y = (its.stat() if isinstance(its, Path) else os.fstat(its.fileno()) for its in (a, b))
        return stat.S_ISREG(x.st_mode) and os.path.samestat(x, y)
    return False


def table_options(command: Command) -> Command:
    """Add the options `header` and `sheet`."""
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
    """Add the options `columns`, `header` and `sheet`."""
    columns = click.option(
        "--columns",
        metavar="A,B[,RATING]",
        default="",
        callback=lambda _context, _option, text: text.split(",") if text else [],
        help="The columns to use, by name or by number from 1, if that is not clear.",
    )
    return columns(table_options(command))
