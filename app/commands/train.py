from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import TRAINABLE
from sensegraph.commands._contexts import CORPUS_HELP, only_option, save_option
from sensegraph.commands._options import format_option, pos_option, show, with_lexicon


@click.command("train", epilog=CORPUS_HELP)
@click.argument("word")
@click.argument("corpus")
@click.option("--method", type=click.Choice(TRAINABLE, case_sensitive=False), default=TRAINABLE[0])
@save_option
@pos_option
@only_option
@format_option
@with_lexicon
def command(lexicon: Lexicon, save: str | None, format: str, **options: Any) -> None:
    """Train a word's classifier on your examples, and test it."""
    training = lexicon.train_classifier(**options)
    if save:
        training.classifier.save(save)
    row = {
        "word": training.classifier.word,
        "method": training.classifier.method,
        "examples": sum(training.sizes.values()),
        "senses": len(training.sizes),
        "accuracy": training.accuracy,
        "baseline": training.baseline,
    }
    show(list(row), [row], format)
