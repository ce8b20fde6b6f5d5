"""`lexicon.wordnet` on small wordnets in both stores, and `sensegraph.wordnet` itself."""

import copy
import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pandas as pd
import pytest

import sensegraph
from sensegraph import InputError, Lemma, Synset, WordNetError, wordnet_ic
from tests.support.lmf_samples import lexicon, synset
from tests.support.wordnet_answers import answers, names

METHODS = {"path": "path", "wup": "wup", "lch": "lch", "resnik": "res", "lin": "lin", "jcn": "jcn"}


def test_words_give_synsets_with_nouns_first(tiny):
    wn = tiny.wordnet
    assert names(wn.synsets("Dogs")) == ["dog.n.01", "dog.n.02", "chase.v.01"]
    assert names(wn.synsets("running")) == ["running.n.01", "run.v.01", "race.v.01"]
    for pos in (wn.VERB, "verb", "VBZ", ["v", "r"], "vr"):
        assert names(wn.synsets("dogs", pos=pos)) == ["chase.v.01"]
    assert names(wn.synsets("good", wn.ADJ)) == ["good.a.01", "fine.s.01"]
    assert names(wn.synsets("good", wn.ADJ_SAT)) == ["fine.s.01"]
    assert wn.synsets("hot dog") == wn.synsets("hot_dog") == [wn.synset("frank.n.1")]
    assert wn.synsets("geese", check_exceptions=False) == wn.synsets("dog", "") == []
    assert [wn.morphy(w) for w in ("geese", "hot_dogs", "Dogs")] == ["goose", "hot_dog", None]
    assert wn.synonyms("dog") == [["domestic_dog"], ["scoundrel"], ["chase"]]


@pytest.mark.parametrize("word", ["dgo", "", " ", "dog.n.01", "\ud800", "s" * 5000])
def test_an_unknown_word_gives_nothing(tiny_embedded, word):
    wn = tiny_embedded.wordnet
    assert (wn.synsets(word), wn.lemmas(word), wn.morphy(word)) == ([], [], None)


def test_lemmas_have_keys_counts_frames_and_relations(tiny):
    wn = tiny.wordnet
    run = wn.lemma("run.v.01.run")
    assert (run.count(), run.frame_ids(), run.frame_strings()) == (30, [2], ["Somebody run"])
    assert wn.lemma_from_key(run.key().upper()) is run
    assert repr(run.derivationally_related_forms()) == "[Lemma('running.n.01.run')]"
    assert repr(wn.lemmas("good", "a")[0].antonyms()) == "[Lemma('bad.a.01.bad')]"
    assert len({lemma.key() for lemma in wn.lemmas("a")}) == 1 < len(wn.lemmas("a"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda wn: wn.synset("dgo.n.01"), "No lemma 'dgo'"),
        (lambda wn: wn.synset("dog.n.09"), "only has 2 senses"),
        (lambda wn: wn.synset("dog"), "not the name of a synset"),
        (lambda wn: wn.lemma("dog.n.01.cat"), "No lemma 'cat' in 'dog.n.01'"),
        (lambda wn: wn.lemma_from_key("dog%9"), "No synset found for key"),
        (lambda wn: wn.of2ss("00000001-n"), "has no synset"),
        (lambda wn: wn.synsets(math.nan), "not a float"),
        (lambda wn: wn.synsets(["dog"]), "not a list"),
        (lambda wn: wn.synsets("dog", "DT"), "not a part of speech"),
        (lambda wn: wn.synsets("chien", lang="fra"), "load --lang fra"),
        (lambda wn: wn.synset("dog.n.01").wup_similarity("cat"), "takes a Synset"),
        (lambda wn: wn.synset("dog.n.01").path_similarity(wn.synsets("cat")), "takes a Synset"),
        (lambda wn: wn.synset("dog.n.01").lch_similarity(wn.synset("run.v.01")), "one part of"),
        (lambda wn: wn.lin_similarity(*wn.synsets("dog", "n"), {"n": {7: 1.0}}), "another wordnet"),
    ],
)
def test_a_mistake_is_named(tiny_embedded, call, message):
    with pytest.raises(WordNetError, match=message):
        call(tiny_embedded.wordnet)


def test_changing_an_answer_changes_no_later_one(tiny_embedded):
    wn = tiny_embedded.wordnet
    dog, cat = wn.synset("dog.n.01"), wn.synset("cat.n.01")
    before = copy.deepcopy(answers(wn, dog, cat))
    for found in (dog.hypernyms(), dog.lemmas(), dog.lemma_names(), dog.examples()):
        found.clear()
    for found in (dog.hypernym_paths()[0], dog.hypernym_distances(), wn.synsets("dog")):
        found.clear()
    assert answers(wn, dog, cat) == before
    assert dog in wn.synsets("dog")


def test_objects_hash_sort_and_pickle(tiny):
    wn = tiny.wordnet
    cat, dog = wn.synset("cat.n.01"), wn.synset("dog.n.01")
    assert (type(dog), type(dog.lemmas()[0])) == (Synset, Lemma)
    assert sorted({dog, cat, dog}) == [cat, dog]
    assert (hash(dog), dog >= cat, dog == "dog.n.01") == (hash("dog.n.01"), True, False)
    given = [dog, dog.lemmas()[1], Synset.hypernyms, Lemma.antonyms]
    assert (copies := pickle.loads(pickle.dumps(given))) == given
    assert copies[0].wup_similarity(cat) == cat.wup_similarity(copies[0]) == 0.8
    assert copies[1].key() == given[1].key()


def test_walks_end_on_a_cycle(tiny_embedded):
    run, race = tiny_embedded.wordnet.synsets("run", "v")
    assert list(run.closure(Synset.verb_groups)) == [race]
    assert run.tree(Synset.verb_groups, cut_mark="…") == [run, [race, f"Cycle({run},-3,…)"]]
    assert run.mst(Synset.verb_groups) == [run, [race]]


def test_both_stores_give_the_same_answers(tiny_embedded, tiny_neo4j):
    def everything(wn):
        return [answers(wn, its, wn.synset("dog.n.01")) for its in wn.all_synsets()]

    assert everything(tiny_embedded.wordnet) == everything(tiny_neo4j.wordnet)


def test_threads_get_the_same_objects(tiny_embedded):
    wn = sensegraph.open(graph="tiny").wordnet
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda _: wn.synsets("puppy")[0].hypernym_paths(), range(64)))
    assert paths == [tiny_embedded.wordnet.synset("puppy.n.01").hypernym_paths()] * 64


def test_other_languages_and_a_wordnet_without_offsets(odd):
    wn = odd.wordnet
    [dog] = wn.synsets("cabot", lang="fra")
    assert (wn.langs(), dog.lemma_names("fr")) == (["eng", "fra", "spa"], ["chien", "Cabot"])
    assert (dog.definition(lang="fra"), dog.examples("spa")) == (["animal qui aboie"], None)
    assert [(its.lang(), its.key()) for its in wn.lemmas("perro", lang="spa")] == [("spa", None)]
    assert sorted(wn.words(lang="spa")) == ["gato", "niño", "perro"]
    assert odd.in_language("fra").wordnet is wn
    assert dog.offset() == "dog"
    for its in wn.all_synsets():
        assert wn.synset_from_pos_and_offset(its.pos(), its.offset()) is its
        assert answers(wn, its, dog)["ss2of", its.name()] == its.name()


def assert_scores_equal(lexicon, pairs, ic=None, counts=None):
    for a, b in pairs:
        scores = lexicon.similarity(a, b, measures=METHODS, ic=ic)
        for measure, method in METHODS.items():
            options = {"ic": counts} if measure in ("resnik", "lin", "jcn") else {}
            try:
                score = getattr(a, f"{method}_similarity")(b, **options)
            except WordNetError:
                assert a.pos() != b.pos()
                score = None
            assert score == pytest.approx(scores[measure].score, abs=1e-12), (a, b, measure)


def test_scores_are_those_of_the_cypher(tiny):
    synsets = list(tiny.wordnet.all_synsets())
    assert_scores_equal(tiny, product(synsets[::3], synsets[::4]))


def test_scores_are_those_of_the_cypher_under_several_tops(odd):
    assert_scores_equal(odd, product(odd.wordnet.all_synsets("n"), repeat=2))


@pytest.mark.parametrize("ic", [None, "semcor"])
def test_scores_are_those_of_the_cypher_on_wordnet(wordnet_embedded, ic):
    wn, pairs = wordnet_embedded.wordnet, []
    for pos, step in (("n", 997), ("v", 101)):
        synsets = list(wn.all_synsets(pos))
        tangled = [its for its in synsets[:14000] if len(its.hypernyms()) > 1][:30]
        some = synsets[::step] + tangled
        pairs += [*zip(some, some[::-1], strict=True), *((s, s) for s in some)]
        pairs += zip(synsets[::step], synsets[1::step], strict=False)
    assert_scores_equal(wordnet_embedded, pairs, ic, ic and wordnet_ic.ic(f"ic-{ic}.dat"))


def test_without_a_simulated_root_verbs_need_a_real_ancestor(tiny_embedded):
    run, walk, eat = (tiny_embedded.wordnet.synset(f"{v}.v.01") for v in ("run", "walk", "eat"))
    for method in (run.path_similarity, run.wup_similarity, run.lch_similarity):
        assert method(eat, simulate_root=False) is None
    assert (run.wup_similarity(walk), run.wup_similarity(walk, simulate_root=False)) == (2 / 3, 0.5)
    assert repr(run.lowest_common_hypernyms(eat, simulate_root=True)) == "[Synset('*ROOT*')]"


def test_counting_a_corpus(tiny_embedded):
    wn = tiny_embedded.wordnet
    counts = wn.ic(["cats", "cat", "wolf", "food", "the"], smoothing=0)
    cat, wolf, goose = (wn.synsets(word)[0] for word in ("cat", "wolf", "goose"))
    assert cat.res_similarity(wolf, counts) == math.log(4 / 3)
    assert cat.lin_similarity(goose, counts) is None
    with pytest.raises(InputError, match="fit only"):
        cat.lin_similarity(wolf, "brown")


def test_every_method_that_takes_a_term_takes_the_objects(tiny):
    wn = tiny.wordnet
    dog, cat, animal = (wn.synset(f"{word}.n.01") for word in ("dog", "cat", "animal"))
    assert tiny.senses(dog.lemmas()[1])[0].lemma == "domestic dog"
    assert tiny.entry(dog).synset == tiny.synsets([dog])["dog.n.01"]
    assert tiny.lcs(dog, cat.lemmas()[0]).lcs == "pet.n.01"
    assert tiny.routes(dog, animal).routes == [["dog.n.01", "pet.n.01", "animal.n.01"]]
    assert tiny.nearest(dog).equals(tiny.nearest("dog.n.01"))
    assert tiny.matrix([dog, cat]).equals(tiny.matrix(["dog.n.01", "cat.n.01"]))
    for pairs in ([(dog, cat)], [(dog.lemmas()[1], "cat")], pd.DataFrame([(dog, cat)])):
        assert tiny.score(pairs, measures="path")["path"].tolist() == [1 / 3]


def test_a_synset_of_another_wordnet_is_refused(tiny_embedded, loaded):
    other = loaded(lexicon("other", synset("d", "dog"))).wordnet.synset("dog.n.01")
    for call in (tiny_embedded.entry, tiny_embedded.wordnet.synset("cat.n.01").wup_similarity):
        with pytest.raises(WordNetError, match="another wordnet"):
            call(other)


def test_the_module_starts_light_and_reads_a_pickle_from_another_process(wordnet_embedded):
    script = (
        "import pickle, sys; dog = pickle.load(sys.stdin.buffer)\n"
        "from sensegraph import wordnet as wn\n"
        "assert dog is wn.synsets('dogs')[0]\n"
        "print(dog.wup_similarity(dog), {'numpy', 'pandas', 'kglite', 'nltk'} & {*sys.modules})"
    )
    given = pickle.dumps(sensegraph.wordnet.synset("dog.n.01"))
    assert subprocess.check_output([sys.executable, "-c", script], input=given) == b"1.0 set()\n"


def test_the_module_offers_all_that_the_reader_does(tiny_embedded):
    offered = {name for name in dir(type(tiny_embedded.wordnet)) if not name.startswith("_")}
    assert offered <= set(dir(sensegraph.wordnet))
