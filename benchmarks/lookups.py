"""One term, one pair or one query."""

import random

from benchmarks import inputs, peers

DRAWN = 300
NLTK = "from nltk.corpus import wordnet as wn\n"


def run(bench):
    bench.start("Look-ups")
    nouns, verbs = (inputs.synsets(bench.lexicons[0], pos) for pos in "nv")
    words = inputs.first_lemmas(nouns)
    commands(bench)

    def many(work, job, items, peer=None):
        def ours(lexicon):
            for item in items:
                job(lexicon, *item)

        bench.api(work, ours, peer and peers.seconds_each(peer, items), each=len(items))

    wordnet, measures = peers.nltk_wordnet(), peers.nltk_measures().values()
    some = [(word,) for word in random.sample(words, DRAWN)]
    many(
        "A word's senses",
        lambda lexicon, word: lexicon.senses(word),
        some,
        lambda word: [(s.definition(), s.lemma_names()) for s in wordnet.synsets(word)],
    )
    many("Its relations", lambda lexicon, word: lexicon.entry(word), some)
    many("Suggestions", lambda lexicon, word: lexicon.suggest(word[:3]), some)
    bench.api("A search of the definitions", lambda lexicon: lexicon.search_definitions("boat"))
    for name, names in (("noun", nouns), ("verb", verbs)):
        many(
            f"A {name} pair, six measures",
            lambda lexicon, a, b: lexicon.similarity(a, b, measures=peers.SIX),
            inputs.pairs(names, DRAWN),
            lambda a, b: [measure(a, b) for measure in measures],
        )
    pairs = inputs.pairs(nouns, DRAWN)
    many("A noun pair, `lesk`", lambda lexicon, *p: lexicon.similarity(*p, measures="lesk"), pairs)
    many(
        "Its `lcs`",
        lambda lexicon, a, b: lexicon.lcs(a, b),
        pairs,
        lambda a, b: wordnet.synset(a).lowest_common_hypernyms(wordnet.synset(b)),
    )
    many(
        "*break* and *cut*, 5,250 sense pairs, `path`",
        lambda lexicon, a, b: lexicon.similarity(a, b, measures="path"),
        [("break", "cut")],
        peers.nltk_best_path,
    )
    for work, query in QUERIES.items():
        bench.api(work, lambda lexicon, query=query: lexicon.cypher(query))


QUERIES = {
    "Cypher, one row": "MATCH (s:Synset {id: 'oak.n.02'})-[:HYPERNYM]->(h) RETURN h.id",
    "Cypher, 10,000 rows": "MATCH (s:Synset)-[:HYPERNYM]->(h) RETURN s.id, h.id LIMIT 10000",
}


def commands(bench):
    senses = "for s in wn.synsets('dog'): print(s.definition())"
    path = "print(wn.synset('dog.n.01').path_similarity(wn.synset('cat.n.01')))"
    lcs = "print(wn.synset('dog.n.01').lowest_common_hypernyms(wn.synset('cat.n.01')))"
    for name, terms, script in (
        ("senses", ["dog"], senses),
        ("similarity", ["dog.n.01", "cat.n.01"], path),
        ("lcs", ["dog.n.01", "cat.n.01"], lcs),
    ):
        bench.command(f"`{name}`", name, *terms, peer=peers.script_seconds(NLTK + script))
    for work, query in QUERIES.items():
        bench.command(work, "cypher", query, "--format", "csv")
