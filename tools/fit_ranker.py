"""Fits the weights of `blend` and `best` on SemCor: python -m tools.fit_ranker [--check]

Run it after any change to their signals. SemCor's fully tagged texts are cut into eight blocks in
the Brown Corpus's order, which is by genre. The signals of a text are worked out with its whole
block left out of the examples and the tag counts, so that they are as unsure as on new text.

A change in the last digit of a signal leads the fit to other weights that are just as good. So
`--check` compares losses, not weights: the stored weights must still have the loss that is
recorded with them, and a new fit must reach nearly the same.
"""

import hashlib
import json
from collections import Counter
from functools import cache, partial

import numpy as np
from scipy.optimize import minimize

import sensegraph
from sensegraph.base.checksums import checksum
from sensegraph.base.progress import say
from sensegraph.loaders.annotated.semcor import SemCor
from sensegraph.loaders.corpora import corpus
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.questions import Context, Question
from sensegraph.semantics.disambiguation.ranker import (
    WEIGHTS_FILE,
    RankerNetwork,
    as_table,
    feature_names,
    signals_of,
)
from tools.weight_files import argument_parser, input_checksums, model_entry, write_or_check

BLOCKS = 8
EVERY = 3
"""Of a block's texts, one in this many is used."""
HIDDEN = 8
PENALTY = 3e-4
FULL_WEIGHT = 40
"""A word with more instances than this counts for less each time."""
RECORDED_TOLERANCE = 2e-5
LOSS_TOLERANCE = 2e-3
"""Twice the most by which fits to all but equal signals were seen to differ."""


def questions_of(inventory, text):
    """Yield each ambiguous word, and which senses are right. "Be" would swamp the rest."""
    for target in text.targets:
        senses = inventory.senses(target.lemma, target.pos)
        right = np.array([inventory.keys[sense] in target.answers for sense in senses])
        if len(senses) > 1 and right.any() and target.lemma != "be":
            yield Question(target.sentence, target.place, senses), right


def instances(models):
    """Yield for each tagged word its senses, their features for `best`, and which are right."""
    texts = [text for text in SemCor() if len({target.pos for target in text.targets}) == 4]
    texts = sorted((t for t in texts if len(t.targets) > 500), key=lambda text: text.document)
    for number in range(BLOCKS):
        say(f"Block {number + 1} of {BLOCKS}")
        block = texts[number * len(texts) // BLOCKS : (number + 1) * len(texts) // BLOCKS]
        rest = Models(models.inventory, models.downloads)
        rest.corpus = models.corpus.without({text.document for text in block})
        sources = rest.sources("best")
        for text in block[::EVERY]:
            questions, rights = zip(*questions_of(models.inventory, text), strict=True)
            signals = signals_of(sources, Context(models.inventory, text.sentences, questions))
            for question, right, its_own in zip(questions, rights, signals, strict=True):
                yield question.senses, as_table(its_own).astype(np.float32), right


class Objective:
    """The loss that a network is fitted to: how unlikely it makes the right senses, plus a penalty.

    It is a function of one flat array, which holds the weights for standardised features.
    """

    def __init__(self, features, senses, tables, rights):
        self.features = features
        self._sizes = np.array([len(right) for right in rights])
        self._starts, self._right = np.cumsum(self._sizes) - self._sizes, np.concatenate(rights)
        seen = Counter(senses)
        weights = np.array([min(1.0, (FULL_WEIGHT / seen[word]) ** 0.5) for word in senses])
        self._weights = weights / weights.sum()
        table = np.vstack(tables, dtype=float)
        self._mean, self._spread = table.mean(axis=0), table.std(axis=0) + 1e-6
        self._table = (table - self._mean) / self._spread

    def fit(self):
        """Return the file's entry for the network that makes the right senses likeliest."""
        width = len(self.features)
        start = np.random.default_rng(0).normal(0, 0.1, (width + 2) * HIDDEN + width)
        found = minimize(self._loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
        direct, hidden, bias, output = self._network(found.x)
        weights = np.column_stack([direct, hidden]) / self._spread[:, None]
        bias = bias - self._mean @ weights[:, 1:]
        entry = model_entry(self.features, weights, bias=bias, output=output)
        return entry | {"loss": round(self.loss_of(entry), 6), "checksum": weights_checksum(entry)}

    def loss_of(self, entry):
        """Return the loss of a network that is given as the file has it."""
        weights = np.array([entry["columns"][name] for name in self.features])
        bias = entry["bias"] + self._mean @ weights[:, 1:]
        weights = weights * self._spread[:, None]
        flat = np.concatenate([weights[:, 0], weights[:, 1:].ravel(), bias, entry["output"]])
        return self._loss(flat)[0]

    def _network(self, flat):
        width = len(self.features)
        direct, hidden, rest = np.split(flat, [width, width * (HIDDEN + 1)])
        return RankerNetwork(direct, hidden.reshape(width, HIDDEN), *np.split(rest, 2))

    def _loss(self, flat):
        """Return the loss and its gradient."""
        table, starts, sizes, right = self._table, self._starts, self._sizes, self._right
        direct, hidden, bias, output = self._network(flat)
        inner = np.tanh(table @ hidden + bias)
        scores = table @ direct + inner @ output
        raised = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        shares = raised / np.repeat(np.add.reduceat(raised, starts), sizes)
        chances = np.add.reduceat(shares * right, starts) + 1e-12
        slopes = np.repeat(self._weights, sizes) * shares * (1 - right / np.repeat(chances, sizes))
        back = slopes[:, None] * output * (1 - inner**2)
        gradient = [slopes @ table, (table.T @ back).ravel(), back.sum(axis=0), slopes @ inner]
        value = -self._weights @ np.log(chances) + PENALTY * flat @ flat
        return value, np.concatenate(gradient) + 2 * PENALTY * flat


def weights_checksum(entry):
    """Return a checksum of a network's weights. Near its least, the loss hides a small edit."""
    weights = json.dumps([entry[part] for part in ("columns", "bias", "output")], sort_keys=True)
    return hashlib.sha256(weights.encode()).hexdigest()[:16]


def features_of(models, method):
    """Return the names of a method's features, as they are computed for one word."""
    probe = Question(0, 0, models.inventory.senses("bank", "n"))
    context = Context(models.inventory, [models.corpus.sentence(0)], [probe])
    return feature_names(next(signals_of(models.sources(method), context)))


def objectives_of(models):
    """Return the objectives of `blend` and `best`. This is the slow part."""
    senses, tables, rights = zip(*instances(models), strict=True)
    objectives, every = {}, features_of(models, "best")
    for method in ("blend", "best"):
        features = features_of(models, method)
        columns = [every.index(name) for name in features]
        objectives[method] = Objective(features, senses, [t[:, columns] for t in tables], rights)
    return objectives


def loss_differences(objectives, stored, new):
    """Yield a line for each stored network whose columns, checksum or loss are wrong."""
    for method, objective in objectives.items():
        if strays := set(objective.features) ^ set(stored[method]["columns"]):
            yield f"{method}: only the file or only the code has the columns {sorted(strays)}"
            continue
        if weights_checksum(stored[method]) != stored[method]["checksum"]:
            yield f"{method}: the weights were edited after they were fitted"
        loss, recorded = objective.loss_of(stored[method]), stored[method]["loss"]
        if not abs(loss - recorded) <= RECORDED_TOLERANCE:
            yield f"{method}: the loss is {loss:.6f}, and was {recorded} when fitted"
        if not abs(loss - new[method]["loss"]) <= LOSS_TOLERANCE:
            yield f"{method}: the loss is {loss:.6f}, and that of a new fit {new[method]['loss']}"


def semcor_checksum():
    """Return one SHA-256 for all of SemCor's tagged files."""
    files = sorted(corpus("semcor").glob("brown*/tagfiles/*.xml"))
    return hashlib.sha256(" ".join(map(checksum, files)).encode()).hexdigest()


def main():
    arguments = argument_parser(__doc__).parse_args()
    with sensegraph.open() as lexicon:
        inputs = input_checksums(lexicon._store.manifest, [])
        inputs["SemCor"] = semcor_checksum()
        objectives = cache(partial(objectives_of, lexicon._parts.wsd))
        write_or_check(
            WEIGHTS_FILE,
            inputs,
            lambda: {method: objective.fit() for method, objective in objectives().items()},
            check=arguments.check,
            compare=lambda stored, new: loss_differences(objectives(), stored, new),
        )


if __name__ == "__main__":
    main()
