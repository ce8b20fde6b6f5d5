"""Random walks through the explorer's graph: nothing moves, and nothing overlaps."""

import itertools
import random

from sensegraph.api import edge_records, graphml
from sensegraph.drawing.scene import Scene


def test_steps_leave_the_other_nodes_in_place(wordnet_embedded):
    chance = random.Random(5)
    for origin in ("dog.n.01", "city.n.01", "change.v.01", "good.a.01", "9/11.n.01"):
        scene = Scene(wordnet_embedded, origin)
        for _ in range(12):
            before = dict(scene.boxes)
            capped = [
                ("more", fan.rest[0].start, fan.rest[0].name) for fan in scene.fans if fan.rest
            ]
            action = chance.choice(["expand", "expand", "centre", "collapse"])
            scene.take(*chance.choice([(action, chance.choice(list(before)))] * 3 + capped[:1]))
            assert all(box == before.get(node, box) for node, box in scene.boxes.items())
            assert set(scene.graph()) == set(scene.boxes)
        for a, b in itertools.combinations(scene.boxes.values(), 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


def test_more_reaches_every_member_of_a_fan(wordnet_embedded):
    scene = Scene(wordnet_embedded, "person.n.01")
    assert len(scene.boxes) < 40
    for _ in range(17):
        scene.take("more", "person.n.01", "hyponym")
    assert sum(tie.name == "hyponym" for tie in scene.ties) == 402


def test_a_relation_between_words_shows_those_words(wordnet_embedded):
    scene = Scene(wordnet_embedded, "rise.v.01")
    assert scene.label("descend.v.01") == "fall"
    assert "of" not in scene.aside("descend.v.01")
    scene.take("expand", "descend.v.01")
    assert scene.label("descend.v.01") == "fall"
    assert (scene.label("ascend.v.01"), scene.aside("ascend.v.01")) == ("ascend", "of descend")

    for graph in (scene.graph(), wordnet_embedded.neighbourhood("descend.v.01").graph):
        antonyms = {
            (row["source"], row["source_words"], row["target_words"])
            for row in edge_records(graph)
            if row["type"] == "ANTONYM"
        }
        assert ("descend.v.01", "descend", "ascend") in antonyms
        assert antonyms & {("rise.v.01", "rise", "fall"), ("descend.v.01", "fall", "rise")}
        assert b"source_words" in graphml(graph)


def test_any_synset_under_a_drawn_one_is_shown_in_one_step(wordnet_embedded):
    scene = Scene(wordnet_embedded, "person.n.01")
    before, (fan,) = dict(scene.boxes), [fan for fan in scene.fans if len(fan.rest) > 300]
    last, waiting = fan.rest[-1].end, len(fan.rest)
    for synset in (last, "zurich.n.01", "run.v.01", "no.n.99"):
        scene.take("show", synset)
    assert len(fan.rest) == waiting - 1
    assert before.items() < scene.boxes.items()
    assert {(last, "person.n.01"), ("zurich.n.01", "city.n.01")} <= set(scene.graph().edges())
    assert "run.v.01" not in scene.boxes
    assert len({tie.hue for tie in scene.ties if tie.name in ("hypernym", "hyponym")}) == 2
