"""Counting a corpus, beside NLTK's collocation finder; and the measures of whole words.

The million words are Brown's. The ten million are its sentences shuffled again and again, which
gives more distinct pairs than real text of that length has.
"""

import random
import re
from itertools import cycle

from benchmarks import inputs, peers
from sensegraph.loaders.user_files.corpus_texts import read_documents

WINDOW = 4
NLTK_COUNTING = f"""
import re
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
words = re.findall(r"\\w+", open(sys.argv[1], encoding="utf-8").read().lower())
finder = BigramCollocationFinder.from_words(words, window_size={WINDOW + 1})
finder.score_ngrams(BigramAssocMeasures.pmi)
"""


def lines(words):
    text = " ".join(piece for _, pieces in read_documents(["brown"]) for piece in pieces)
    for sentence in cycle([re.findall(r"\w+", part) for part in re.split(r"[.!?]\s", text)]):
        if (words := words - len(sentence)) <= 0:
            return
        yield " ".join(sentence) + "."
        random.shuffle(sentence)


def run(bench):
    bench.start("Corpora, and measures of whole words")
    start = peers.script_seconds("import nltk.collocations")
    for size in bench.sizes(10_000, 1_000_000):
        text = bench.file("text.txt", lines(size))
        peer = peers.script_seconds(NLTK_COUNTING, text, repeats=1)
        arguments = "corpus", "build", "timed", text, "--replace"
        bench.command(f"`corpus build`, {size:,} words", *arguments, peer=peer, repeats=1)
        if size > 10_000:
            bench.api(
                "The same, and weighting",
                lambda lexicon, text=text: lexicon.build_corpus("timed", text, replace=True).space,
                peer - start,
                repeats=1,
                warm=size == 1_000_000,
            )
    bench.first_command("`corpus neighbours`", "corpus", "neighbours", "wine")
    for arguments in (["neighbours", "wine"], ["compare", "wine", "beer"], ["hypernyms", "wine"]):
        bench.command(f"`corpus {arguments[0]}`", "corpus", *arguments)
    bench.api("A word's neighbours", lambda lexicon: lexicon.corpus().neighbours("wine"))
    bench.command("`entropy`, of every word", "entropy")
    whole_words(bench)


def whole_words(bench):
    pair = "similarity", "car", "petrol", "--measure", "related"
    bench.first_command("A pair, `related`", *pair)
    bench.command("A pair, `related`", *pair)
    words = random.sample([*bench.lexicons[0].most_ambiguous(5000)["word"]], 200)
    pairs = inputs.pairs(words, 20_000)
    for measure in ("corpus", "hybrid", "related"):
        work = f"20,000 pairs of 200 ambiguous words, `{measure}`"
        bench.api(work, lambda lexicon, m=measure: lexicon.score(pairs, measures=m))
    bench.api(
        "Top 10 of a new word, `related`",
        lambda lexicon: lexicon.nearest(words.pop(), measure="related"),
    )
