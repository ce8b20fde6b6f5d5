"""Adding a user's own terms and words to a loaded wordnet, listing them and taking them out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sensegraph.api import editions, stores
from sensegraph.base.errors import InputError, UnknownTermError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import counted, first_few, tell
from sensegraph.graph.additions import Addition
from sensegraph.graph.schema import IS_A
from sensegraph.graph.store import Store
from sensegraph.semantics.lookup.terms import Terms

with lazy_imports(globals()):
    from sensegraph.loaders.additions import anchors, term_tables, wordnet_files

if TYPE_CHECKING:
    from pandas import DataFrame


class AddedTerm(NamedTuple):
    """A synset that the user has added."""

    synset: str
    lemmas: list[str]
    parents: list[str]
    definition: str


class Added(NamedTuple):
    """What one file has added to a graph."""

    name: str
    """What `remove_addition` takes."""
    terms: list[AddedTerm]
    words: int
    """The words that it gives, both to its own synsets and to the wordnet's."""
    languages: list[str]
    """The languages, other than the wordnet's own, in which it gives words."""

    def __str__(self) -> str:
        sizes = [counted(len(self.terms), "synset")] * bool(self.terms)
        sizes += [counted(self.words, "word")] * bool(self.words)
        languages = f" ({', '.join(self.languages)})" * bool(self.languages)
        return f"{self.name}: {', '.join(sizes) or 'no new word'}{languages}"


def add(
    source: str | Path | DataFrame,
    *,
    graph: str | None = None,
    neo4j: str | None = None,
    name: str | None = None,
    parents: Mapping[str, str] | None = None,
    sheet: str | None = None,
    replace: bool = False,
) -> Added:
    """Add your own terms or words to a graph, and return all that it now has under this name.

    They are applied again at every later load. A lexicon that is open does not see them.

    Args:
        source: A table with the columns `term` and `parent`, and perhaps `synonyms`, `definition`,
            `examples` and `pos`; a WN-LMF file; or a tab file of the Open Multilingual Wordnet.
        name: What to list the addition as. The default is the file's name. Adding under a name
            again updates the terms that the file has, and keeps the others.
        parents: The sense that each ambiguous parent has, as in `{"model": "model.n.01"}`.
            Without it, an `AmbiguousParentError` lists the senses.
        sheet: A workbook's sheet, by name or by number from 1.
        replace: Drop what was added under this name before and is no longer in the file.

    >>> _ = Path("terms.csv").write_text("term,parent\\nlabradoodle,dog.n.01")
    >>> sensegraph.add("terms.csv", graph="small").terms[0].synset
    'labradoodle.n.01'
    """
    file = Path(source).expanduser() if isinstance(source, str | Path) else None
    default = "terms" if file is None or str(file) == "-" else file.name
    addition = Addition(" ".join((name or default).encode(errors="replace").decode().split()))
    if not addition.name:
        raise InputError("An addition needs a name that is not blank.")
    stores.open_store(graph, neo4j).close()  # the first time, this loads WordNet
    with stores.editing_additions(graph, neo4j) as (store, held):
        ids = editions.StandardIds(store)
        terms = Terms(store, (), ids.row)
        anchoring = anchors.Anchoring(store.index, addition, lambda: ids.by_ili)
        if not (file and wordnet_files.read_wordnet_file(file, anchoring)):

            def find(text: str, pos: str | None) -> Sequence[str]:
                return terms.require([text], pos)[0].synsets

            table = source if file is None else file
            term_tables.read_term_table(table, anchoring, find, parents or {}, sheet)
        _put(held, addition, replace)
    listed = additions(graph=graph, neo4j=neo4j)
    return next(
        (its for its in listed if its.name == addition.name), Added(addition.name, [], 0, [])
    )


def _put(held: list[Addition], new: Addition, replace: bool) -> None:
    """Put an addition among the others, in the place of any earlier one of its name."""
    at = next((at for at, its in enumerate(held) if its.name == new.name), len(held))
    if at < len(held):
        again = {synset.key for synset in new.synsets}
        rest = [repr(its.lemmas[0]) for its in held[at].synsets if its.key not in again]
        fate = "go" if replace else "stay (--replace drops them)"
        tell(
            f"{new.name} was added before, and is brought up to date."
            + f" Terms that it no longer has {fate}: {first_few(rest)}." * bool(rest)
        )
        new = new if replace else held[at].updated(new)
    held[at : at + 1] = [new] * bool(new.synsets or new.words or new.links)


def additions(*, graph: str | None = None, neo4j: str | None = None) -> list[Added]:
    """Return what has been added to a graph, the earliest first.

    >>> sensegraph.additions(graph="small")
    []
    """
    with closing(stores.open_store(graph, neo4j)) as store:
        return [_listed(store, its) for its in stores.additions_record(graph, neo4j).additions]


def _listed(store: Store, addition: Addition) -> Added:
    index, terms = store.index, []
    for synset in addition.synsets:
        if (at := index.synset_offsets.find(synset.key)) >= 0:  # or another run has just added it
            above = index.related_synsets(at, IS_A) or index.related_synsets(at, ["SIMILAR_TO"])
            parents = [index.synset_ids[parent] for parent, _ in above]
            texts = index.synset_lemmas[at], parents, index.definitions[at]
            terms.append(AddedTerm(index.synset_ids[at], *texts))
    languages = {its.language for its in addition.words} - {store.manifest.language}
    return Added(addition.name, terms, addition.word_count, sorted(languages))


def remove_addition(*names: str, graph: str | None = None, neo4j: str | None = None) -> None:
    """Take additions out of a graph by their names, or single terms that they added.

    Nothing is taken out while another added term is under it.

    >>> _ = Path("terms.csv").write_text("term,parent\\nlabradoodle,dog.n.01")
    >>> _ = sensegraph.add("terms.csv", graph="small")
    >>> sensegraph.remove_addition("terms.csv", graph="small")
    """
    with stores.editing_additions(graph, neo4j) as (store, held):
        known = {its.name: its for its in held}
        whole = {name if name in known else Path(name).name for name in names} & known.keys()
        keys = {its.key for name in whole for its in known[name].synsets}
        keys |= {
            _added_key(store, name, list(known))
            for name in names
            if whole.isdisjoint((name, Path(name).name))
        }
        kept = [its for its in held if its.name not in whole]
        links = (link for its in kept for link in its.links if link.type in IS_A)
        if under := {link.source for link in links if link.target in keys} - keys:
            rows = sorted(map(store.index.synset_offsets.find, under))
            index = store.index
            terms = [f"{index.synset_ids[at]} ({index.added_by(at)})" for at in rows if at >= 0]
            if terms:
                raise InputError(
                    f"Other added terms are under it: {first_few(terms)}. Nothing was changed. "
                    "Remove them too, or add them again with other parents."
                )
        rest = (addition.without(keys) for addition in kept)
        held[:] = [its for its in rest if its.synsets or its.words or its.links]


def _added_key(store: Store, text: str, names: list[str]) -> str:
    """Return the key of the one added synset that a term names."""
    index = store.index
    try:
        synsets = Terms(store, ()).require([text])[0].synsets
    except UnknownTermError:
        synsets = ()
    rows = [at for at in map(index.synset_ids.find, synsets) if index.added_by(at)]
    if len(rows) > 1:
        listed = ", ".join(index.synset_ids[at] for at in rows)
        raise InputError(f"{text!r} was added in several senses. Name one of {listed}.")
    if not rows:
        has = f"The additions are {first_few(names)}." if names else "The graph has no additions."
        raise InputError(f"{text!r} is neither an addition nor an added term. {has}")
    return index.synset_offsets[rows[0]]
