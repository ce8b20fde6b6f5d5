"""How much of the true top ten `nearest` finds for the blends: python -m benchmarks.shortlist"""

import random
from statistics import mean

import sensegraph
from benchmarks import inputs
from benchmarks.tables import row, table

BLENDS = ["hybrid", "related"]
DRAWN = 30


def shares_found(lexicon, word, verbs):
    others = sorted(set(verbs) - set(lexicon.term(word).synsets))
    scored = lexicon.score([(word, other) for other in others], measures=BLENDS, pos="verb")
    return [
        lexicon.nearest(word, measure=name, pos="verb")["synset"]
        .isin(scored.nlargest(10, name)["b"])
        .mean()
        for name in BLENDS
    ]


def main():
    with sensegraph.open() as lexicon:
        verbs = inputs.synsets(lexicon, "v")
        words = random.sample(inputs.first_lemmas(verbs), DRAWN)
        shares = [shares_found(lexicon, word, verbs) for word in words]
    table("Verbs", *BLENDS)
    row(DRAWN, *(f"{mean(column):.0%}" for column in zip(*shares, strict=True)))


if __name__ == "__main__":
    main()
