import click

from sensegraph import Lexicon
from sensegraph.commands import _files, _options


@click.command("entropy")
@_options.words_argument("term", required=False)
@_options.k_option(20)
@click.option("--cues", is_flag=True, help="List what in a context says most about its sense.")
@_options.pos_option
@_options.format_option
@_options.with_lexicon
def command(
    lexicon: Lexicon, term: str | None, k: int, cues: bool, pos: str | None, format: str
) -> None:
    """Show how ambiguous a word is, in bits.

    With no TERM, lists the most ambiguous words.
    """
    if cues and term is None:
        raise click.UsageError("--cues needs a word, as in: sensegraph entropy bank --cues")
    if term is None or cues:
        found = (
            lexicon.sense_cues(term, pos=pos, k=k) if term else lexicon.most_ambiguous(k, pos=pos)
        )
        _files.write([found], None, format)
        return
    bits = lexicon.sense_entropy(term, pos=pos)
    note = "None of its senses was tagged in a corpus." if bits is None else None
    _options.show(
        ("word", "entropy", "note"), [{"word": term, "entropy": bits, "note": note}], format
    )
