"""What is learnt about one word from a user's corpus."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from sensegraph.semantics.disambiguation.results import Cluster, Label, Round, Rule

if TYPE_CHECKING:
    from sensegraph.semantics.disambiguation.word_classifier import WordClassifier

Corpus = str | Path | BinaryIO | Iterable[str | Sequence[Any]]
"""`senseval`, `semcor`, a file, a folder, a DataFrame, or a list of texts or tuples."""

THRESHOLD = 0.95
"""How sure of its sense a rule must be for bootstrapping to use it."""


@dataclass(frozen=True)
class Classifier:
    """Tells one word's senses apart."""

    word: str
    method: str
    senses: tuple[str, ...]
    _model: "WordClassifier" = field(repr=False)
    _apply: Callable[[Corpus], list[Label]] = field(repr=False)

    def apply(self, corpus: Corpus) -> list[Label]:
        """Label each use of the word. A row that lacks it has no sense, and a note."""
        return self._apply(corpus)

    def rules(self, k: int | None = None) -> list[Rule]:
        """Its counts as a decision list, the strongest rule first."""
        return self._model.rules(k)

    def save(self, path: str | Path) -> None:
        """As JSON, for `Lexicon.load_classifier`."""
        self._model.save(Path(path).expanduser())


@dataclass(frozen=True)
class Training:
    classifier: Classifier
    sizes: Mapping[str, int]
    """The examples of each sense."""
    accuracy: float | None
    """By five-fold cross-validation. A document's examples, and repeats, are held out together."""
    baseline: float
    """The share of the commonest sense."""


@dataclass(frozen=True)
class Bootstrapping:
    seeds: Mapping[str, Sequence[str]]
    rounds: Sequence[Round] = field(repr=False)
    labels: Sequence[Label] = field(repr=False)
    classifier: Classifier
    accuracy: float | None
    """Over the contexts that the corpus gave one of these senses, if there are any."""


@dataclass(frozen=True)
class Induction:
    clusters: Sequence[Cluster]
    labels: Sequence[Label] = field(repr=False)
    silhouettes: Mapping[int, float]
    """Of each number of clusters that was tried."""
    agreement: float | None
    """The adjusted Rand index against the corpus's senses, if it has them."""
    _assign: Callable[[Corpus], list[Label]] = field(repr=False)

    def assign(self, corpus: Corpus) -> list[Label]:
        """Put new contexts into these clusters."""
        return self._assign(corpus)


def read_seeds(texts: Iterable[str]) -> dict[str, list[str]]:
    """From seeds as they are typed: `SENSE=WORD,WORD`, or a synset alone."""
    seeds: dict[str, list[str]] = {}
    for sense, _, words in (text.partition("=") for text in texts if text.strip()):
        seeds.setdefault(sense.strip(), []).extend(words.replace(",", " ").split())
    return seeds
