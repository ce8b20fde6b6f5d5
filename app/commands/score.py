from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _options


@click.command("score")
@_files.file_argument
@_options.measures_option
@_options.pos_option
@_options.ic_option
@_options.gloss_groups_option
@click.option("--senses", is_flag=True, help="Also name each measure's winning pair of senses.")
@_files.pair_table_options
@_files.output_options
@_options.with_lexicon
def command(lexicon: Lexicon, output: Path | None, format: str | None, **options: Any) -> None:
    """Score a file of pairs.

    Gives its rows in order, a column for each measure, and a note.
    FILE is CSV, TSV, space-separated text or a workbook; - is standard input.
    """

    def chunks() -> Iterator[Any]:
        for chunk in lexicon.score_file(**options):
            yield chunk
        click.echo(chunk.attrs["tally"], err=True)

    _files.write(chunks(), output, format)
