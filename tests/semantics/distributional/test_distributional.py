"""Counting a corpus, weighting its counts and comparing words by their contexts."""

import json
import math
import random
from collections import Counter
from io import BytesIO
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cosine, jensenshannon

import sensegraph
from sensegraph import DataError, InputError, UnknownTermError
from sensegraph.semantics.distributional import counting, storage
from sensegraph.semantics.distributional.corpus import Corpus
from sensegraph.semantics.distributional.options import CONTEXTS, Options
from tests.support.sample_texts import STORY

TABLE = pd.DataFrame(
    [
        [0, 1, 0, 0, 1, 2, 0, 1],
        [0, 1, 0, 0, 1, 1, 0, 1],
        [0, 0, 1, 3, 1, 0, 1, 0],
        [0, 0, 9, 1, 1, 0, 2, 0],
    ],
    ["apricot", "pineapple", "digital", "information"],
    ["art", "boil", "data", "function", "large", "sugar", "summarize", "water"],
)


def test_the_reference_table():
    pmi = Corpus.from_counts(TABLE, weighting="pmi")
    assert pmi.vector("digital")["summarize"] == pytest.approx(math.log(28 / 18))
    assert pmi.vector("information")["function"] == pytest.approx(math.log(28 / 52))
    assert pmi.using("ppmi").vector("information")["function"] == 0
    assert list(pmi.using("binary").vector("digital")) == [0, 0, 1, 1, 1, 0, 1, 0]
    assert pmi.using("ppmi").neighbours("apricot", 1)["word"].item() == "pineapple"


def test_the_t_test_weighs_unseen_pairs_too():
    joint = TABLE.to_numpy()[:, 1:] / 28
    expected = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    corpus = Corpus.from_counts(TABLE, weighting="t-test")
    weights = [corpus.vector(word)[1:] for word in TABLE.index]
    np.testing.assert_allclose(weights, (joint - expected) / np.sqrt(expected))


DEFINITIONS = {
    "cosine": lambda a, b: 1 - cosine(a, b),
    "jaccard": lambda a, b: np.minimum(a, b).sum() / np.maximum(a, b).sum(),
    "dice": lambda a, b: 2 * np.minimum(a, b).sum() / (a + b).sum(),
    "jensen-shannon": lambda a, b: 1 - jensenshannon(a, b, base=2) ** 2,
}


@pytest.mark.parametrize("comparison", DEFINITIONS)
@pytest.mark.parametrize("weighting", ["binary", "frequency", "ppmi", "pmi", "t-test"])
def test_each_comparison_is_its_definition(weighting, comparison):
    if weighting in ("pmi", "t-test") and comparison != "cosine":
        with pytest.raises(InputError, match="can be negative"):
            Corpus.from_counts(TABLE, weighting=weighting, comparison=comparison)
        return
    corpus = Corpus.from_counts(TABLE, weighting=weighting, comparison=comparison)
    for a, b in permutations(TABLE.index, 2):
        expected = DEFINITIONS[comparison](corpus.vector(a), corpus.vector(b))
        assert corpus.similarity(a, b) == pytest.approx(expected)
    shares = corpus.shared_contexts("apricot", "pineapple")["share"]
    assert shares.sum() == pytest.approx(corpus.similarity("apricot", "pineapple"))


def test_divergence_grows_with_unlike_contexts():
    corpus = Corpus.from_counts(TABLE)
    same, near, far = (corpus.divergence("apricot", word) for word in TABLE.index[:3])
    assert same == 0 < near < far < math.inf


@pytest.mark.parametrize("block", [17, 10**6])
@pytest.mark.parametrize("context", CONTEXTS)
def test_counts_are_those_of_a_plain_loop_wherever_the_text_is_cut(context, block, monkeypatch):
    chance = random.Random(6)

    def some(make):
        return [make() for _ in range(chance.randint(1, 5))]

    words = ["a", "bb", "don't", "tezgüino", "well-made", "007"]
    documents = some(lambda: some(lambda: some(lambda: some(lambda: chance.choice(words))))) * 2
    expected = Counter()
    for number, document in enumerate(documents):
        for paragraph in document:
            flat = [word for sentence in paragraph for word in sentence]
            for unit in [flat] if context == "paragraph" else paragraph:
                if context == "document":
                    expected.update((word, str(number)) for word in unit)
                    continue
                reach = 2 if context == "window" else math.inf
                places = permutations(range(len(unit)), 2)
                expected.update((unit[i], unit[j]) for i, j in places if abs(i - j) <= reach)

    texts = [
        "\n \n".join("\n".join(f"{', '.join(s).upper()}." for s in p) for p in document)
        for document in documents
    ]
    monkeypatch.setattr(counting, "_BLOCK", block)
    pieces = [(str(number), list(text)) for number, text in enumerate(texts)]
    found = counting.count_contexts(pieces, Options(context, window=2))
    cells = found.matrix.todok().items()
    assert {(found.words[i], found.contexts[j]): n for (i, j), n in cells if n} == expected


@pytest.fixture
def story(tiny, tmp_path):
    (tmp_path / "story.txt").write_text(STORY, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "picture.png").write_bytes(b"\x89\0")
    yield tiny.build_corpus("story", tmp_path, window=3)
    tiny.remove_corpus("story")


def test_a_corpus_is_a_measure_everywhere(tiny, story):
    measure, expected = "corpus:story", story.similarity("dingo", "wolf")
    score = tiny.similarity("Dingo", "wolf#n", measures=measure)[measure]
    assert score.score == expected == pytest.approx(sum(score.working.values()))
    assert "howls" in score.working
    scored = tiny.score([("dingo", "wolves"), ("dog", "cat")], measures=[measure, "path"])
    assert (
        scored[measure][0] == tiny.matrix(["dingo", "wolf"], measure=measure).iloc[0, 1] == expected
    )
    assert "'cat' is not a word of the corpus" in scored["note"][1]
    assert "'cat' is not a word" in tiny.similarity("dog", "cat", measures=measure)[measure].note
    assert tiny.nearest("meat", measure=measure, k=1)["word"].item() == "food"


def test_a_new_word_is_placed_by_its_neighbours(tiny, story):
    assert tiny.likely_hypernyms("dingo", story)["synset"][0] in ("canine.n.01", "dog.n.01")
    with pytest.raises(UnknownTermError, match="not a word of the corpus"):
        tiny.likely_hypernyms("quokka", story)


def test_a_corpus_gives_information_content(tiny, story):
    # Of the nouns' counts, dog has a third for each of its two; wolf, puppy, meat, food, geese 1.
    found = tiny.similarity("wolf", "puppy", ic="corpus:story")
    assert found["resnik"].score == pytest.approx(math.log((5 + 2 / 3) / (2 + 1 / 3)))
    assert tiny.similarity("cat", "wolf", ic="corpus:story")["lin"].score is None
    assert "corpus:story" in tiny.ic_sources()


def test_a_built_corpus_is_kept_until_replaced(tiny, story, tmp_path):
    assert tiny.corpus("story").options == story.options
    with pytest.raises(InputError, match="There is a corpus 'story'"):
        tiny.build_corpus("story")
    (tmp_path / "scan.txt").write_bytes(b"%PDF-1.4")
    with pytest.raises(InputError, match=r"scan\.txt is a PDF"):
        tiny.build_corpus("story", [tmp_path, tmp_path / "scan.txt"], replace=True)
    assert tiny.corpus("story").size == story.size
    tiny.build_corpus("story", replace=True)
    assert tiny.corpus("story").size == tiny.corpus().size != story.size
    storage.corpus_file("story").write_bytes(b"PK rubbish")
    with pytest.raises(DataError, match="Build it again"):
        tiny.corpus("story")


def test_bad_corpora_are_refused(tiny_embedded, tmp_path):
    file = tmp_path / "text.txt"
    file.write_text("... !")
    with pytest.raises(InputError, match="holds no words"):
        tiny_embedded.build_corpus("bad", file)
    file.write_text("word " * 6000)
    with pytest.raises(InputError, match="over 5,000 words"):
        tiny_embedded.build_corpus("bad", file, context="sentence")
    with pytest.raises(InputError, match="cannot name a corpus"):
        tiny_embedded.build_corpus("../bad", file)
    with pytest.raises(InputError, match="no corpus 'bad'"):
        tiny_embedded.similarity("dog", "cat", measures="corpus:bad")


@pytest.mark.usefixtures("tiny_embedded")
def test_the_commands(cli, tmp_path):
    def rows(*arguments):
        return json.loads(cli(*arguments, "--graph", "tiny", "--format", "json").stdout)

    (tmp_path / "story.txt").write_text(STORY)
    cli("corpus", "build", "told", tmp_path, "--context", "sentence", "--graph", "tiny")
    assert rows("corpus", "list")[-1]["context"] == "sentence"
    assert rows("corpus", "neighbours", "meat", "--corpus", "told")[0]["word"] == "food"
    options = ["--corpus", "told", "--weighting", "binary", "--comparison", "jaccard"]
    assert rows("corpus", "compare", "dog", "wolf", *options)[0]["score"] == pytest.approx(3 / 5)
    assert "wolf" in rows("corpus", "hypernyms", "dingo", "--corpus", "told")[1]["neighbours"]
    cli("corpus", "remove", "told", "--yes", "--yes", "--graph", "tiny")
    assert rows("entropy", "cat")[0]["entropy"] == 0


def test_a_corpus_of_format_1_opens_as_a_plain_npz_file(tiny_embedded):
    built = tiny_embedded.build_corpus("plain", [BytesIO(b"The dog barked. The wolf howled.")])
    np.savez(storage.corpus_file("plain"), **storage.as_arrays(built))
    assert storage.load("plain").counts.words == built.counts.words


@pytest.mark.parametrize("column", [list, iter, pd.Series, np.array])
def test_a_corpus_is_built_from_a_column_of_texts(tiny_embedded, column):
    texts = ["Dogs chase cats", None, "", "cats chase mice " * 300]
    notes = []
    with sensegraph.reporting(lambda note, _: notes.append(note)):
        corpus = tiny_embedded.build_corpus("rows", column(texts), context="document", replace=True)
    tiny_embedded.remove_corpus("rows")
    assert corpus.size == 903
    assert "Took 3 texts. Left out, as missing: 1." in notes


def test_a_mistyped_file_is_not_counted_as_a_text(tiny_embedded):
    with pytest.raises(InputError, match="no file or folder"):
        tiny_embedded.build_corpus("rows", ["my long lost notes.txt"])


def test_function_words_are_neighbours_only_of_their_kind():
    counts = pd.DataFrame([[4, 1], [4, 1], [3, 1], [2, 1]], ["whale", "the", "of", "ship"])
    corpus = Corpus.from_counts(counts, weighting="frequency")
    assert corpus.neighbours("whale")["word"].tolist() == ["ship"]
    assert corpus.neighbours("whale", function_words=True)["word"].tolist() == ["the", "of", "ship"]
    assert corpus.neighbours("the")["word"].tolist() == ["whale", "of", "ship"]
