import click

from sensegraph import Lexicon
from sensegraph.commands._options import format_option, pos_option, show, with_lexicon


@click.command("lemmatize")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@pos_option
@format_option
@with_lexicon
def command(lexicon: Lexicon, words: tuple[str, ...], pos: str | None, format: str) -> None:
    """Give the base form of each word. An unknown word stays as it is.

    For a file of words, use annotate.
    """
    rows = [{"word": word, "lemma": lexicon.lemmatize(word, pos=pos)} for word in words]
    show(("word", "lemma"), rows, format)
