import click

import sensegraph
from sensegraph.commands._options import format_option, show, store_options
from sensegraph.commands._output import confirm, yes_option


@click.command("additions")
@click.argument("action", type=click.Choice(["list", "terms", "remove"]), default="list")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@yes_option
@store_options
@format_option
def command(
    action: str, names: tuple[str, ...], yes: bool, format: str, **place: str | None
) -> None:
    """List what you have added, or take it out.

    `terms` lists each added synset. `remove` takes an addition's NAME, or a term that you added.
    """
    if (action == "remove") != bool(names):
        raise click.UsageError("Write `sensegraph additions [terms]` or `additions remove NAME`.")
    if names:
        if not yes:
            confirm(f"Take {', '.join(names)} out of the graph?")
        sensegraph.remove_addition(*names, **place)
        click.echo(f"Removed: {', '.join(names)}.", err=True)
        return
    listed = sensegraph.additions(**place)
    if action == "terms":
        rows = [term._asdict() | {"addition": its.name} for its in listed for term in its.terms]
        show((*sensegraph.AddedTerm._fields, "addition"), rows, format)
    else:
        columns = "addition", "synsets", "words", "languages"
        sizes = ((its.name, len(its.terms), its.words, its.languages) for its in listed)
        show(columns, [dict(zip(columns, row, strict=True)) for row in sizes], format)
