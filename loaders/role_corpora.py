"""What a role labeller can be trained on."""

from functools import cache, partial
from pathlib import Path

from sensegraph.graph.errors import InputError
from sensegraph.graph.propositions import Corpus
from sensegraph.loaders import penn_trees, propbank, rolesets, universal_propositions
from sensegraph.loaders.corpora import corpus

_READERS = [
    Path(module.__file__ or "")
    for module in (penn_trees, propbank, rolesets, universal_propositions)
]


def role_corpus(path: str | Path | None = None) -> Corpus:
    """A Universal Propositions file, or by default NLTK's PropBank sample."""
    if path is not None:
        file = Path(path).expanduser()
        passages = cache(partial(universal_propositions.read_propositions, file))
        if not file.is_file():
            raise InputError(f"{file} is not a file. Check the path.")
        return Corpus(
            file.name,
            [file, *_READERS],
            passages,
            lambda: rolesets.read_rolesets(corpus("propbank")),
        )
    annotations, treebank = corpus("propbank"), corpus("treebank")
    return Corpus(
        "the PropBank sample (for non-commercial use only)",
        [annotations / "prop.txt", *sorted(treebank.glob("combined/*.mrg")), *_READERS],
        cache(partial(propbank.read_sample, annotations, treebank)),
        partial(rolesets.read_rolesets, annotations),
    )
