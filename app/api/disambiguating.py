"""The API for word sense disambiguation."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sensegraph.api.core import Core
from sensegraph.base.progress import tell
from sensegraph.graph.schema import read_pos
from sensegraph.semantics.disambiguation.methods import (
    DEFAULT_METHOD,
    METHODS,
    Method,
    chosen_method,
)
from sensegraph.semantics.disambiguation.results import (
    COLUMNS,
    Accuracy,
    Candidate,
    Choice,
    Clue,
    Disambiguation,
    Rule,
)

if TYPE_CHECKING:
    from pandas import DataFrame

    from sensegraph.semantics.disambiguation.models import Models

__all__ = [
    "COLUMNS",
    "DEFAULT_METHOD",
    "METHODS",
    "Accuracy",
    "Candidate",
    "Choice",
    "Clue",
    "Disambiguating",
    "Disambiguation",
    "Method",
]


class Disambiguating(Core):
    def disambiguate(
        self, text: str, *, method: str = DEFAULT_METHOD, explain: bool = False
    ) -> Disambiguation:
        """The sense of each noun, verb, adjective and adverb of an English text.

        Args:
            method: A name from `METHODS`.
            explain: Also rank every sense of each word, with its evidence.
        """
        from sensegraph.semantics.disambiguation.disambiguator import in_text

        chosen = chosen_method(method)
        return in_text(self._wsd, text, chosen, explain)

    def disambiguate_file(
        self, path: str | Path, *, method: str = DEFAULT_METHOD, explain: bool = False
    ) -> Disambiguation:
        """The same for a file of text, HTML, Markdown or Word, or for an evaluation's XML."""
        from sensegraph.loaders.annotated.all_words import holds_instances, read_instances
        from sensegraph.loaders.user_files.documents import PLAIN, Document, word_count
        from sensegraph.semantics.disambiguation.disambiguator import in_documents, in_text

        file, chosen = Document(path), chosen_method(method)
        text = file.text()
        if file.format == PLAIN and holds_instances(text, file.name):
            return in_documents(self._wsd, read_instances(text, file.name), chosen, explain)
        tell(file.summary(word_count(text)))
        return in_text(self._wsd, text, chosen, explain)

    def evaluate_wsd(
        self, data: str | Path, key: str | Path, *, method: str = DEFAULT_METHOD
    ) -> list[Accuracy]:
        """Score a method on an all-words evaluation: all instances, then by part of speech."""
        from sensegraph.loaders.annotated.all_words import read_answers, read_instances
        from sensegraph.loaders.user_files.text_files import read_text
        from sensegraph.semantics.disambiguation.disambiguator import evaluate

        data, key, chosen = Path(data).expanduser(), Path(key).expanduser(), chosen_method(method)
        documents = read_instances(read_text(data), data.name)
        answers = read_answers(read_text(key), key.name)
        return evaluate(self._wsd, documents, answers, chosen)

    def sense_rules(self, word: str, *, pos: str | None = None, k: int | None = None) -> list[Rule]:
        """The rules that `decision-list` learnt for a word from SemCor, the strongest first."""
        lemmas = self.term(word, pos=pos).words or [self.senses(word)[0].lemma]
        return self._wsd.experts.rules(lemmas, read_pos(pos), k)

    def sense_cues(self, word: str, *, pos: str | None = None, k: int = 20) -> "DataFrame":
        """The context features with the most mutual information with the word's sense in SemCor.

        The columns are `feature`, `information` in bits, `count`, and its commonest `synset`.
        """
        from sensegraph.semantics.ambiguity import sense_cues

        return sense_cues(self._wsd, self.term(word, pos=pos).words, read_pos(pos), k)

    def prepare_disambiguation(self) -> None:
        """Do now, for every word, the encoding that `best` does when it first meets one."""
        self._wsd.profiles.prepare()

    @cached_property
    def _wsd(self) -> "Models":
        from sensegraph.loaders.annotated.semcor import SemCor
        from sensegraph.loaders.corpora import spacy_model
        from sensegraph.loaders.download.hugging_face import encoder_folder
        from sensegraph.semantics.disambiguation.inventory import SenseInventory
        from sensegraph.semantics.disambiguation.models import Downloads, Models

        inventory = SenseInventory(self._store, self._terms.irregular)
        return Models(inventory, Downloads(spacy_model, encoder_folder, SemCor))
