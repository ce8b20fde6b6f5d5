import re
from typing import Any

import click

import sensegraph
from sensegraph.commands._options import store_options
from sensegraph.commands._output import confirm, yes_option


@click.command("load")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option(
    "--lang",
    multiple=True,
    metavar="CODE",
    help="Add a language of the Open Multilingual Wordnet to WordNet 3.0, or all. Repeatable.",
)
@click.option(
    "--lexicon", multiple=True, metavar="ID", help="Which lexicon of WN-LMF files. Repeatable."
)
@click.option("--frames", is_flag=True, help="Add PropBank's rolesets and VerbNet's classes.")
@click.option("--if-missing", is_flag=True, help="Do nothing if a whole wordnet is there.")
@yes_option
@store_options
def command(sources: tuple[str, ...], yes: bool, **options: Any) -> None:
    """Load a wordnet, in place of the one that is there.

    SOURCE is wordnet (3.0, the default), wordnet31, oewn, a folder of database files, or a
    WN-LMF file, plain or compressed. Give an extension's file after that of its base.

    It can also be a taxonomy, which needs --graph NAME: a table of terms and parents, of paths
    such as Home > Kitchen or of levels; SKOS; or OBO.

    Languages and frames that the same wordnet was given earlier stay. Before a wordnet from your
    own files is replaced by another, you are asked.
    """
    manifest = sensegraph.load(*sources, replace=yes or confirm, **options)
    counts = [f"{count:,} {_plural(label)}" for label, count in manifest.nodes.items() if count]
    counts.append(f"{sum(manifest.relationships.values()):,} relationships")
    click.echo(f"{manifest.name} is loaded: {', '.join(counts)}.", err=True)
    for code, credit in manifest.translations.items():
        click.echo(f"  {code}: {credit}", err=True)
    for oddity, count in manifest.oddities.items():
        click.echo(f"  {count:,} {oddity}", err=True)


def _plural(label: str) -> str:
    words = re.sub(r"\B(?=[A-Z])", " ", label).lower()
    return f"{words}es" if words.endswith("s") else f"{words}s"
