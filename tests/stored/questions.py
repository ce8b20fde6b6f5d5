"""What is asked of stored data. The version that stored it gave the answers in `answers.json`."""

import json

PAIRS = [("dog.n.01", "cat.n.01"), ("puppy.n.01", "einstein.n.01"), ("run.v.01", "walk.v.01")]
MEASURES = ["pathlen", "path", "wup", "lch", "resnik", "lin", "lesk"]
NEW_SENTENCES = ["Green leaves covered the plant.", "The workers left the steel plant."]


def plain(value):
    """As JSON holds it, without the last digits, in which machines differ."""
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 5))


def ask_graph(lexicon):
    def senses(term):
        found = lexicon.senses(term)
        return sorted([s.synset, s.definition, s.examples, s.lemmas, s.count] for s in found)

    def scores(a, b):
        found = lexicon.similarity(a, b, measures=MEASURES)
        return {name: [score.score, score.lcs] for name, score in found.items()}

    terms = ["dog", "geese", "hot dog", "quickly", "chien@fra", "être@fra"]
    return plain(
        {
            "senses": {term: senses(term) for term in terms},
            "scores": {f"{a} {b}": scores(a, b) for a, b in PAIRS},
            "bulk": lexicon.score(PAIRS, measures="wup")["wup"].tolist(),
            "languages": lexicon.manifest.languages,
        }
    )


def ask_corpus(corpus):
    words, frequencies, contexts, matrix = corpus.counts
    cells = matrix.tocoo()
    return plain(
        {
            "options": [corpus.options.window, corpus.options.weighting],
            "frequencies": dict(zip(words, frequencies.tolist(), strict=True)),
            "counts": {
                f"{words[row]} {contexts[column]}": count
                for row, column, count in zip(
                    cells.row, cells.col, cells.data.tolist(), strict=True
                )
            },
            "similarity": corpus.similarity("dog", "cat"),
        }
    )


def ask_classifier(classifier):
    return plain(
        {
            "about": [classifier.word, classifier.method, classifier.senses],
            "labels": [[each.sense, each.confidence] for each in classifier.apply(NEW_SENTENCES)],
        }
    )
