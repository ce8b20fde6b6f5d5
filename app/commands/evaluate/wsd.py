from dataclasses import asdict

import click

from sensegraph import Lexicon
from sensegraph.api import DEFAULT_METHOD, METHODS, Accuracy
from sensegraph.commands._options import format_option, show, with_lexicon


@click.command("wsd")
@click.argument("data")
@click.argument("key")
@click.option(
    "--method",
    "methods",
    multiple=True,
    default=[DEFAULT_METHOD],
    type=click.Choice(list(METHODS), case_sensitive=False),
    help=f"Repeatable. The default is {DEFAULT_METHOD}.",
)
@format_option
@with_lexicon
def command(lexicon: Lexicon, data: str, key: str, methods: tuple[str, ...], format: str) -> None:
    """Score disambiguation on an all-words evaluation.

    DATA is its X.data.xml, and KEY its X.gold.key.txt.
    """
    rows = [row for method in methods for row in lexicon.evaluate_wsd(data, key, method=method)]
    show(Accuracy.__slots__, [asdict(row) for row in rows], format)
