import click

from sensegraph import Lexicon
from sensegraph.commands._contexts import CORPUS_HELP, show_labels
from sensegraph.commands._options import format_option, with_lexicon


@click.command("classify", epilog=CORPUS_HELP)
@click.argument("classifier")
@click.argument("corpus", required=False)
@click.option("--text", "texts", multiple=True, help="A context, in place of CORPUS. Repeatable.")
@format_option
@with_lexicon
def command(
    lexicon: Lexicon, classifier: str, corpus: str | None, texts: tuple[str, ...], format: str
) -> None:
    """Label a word's uses with a saved classifier.

    CLASSIFIER is what `train` or `bootstrap` wrote with --save.
    """
    if bool(corpus) == bool(texts):
        raise click.UsageError("Give either CORPUS or --text.")
    show_labels(lexicon.load_classifier(classifier).apply(corpus or texts), format)
