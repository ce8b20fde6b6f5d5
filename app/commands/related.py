from dataclasses import asdict
from typing import Any

import click

from sensegraph import InputError, Lexicon
from sensegraph.commands import _options


@click.command("related")
@_options.words_argument("term")
@click.option(
    "--relation",
    metavar="NAME",
    help="Only this one: synonym, antonym, hypernym, hyponym, meronym, holonym, entails, ...",
)
@click.option(
    "--depth",
    default="1",
    metavar="N|all",
    help="How many steps of hypernyms, hyponyms, meronyms or holonyms to follow. Default: 1.",
)
@_options.pos_option
@_options.format_option
@_options.with_lexicon
def command(lexicon: Lexicon, term: str, depth: str, format: str, **options: Any) -> None:
    """List what is related to each sense of a term."""
    if depth != "all" and not (depth.isdecimal() and int(depth[:9])):
        raise InputError(f"--depth takes a number of steps from 1, or all, not {depth!r}.")
    found = lexicon.related(term, depth=None if depth == "all" else int(depth[:9]), **options)
    if not found:
        click.echo(f"{term!r} has no {options['relation'] or 'relations'}.", err=True)
    steps = ["steps"] * (depth != "1")
    columns = ["sense", "relation", *steps, "synset", "words", "definition"]
    _options.show(columns, [asdict(relative) for relative in found], format)
