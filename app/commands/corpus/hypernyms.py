from typing import TYPE_CHECKING

import click

from sensegraph import Lexicon
from sensegraph.commands._files import write
from sensegraph.commands._options import k_option
from sensegraph.commands.corpus._reading import with_corpus

if TYPE_CHECKING:
    from sensegraph.api import Corpus


@click.command("hypernyms")
@click.argument("word")
@click.option("--pos", default="noun", show_default=True, help="noun or verb.")
@k_option(10)
@with_corpus
def command(lexicon: Lexicon, corpus: "Corpus", word: str, pos: str, k: int, format: str) -> None:
    """Guess which synsets a word belongs under, from its neighbours."""
    write([lexicon.likely_hypernyms(word, corpus, pos=pos, k=k)], None, format)
