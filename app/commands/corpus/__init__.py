import click

from sensegraph.commands._group import PackageGroup


@click.group("corpus", cls=PackageGroup, package=__name__)
def command() -> None:
    """Compare words by their contexts, in any texts."""
