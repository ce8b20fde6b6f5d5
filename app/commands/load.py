import click

import sensegraph
from sensegraph.commands._options import store_options


@click.command("load")
@click.argument("source", default="wordnet")
@click.option("--if-missing", is_flag=True, help="Do nothing if a whole wordnet is there.")
@store_options
def command(source: str, if_missing: bool, graph: str | None, neo4j: str | None) -> None:
    """Load a wordnet, in place of the one that is there.

    SOURCE is wordnet (3.0, the default), wordnet31, oewn, or a folder of database files.
    """
    manifest = sensegraph.load(source, graph=graph, neo4j=neo4j, if_missing=if_missing)
    counts = [f"{count:,} {label.lower()}s" for label, count in manifest.nodes.items()]
    counts.append(f"{sum(manifest.relationships.values()):,} relationships")
    click.echo(f"{manifest.name} is loaded: {', '.join(counts)}.", err=True)
    for oddity, count in manifest.oddities.items():
        click.echo(f"  {count:,} {oddity}", err=True)
