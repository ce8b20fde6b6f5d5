"""Reading the CMU Pronouncing Dictionary, as NLTK distributes it."""

from sensegraph.base.errors import DataError
from sensegraph.loaders.corpora import corpus


def read_pronunciations() -> list[tuple[str, str]]:
    """Return each word in lower case with its phones, once for each way of saying it."""
    file = corpus("cmudict") / "cmudict"
    try:
        lines = file.read_text(encoding="utf-8").splitlines()
        fields = (line.split(maxsplit=2) for line in lines if line.strip())
        return [(word.lower(), phones.strip()) for word, _, phones in fields]
    except (OSError, ValueError) as error:
        raise DataError(
            f"{file} is not NLTK's cmudict, whose lines are like 'WRITE 1 R AY1 T' ({error})."
        ) from error
