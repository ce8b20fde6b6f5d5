from pathlib import Path
from typing import Any, BinaryIO

import click

from sensegraph import Lexicon
from sensegraph.api.scoring import read_terms
from sensegraph.commands import _files, _options


@click.command("matrix")
@_files.file_argument
@_files.measure_option
@_options.pos_option
@_options.ic_option
@_options.gloss_groups_option
@click.option("--cluster", is_flag=True, help="Put terms that are alike next to each other.")
@click.option("--column", help="The column of terms, by name or number, if that is not clear.")
@_files.output_options
@_options.with_lexicon
def command(
    lexicon: Lexicon,
    file: BinaryIO,
    column: str | None,
    output: Path | None,
    format: str | None,
    **options: Any,
) -> None:
    """Score every term of a file, one a row, against every other."""
    from sensegraph.api.data_frames import with_row_names

    matrix = lexicon.matrix(dict.fromkeys(read_terms(file, column=column)), **options)
    for term, note in matrix.attrs.pop("notes").items():
        click.echo(f"No scores for {term!r}: {note}", err=True)
    _files.write([with_row_names(matrix)], output, format)
