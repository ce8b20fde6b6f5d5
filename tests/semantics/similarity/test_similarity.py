"""The measures on the tiny wordnet, where each answer can be worked out on paper."""

import math
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import sensegraph
from sensegraph import MEASURES, ROOT, InputError, UnknownTermError
from tests.support.tiny_wordnet import SYNSETS


def scores(lexicon, a, b, **options):
    found = lexicon.similarity(a, b, **{"measures": [*TAXONOMY, "lesk"], **options})
    return {name: score.score for name, score in found.items()}


TAXONOMY = [name for name, measure in MEASURES.items() if measure.formula]


def test_two_nouns_with_several_parents(tiny):
    def ic(count):
        tags = [
            int(lemma.partition(":")[2] or 0)
            for name, (lemmas, _, _) in SYNSETS.items()
            for lemma in lemmas.split()
            if name.endswith(".n")
        ]
        return math.log((sum(tags) + sum(name.endswith(".n") for name in SYNSETS)) / count)

    dog, cat, pet = ic(43 + 2), ic(19), ic(3 + 45 + 19)
    found = tiny.similarity("dog.n.01", "cat.n.01", measures=TAXONOMY)
    assert {name: score.score for name, score in found.items()} == pytest.approx(
        {
            "pathlen": 3,
            "lcs": 4,
            "path": 1 / 3,
            "logpath": -math.log(3),
            "wup": 8 / 10,
            "lch": -math.log(3 / 12),
            "resnik": pet,
            "lin": 2 * pet / (dog + cat),
            "jcn": 1 / (dog + cat - 2 * pet),
        }
    )
    # Carnivore is as deep as pet, but the route through it is longer.
    assert found["wup"].lcs == "pet.n.01"


def test_verbs_meet_at_a_virtual_root(tiny):
    found = tiny.similarity("race.v.01", "eat.v.01", measures=TAXONOMY)
    assert (found["pathlen"].score, found["wup"].score, found["resnik"].score) == (6, 2 / 7, 0)
    assert {score.lcs for score in found.values()} == {ROOT}


def test_words_score_their_best_pair_and_name_it(tiny):
    found = tiny.similarity("dogs", "person", measures=["path", "pathlen"])
    assert [(s.score, s.a, s.b) for s in found.values()] == [
        (0.5, "dog.n.02", "person.n.01"),
        (2, "dog.n.02", "person.n.01"),
    ]
    assert len(found.sense_pairs["path"]) == 2
    assert tiny.similarity("dog", "run", pos="verb")["path"].a == "chase.v.01"


def test_a_shared_phrase_counts_its_length_squared(tiny):
    found = scores(tiny, "drafting paper", "decal", gloss_groups=["definition"])
    assert found["lesk"] == 5


def test_lesk_sums_over_every_pair_of_gloss_groups(tiny):
    # Definitions: tame. Hypernyms: meat eating animal (9), and tame animal kept (9) and home.
    # Across the two: tame, both ways. The parts: hind part (4) and body.
    groups = ["definition", "hypernyms", "meronyms"]
    assert scores(tiny, "dog.n.01", "cat.n.01", gloss_groups=groups)["lesk"] == 1 + 19 + 2 + 5
    assert scores(tiny, "wolf", "wolf", gloss_groups=["definition"])["lesk"] == 4 + 1 + 1
    assert scores(tiny, "quickly", "quick", gloss_groups=["definition"])["lesk"] == 0
    assert scores(tiny, "quickly", "quick")["lesk"] == 4


@pytest.mark.parametrize(
    ("a", "b", "reason"),
    [("cat", "eat", "nouns against verbs"), ("good", "bad", "Adjectives have no taxonomy")],
)
def test_a_measure_that_does_not_apply_gives_a_reason(tiny, a, b, reason):
    found = tiny.similarity(a, b)
    assert found["lesk"].score is not None
    for name in found.keys() - {"lesk"}:
        assert found[name].score is None
        assert reason in found[name].note
    assert reason in tiny.lcs(a, b).note


def test_a_score_carries_its_working(tiny):
    score = tiny.similarity("dog.n.01", "cat.n.01")["wup"]
    assert score.working == {"depth": 4, "up_a": 1, "up_b": 1}
    assert score.latex().endswith(r"= \frac{2 \cdot 4}{2 \cdot 4 + 1 + 1} = 0.8")
    assert "AS wup" in score.query.text


def test_every_quantity_of_every_formula_says_what_it_is(tiny):
    names = [name for name, measure in MEASURES.items() if measure.formula]
    scores = tiny.similarity("dog.n.01", "cat.n.01", measures=names)
    for score in scores.values():
        assert {each.name: each.value for each in score.quantities()} == score.working
        assert all(each.meaning.split(".")[0] in score.mathml() for each in score.quantities())
    up = scores["wup"].quantities()[1]
    assert (up.symbol, up.value) == ("up(a)", 1)
    assert up.meaning == f"The number of is-a links from dog.n.01 up to {scores['wup'].lcs}."


@pytest.mark.parametrize(
    ("terms", "lcs", "synsets"),
    [
        (("puppy", "wolf", "cat"), "carnivore.n.01", ("puppy.n.01", "wolf.n.01", "cat.n.01")),
        (("dog", "Einstein"), "person.n.01", ("dog.n.02", "einstein.n.01")),
        (("dog", "walk"), "move.v.01", ("chase.v.01", "walk.v.01")),
        (("eat", "walk", "feed"), ROOT, ("eat.v.01", "walk.v.01", "feed.v.01")),
    ],
)
def test_common_subsumer(tiny, terms, lcs, synsets):
    found = tiny.lcs(*terms)
    assert (found.lcs, found.synsets) == (lcs, synsets)


def test_bad_requests_name_the_cause(tiny):
    with pytest.raises(UnknownTermError, match="Did you mean puppy"):
        tiny.similarity("pupy", "cat")
    with pytest.raises(InputError, match="Choose from pathlen"):
        tiny.similarity("dog", "cat", measures=["cosine"])
    with pytest.raises(InputError, match="no gloss group"):
        tiny.similarity("dog", "cat", gloss_groups=["cousins"])
    with pytest.raises(InputError, match="fit only Princeton's WordNet 3"):
        tiny.similarity("dog", "cat", ic="brown")
    with pytest.raises(InputError, match="takes 2 to"):
        tiny.lcs("dog")


def test_threads_share_a_lexicon(tiny):
    pairs = [(a, b) for a in ("dog", "run", "good", "Newton") for b in ("cat", "walk", "dog")] * 8
    alone = [scores(tiny, *pair) for pair in pairs]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: scores(tiny, *pair), pairs)) == alone


def test_lesk_has_no_score_in_a_wordnet_without_definitions(tiny_folder, tmp_path):
    folder = shutil.copytree(tiny_folder, tmp_path / "bare")
    for file in folder.glob("data.*"):
        file.write_text(re.sub(r"\| .*", "| ", file.read_text("utf-8")), "utf-8")
    sensegraph.load(folder, graph="undefined")
    with sensegraph.open(graph="undefined") as lexicon:
        one = lexicon.similarity("dog", "cat")["lesk"]
        many = lexicon.score([("dog", "cat")], measures="lesk")
        nearest = lexicon.nearest("dog", measure="lesk")
        by_name = set(lexicon.nearest("good", measure="related")["synset"])
        assert "bad.a.01" in by_name  # adjectives have no `wup` to go by either
        assert by_name.isdisjoint(lexicon.term("good").synsets)
        with pytest.raises(InputError, match="no gloss group"):
            lexicon.nearest("good", measure="related", gloss_groups="nonsense")
    assert (one.score, many["lesk"].isna().all(), nearest.empty) == (None, True, True)
    assert one.note == many["note"][0] == nearest.attrs["note"]
    assert one.note.endswith("has no definitions.")
