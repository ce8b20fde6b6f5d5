"""Many pairs, matrices and nearest neighbours. NLTK does a part of the work, and is scaled."""

import random

import pandas as pd

from benchmarks import inputs, peers

MILLION = 1_000_000


def run(bench):
    bench.start("Many pairs")
    nouns = inputs.synsets(bench.lexicons[0], "n")
    words = inputs.first_lemmas(nouns)
    sample = inputs.pairs(nouns, 3000)
    nltk = {name: peers.seconds_each(job, sample) for name, job in peers.nltk_measures().items()}
    path = nltk["path"]
    commands(bench, nouns, words, path)

    def score(work, pairs, measure, peer):
        bench.api(work, lambda lexicon: lexicon.score(pairs, measures=measure), peer * len(pairs))

    score("100 pairs, `path`", inputs.pairs(nouns, 100), "path", path)
    pairs = inputs.pairs(nouns, MILLION)
    for measure in [*nltk, "lesk"]:
        score(f"1,000,000 pairs, `{measure}`", pairs, measure, nltk.get(measure, path))
    score("The same from a data frame, `lch`", pd.DataFrame(pairs), "lch", nltk["lch"])
    pairs = inputs.pairs(words, 100_000)
    peer = peers.seconds_each(peers.nltk_best_path, pairs[:1000])
    score("100,000 word pairs, `path`", pairs, "path", peer)
    for measure in ("path", "lin", "lesk"):
        bench.api(
            f"Top 10 of all nouns, `{measure}`",
            lambda lexicon, m=measure: lexicon.nearest(random.choice(nouns), measure=m),
            path * len(nouns),
            repeats=21,
        )
    for size in (50, 5000):
        terms = random.sample(nouns, size)
        work = f"{size:,} x {size:,} matrix"
        bench.api(work, lambda lexicon, terms=terms: lexicon.matrix(terms), path * size**2)
    bench.api("The same, clustered", lambda lexicon: lexicon.matrix(terms, cluster=True), repeats=1)


def commands(bench, nouns, words, path):
    def pair_file(terms, rows):
        blocks = (inputs.pairs(terms, min(rows, 10_000)) for _ in range(0, rows, 10_000))
        return bench.file("pairs.csv", (f"{a},{b}" for block in blocks for a, b in block))

    output = "-o", bench.scratch / "scores.csv"
    bench.first_command("`score`, 10,000 word pairs", "score", pair_file(words, 10_000), *output)
    for rows in bench.sizes(100, MILLION):
        arguments = "score", pair_file(nouns, rows), "--measure", "path", *output
        peer = path * rows if rows >= MILLION else None
        bench.command(f"`score`, {rows:,} rows, `path`", *arguments, peer=peer, repeats=1)
    rated = (f"{a},{b},{random.random()}" for a, b in inputs.pairs(words, 1000))
    bench.command("`evaluate`, 1,000 pairs", "evaluate", "similarity", bench.file("r.csv", rated))
    bench.command("`nearest`", "nearest", random.choice(nouns), peer=path * len(nouns))
    for size in (50, 5000):
        arguments = "matrix", bench.file("terms.txt", random.sample(nouns, size)), *output
        peer = path * size**2 if size > 50 else None
        bench.command(f"`matrix`, {size:,} terms", *arguments, peer=peer, repeats=1)
