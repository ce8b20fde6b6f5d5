"""Pictures that are drawn from a lexicon alone, and the layout that they share."""

import itertools
import random
import re
from xml.etree import ElementTree

import networkx as nx
import pytest

from sensegraph import InputError
from sensegraph.drawing import network, routes, scene_picture, sunburst
from sensegraph.drawing.layout import layered
from sensegraph.drawing.scene import Scene

SVG = "{http://www.w3.org/2000/svg}"
HYPONYMS = "MATCH p = (:Synset)-[:HYPERNYM]->(:Synset {id: 'canine.n.02'}) RETURN p"
PICTURES = {
    "canine": lambda lexicon: scene_picture.picture(Scene(lexicon, "dog.n.01")),
    "feline.n.01": lambda lexicon: routes.picture(
        lexicon.routes(["dog.n.01", "cat.n.01"], "carnivore.n.01"), "dog & cat"
    ),
    "working dog": lambda lexicon: sunburst.picture(lexicon.subtree("dog.n.01")),
    "wolf.n.01": lambda lexicon: network.picture(lexicon.query(HYPONYMS)),
}


@pytest.mark.parametrize("label", PICTURES)
def test_a_picture_is_an_svg_document_that_stands_alone(wordnet_embedded, label):
    root = ElementTree.fromstring(PICTURES[label](wordnet_embedded).svg())
    assert root.tag == f"{SVG}svg"
    assert label in [text.text for text in root.iter(f"{SVG}text")]
    for shape in [*root.iter(f"{SVG}path"), *root.iter(f"{SVG}text")]:
        assert re.fullmatch("#[0-9a-f]{6}|none", shape.get("fill"))
    assert not [value for its in root.iter() for value in its.attrib.values() if "var(" in value]
    assert not list(root.iter(f"{SVG}a"))


def test_layers_put_each_parent_above_its_children_without_overlap():
    chance = random.Random(3)
    for _ in range(50):
        graph = nx.DiGraph()
        for number in range(1, 10):
            for side in ("above", "beneath"):
                nearer = ["focus", *(f"{side} {other}" for other in range(1, number))]
                for other in chance.choices(nearer, k=2):
                    ends = f"{side} {number}", other
                    graph.add_edge(*(ends if side == "beneath" else reversed(ends)))
        widths = {node: chance.randint(30, 200) for node in graph}
        boxes = layered(graph, "focus", widths).boxes
        assert set(boxes) == set(graph)
        assert all(boxes[parent].bottom < boxes[child].y for child, parent in graph.edges)
        for a, b in itertools.combinations(boxes.values(), 2):
            assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


def labels(picture):
    return {text.text for text in ElementTree.fromstring(picture.svg()).iter(f"{SVG}text")}


def test_draw_takes_a_word_a_pair_several_terms_or_a_result(tiny):
    assert {"dog", "puppy", "tail", "entity"} <= labels(tiny.draw("dogs"))
    assert "chase" in labels(tiny.draw("dogs", pos="v"))
    pair = tiny.draw("dog", "cat")
    assert {"dog.n.01", "cat.n.01", "pet.n.01"} <= labels(pair)
    assert tiny.draw(tiny.similarity("dog", "cat", measures="path")).svg() == pair.svg()
    assert {"goose.n.01", "animal.n.01"} <= labels(tiny.draw("dog", "cat", "goose"))
    with pytest.raises(InputError, match="Adjectives have no taxonomy"):
        tiny.draw("good", "bad")


def test_a_definition_stays_text(tiny_embedded):
    root = ElementTree.fromstring(tiny_embedded.draw("null").svg())
    assert any("<b>programs</b>" in title.text for title in root.iter(f"{SVG}title"))


def test_saving_replaces_only_an_earlier_picture(tiny_embedded, tmp_path):
    file, picture = tmp_path / "dog.svg", tiny_embedded.draw("dog")
    tiny_embedded.draw("cat").save(file)
    picture.save(file)
    assert file.read_text("utf-8") == picture.svg()
    file.write_text("<svg>my own</svg>")
    for path, message in [(file, "force=True"), (tmp_path / "dog.png", "saved as SVG")]:
        with pytest.raises(InputError, match=message):
            picture.save(path)
    assert file.read_text() == "<svg>my own</svg>"
    picture.save(file, force=True)
    assert file.read_text("utf-8") == picture.svg()
