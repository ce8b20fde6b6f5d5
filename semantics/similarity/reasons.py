"""Why a measure gives no score."""

from collections.abc import Collection, Sequence

from sensegraph.graph.schema import PARTS_OF_SPEECH, Manifest
from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.similarity.settings import InformationContent


def unscored(
    store: Store, classes: Sequence[Collection[str]], what: str, ic: InformationContent | None
) -> str | None:
    """Why terms that the lexicon has lack some score."""
    reason = no_shared_taxonomy(classes, store.manifest)
    return reason or (unseen(what, ic.name) if ic else no_definitions(store))


def no_shared_taxonomy(classes: Sequence[Collection[str]], manifest: Manifest) -> str | None:
    """The reason, if terms with senses of these parts of speech can share no ancestor."""
    shared = [pos for pos in PARTS_OF_SPEECH if all(pos in its for its in classes)]
    if any(pos in manifest.depths for pos in shared):
        return None
    if shared:
        return f"{_plural(shared).capitalize()} have no taxonomy in {manifest.name}."
    kinds = dict.fromkeys(_plural(its) for its in classes)
    return f"Different parts of speech share no ancestor ({' against '.join(kinds)})."


def no_definitions(store: Store) -> str | None:
    """The reason, if `lesk` has nothing to compare in this wordnet."""
    if store.run(cypher_file("similarity/any_definition")):
        return None
    return f"{store.manifest.name} has no definitions."


def unseen(what: str, corpus: str) -> str:
    return f"The {corpus} counts have nothing for {what}."


def _plural(classes: Collection[str]) -> str:
    return " and ".join(f"{name}s" for pos, name in PARTS_OF_SPEECH.items() if pos in classes)
