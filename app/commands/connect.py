from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import CHAIN_COLUMNS
from sensegraph.commands import _options


@click.command("connect")
@click.argument("a")
@click.argument("b")
@_options.k_option(3)
@click.option(
    "--relation", "relations", multiple=True, metavar="NAME", help="Follow only this. Repeatable."
)
@click.option("--without", multiple=True, metavar="NAME", help="Do not follow this. Repeatable.")
@_options.pos_option
@_options.format_option
@click.option("--show-cypher", is_flag=True, help="Print the queries to standard error.")
@_options.with_lexicon
def command(
    lexicon: Lexicon, a: str, b: str, format: str, show_cypher: bool, **options: Any
) -> None:
    """Find the shortest chains of relations between two terms."""
    found = lexicon.connect(a, b, **options)
    if show_cypher:
        _options.show_queries(chain.query for chain in found.chains)
    if found.note:
        click.echo(found.note, err=True)
    _options.show(CHAIN_COLUMNS, found.records(), format)
