import click

from sensegraph.base.lazy import lazy_imports
from sensegraph.commands._options import store_options

with lazy_imports(globals()):
    from sensegraph.ui import server


@click.command("ui")
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option(
    "--address",
    metavar="HOST",
    default="127.0.0.1",
    show_default=True,
    help="Listen here. The explorer has no log-in; 0.0.0.0 is meant for a container.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@store_options
def command(
    port: int, address: str, no_browser: bool, graph: str | None, neo4j: str | None
) -> None:
    """Open the explorer. The first time, WordNet 3.0 is loaded."""
    server.serve(address, port, graph=graph, neo4j=neo4j, open_browser=not no_browser)
