import click

import sensegraph
from sensegraph.api import removal_question
from sensegraph.commands._options import format_option, neo4j_option, show
from sensegraph.commands._output import confirm, yes_option

COLUMNS = ("graph", "wordnet", "synsets", "words", "languages", "note")


@click.command("graphs")
@click.argument("action", type=click.Choice(["list", "remove"]), default="list")
@click.argument("name", required=False)
@yes_option
@neo4j_option
@format_option
def command(action: str, name: str | None, yes: bool, neo4j: str | None, format: str) -> None:
    """List the loaded graphs, or remove one: graphs remove NAME."""
    if (action == "remove") != bool(name):
        raise click.UsageError("Write `sensegraph graphs` or `sensegraph graphs remove NAME`.")
    if name:
        if not yes and (question := removal_question(name, neo4j=neo4j)):
            confirm(question)
        sensegraph.remove(name, neo4j=neo4j)
        click.echo(f"The graph {name!r} is removed.", err=True)
        return
    rows = []
    for graph, manifest, fault in sensegraph.graphs(neo4j=neo4j):
        row: dict[str, object] = dict.fromkeys(COLUMNS) | {"graph": graph, "note": fault}
        if manifest:
            row |= {"wordnet": manifest.name, "languages": manifest.languages}
            row |= {"synsets": manifest.nodes["Synset"], "words": manifest.nodes["Word"]}
        rows.append(row)
    show(COLUMNS, rows, format)
