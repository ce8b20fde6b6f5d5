from pathlib import Path
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _labels, _options


@click.command("link")
@_labels.label_options
@_options.with_lexicon
def command(lexicon: Lexicon, output: Path | None, format: str | None, **options: Any) -> None:
    """Find the synset of each label in a file.

    The senses of all the labels are chosen together.

    Gives the file's rows in order, with the columns label, synset, how, confidence, matched and
    definition. FILE is a list, CSV, TSV or a workbook; - is standard input.
    """
    _files.write([lexicon.link_file(**options)], output, format)
