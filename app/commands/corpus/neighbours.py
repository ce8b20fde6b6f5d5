from typing import TYPE_CHECKING

import click

from sensegraph import Lexicon
from sensegraph.commands._files import write
from sensegraph.commands._options import k_option
from sensegraph.commands.corpus._reading import with_corpus

if TYPE_CHECKING:
    from sensegraph.api import Corpus


@click.command("neighbours")
@click.argument("word")
@k_option(10)
@click.option("--min-count", type=int, help="Leave out rarer words. Default: by the corpus's size.")
@with_corpus
def command(
    _: Lexicon, corpus: "Corpus", word: str, k: int, min_count: int | None, format: str
) -> None:
    """List the words whose contexts are most like a word's."""
    write([corpus.neighbours(word, k, min_count)], None, format)
