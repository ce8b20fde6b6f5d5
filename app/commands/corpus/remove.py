import click

from sensegraph import Lexicon
from sensegraph.commands._options import with_lexicon


@click.command("remove")
@click.argument("name")
@with_lexicon
def command(lexicon: Lexicon, name: str) -> None:
    """Remove a corpus's counts. Its texts stay where they are."""
    lexicon.remove_corpus(name)
