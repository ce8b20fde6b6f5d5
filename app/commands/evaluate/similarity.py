from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _options


@click.command("similarity")
@_files.file_argument
@_options.measures_option
@_options.pos_option
@_options.ic_option
@_options.gloss_groups_option
@_files.pair_table_options
@_options.format_option
@_options.with_lexicon
def command(lexicon: Lexicon, format: str, **options: Any) -> None:
    """Correlate each measure with the ratings in a file of pairs."""
    _files.write([lexicon.evaluate_similarity(**options).summary], None, format)
