import click

from sensegraph import Lexicon
from sensegraph.commands import _options

_COLUMNS = ("synset", "lemmas", "definition")


@click.command("find")
@_options.words_argument("description")
@_options.k_option(10)
@click.option(
    "--encoder/--no-encoder",
    default=None,
    help="Rank with the sentence encoder too. By default it is used if it has been fetched.",
)
@_options.format_option
@_options.with_lexicon
def command(lexicon: Lexicon, description: str, k: int, encoder: bool | None, format: str) -> None:
    """Find a word from a description of its meaning.

    For example: sensegraph find someone who cuts hair
    """
    found = lexicon.search_definitions(description, limit=k, encoder=encoder)
    if not found.matches:
        click.echo("No definition, example or lemma has any of these words.", err=True)
    elif encoder is None and not found.by_encoder:
        click.echo("Ranked by words alone. --encoder ranks better, and fetches 91 MB.", err=True)
    rows = [
        {"synset": synset.id, "lemmas": synset.lemmas, "definition": synset.definition}
        for synset, _ in found.matches
    ]
    _options.show(_COLUMNS, rows, format)
