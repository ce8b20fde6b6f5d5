from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.commands import _options


@click.command("similarity")
@click.argument("a")
@click.argument("b")
@_options.measures_option
@_options.pos_option
@_options.ic_option
@_options.gloss_groups_option
@click.option("--link", is_flag=True, help="Read A and B as labels, and compare their synsets.")
@click.option(
    "--among",
    multiple=True,
    metavar="LABEL",
    help="Another label of the same list, which helps to choose. Repeatable; implies --link.",
)
@_options.format_option
@click.option("--show-cypher", is_flag=True, help="Print the queries to standard error.")
@_options.with_lexicon
def command(
    lexicon: Lexicon,
    a: str,
    b: str,
    link: bool,
    among: tuple[str, ...],
    format: str,
    show_cypher: bool,
    **options: Any,
) -> None:
    """Score two terms. Words score the best of their sense pairs."""
    if link or among:
        comparison = lexicon.compare_labels(a, b, among=among, **options)
    else:
        comparison = lexicon.similarity(a, b, **options)
    if show_cypher:
        _options.show_queries(score.query for score in comparison.values())
    rows = comparison.records()
    _options.show(list(rows[0]), rows, format)
