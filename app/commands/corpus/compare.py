from typing import TYPE_CHECKING

import click

from sensegraph import Lexicon
from sensegraph.commands._files import write
from sensegraph.commands._options import k_option
from sensegraph.commands.corpus._reading import with_corpus

if TYPE_CHECKING:
    from sensegraph.api import Corpus


@click.command("compare")
@click.argument("a")
@click.argument("b")
@k_option(10)
@with_corpus
def command(_: Lexicon, corpus: "Corpus", a: str, b: str, k: int, format: str) -> None:
    """Score two words, and list the contexts behind the score.

    Also gives the KL divergence of their contexts.
    """
    shared = corpus.shared_contexts(a, b, k)
    figures = {"score": corpus.similarity(a, b), "divergence": corpus.divergence(a, b)}
    rows = shared if len(shared) else shared.reindex([0])
    write([rows.assign(**figures)[[*figures, *shared]]], None, format)
