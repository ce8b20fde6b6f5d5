"""Information content from the corpus counts of NLTK's `wordnet_ic`."""

import math
from collections import defaultdict

from sensegraph.base.errors import DataError, InputError
from sensegraph.graph.schema import WORDNET_30_OFFSETS, Manifest
from sensegraph.loaders.corpora import corpus

COMMON_NAMES = ("brown", "bnc", "semcor", "semcor-add1", "treebank", "shaks")


def counts_fit(manifest: Manifest) -> bool:
    """Return whether a graph has WordNet 3.0's offsets, by which NLTK's data names synsets."""
    return manifest.offsets == WORDNET_30_OFFSETS


def read_information_content(name: str, manifest: Manifest) -> dict[str, float]:
    """Return the information content, by `Synset.offset`, of each synset seen in a corpus."""
    if not counts_fit(manifest):
        raise InputError(
            f"NLTK's corpus counts, such as {name!r}, fit only Princeton's WordNet 3.0, and this "
            f"is another edition ({manifest.name}). Leave `ic` out to use the graph's own."
        )
    files = {path.stem.removeprefix("ic-"): path for path in corpus("wordnet_ic").glob("ic-*.dat")}
    path = files.get(name.lower().removeprefix("ic-").removesuffix(".dat"))
    if path is None:
        raise InputError(f"There are no counts {name!r}. Choose from {', '.join(sorted(files))}.")
    counts: dict[str, float] = {}
    totals: defaultdict[str, float] = defaultdict(float)
    try:
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            place, count, *root = line.split()
            if float(count) > 0:
                counts[f"{place[:-1]:0>8}-{place[-1]}"] = float(count)
                totals[place[-1]] += float(count) * bool(root)
    except (OSError, ValueError) as error:
        raise DataError(f"Cannot read {path}: {error}") from error
    return {offset: math.log(totals[offset[-1]] / count) for offset, count in counts.items()}
