"""A part of the treebank sample, so that a real labeller is trained in a few seconds."""

import os
import shutil

from sensegraph.base.files import home
from sensegraph.loaders.corpora import corpus

TROUT = "Mary didn't slap the green witch with a frozen trout in the park"


def partial_nltk_data(documents=60):
    """A value for `NLTK_DATA`. Models are keyed by content, so the tests share one."""
    root = home() / f"treebank-{documents}"
    folder = root / "corpora" / "treebank" / "combined"
    if not folder.exists():
        folder.mkdir(parents=True)
        for file in sorted(corpus("treebank").glob("combined/*.mrg"))[:documents]:
            shutil.copyfile(file, folder / file.name)
    return os.pathsep.join([str(root), os.environ.get("NLTK_DATA", "")])
