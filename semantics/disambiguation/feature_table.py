"""The features that the supervised methods see of a word in its sentence, as a table."""

import pandas as pd

from sensegraph.base.errors import InputError
from sensegraph.graph.text import word_id
from sensegraph.semantics.disambiguation.classifiers import NEARBY
from sensegraph.semantics.disambiguation.disambiguator import senses_of
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.questions import Context, Question
from sensegraph.semantics.disambiguation.supervised import features_of

COLUMNS = ("id", "word", "kind", "feature", "value")


def context_features(models: Models, text: str, word: str) -> pd.DataFrame:
    """Return a row for each feature of each use of a word, named by its form, lemma or id."""
    if not (isinstance(text, str) and isinstance(word, str)):
        raise InputError("Give a text and one of its words, both as strings.")
    rows, wanted = [], word_id(word)
    for passage in models.targets.passages(text):
        for target in passage.targets:
            written = passage.sentences[target.sentence].words[target.place]
            if wanted not in (target.id, target.lemma, word_id(written)):
                continue
            question = Question(0, target.place, senses_of(models.inventory, target))
            context = Context(models.inventory, [passage.sentences[target.sentence]], [question])
            for feature in features_of(context, question):
                kind = "bag of words" if feature.startswith(NEARBY) else "collocation"
                rows.append((target.id, written, kind, *feature.split(": ", 1)))
    if not rows:
        raise InputError(
            f"The text does not have {word!r} as a noun, verb, adjective or adverb of "
            f"{models.inventory.name}. Name a compound, such as 'hot dog', whole."
        )
    return pd.DataFrame(rows, columns=list(COLUMNS))
