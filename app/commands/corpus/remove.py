import click

from sensegraph import Lexicon
from sensegraph.api import last_build
from sensegraph.commands._options import with_lexicon
from sensegraph.commands._output import confirm, yes_option


@click.command("remove")
@click.argument("name")
@yes_option
@with_lexicon
def command(lexicon: Lexicon, name: str, yes: bool) -> None:
    """Remove a corpus's counts. Its texts stay where they are."""
    if not yes and last_build(name) is not None:
        confirm(f"The corpus {name!r} can be built again only from its texts. Remove it?")
    lexicon.remove_corpus(name)
    click.echo(f"The corpus {name!r} is removed.", err=True)
