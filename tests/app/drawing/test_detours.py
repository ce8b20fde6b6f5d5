"""No edge of any picture passes behind a node, judged from the SVG alone."""

import random
import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from sensegraph.drawing import network, routes, scene_picture
from sensegraph.drawing.scene import Scene

SHARES = np.linspace(0, 1, 120)


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def points_along(path):
    points = []
    for command, rest in re.findall("([A-Z])([^A-Z]+)", path):
        given = [complex(*pair) for pair in np.reshape(numbers(rest), (-1, 2))]
        controls = given if command == "M" else [points[-1], *given]
        while len(controls) > 1:
            controls = [a + (b - a) * SHARES for a, b in pairwise(controls)]
        points.extend(np.atleast_1d(controls[0]))
    return np.array(points)


def hidden_edges(picture):
    """Returns the edges that enter a node at which they neither start nor end."""
    paths = list(ElementTree.fromstring(f"<g>{picture.shapes}</g>").iter("path"))
    bodies = [numbers(path.get("d")) for path in paths if path.get("class") == "body"]
    x, y, across, radius, down = np.array(bodies)[:, [0, 1, 2, 3, 10]].T
    lines = [path.get("d") for path in paths if path.get("class") == "line"]
    assert lines

    def distances(points):
        dx = np.maximum(abs(points.real[:, None] - x - across / 2) - across / 2, 0)
        dy = np.maximum(abs(points.imag[:, None] - y - radius - down / 2) - down / 2, 0)
        return np.hypot(dx, dy) - radius

    def is_hidden(line):
        apart = distances(points_along(line))
        own = (apart[[0, -1]] < 4.8) & (apart[[0, -1]] == apart[[0, -1]].min(axis=1)[:, None])
        return (apart[:, ~own.any(axis=0)] < 0).any()

    return list(filter(is_hidden, lines))


@pytest.mark.parametrize("origin", ["bank.n.01", "person.n.01", "change.v.01", "good.a.01"])
def test_a_growing_scene(wordnet_embedded, origin):
    chance, scene = random.Random(2), Scene(wordnet_embedded, origin)
    scene.take("expand", "slope.n.01")
    scene.take("expand", "bank.v.02")
    for _ in range(8):
        assert not hidden_edges(scene_picture.picture(scene))
        scene.take(chance.choice(["expand", "centre"]), chance.choice(list(scene.boxes)))


def test_routes_and_a_result_that_is_expanded(wordnet_embedded):
    terms = ["dog.n.01", "person.n.01", "wine.n.01", "paris.n.01", "water.n.01"]
    assert not hidden_edges(routes.picture(wordnet_embedded.routes(terms, "entity.n.01"), "five"))
    query = "MATCH p = (:Synset {id: 'car.n.01'})--(:Synset)--(:Synset) RETURN p LIMIT 120"
    result = wordnet_embedded.query(query)
    drawn = network.Network(result)
    assert not hidden_edges(drawn.picture())
    around = wordnet_embedded.query(*result.nodes[1].relationships_query())
    drawn.expand(network.node_key(result.nodes[1]), around.relationships)
    assert not hidden_edges(drawn.picture())
