"""The options of the commands that read a built corpus."""

from functools import wraps
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import COMPARISONS, GLOSSES, WEIGHTINGS
from sensegraph.commands._options import Command, format_option, with_lexicon

weighting_option = click.option("--weighting", type=click.Choice(WEIGHTINGS, case_sensitive=False))
comparison_option = click.option(
    "--comparison", type=click.Choice(COMPARISONS, case_sensitive=False)
)


def with_corpus(command: Command) -> Command:
    """Add the options that choose a corpus, and pass the lexicon and that corpus first."""

    @click.option("--corpus", "name", default=GLOSSES, show_default=True, help="A built corpus.")
    @weighting_option
    @comparison_option
    @format_option
    @with_lexicon
    @wraps(command)
    def opened(
        lexicon: Lexicon, name: str, weighting: str | None, comparison: str | None, **options: Any
    ) -> None:
        command(lexicon, lexicon.corpus(name).using(weighting, comparison), **options)

    return opened
