import click

from sensegraph import Lexicon
from sensegraph.commands._options import format_option, pos_option, show, with_lexicon


@click.command("lcs")
@click.argument("terms", nargs=-1, required=True, metavar="TERM...")
@pos_option
@format_option
@with_lexicon
def command(lexicon: Lexicon, terms: tuple[str, ...], pos: str | None, format: str) -> None:
    """Find the lowest common subsumer of two or more terms."""
    show(("lcs", "depth", "synsets", "note"), [vars(lexicon.lcs(*terms, pos=pos))], format)
