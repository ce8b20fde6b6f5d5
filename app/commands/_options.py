"""The options that several commands share, and how they print."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any

import click

import sensegraph
from sensegraph.api import FORMATS, as_text

Command = Callable[..., None]

pos_option = click.option(
    "--pos", help="Only this part of speech: noun, verb, adjective, adverb, or a tag like VBD."
)
ic_option = click.option(
    "--ic", metavar="NAME", help="Whose counts give information content: tags (default), brown, ..."
)
neo4j_option = click.option(
    "--neo4j", metavar="URI", help="Use this server, not the embedded store."
)
lang_option = click.option(
    "--lang",
    multiple=True,
    metavar="CODE",
    help="Read words in this loaded language. Repeatable: the first that has a word is taken.",
)
format_option = click.option(
    "--format", type=click.Choice(FORMATS, case_sensitive=False), default="table"
)
measures_option = click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="NAME",
    help=f"One of {', '.join(sensegraph.MEASURES)}. Repeatable.",
)
gloss_groups_option = click.option(
    "--gloss-group",
    "gloss_groups",
    multiple=True,
    type=click.Choice(sensegraph.GLOSS_GROUPS, case_sensitive=False),
    help="Compare only these definitions in lesk and vector. Repeatable.",
)


def words_argument(name: str, *, required: bool = True) -> Callable[[Command], Command]:
    """Return an argument that joins its words, so that they need no quotation marks."""
    return click.argument(
        name,
        nargs=-1,
        required=required,
        metavar=name.upper() if required else f"[{name.upper()}]",
        callback=lambda _context, _argument, words: " ".join(words) if words else None,
    )


def k_option(default: int) -> Callable[[Command], Command]:
    return click.option("-k", default=default, show_default=True, help="How many to list.")


def store_options(command: Command) -> Command:
    """Add the options `graph` and `neo4j`."""
    graph = click.option("--graph", metavar="NAME", help="Which of the loaded graphs to use.")
    return graph(neo4j_option(command))


def with_lexicon(command: Command) -> Command:
    """Add the store's options and `lang`, and pass the open lexicon as the first argument."""

    @store_options
    @lang_option
    @wraps(command)
    def opened(graph: str | None, neo4j: str | None, lang: tuple[str, ...], **options: Any) -> None:
        with sensegraph.open(graph=graph, neo4j=neo4j, lang=lang) as lexicon:
            command(lexicon, **options)

    return opened


def show_queries(queries: "Iterable[sensegraph.Query | None]") -> None:
    """Print each distinct query to standard error, after its parameters."""
    for query in {query.text: query for query in queries if query}.values():
        click.echo(f"// parameters: {query.parameters}\n{query.text}", err=True)


def show(columns: Sequence[str], rows: Sequence[Mapping[str, object]], format: str) -> None:
    click.echo(as_text(columns, rows, format), nl=False)
