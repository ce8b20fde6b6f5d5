"""Loading, the first answer and one warm pair, beside NLTK.

python -m benchmarks.lookups [--neo4j URI]     (loads WordNet 3.0 into that server)
"""

import argparse
import random
import sys

import sensegraph
from benchmarks import timing

SIX = ["path", "wup", "lch", "resnik", "lin", "jcn"]
NLTK_FIRST_ANSWER = (
    "from nltk.corpus import wordnet as wn;"
    "print(wn.synset('dog.n.01').path_similarity(wn.synset('cat.n.01')))"
)


def nltk_six(wordnet, ic, a, b):
    a, b = wordnet.synset(a), wordnet.synset(b)
    plain = a.path_similarity(b), a.wup_similarity(b), a.lch_similarity(b)
    return *plain, a.res_similarity(b, ic), a.lin_similarity(b, ic), a.jcn_similarity(b, ic)


def processes(neo4j):
    store = ["--neo4j", neo4j] if neo4j else []
    with timing.empty_home() as home:
        took, peak = timing.process([*timing.SENSEGRAPH, "load", *store], **home)
        timing.report("load WordNet 3.0", took, megabytes=peak)
        peer, _ = timing.process([sys.executable, "-c", NLTK_FIRST_ANSWER], 3, **home)
        command = [*timing.SENSEGRAPH, "similarity", "dog.n.01", "cat.n.01", *store]
        took, peak = timing.process(command, 7, **home)
        timing.report("first answer, whole process", took, peer, peak)


def warm_pairs(lexicon, pos, name):
    wordnet = timing.nltk_wordnet()
    from nltk.corpus import wordnet_ic

    ic = wordnet_ic.ic("ic-semcor-add1.dat")
    names = [synset.name() for synset in wordnet.all_synsets(pos)]
    pairs = [random.sample(names, 2) for _ in range(500)]

    def each(job):
        return timing.seconds(lambda: [job(a, b) for a, b in pairs], 5) / len(pairs)

    ours = each(lambda a, b: lexicon.similarity(a, b, measures=SIX))
    timing.report(
        f"one {name} pair, six measures", ours, each(lambda *p: nltk_six(wordnet, ic, *p))
    )
    timing.report(
        f"one {name} pair, lesk", each(lambda *p: lexicon.similarity(*p, measures="lesk"))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neo4j")
    neo4j = parser.parse_args().neo4j
    timing.heading("Look-ups on " + ("Neo4j" if neo4j else "the embedded store"))
    processes(neo4j)
    with sensegraph.open(neo4j=neo4j) as lexicon:
        warm_pairs(lexicon, "n", "noun")
        warm_pairs(lexicon, "v", "verb")
        worst = timing.seconds(lambda: lexicon.similarity("break", "cut"))
        timing.report("*break* and *cut*, 5,250 sense pairs, seven measures", worst)


if __name__ == "__main__":
    main()
