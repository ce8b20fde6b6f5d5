from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import EXPORT_FORMATS
from sensegraph.commands._options import with_lexicon


@click.command("export")
@click.argument("path")
@click.option(
    "--format",
    type=click.Choice(EXPORT_FORMATS, case_sensitive=False),
    help="By default the suffix of PATH.",
)
@click.option("--under", metavar="TERM", help="Only the subtree under this synset.")
@click.option("--synsets-only", is_flag=True, help="Leave out the nodes of words and senses.")
@click.option("--force", is_flag=True, help="Replace an earlier export.")
@with_lexicon
def command(lexicon: Lexicon, path: str, **options: Any) -> None:
    """Write the graph in a format that other tools read.

    The formats are WN-LMF, SKOS, search synonyms, GraphML, CSV for Neo4j, and Parquet.

    PATH is a file: .xml for WN-LMF; .ttl, .rdf, .nt or .jsonld for SKOS; or .graphml. For csv and
    parquet it is a folder. To import the CSV, run in that folder: neo4j-admin database import full
    @import.args
    """
    nodes, relationships = lexicon.export(path, **options)
    held = f"{nodes:,} nodes and {relationships:,} relationships"
    if options["format"] in ("solr", "elasticsearch"):
        held = f"{nodes:,} rule{'s' * (nodes != 1)}"
    click.echo(f"{path} holds {held}.", err=True)
