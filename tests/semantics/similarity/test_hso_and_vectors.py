"""Hirst–St-Onge and gloss vectors, against plain implementations of their definitions."""

import re
from collections import Counter, defaultdict
from itertools import groupby, product

import numpy as np
import pytest

from sensegraph.graph.text import STOP_WORDS

UPWARD = "HYPERNYM", "INSTANCE_HYPERNYM", "PART_MERONYM", "MEMBER_MERONYM", "SUBSTANCE_MERONYM"
ACROSS = "ALSO_SEE", "ANTONYM", "ATTRIBUTE", "PERTAINYM", "SIMILAR_TO"


def test_hso_is_the_best_of_all_allowed_paths(tiny_embedded):
    index = tiny_embedded._store.index
    ids, links = index.synset_ids.tolist(), defaultdict(set)
    for node, here in enumerate(index.node_synsets):
        for type_, other in index.related(node):
            there = index.node_synsets[other]
            if type_ in UPWARD:
                links[here].add(("U", there))
                links[there].add(("D", here))
            elif type_ in ("ENTAILMENT", "CAUSE", *ACROSS):
                links[here].add(("H" if type_ in ACROSS else "D", there))
    best = 16 * np.eye(len(ids))

    def walk(start, here, path):
        shape = "".join(letter for letter, _ in groupby(path))
        if shape not in ("", "U", "D", "H", "UD", "UH", "DH", "HD", "UHD") or len(path) > 5:
            return
        x, y = (index.synset_lemmas[at][0].lower() for at in (start, here))
        if len(path) > 1:
            best[start, here] = max(best[start, here], 9 - len(path) - len(shape))
        elif path == "H" or x in y or y in x:
            best[start, here] = 16
        for letter, there in links[here]:
            walk(start, there, path + letter)

    for start in range(len(ids)):
        walk(start, start, "")
    found = tiny_embedded.matrix(ids, measure="hso").loc[ids, ids]
    assert (found.to_numpy() == np.maximum(best, best.T)).all()


@pytest.mark.parametrize(
    ("a", "b", "score", "links"),
    [
        ("dog.n.01", "wolf.n.01", 5, 2),
        ("dog.n.01", "canine.n.02", 4, 3),
        ("hot", "cold", 16, 1),
        ("school.n.01", "private_school.n.01", 16, 1),
        ("car", "automobile", 16, 0),
    ],
)
def test_hso_with_its_path(wordnet_embedded, a, b, score, links):
    found = wordnet_embedded.similarity(a, b, measures="hso")["hso"]
    chain = wordnet_embedded.hso_chain(a, b)
    assert (found.score, found.working["links"], len(chain.links)) == (score, links, links)
    assert (chain.synsets[0], chain.synsets[-1]) == (found.a, found.b)


def test_every_score_of_hso_has_a_path(tiny_embedded):
    for a, b in product(["dog", "fine", "bad", "quality", "feed", "consume", "pack"], repeat=2):
        found = tiny_embedded.similarity(a, b, measures="hso")["hso"]
        chain = tiny_embedded.hso_chain(a, b)
        assert (chain is None) == (found.score == 0)
        if 0 < found.score < 16:
            assert found.score == 8 - len(chain.links) - found.working["turns"]


def test_gloss_vectors_are_sums_of_word_vectors(tiny_embedded):
    index = tiny_embedded._store.index
    ids = index.synset_ids.tolist()
    texts = (" ".join([index.definitions[at], *index.examples[at]]) for at in range(len(ids)))
    glosses = [Counter(re.findall(r"[a-z0-9]+", text.lower())) for text in texts]
    words = sorted(set().union(*glosses) - STOP_WORDS)
    uses = np.array([[gloss[word] for word in words] for gloss in glosses])
    together = uses.T @ uses
    vectors = uses @ (together / np.linalg.norm(together, axis=1, keepdims=True))
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    found = tiny_embedded.matrix(ids, measure="vector", gloss_groups=["definition"]).loc[ids, ids]
    assert found.to_numpy() == pytest.approx(vectors @ vectors.T, abs=1e-3)

    score = tiny_embedded.similarity("dog", "wolf", measures="vector")["vector"]
    assert sum(score.working.values()) == pytest.approx(score.score)


@pytest.mark.parametrize("measure", ["hso", "vector"])
def test_one_pair_and_many_agree(tiny, measure):
    pairs = list(product(["dog", "run", "good", "quickly", "wolf"], repeat=2))
    alone = [tiny.similarity(*pair, measures=["path", measure])[measure].score for pair in pairs]
    scored = tiny.score([*pairs, ("dog", "dgo")], measures=[measure, "lesk"])
    assert scored[measure].tolist()[:-1] == alone
    assert "'dgo' is not in" in scored["note"].iloc[-1]
    best = tiny.nearest("wolf", measure=measure, k=1).iloc[0]
    assert best["score"] == tiny.similarity("wolf", best["synset"], measures=measure)[measure].score
    assert measure not in tiny.similarity("dog", "cat")
