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
@click.option("--force", is_flag=True, help="Replace an earlier export.")
@with_lexicon
def command(lexicon: Lexicon, path: str, **options: Any) -> None:
    """Write the graph as GraphML, CSV for Neo4j, or Parquet.

    PATH is a file for graphml, and a folder for csv and parquet. To import the CSV, run in that
    folder: neo4j-admin database import full @import.args
    """
    nodes, relationships = lexicon.export(path, **options)
    click.echo(f"{path} holds {nodes:,} nodes and {relationships:,} relationships.", err=True)
