"""The API for learning one word's senses from a user's own corpus."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.api.disambiguating import Disambiguating
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.disambiguation.learned import (
    THRESHOLD,
    Bootstrapping,
    Classifier,
    Corpus,
    Induction,
    Training,
    read_seeds,
)
from sensegraph.semantics.disambiguation.methods import TRAINABLE, chosen_method
from sensegraph.semantics.disambiguation.results import Cluster, Label, Round, Rule, label_table

if TYPE_CHECKING:
    from sensegraph.semantics.disambiguation.word_learner import WordLearner

__all__ = [
    "THRESHOLD",
    "TRAINABLE",
    "Bootstrapping",
    "Classifier",
    "Cluster",
    "Induction",
    "Label",
    "Learning",
    "Round",
    "Rule",
    "Training",
    "label_table",
    "read_seeds",
]


class Learning(Disambiguating):
    """A `corpus` is one of these, and `only` keeps the contexts that it gives those senses:

    - a table (CSV, TSV, a workbook or a DataFrame) with a column `text`, and perhaps `sense`,
      `document` and `id`;
    - a list of texts, of (text, sense) or of (text, sense, document);
    - a file of text, HTML, Markdown or Word, or a folder of them, each a document;
    - `senseval` or `semcor`.
    """

    def train_classifier(
        self,
        word: str,
        corpus: Corpus,
        *,
        method: str = "bayes",
        pos: str | None = None,
        only: Iterable[str] = (),
    ) -> Training:
        """Train `bayes` or `decision-list` on labelled examples, and cross-validate it."""
        name = chosen_method(method, TRAINABLE).name
        return self._study(word, pos).train(corpus, name, only)

    def load_classifier(self, path: str | Path) -> Classifier:
        """One that `Classifier.save` wrote."""
        from sensegraph.loaders.user_files.text_files import read_text
        from sensegraph.semantics.disambiguation.word_classifier import WordClassifier

        file = Path(path).expanduser()
        model = WordClassifier.from_json(read_text(file), file)
        return self._study(model.word, model.pos).classifier(model)

    def bootstrap(
        self,
        word: str,
        corpus: Corpus,
        seeds: Mapping[str, str | Iterable[str]] | Iterable[str] | None = None,
        *,
        threshold: float = THRESHOLD,
        pos: str | None = None,
        only: Iterable[str] = (),
    ) -> Bootstrapping:
        """Label a word's contexts from a few seeds, by Yarowsky's algorithm.

        Args:
            seeds: Words for each sense, such as `{"living": "life", "factory": "manufacturing"}`;
                or synsets, whose glosses give the words. By default, the word's first two synsets.
            threshold: How sure of its sense a rule must be.
        """
        return self._study(word, pos).bootstrap(corpus, seeds, threshold, only)

    def induce(
        self,
        word: str,
        corpus: Corpus,
        *,
        clusters: int | None = None,
        pos: str | None = None,
        only: Iterable[str] = (),
    ) -> Induction:
        """Cluster a word's contexts. By default, into the number with the best silhouette."""
        return self._study(word, pos).induce(corpus, clusters, only)

    def _study(self, word: str, pos: str | None) -> "WordLearner":
        from sensegraph.loaders.user_files.contexts import read_corpus
        from sensegraph.semantics.disambiguation.word_learner import WordLearner

        return WordLearner(partial(getattr, self, "_wsd"), read_corpus, word, read_pos(pos))
