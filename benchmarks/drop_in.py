"""`sensegraph.wordnet` beside NLTK's reader: the same calls and scripts under each import."""

import random
import re
import sys
import timeit

from benchmarks import inputs, peers, timing
from benchmarks.tables import duration, row, table
from sensegraph import wordnet, wordnet_ic

OURS = "from sensegraph import wordnet as wn\nimport sys\n"
NLTK = "from nltk.corpus import wordnet as wn\n"
DRAWN = 1000

SCRIPTS = {
    "Import and first answer": "print(wn.synsets('dogs')[0].definition())",
    "Synonyms of 100,000 running words": """
for word in open(sys.argv[1]).read().split():
    synonyms = {lemma.name() for synset in wn.synsets(word) for lemma in synset.lemmas()}
""",
    "All synsets with their hypernym paths": """
print(sum(len(path) for synset in wn.all_synsets() for path in synset.hypernym_paths()))
""",
    "100,000 `wup` pairs of nouns": """
for line in open(sys.argv[2]):
    a, b = line.split()
    score = wn.synset(a).wup_similarity(wn.synset(b))
""",
}

MEASURES = [
    *(f"a.{name}_similarity(b)" for name in ("path", "wup", "lch")),
    *(f"a.{name}_similarity(b, brown)" for name in ("res", "lin", "jcn")),
    "a.lowest_common_hypernyms(b)",
    "a.common_hypernyms(b)",
    "a.shortest_path_distance(b)",
]
CALLS = {
    "running words": [
        *("wn.synsets(a)", "wn.synsets(a, 'n')", "wn.lemmas(a)", "wn.morphy(a)", "wn.synonyms(a)")
    ],
    "nouns": [
        *(f"a.{name}()" for name in ("hypernyms", "hyponyms", "part_meronyms", "root_hypernyms")),
        *(f"a.{name}()" for name in ("hypernym_paths", "hypernym_distances", "max_depth")),
        *("a.min_depth()", "list(a.closure(up))", "a.tree(up)", "a.mst(up)", "wn.ss2of(a)"),
        *MEASURES,
    ],
    "verbs": MEASURES,
    "lemmas": ["a.antonyms()", "a.derivationally_related_forms()", "a.count()"],
    "names": ["wn.synset(a)", "wn.lemma(b)"],
    "keys and offsets": ["wn.lemma_from_key(a)", "wn.of2ss(b)"],
    "offsets": ["wn.synset_from_pos_and_offset(a, b)"],
}


def run(bench):
    words = re.findall("[A-Za-z]+", inputs.news(1_000_000))[:100_000]
    nouns, verbs = ([synset.name() for synset in wordnet.all_synsets(pos)] for pos in "nv")
    warm_calls(words, nouns, verbs)
    pairs = map(" ".join, inputs.pairs(nouns, 100_000))
    scripts(bench.file("words.txt", words), bench.file("pairs.txt", pairs))


def scripts(*files):
    print("\n### Whole scripts, each in a new process")
    table("Script", "sensegraph", "NLTK", "Times faster", "Peak memory")
    for work, script in SCRIPTS.items():
        ours = timing.process([sys.executable, "-c", OURS + script, *files], 3)
        theirs = peers.script_seconds(NLTK + script, *files, repeats=1)
        times = duration(ours.seconds), duration(theirs)
        row(work, *times, f"{theirs / ours.seconds:.1f}", f"{ours.megabytes:.0f} MB")


def warm_calls(words, nouns, verbs):
    print("\n### Warm calls, with the loop's own time, on arguments that each side has met")
    table("Call", "Of", "sensegraph, µs", "NLTK, µs", "Times faster")
    drawn = [inputs.pairs(terms, DRAWN) for terms in (random.sample(words, DRAWN), nouns, verbs)]
    sides = [
        ({"wn": wn, "brown": brown, "up": lambda s: s.hypernyms()}, arguments(wn, *drawn))
        for wn, brown in (
            (wordnet, wordnet_ic.ic("ic-brown-add1.dat")),
            (peers.nltk_wordnet(), peers.nltk_counts("ic-brown-add1.dat")),
        )
    ]
    for kind, calls in CALLS.items():
        for call in calls:
            timers = [
                timeit.Timer(f"for a, b in items: {call}", globals={**names, "items": given[kind]})
                for names, given in sides
            ]
            ours, theirs = (min(timer.repeat(5, 1)) / DRAWN * 1e6 for timer in timers)
            row(f"`{call}`", kind, f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}")


def arguments(wn, words, nouns, verbs):
    """Returns the pairs `a, b` for each kind of call, as objects of one reader."""
    nouns, verbs = ([(wn.synset(a), wn.synset(b)) for a, b in pairs] for pairs in (nouns, verbs))
    firsts = [(synset, synset.lemmas()[0]) for synset, _ in nouns]
    return {
        "running words": words,
        "nouns": nouns,
        "verbs": verbs,
        "lemmas": [(lemma, None) for _, lemma in firsts],
        "names": [(s.name(), f"{s.name()}.{lemma.name()}") for s, lemma in firsts],
        "keys and offsets": [(lemma.key(), wn.ss2of(s)) for s, lemma in firsts],
        "offsets": [(s.pos(), s.offset()) for s, _ in firsts],
    }
