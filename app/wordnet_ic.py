"""NLTK's `wordnet_ic`: the corpus counts of WordNet 3.0 that three of the measures take."""

from sensegraph.loaders.wordnets import corpus_counts


def ic(icfile: str) -> dict[str, dict[int, float]]:
    """Return the counts of `ic-brown.dat` or `brown`, as NLTK does. They are fetched if need be."""
    return corpus_counts.read_counts(icfile)


def fileids() -> list[str]:
    """Return the names that `ic` takes."""
    return sorted(path.name for path in corpus_counts.count_files().values())
