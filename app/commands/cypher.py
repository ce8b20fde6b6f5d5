import json
from pathlib import Path
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import Limits, read_text
from sensegraph.commands._options import format_option, show, with_lexicon


def _parameters(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    parameters = {}
    for item in given:
        name, equals, text = item.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"{item!r} is not NAME=VALUE, such as word=dog.")
        try:
            parameters[name] = json.loads(text, parse_constant=str)  # Infinity is a word
        except (ValueError, RecursionError):
            parameters[name] = text
    return parameters


@click.command("cypher")
@click.argument("query", required=False)
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help="Run nothing, and print the CALL (a, b) { ... } block of this measure. Repeatable.",
)
@click.option(
    "--param",
    "parameters",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parameters,
    help="The value of $NAME: JSON, or else text. Repeatable.",
)
@click.option("--seconds", type=float, help="Stop the query after this long (default 10).")
@click.option("--megabytes", type=int, help="Stop it if it needs more memory (default 1024).")
@click.option("--rows", type=int, help="Print at most this many rows (default 10000).")
@format_option
@with_lexicon
def command(
    lexicon: Lexicon,
    query: str | None,
    measures: tuple[str, ...],
    parameters: dict[str, Any],
    format: str,
    **limits: Any,
) -> None:
    """Run a read-only Cypher query. With - as QUERY, read it from standard input."""
    if (query is None) == (not measures):
        raise click.UsageError("Give either a QUERY to run, or --measure NAME to print its block.")
    if query is None:
        click.echo(lexicon.measure_block(measures))
        return
    if query == "-":
        query = read_text(Path("-"))
    chosen = Limits(**{name: value for name, value in limits.items() if value is not None})
    result = lexicon.query(query, parameters, limits=chosen)
    show(result.columns, result.printable(format), format)
    for hint in result.warnings:
        click.echo(f"Warning: {hint}", err=True)
    if result.notice:
        click.echo(result.notice, err=True)
