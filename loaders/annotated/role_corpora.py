"""The corpora that a role labeller can be trained on."""

from functools import cache, partial
from pathlib import Path

from sensegraph.base.code_version import code_files
from sensegraph.base.errors import InputError
from sensegraph.graph.propositions import RoleCorpus
from sensegraph.loaders.annotated import propbank, universal_propositions
from sensegraph.loaders.corpora import corpus


def role_corpus(path: str | Path | None = None) -> RoleCorpus:
    """Return the corpus in a Universal Propositions file, or by default the PropBank sample."""
    if path is not None:
        file = Path(path).expanduser()
        passages = cache(partial(universal_propositions.read_propositions, file))
        if not file.is_file():
            raise InputError(f"{file} is not a file. Check the path.")
        return RoleCorpus(
            file.name,
            [file, *_frames_and_readers()],
            passages,
            lambda: propbank.read_rolesets(corpus("propbank")),
        )
    annotations, treebank = corpus("propbank"), corpus("treebank")
    return RoleCorpus(
        "the PropBank sample (for non-commercial use only)",
        [
            annotations / "prop.txt",
            *sorted(treebank.glob("combined/*.mrg")),
            *_frames_and_readers(),
        ],
        cache(partial(propbank.read_sample, annotations, treebank)),
        partial(propbank.read_rolesets, annotations),
    )


def _frames_and_readers() -> list[Path]:
    """Return the files that every model is made from, whatever its corpus."""
    return [*sorted(corpus("propbank").glob("frames/*.xml")), *code_files(__name__)]
