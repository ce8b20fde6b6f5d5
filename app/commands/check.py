from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any

import click

from sensegraph import Lexicon
from sensegraph.api import (
    CHANGES,
    CHECKS,
    Change,
    Finding,
    Statistic,
    is_earlier_edition,
    open_beside,
)
from sensegraph.commands._options import format_option, show, with_lexicon

SHOWN = 5
"""How many findings of each kind a summary lists."""


@click.command("check")
@click.option(
    "--only",
    multiple=True,
    metavar="KIND",
    type=click.Choice([*CHECKS, *CHANGES], case_sensitive=False),
    help=f"List all of one kind: {', '.join(CHECKS)}; with --against, {', '.join(CHANGES)}.",
)
@click.option("--statistics", is_flag=True, help="Give the statistics alone.")
@click.option(
    "--against",
    metavar="GRAPH",
    help="Compare with this graph, or this server's (URI). Changes run from the earlier edition "
    "to the later; for two different wordnets, from this one.",
)
@click.option("--swap", is_flag=True, help="List the changes in the other direction.")
@click.option("--strict", is_flag=True, help="Fail if there is a fault, or a change.")
@format_option
@with_lexicon
def command(
    lexicon: Lexicon,
    only: tuple[str, ...],
    statistics: bool,
    against: str | None,
    swap: bool,
    strict: bool,
    format: str,
) -> None:
    """Check a wordnet's health, or compare it with another.

    A table sums up, with the first few of each kind. CSV and JSON list them all.
    """
    if set(only) - set(CHANGES if against else CHECKS):
        raise click.UsageError(f"--only {', '.join(CHANGES)} need --against; the rest exclude it.")
    if statistics and (only or against):
        raise click.UsageError("--statistics goes with neither --only nor --against.")
    if swap and not against:
        raise click.UsageError("--swap needs --against.")
    summary = format == "table" and not only
    if against:
        with open_beside(lexicon, against) as other:
            turned = is_earlier_edition(lexicon.manifest.name, other.manifest.name) != swap
            before, after = (lexicon, other) if turned else (other, lexicon)
            changes = after.changes(before)
            start, end = (f"{its.manifest.name} in {its.location}" for its in (before, after))
        click.echo(f"From {start} to {end} (--swap turns this round).", err=not summary)
        faults = {kind: [c for c in changes if c.change == kind] for kind in only or CHANGES}
        _report(Change, faults, {kind: kind.capitalize() for kind in CHANGES}, summary, format)
        failed = sum(map(len, faults.values()))
    else:
        health = lexicon.check()
        found = {kind: health.of(kind) for kind in only or CHECKS}
        if statistics or summary:
            _statistics(health.statistics, format)
        if not statistics:
            _report(Finding, found, {kind: CHECKS[kind].title for kind in CHECKS}, summary, format)
        failed = sum(len(found[kind]) for kind in found if CHECKS[kind].fault)
    if strict and failed:
        raise click.ClickException(f"{'Changes' if against else 'Faults'} found: {failed:,}.")


def _statistics(statistics: Sequence[Statistic], format: str) -> None:
    rows = [asdict(statistic) for statistic in statistics]
    if format == "table":
        rows = [row | {"value": f"{row['value']:,}"} for row in rows]
    show(Statistic.__slots__, rows, format)


def _report(
    type_: type[Change | Finding],
    kinds: Mapping[str, Sequence[Any]],
    titles: Mapping[str, str],
    summary: bool,
    format: str,
) -> None:
    columns = [field.name for field in fields(type_)]
    if format == "table":
        columns = [name for name in columns if name != "related"]  # the detail names them
    if not summary:
        show(columns, [asdict(item) for items in kinds.values() for item in items], format)
        return
    for kind, items in kinds.items():
        more = f" (for all: --only {kind})" if len(items) > SHOWN else ""
        click.echo(f"\n{titles[kind]}: {len(items):,}{more}")
        if rows := [asdict(item) for item in items[:SHOWN]]:
            show([name for name in columns[1:] if any(row[name] for row in rows)], rows, format)
