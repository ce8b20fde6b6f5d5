"""Fits the weights of `blend` and `best` on SemCor: python -m tools.fit_ranker [--check]

Run it after any change to their signals. SemCor's fully tagged texts are cut into eight blocks in
the Brown Corpus's order, which is by genre. The signals of a text are worked out with its whole
block left out of the examples and the tag counts, so that they are as unsure as on new text.
"""

import hashlib
from collections import Counter
from functools import partial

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
    Network,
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


def fit(senses, tables, rights):
    """Return the network that makes the right senses likeliest."""
    sizes = np.array([len(right) for right in rights])
    starts, right = np.cumsum(sizes) - sizes, np.concatenate(rights)
    seen = Counter(senses)
    weights = np.array([min(1, (FULL_WEIGHT / seen[word]) ** 0.5) for word in senses])
    weights /= weights.sum()
    table = np.vstack(tables)
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-6
    table, width = (table - mean) / spread, table.shape[1]

    def network(flat):
        direct, hidden, rest = np.split(flat.astype(np.float32), [width, width * (HIDDEN + 1)])
        return Network(direct, hidden.reshape(width, HIDDEN), *np.split(rest, 2))

    def loss(flat):
        direct, hidden, bias, output = network(flat)
        inner = np.tanh(table @ hidden + bias)
        scores = table @ direct + inner @ output
        raised = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        shares = raised / np.repeat(np.add.reduceat(raised, starts), sizes)
        chances = np.add.reduceat(shares * right, starts) + 1e-12
        slopes = np.repeat(weights, sizes) * shares * (1 - right / np.repeat(chances, sizes))
        slopes = slopes.astype(np.float32)
        back = slopes[:, None] * output * (1 - inner**2)
        gradient = [slopes @ table, (table.T @ back).ravel(), back.sum(axis=0), slopes @ inner]
        value = -weights @ np.log(chances) + PENALTY * flat @ flat
        return value, np.concatenate(gradient) + 2 * PENALTY * flat

    start = np.random.default_rng(0).normal(0, 0.1, (width + 2) * HIDDEN + width)
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    direct, hidden, bias, output = network(found.x)
    hidden = hidden / spread[:, None]
    return Network(direct / spread, hidden, bias - mean @ hidden, output)


def features_of(models, method):
    """Return the names of a method's features, as they are computed for one word."""
    probe = Question(0, 0, models.inventory.senses("bank", "n"))
    context = Context(models.inventory, [models.corpus.sentence(0)], [probe])
    return feature_names(next(signals_of(models.sources(method), context)))


def fit_rankers(models):
    """Return the entries of `blend` and `best` for the file of weights."""
    senses, tables, rights = zip(*instances(models), strict=True)
    entries, every = {}, features_of(models, "best")
    for method in ("blend", "best"):
        features = features_of(models, method)
        columns = [every.index(name) for name in features]
        direct, hidden, bias, output = fit(senses, [table[:, columns] for table in tables], rights)
        weights = np.column_stack([direct, hidden])
        entries[method] = model_entry(features, weights, bias=bias, output=output)
    return entries


def semcor_checksum():
    """Return one SHA-256 for all of SemCor's tagged files."""
    files = sorted(corpus("semcor").glob("brown*/tagfiles/*.xml"))
    return hashlib.sha256(" ".join(map(checksum, files)).encode()).hexdigest()


def main():
    arguments = argument_parser(__doc__).parse_args()
    with sensegraph.open() as lexicon:
        inputs = input_checksums(lexicon._store.manifest, [])
        inputs["SemCor"] = semcor_checksum()
        fitting = partial(fit_rankers, lexicon._parts.wsd)
        write_or_check(WEIGHTS_FILE, inputs, fitting, check=arguments.check)


if __name__ == "__main__":
    main()
