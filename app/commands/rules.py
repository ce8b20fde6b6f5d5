import click

from sensegraph import Lexicon
from sensegraph.commands._contexts import show_rules
from sensegraph.commands._options import (
    format_option,
    k_option,
    pos_option,
    with_lexicon,
    words_argument,
)


@click.command("rules")
@words_argument("word", required=False)
@click.option("--classifier", metavar="PATH", help="One that `train` or `bootstrap` saved.")
@k_option(25)
@pos_option
@format_option
@with_lexicon
def command(
    lexicon: Lexicon,
    word: str | None,
    classifier: str | None,
    k: int,
    pos: str | None,
    format: str,
) -> None:
    """List the rules that tell a word's senses apart.

    They are learnt from SemCor, or are those of your own classifier.
    """
    if word and not classifier:
        rules = lexicon.sense_rules(word, pos=pos, k=k)
    elif classifier and not word:
        rules = lexicon.load_classifier(classifier).rules(k)
    else:
        raise click.UsageError("Give either WORD or --classifier.")
    if not rules:
        click.echo("There are no rules: the word has one sense, or no tagged examples.", err=True)
    show_rules(rules, format)
