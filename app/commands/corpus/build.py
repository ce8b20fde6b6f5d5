from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import CONTEXTS, Options
from sensegraph.commands._options import with_lexicon
from sensegraph.commands.corpus._reading import comparison_option, weighting_option


@click.command("build")
@click.argument("name")
@click.argument("sources", nargs=-1)
@click.option("--context", type=click.Choice(CONTEXTS, case_sensitive=False))
@click.option("--window", type=int, help=f"Words on each side. Default: {Options.window}.")
@weighting_option
@comparison_option
@click.option("--replace", is_flag=True, help="Take the place of a corpus of this name.")
@with_lexicon
def command(lexicon: Lexicon, name: str, sources: tuple[str, ...], **options: Any) -> None:
    """Count the contexts of the words of some texts.

    The result is a measure and a source of information content, corpus:NAME.
    SOURCES are files of text, HTML, Markdown or Word; folders; - for input; and the names
    glosses (the default), brown and reuters.
    Each choice defaults to the first one listed.
    """
    given = {option: value for option, value in options.items() if value is not None}
    corpus = lexicon.build_corpus(name, sources or None, **given)
    words, _, _, matrix = corpus.counts
    click.echo(
        f"corpus:{name} is built: {corpus.size:,} words, {len(words):,} of them distinct, "
        f"in {matrix.nnz:,} pairs with a context.",
        err=True,
    )
