"""Fit the coefficients of `blend` and `best` on SemCor: python -m tools.fit_ranker

Run it after any change to their signals. SemCor's fully tagged texts are cut into eight blocks in
the Brown Corpus's order, which is by genre. The signals of a text are worked out with its whole
block left out of the examples and the tag counts, so that they are as unsure as on new text.
"""

import json
from collections import Counter

import numpy as np
from scipy.optimize import minimize

import sensegraph
from sensegraph.base.progress import say
from sensegraph.loaders.annotated.semcor import SemCor
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.questions import Context, Question
from sensegraph.semantics.disambiguation.ranker import COEFFICIENTS, Network, as_table, signals_of

BLOCKS = 8
EVERY = 3
"""Of a block's texts, one in this many is used."""
HIDDEN = 8
PENALTY = 3e-4
FULL_WEIGHT = 40
"""A word with more instances than this counts for less each time."""


def questions_of(inventory, text):
    """The ambiguous words, and which of their senses are right. "Be" would swamp the rest."""
    for target in text.targets:
        senses = inventory.senses(target.lemma, target.pos)
        right = np.array([inventory.keys[sense] in target.answers for sense in senses])
        if len(senses) > 1 and right.any() and target.lemma != "be":
            yield Question(target.sentence, target.place, senses), right


def instances(models):
    """For each: its senses, the table of the signals of `best`, and the right senses."""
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
    """The network that makes the right senses likeliest."""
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


def write(senses, tables, rights, blend_width):
    """The signals of `blend` are the first of those of `best`."""
    networks = {
        "blend": fit(senses, [table[:, :blend_width] for table in tables], rights),
        "best": fit(senses, tables, rights),
    }
    content = {
        name: {part: row.astype(float).round(4).tolist() for part, row in fitted._asdict().items()}
        for name, fitted in networks.items()
    }
    COEFFICIENTS.resolve().write_text(json.dumps(content) + "\n", encoding="utf-8")


def main():
    with sensegraph.open() as lexicon:
        models = lexicon._wsd
        probe = Question(0, 0, models.inventory.senses("bank", "n"))
        context = Context(models.inventory, [models.corpus.sentence(0)], [probe])
        blend_width = as_table(next(signals_of(models.sources("blend"), context))).shape[1]
        write(*zip(*instances(models), strict=True), blend_width)


if __name__ == "__main__":
    main()
