import click

from sensegraph.commands._group import PackageGroup


@click.group("evaluate", cls=PackageGroup, package=__name__)
def command() -> None:
    """Measure a method against people's judgements."""
