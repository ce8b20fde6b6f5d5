from dataclasses import asdict

import click

from sensegraph import Lexicon
from sensegraph.commands._options import format_option, show, with_lexicon


@click.command("list")
@format_option
@with_lexicon
def command(lexicon: Lexicon, format: str) -> None:
    """List the corpora."""
    corpora = map(lexicon.corpus, lexicon.corpora())
    rows = [{"name": each.name, "words": each.size, **asdict(each.options)} for each in corpora]
    show(tuple(rows[0]), rows, format)
