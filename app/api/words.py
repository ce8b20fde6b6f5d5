"""The everyday questions about words: their relatives, base forms and annotations."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

from sensegraph.api.parts import Parts
from sensegraph.base.display import Listing
from sensegraph.base.errors import InputError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import counted, meter, tell
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.lookup.commonest import base_form

with lazy_imports(globals()):
    from sensegraph.loaders.user_files import word_tables
    from sensegraph.semantics.browsing import relatives
    from sensegraph.semantics.lookup import annotation

if TYPE_CHECKING:
    from pandas import DataFrame

    from sensegraph.loaders.user_files.term_files import Choices
    from sensegraph.loaders.user_files.text_files import Source
    from sensegraph.semantics.lookup.given_objects import TermLike
    from sensegraph.semantics.objects.reader import WordnetReader
    from sensegraph.semantics.objects.synsets import Synset


def is_known(parts: Parts, term: object) -> bool:
    """Return whether something is a term that the lexicon has."""
    try:
        return bool(parts.terms.require([cast(str, term)]))
    except InputError:
        return False


def relatives_of(parts: Parts, term: TermLike, pos: str | None) -> relatives.Relatives:
    """Return what finds the words and synsets that are related to a term."""
    [read] = parts.terms.require([term], read_pos(pos))
    language = (*parts.terms.languages, parts.store.manifest.language)[0]
    return relatives.Relatives(parts.store.current_index(), read, language)


def related(
    parts: Parts, term: TermLike, relation: str | None, pos: str | None, depth: int | None
) -> list[relatives.Relative]:
    """Return a row for each relative of each sense of a term."""
    return Listing(relatives_of(parts, term, pos).listed(relation, depth))


def reached(
    parts: Parts,
    wordnet: WordnetReader,
    term: TermLike,
    family: str,
    pos: str | None,
    depth: int | None,
) -> list[Synset]:
    """Return the synsets that a family of relations leads to from a term's commonest sense."""
    [read] = parts.terms.require([term], read_pos(pos))
    index = parts.store.current_index()
    rows = relatives.reached(index, index.synset_ids.find(read.synsets[0]), family, depth)
    return [wordnet.synset(index.synset_ids[row]) for row in rows]


def lemmatize(parts: Parts, word: str, pos: str | None) -> str:
    """Return the base form of a word's commonest sense, or the word itself if it has none."""
    if not isinstance(word, str):
        raise InputError(f"A word is text, not a {type(word).__name__}. For many, use `annotate`.")
    parts.store.current_index()
    return base_form(word, parts.commonest.first(word, read_pos(pos)))


def annotate(
    parts: Parts, words: Any, column: str | None, pos: Any, under: Any, any_sense: bool
) -> DataFrame:
    """Return a caller's words or table, with the columns that describe each word's sense."""
    frame, cells = annotation.word_table(words, column)
    tags = annotation.row_tags(pos, frame)
    return _annotator(parts, under, any_sense).annotate(frame, cells, tags)


def annotate_file(
    parts: Parts, file: Source, choices: Choices, pos: str | None, under: Any, any_sense: bool
) -> Iterator[DataFrame]:
    """Yield a file's rows with their annotations, a chunk at a time, and then say what was read."""
    annotator, pos = _annotator(parts, under, any_sense), read_pos(pos)
    words = unknown = shown = 0
    with meter("Annotating", 100, "%") as advance:
        for chunk in word_tables.read_words(file, choices, parts.terms.known_classes):
            if pos:
                chunk.table.account.columns.pop("parts of speech", None)
            rows = annotator.annotate(chunk.rows, chunk.words, pos or chunk.tags)
            words, unknown = words + len(rows), unknown + int(rows["synset"].isna().sum())
            yield rows
            advance(-shown + (shown := round(100 * (chunk.table.share_read() or 0))))
    tell(str(chunk.table.account))
    tell(f"{counted(words, 'word')}: {words - unknown:,} with a sense, {unknown:,} without.")


def _annotator(parts: Parts, under: Any, any_sense: bool) -> annotation.Annotator:
    index, ancestors = parts.store.current_index(), {}
    given = [under] if isinstance(under, str) or not isinstance(under, Iterable) else list(under)
    for text, term in zip(given, parts.terms.require(given), strict=True):
        synset = index.synset_ids.find(id_ := term.synsets[0])
        ancestors[text if isinstance(text, str) else id_] = synset
        if len(term.synsets) > 1:
            tell(f"Took {text!r} as {id_}: {index.definitions[synset]}.")
    return annotation.Annotator(index, parts.commonest, ancestors, any_sense)
