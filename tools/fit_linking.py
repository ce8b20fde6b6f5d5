"""Fits the weights with which `link` chooses senses: python -m tools.fit_linking

It reads only the part `tune` of the lists in benchmarks/label_lists.py.
"""

import random

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

import sensegraph
from benchmarks import label_lists
from sensegraph.base.checksums import checksum
from sensegraph.semantics.linking import joint
from sensegraph.semantics.linking.matching import LabelMatcher
from tools.weight_files import argument_parser, model_entry, write_or_check

WRITTEN_WEIGHT = 4
"""How many drawn labels a written one counts as."""
WITHHELD = 0.1
"""In fitting the confidence, this share of ambiguous labels lose their right sense."""
PENALTY = 2


def tuning_lists(index, chance):
    """Return the lists of the evaluation's kinds, and also short, abstract and everyday ones."""
    written = label_lists.written("tune")
    short = [
        its._replace(right=dict(chance.sample(list(its.right.items()), size)))
        for its in written
        for size in (1, 1, 2, 2, 2, 3, 3, 5, 5, 10, 10)
    ]
    abstract = label_lists.drawn(index, "tune", (10, 30, 100), 500, top="abstraction.n.06")
    things = [at for at, file in enumerate(index.lexfiles.tolist()) if file in joint.THINGS]
    things = [at for at in things if label_lists.part_of(index, at) == "tune"]
    tags = [sum(index.sense_counts[sense] for sense in index.synset_senses[at]) for at in things]
    everyday = (chance.choices(things, tags, k=size) for size in (1, 2, 4, 8, 30) * 60)
    return [
        *(label_lists.LabelList("", label_lists.named(index, its, chance)) for its in everyday),
        *written,
        *short,
        *label_lists.drawn(index, "tune", labels=1500),
        *label_lists.drawn(index, "tune", (2, 8), 400),
        *(its for its in abstract if "scattered" not in its.kind),
    ]


def example(facts, matches, listed):
    """Return a list's candidates, which of them are right, and the weight of each label."""
    right = [
        its.synset in listed.right[label]
        for label, match in matches.items()
        for its in match.term.readings
    ]
    weight = WRITTEN_WEIGHT if listed.kind == "written" else 1
    choice = joint.JointChoice(facts, list(matches.values()))
    return choice, np.array(right), np.full(len(matches), weight)


def withholding(matches, listed, chance):
    """Return the matches as if the wordnet lacked the right sense of some labels."""
    changed = {}
    for label, match in matches.items():
        wrong = tuple(its for its in match.term.readings if its.synset not in listed.right[label])
        if wrong and chance.random() < WITHHELD:
            changed[label] = match._replace(term=match.term._replace(readings=wrong))
    return matches | changed


def sense_weights(examples):
    """Fit a softmax over each label's senses. The features depend on the weights, so repeat it."""
    choices, right, counts = zip(*examples, strict=True)
    right, counts = np.concatenate(right), np.concatenate(counts)
    senses = np.concatenate([np.bincount(choice.owners) for choice in choices])
    owners = np.arange(len(senses)).repeat(senses)
    counts = counts * (np.bincount(owners, right) > 0)

    def loss(weights, features):
        raised = np.exp(features @ weights)
        whole, good = np.bincount(owners, raised), np.bincount(owners, raised * right) + 1e-300
        slopes = counts[owners] * (raised / whole[owners] - raised * right / good[owners])
        value = counts @ (np.log(whole) - np.log(good)) + PENALTY * weights @ weights
        return value, features.T @ slopes + 2 * PENALTY * weights

    weights = np.array([name == "near" for name in joint.FEATURES], float)
    for _ in range(3):
        features = np.vstack([choice.settled(weights) for choice in choices])
        features -= (np.add.reduceat(features, senses.cumsum() - senses) / senses[:, None])[owners]
        weights = minimize(loss, weights, (features,), "L-BFGS-B", jac=True, tol=1e-12).x
    return weights


def confidence_weights(examples, weights):
    evidence, is_right, counts = [], [], []
    for choice, right, count in examples:
        best, features = choice.best(weights)
        evidence.append(features), is_right.append(right[best]), counts.append(count)
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")
    return model.fit(*map(np.concatenate, (evidence, is_right, counts))).coef_[0]


def fit(lexicon):
    index, chance = lexicon._store.index, random.Random(0)
    facts, matcher = joint.SynsetFacts(index), LabelMatcher(lexicon._terms)
    lists = [(matcher.match(list(its.right), None)[0], its) for its in tuning_lists(index, chance)]
    lists = [(matches, its) for matches, its in lists if matches]
    weights = sense_weights([example(facts, *its) for its in lists])
    lacking = [example(facts, withholding(*its, chance), its[1]) for its in lists]
    return {
        "senses": model_entry(joint.FEATURES, weights),
        "confidence": model_entry(joint.CONFIDENCE_FEATURES, confidence_weights(lacking, weights)),
    }


def main():
    check = argument_parser(__doc__).parse_args().check
    with sensegraph.open() as lexicon:
        inputs = {
            lexicon.manifest.name: lexicon.manifest.fingerprint,
            label_lists.WRITTEN.name: checksum(label_lists.WRITTEN),
        }
        write_or_check(joint.WEIGHTS, inputs, lambda: fit(lexicon), check=check)


if __name__ == "__main__":
    main()
