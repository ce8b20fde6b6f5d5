from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _options


@click.command("nearest")
@_options.words_argument("term")
@_options.k_option(10)
@_files.measure_option
@_options.pos_option
@_options.ic_option
@_options.gloss_groups_option
@_options.format_option
@_options.with_lexicon
def command(lexicon: Lexicon, term: str, format: str, **options: Any) -> None:
    """List the synsets that are most like a term."""
    found = lexicon.nearest(term, **options)
    if note := found.attrs.get("note"):
        click.echo(note, err=True)
    _files.write([found], None, format)
