import click

from sensegraph import Lexicon
from sensegraph.commands._options import format_option, k_option, pos_option, with_lexicon
from sensegraph.commands._samples import show_rules


@click.command("rules")
@click.argument("word", required=False)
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
    """Read the decision list that SemCor gives for a word's senses, or your own classifier's."""
    if word and not classifier:
        rules = lexicon.sense_rules(word, pos=pos, k=k)
    elif classifier and not word:
        rules = lexicon.load_classifier(classifier).rules(k)
    else:
        raise click.UsageError("Give either WORD or --classifier.")
    if not rules:
        click.echo("There are no rules: the word has one sense, or no tagged examples.", err=True)
    show_rules(rules, format)
