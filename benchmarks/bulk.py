"""Many pairs, matrices and nearest neighbours, beside warm NLTK.

    python -m benchmarks.bulk [--neo4j URI] [--huge]

Pairs are drawn anew on each run. NLTK is timed on a part of the same work, and scaled.
"""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import sensegraph
from benchmarks import timing

MILLION = 1_000_000
NLTK_NAMES = {"resnik": "res"}


def nltk_seconds_a_pair(wordnet, pairs):
    from nltk.corpus import wordnet_ic

    ic = wordnet_ic.ic("ic-semcor-add1.dat")

    def each(measure, *extra):
        method = getattr(type(wordnet.synset("dog.n.01")), f"{measure}_similarity")

        def job():
            return [method(wordnet.synset(a), wordnet.synset(b), *extra) for a, b in pairs]

        job()
        return timing.seconds(job) / len(pairs)

    return {name: each(name) for name in ("path", "wup", "lch")} | {
        name: each(NLTK_NAMES.get(name, name), ic) for name in ("resnik", "lin", "jcn")
    }


def nltk_best_path(wordnet, a, b):
    pairs = [(x, y) for x in wordnet.synsets(a) for y in wordnet.synsets(b) if x.pos() == y.pos()]
    return max((x.path_similarity(y) or 0 for x, y in pairs), default=None)


def drawn(names, count):
    return list(zip(random.choices(names, k=count), random.choices(names, k=count), strict=True))


def command_line(nouns, rows, store):
    """The seconds and peak memory of scoring a file."""
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "pairs.csv"), Path(folder, "scores.csv")
        with source.open("w") as file:
            for _ in range(rows // 10_000):
                file.writelines(f"{a},{b}\n" for a, b in drawn(nouns, 10_000))
        command = [*timing.SENSEGRAPH, "score", source, "--measure", "path", "-o", target, *store]
        return timing.process(command)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neo4j")
    parser.add_argument("--huge", action="store_true", help="also score ten million rows")
    arguments = parser.parse_args()
    lexicon = sensegraph.open(neo4j=arguments.neo4j)
    timing.heading(f"Many pairs, on {lexicon.location}")

    nouns = lexicon._store.columns("MATCH (s:Synset {pos: 'n'}) RETURN s.id AS id")["id"]
    words = sorted({name.rsplit(".", 2)[0] for name in nouns})
    for name in ("synsets", "lesk", "words"):
        for cache in lexicon._store.cache_path("").glob(f"{name}-*.npz"):
            cache.unlink()
    for work, job in {
        "taxonomy": lambda: lexicon.score(drawn(nouns, 1), measures="path"),
        "definitions": lambda: lexicon.score(drawn(nouns, 1), measures="lesk"),
        "words": lambda: lexicon.score(drawn(words, 5000), measures="path"),
    }.items():
        timing.report(f"first use: arrays of the {work}", timing.seconds(job, 1))

    store = ["--neo4j", arguments.neo4j] if arguments.neo4j else []
    sizes = [MILLION, 10 * MILLION] if arguments.huge else [MILLION]
    whole = {rows: command_line(nouns, rows, store) for rows in sizes}

    wordnet, pairs = timing.nltk_wordnet(), drawn(nouns, MILLION)
    nltk = nltk_seconds_a_pair(wordnet, pairs[:3000])
    for measure in [*nltk, "lesk"]:
        took = timing.seconds(lambda m=measure: lexicon.score(pairs, measures=m))
        peer = nltk.get(measure, nltk["path"]) * MILLION
        timing.report(f"1,000,000 synset pairs, {measure}", took, peer)

    frame = pd.DataFrame(pairs)
    took = timing.seconds(lambda: lexicon.score(frame, measures="lch"))
    timing.report("the same from a data frame, lch", took, nltk["lch"] * MILLION)

    pairs = drawn(words, 100_000)
    peer = timing.seconds(lambda: [nltk_best_path(wordnet, *pair) for pair in pairs[:1000]]) * 100
    took = timing.seconds(lambda: lexicon.score(pairs, measures="path"))
    timing.report("100,000 word pairs, path", took, peer)

    for measure in [*nltk, "lesk"]:
        took = timing.seconds(
            lambda m=measure: lexicon.nearest(random.choice(nouns), measure=m), 21
        )
        timing.report(f"top 10 of all nouns, {measure}", took, nltk["path"] * len(nouns))

    terms = random.sample(nouns, 5000)
    took = timing.seconds(lambda: lexicon.matrix(terms, measure="path"))
    timing.report("5,000 x 5,000 matrix, path", took, nltk["path"] * 5000**2)
    for rows, (took, peak) in whole.items():
        timing.report(f"`score`, {rows:,} rows, CSV to CSV", took, nltk["path"] * rows, peak)


if __name__ == "__main__":
    main()
