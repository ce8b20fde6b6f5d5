import click

from sensegraph.commands._group import PackageGroup


@click.group("corpus", cls=PackageGroup, package=__name__)
def command() -> None:
    """Meaning from the contexts of words, in your texts or in the glosses."""
