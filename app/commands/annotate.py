from pathlib import Path
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _options


@click.command("annotate")
@_files.file_argument
@click.option(
    "--under",
    multiple=True,
    metavar="TERM",
    help="Add a column that says whether each word is a kind of this. Repeatable.",
)
@click.option("--any-sense", is_flag=True, help="Let any sense count for --under.")
@_options.pos_option
@_files.column_option
@_files.table_options
@_files.output_options
@_options.with_lexicon
def command(lexicon: Lexicon, output: Path | None, format: str | None, **options: Any) -> None:
    """Add to each word of a file its lemma and commonest sense.

    Gives the file's rows in order, with the columns lemma, synset, lexfile, definition and note.
    FILE is a list, CSV, TSV or a workbook; - is standard input.
    """
    _files.write(lexicon.annotate_file(**options), output, format)
