from dataclasses import asdict

import click

from sensegraph import Lexicon, Sense
from sensegraph.commands._options import format_option, pos_option, show, with_lexicon


@click.command("senses")
@click.argument("term")
@pos_option
@format_option
@with_lexicon
def command(lexicon: Lexicon, term: str, pos: str | None, format: str) -> None:
    """List the senses of a term, the most frequent first."""
    rows = [asdict(sense) for sense in lexicon.senses(term, pos=pos)]
    columns = ("synset", "count", "lemmas", "definition") if format == "table" else Sense.__slots__
    show(columns, rows, format)
