"""The working of a score agrees with the score."""

import random

import pytest

import sensegraph
from tests.support.tiny_wordnet import write_wordnet


def test_both_routes_lead_to_the_ancestor(tiny):
    found = tiny.routes(["puppy", "wolf"], "canine.n.01")
    assert found.routes == [["puppy.n.01", "dog.n.01", "canine.n.01"], ["wolf.n.01", "canine.n.01"]]
    assert found.above == ["carnivore.n.01", "animal.n.01", "organism.n.01", "entity.n.01"]
    assert found.graph.nodes["canine.n.01"]["depth"] == 5
    assert "pet.n.01" not in found.graph


def test_verbs_meet_at_the_virtual_root(tiny):
    found = tiny.routes(["walk", "look up"], sensegraph.ROOT)
    assert found.routes == [["walk.v.01", "move.v.01", "*ROOT*"], ["look_up.v.01", "*ROOT*"]]
    assert found.graph.nodes["*ROOT*"]["ic"] == 0


def test_a_node_that_is_no_ancestor_is_refused(tiny):
    with pytest.raises(sensegraph.InputError, match=r"not an ancestor of cat\."):
        tiny.routes(["dog", "cat"], "canine.n.01")


def test_the_reference_overlap(tiny):
    phrases = tiny.shared_phrases("drafting paper", "decal", gloss_groups=["definition"])
    assert [(p.text, p.points) for p in phrases] == [("specially prepared", 4), ("paper", 1)]
    for phrase in phrases:
        for place in (phrase.in_a, phrase.in_b):
            assert place.definition[place.start : place.end] == phrase.text


def test_overlapping_phrases_share_their_words_points(tmp_path):
    synsets = {"a.n": ("one", "", "red wine glass"), "b.n": ("two", "", "red wine or wine glass")}
    sensegraph.load(write_wordnet(tmp_path, synsets), graph="overlapping")
    with sensegraph.open(graph="overlapping") as lexicon:
        phrases = lexicon.shared_phrases("one", "two")
        assert [(p.text, p.points) for p in phrases] == [("red wine", 4), ("wine glass", 3)]
        assert lexicon.similarity("one", "two")["lesk"].score == 7


def test_workings_agree_with_scores_on_wordnet(wordnet):
    chance = random.Random(3)
    pairs = [("city.n.01", "person.n.01"), ("dog.n.01", "dog.n.01"), ("good.a.01", "bad.a.01")]
    for top in ("animal.n.01", "vehicle.n.01", "change.v.01"):
        among = [*sorted(wordnet.descendants(top).graph), *["eat.v.01"] * 300 * (".v." in top)]
        pairs += [chance.sample(among, 2) for _ in range(15)]
    for a, b in pairs:
        scores = wordnet.similarity(a, b)
        assert sum(phrase.points for phrase in wordnet.shared_phrases(a, b)) == scores["lesk"].score
        if scores["path"].score is None:
            continue
        up, down = wordnet.routes([a, b], scores["path"].lcs).routes
        assert len(up) + len(down) - 1 == scores["path"].working["nodes"]
        found = wordnet.routes([a, b], scores["wup"].lcs)
        drawn = [len(found.above) + 1, *(len(route) - 1 for route in found.routes)]
        assert drawn == [scores["wup"].working[name] for name in ("depth", "up_a", "up_b")]


def test_routes_carry_the_chosen_information_content(wordnet_embedded):
    lin = wordnet_embedded.similarity("dog.n.01", "cat.n.01", ic="brown")["lin"]
    nodes = wordnet_embedded.routes([lin.a, lin.b], lin.lcs, ic="brown").graph.nodes
    assert [nodes[id_]["ic"] for id_ in (lin.lcs, lin.a, lin.b)] == [
        lin.working[name] for name in ("ic_shared", "ic_a", "ic_b")
    ]
    unseen = wordnet_embedded.routes(["abdominoplasty"], "entity.n.01", ic="brown").graph
    assert "ic" not in unseen.nodes["abdominoplasty.n.01"]
