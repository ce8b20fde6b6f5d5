"""NLTK, on the same files as ours."""

import sys
from functools import cache

from benchmarks import timing
from sensegraph.loaders.corpora import corpus

SIX = ["path", "wup", "lch", "resnik", "lin", "jcn"]


def _nltk_data():
    return str(corpus("wordnet").parents[1])


@cache
def nltk_wordnet():
    import nltk

    nltk.data.path.insert(0, _nltk_data())
    from nltk.corpus import wordnet

    return wordnet


def nltk_counts(file):
    nltk_wordnet()
    from nltk.corpus import wordnet_ic

    corpus("wordnet_ic")
    return wordnet_ic.ic(file)


@cache
def nltk_measures():
    """Each takes the names of two synsets."""
    synset = nltk_wordnet().synset
    ic = nltk_counts("ic-semcor-add1.dat")
    return {
        "path": lambda a, b: synset(a).path_similarity(synset(b)),
        "wup": lambda a, b: synset(a).wup_similarity(synset(b)),
        "lch": lambda a, b: synset(a).lch_similarity(synset(b)),
        "resnik": lambda a, b: synset(a).res_similarity(synset(b), ic),
        "lin": lambda a, b: synset(a).lin_similarity(synset(b), ic),
        "jcn": lambda a, b: synset(a).jcn_similarity(synset(b), ic),
    }


def nltk_best_path(a, b):
    synsets = nltk_wordnet().synsets
    pairs = [(x, y) for x in synsets(a) for y in synsets(b) if x.pos() == y.pos()]
    return max((x.path_similarity(y) or 0 for x, y in pairs), default=None)


def seconds_each(job, items):
    """Of `job(*item)`, once the peer has met them all."""

    def run():
        for item in items:
            job(*item)

    run()
    return timing.call(run).seconds / len(items)


def script_seconds(script, *arguments, repeats=3):
    """Of a whole process."""
    opening = f"import nltk, sys; nltk.data.path.insert(0, {_nltk_data()!r})\n"
    return timing.process([sys.executable, "-c", opening + script, *arguments], repeats).seconds
