"""A group of commands that imports only the one that is run."""

from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

import click


class PackageGroup(click.Group):
    """A group whose commands are the `command` of each public module of a package."""

    def __init__(self, *args: Any, package: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        folder = Path(import_module(self._package).__path__[0])
        return sorted(path.stem for path in folder.glob("[a-z]*"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if cmd_name not in names:
            if near := get_close_matches(cmd_name.lower(), names, 1, 0.7):
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {near[0]!r}?")
            return None
        command: click.Command = import_module(f"{self._package}.{cmd_name}").command
        return command
