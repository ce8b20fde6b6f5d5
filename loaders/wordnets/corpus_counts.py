"""Information content from the corpus counts of NLTK's `wordnet_ic`."""

import math
from collections import defaultdict
from pathlib import Path

from sensegraph.base.errors import DataError, InputError
from sensegraph.graph.schema import WORDNET_30_OFFSETS, Manifest
from sensegraph.loaders.corpora import corpus

COMMON_NAMES = ("brown", "bnc", "semcor", "semcor-add1", "treebank", "shaks")


def counts_fit(manifest: Manifest) -> bool:
    """Return whether a graph has WordNet 3.0's offsets, by which NLTK's data names synsets."""
    return manifest.offsets == WORDNET_30_OFFSETS


def require_fit(name: str, manifest: Manifest) -> None:
    """Raise an `InputError` if the counts of this name are not of the graph's edition."""
    if not counts_fit(manifest):
        raise InputError(
            f"NLTK's corpus counts, such as {name!r}, fit only Princeton's WordNet 3.0, and this "
            f"is another edition ({manifest.name}). Leave `ic` out to use the graph's own."
        )


def count_files() -> dict[str, Path]:
    """Return the files of counts by their short names. They are fetched if need be."""
    return {path.stem.removeprefix("ic-"): path for path in corpus("wordnet_ic").glob("ic-*.dat")}


def read_counts(name: str) -> dict[str, dict[int, float]]:
    """Return a corpus's count under each noun and verb by offset, and at offset 0 the totals."""
    files = count_files()
    path = files.get(name.lower().removeprefix("ic-").removesuffix(".dat"))
    if path is None:
        raise InputError(f"There are no counts {name!r}. Choose from {', '.join(sorted(files))}.")
    counts: dict[str, dict[int, float]] = {pos: defaultdict(float) for pos in "nv"}
    try:
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            place, text, *root = line.split()
            if (count := float(text)) > 0:
                counts[place[-1]][int(place[:-1])] = count
                counts[place[-1]][0] += count * bool(root)
    except (OSError, ValueError, KeyError) as error:
        raise DataError(f"Cannot read {path}: {error}") from error
    return counts


def read_information_content(name: str, manifest: Manifest) -> dict[str, float]:
    """Return the information content, by `Synset.offset`, of each synset seen in a corpus."""
    require_fit(name, manifest)
    return {
        f"{offset:08d}-{pos}": math.log(counts[0] / count)
        for pos, counts in read_counts(name).items()
        for offset, count in counts.items()
        if offset
    }
