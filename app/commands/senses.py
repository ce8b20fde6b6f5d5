from dataclasses import asdict

import click

from sensegraph import Lexicon, Sense
from sensegraph.commands._options import (
    format_option,
    pos_option,
    show,
    with_lexicon,
    words_argument,
)


@click.command("senses")
@words_argument("term")
@pos_option
@format_option
@with_lexicon
def command(lexicon: Lexicon, term: str, pos: str | None, format: str) -> None:
    """List the senses of a term, the most frequent first.

    Each loaded language has a column of translations; --lang narrows them to those that it names.
    """
    rows = [asdict(sense) for sense in lexicon.senses(term, pos=pos)]
    columns = ("synset", "count", "lemmas", "definition") if format == "table" else Sense.__slots__
    manifest = lexicon.manifest
    languages = [code for code in lexicon.languages if code in manifest.translations]
    languages = languages or list(manifest.translations)
    lemmas = {(t.synset, t.language): t.lemmas for t in lexicon.translations(term, languages)}
    for row in rows:
        row |= {code: lemmas.get((row["synset"], code), []) for code in languages}
    show([*columns[:-1], *languages, columns[-1]], rows, format)
