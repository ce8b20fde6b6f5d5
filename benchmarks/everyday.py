"""Annotating running words, and looking up unknown ones, beside NLTK."""

import re
import time
from contextlib import suppress

import pandas as pd

import sensegraph
from benchmarks import inputs, peers

WORDS = 1_000_000
ANCESTOR = "animal.n.01"


def run(bench):
    bench.start("Everyday questions")
    words = re.findall(r"[A-Za-z]+", inputs.news(8 * WORDS))[:WORDS]
    wordnet = peers.nltk_wordnet()
    wordnet.ensure_loaded()
    start = time.perf_counter()
    nltk_loop(wordnet, words)
    peer = time.perf_counter() - start

    def annotate(lexicon, **options):
        lexicon.annotate(words, under=[ANCESTOR], **options)

    # The first call is timed, in which no word has been looked up before.
    bench.api(f"`annotate`, {WORDS:,} words, one ancestor", annotate, peer, warm=False, repeats=1)
    bench.api("The same, any sense", lambda lexicon: annotate(lexicon, any_sense=True), repeats=1)
    file = bench.file("words.txt", ["word", *words])
    bench.command("`annotate`, the same words", "annotate", file, "--under", ANCESTOR, peer=peer)

    unknown = [w for w in dict.fromkeys(words[:40_000]) if w not in bench.lexicons[0]][:1000]

    def look_up(lexicon):
        for word in unknown:
            with suppress(sensegraph.UnknownTermError):
                lexicon.senses(word)

    each = peers.seconds_each(wordnet.synsets, [(word,) for word in unknown])
    bench.api("`senses` of an unknown word", look_up, each, each=len(unknown))


def nltk_loop(wordnet, words):
    """The same table, as a user of NLTK makes it."""
    ancestor, rows = wordnet.synset(ANCESTOR), []
    for word in words:
        if synsets := wordnet.synsets(word):
            first = synsets[0]
            is_under = any(ancestor in path for path in first.hypernym_paths())
            about = first.name(), first.lexname(), first.definition()
            rows.append((word, wordnet.morphy(word.lower()), *about, is_under))
        else:
            rows.append((word, None, None, None, None, None))
    return pd.DataFrame(rows)
