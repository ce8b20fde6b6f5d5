import re
from dataclasses import asdict
from pathlib import Path

import click

from sensegraph import Lexicon
from sensegraph.api import CHOICE_COLUMNS, DEFAULT_METHOD, METHODS, Disambiguation
from sensegraph.commands._options import format_option, show, with_lexicon, words_argument

_METHODS = "\b\nMethods:\n" + "\n".join(f"  {m.name:14} {m.summary}" for m in METHODS.values())


@click.command("disambiguate", epilog=_METHODS)
@words_argument("text", required=False)
@click.option("--file", metavar="PATH", help="A text file, an evaluation's XML, or - for input.")
@click.option("--method", metavar="NAME", default=DEFAULT_METHOD, show_default=True)
@click.option("--explain", is_flag=True, help="A row for every sense, with its evidence.")
@click.option("--prepare", is_flag=True, help="Encode every word's senses now, not on first use.")
@format_option
@with_lexicon
def command(
    lexicon: Lexicon,
    text: str | None,
    file: str | None,
    method: str,
    explain: bool,
    prepare: bool,
    format: str,
) -> None:
    """Say which sense each word of an English text has."""
    if (text is not None) + (file is not None) + prepare != 1:
        raise click.UsageError("Give one of TEXT, --file and --prepare.")
    if prepare:
        lexicon.prepare_disambiguation()
        return
    if file is None:
        refuse_file_name(text)
        found = lexicon.disambiguate(text or "", method=method, explain=explain)
    else:
        found = lexicon.disambiguate_file(file, method=method, explain=explain)
    if found.note:
        click.echo(found.note, err=True)
    if explain:
        show([*CHOICE_COLUMNS, "definition", "evidence"], _explained(found, format), format)
    elif found or format != "table":
        show(CHOICE_COLUMNS, found.records(), format)


def refuse_file_name(text: str | None) -> None:
    """Stop if TEXT is the name of a file, whose content is what the user means."""
    if text and re.fullmatch(r".{1,200}\.\w{1,8}", text) and Path(text).is_file():
        raise click.UsageError(f"{text} is a file. To read it, give --file {text}")


def _explained(found: Disambiguation, format: str) -> list[dict[str, object]]:
    rows = []
    for choice, row in zip(found, found.records(), strict=True):
        for candidate in choice.candidates:
            fields = asdict(candidate)
            if format != "json":
                clues = (f"{clue.weight:+.2f} {clue.text}" for clue in candidate.evidence)
                fields["evidence"] = " | ".join(clues)
            rows.append(row | fields)
        if not choice.candidates:
            rows.append(row | {"definition": None, "evidence": None})
    return rows
