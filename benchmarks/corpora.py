"""Counting a corpus beside NLTK's collocation finder, and the measures of whole words.

    python -m benchmarks.corpora

The million words are Brown's. The ten million are Brown's and Reuters's sentences with their words
shuffled again and again, which gives more distinct pairs than real text of that length has.
"""

import random
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import sensegraph
from benchmarks import timing
from sensegraph.loaders.texts import read_documents

WINDOW = 4
NLTK_COUNTING = f"""
import re, sys, time
from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder
start = time.perf_counter()
words = re.findall(r"\\w+", open(sys.argv[1], encoding="utf-8").read().lower())
finder = BigramCollocationFinder.from_words(words, window_size={WINDOW + 1})
finder.score_ngrams(BigramAssocMeasures.pmi)
open(sys.argv[2], "w").write(str(time.perf_counter() - start))
"""
OUR_COUNTING = f"""
import sys, time
from sensegraph.loaders.texts import read_documents
from sensegraph.semantics.distributional.counting import count_contexts
from sensegraph.semantics.distributional.options import Options
from sensegraph.semantics.distributional.space import weighted
start = time.perf_counter()
weighted(count_contexts(read_documents([sys.argv[1]]), Options(window={WINDOW})).matrix, "ppmi")
open(sys.argv[2], "w").write(str(time.perf_counter() - start))
"""


def write_text(path, names, words):
    text = " ".join(piece for _, pieces in read_documents(names) for piece in pieces)
    sentences = [re.findall(r"\w+", sentence) for sentence in re.split(r"[.!?]\s", text)]
    with path.open("w", encoding="utf-8") as file:
        while words > 0:
            for sentence in sentences:
                if (words := words - len(sentence)) <= 0:
                    break
                file.write(" ".join(sentence) + ".\n")
                random.shuffle(sentence)


def counting(script, text):
    """Seconds from text to weights, without the imports; and the process's peak memory."""
    clock = text.with_suffix(".seconds")
    _, peak = timing.process([sys.executable, "-c", script, text, clock])
    return float(clock.read_text()), peak


def main():
    timing.heading("Corpora")
    with sensegraph.open() as lexicon:
        corpus = lexicon.corpus()
        corpus.neighbours("dog")
        timing.report("a word's neighbours", timing.seconds(lambda: corpus.neighbours("wine")))
        words = random.sample([*lexicon.most_ambiguous(5000)["word"]], 200)
        pairs = [random.sample(words, 2) for _ in range(20_000)]
        for measure in ("corpus", "hybrid", "related"):
            lexicon.score(pairs, measures=measure)
            took = timing.seconds(lambda m=measure: lexicon.score(pairs, measures=m))
            timing.report(f"20,000 pairs of ambiguous words, {measure}", took)
    with TemporaryDirectory() as folder:
        text = Path(folder, "text.txt")
        for names, words in ((["brown"], 10**6), (["brown", "reuters"], 10**7)):
            write_text(text, names, words)
            (ours, peak), (peer, _) = counting(OUR_COUNTING, text), counting(NLTK_COUNTING, text)
            timing.report(f"count and weigh {words:,} words", ours, peer, peak)


if __name__ == "__main__":
    main()
