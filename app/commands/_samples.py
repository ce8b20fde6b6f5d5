"""What the commands about one word's contexts share."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from sensegraph.api.learning import Label, Rule
from sensegraph.commands._options import show

CORPUS_HELP = """CORPUS is a table (CSV, TSV, workbook) with a column "text" and perhaps "sense",
"document" and "id"; a text file; a folder of .txt documents; semcor; or senseval, which has line,
hard, serve and interest."""

only_option = click.option(
    "--only", multiple=True, metavar="SENSE", help="Keep the contexts of this sense. Repeatable."
)
save_option = click.option("--save", metavar="PATH", help="Write the classifier, for `classify`.")

_SIDE = 40


def show_labels(labels: Sequence[Label], format: str) -> None:
    rows = [asdict(label) for label in labels]
    columns = list(Label.__slots__)
    if format == "table":
        rows = [row | {"left": row["left"][-_SIDE:], "right": row["right"][:_SIDE]} for row in rows]
        columns = [name for name in columns if any(row[name] for row in rows)]
    if not rows:
        click.echo("The corpus does not hold the word.", err=True)
    show(columns, rows, format)


def show_rules(rules: Sequence[Rule], format: str) -> None:
    show(Rule.__slots__, [asdict(rule) for rule in rules], format)
