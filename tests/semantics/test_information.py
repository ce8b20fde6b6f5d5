"""Entropy, mutual information and divergence, of tables and of a word's senses."""

import math

import numpy as np
import pytest

from sensegraph import InputError
from sensegraph.semantics import information

TABLE = np.array([[0.1, 0.4, 0.1], [0.2, 0.1, 0.1]])


def test_one_variable():
    assert information.entropy([1 / 8, 1 / 4, 1 / 8, 1 / 4, 1 / 8, 1 / 8]) == pytest.approx(2.5)
    assert information.entropy([7, 7, 0]) == pytest.approx(1)
    assert information.self_information(1 / 8) == 3
    assert information.self_information(0) == math.inf


def test_two_variables():
    assert [
        information.entropy(TABLE.sum(axis=0)),
        information.entropy(TABLE.sum(axis=1)),
        information.joint_entropy(TABLE),
        information.conditional_entropy(TABLE),
        information.mutual_information(TABLE),
    ] == pytest.approx([1.485, 0.971, 2.322, 1.351, 0.134], abs=1e-3)
    assert information.pmi(0.25, 0.25, 0.5) == pytest.approx(1)


def test_divergence_has_a_direction():
    assert information.kl_divergence([1, 0], [1, 1]) == pytest.approx(1)
    assert information.kl_divergence([1, 1], [1, 0]) == math.inf


@pytest.mark.parametrize("values", [[], [0, 0], [-1, 2], [math.nan]])
def test_what_is_no_distribution_is_refused(values):
    with pytest.raises(InputError, match="distribution"):
        information.entropy(values)


def test_sense_entropy(tiny):
    assert tiny.sense_entropy("dog") == pytest.approx(information.entropy([42, 1]))
    assert tiny.sense_entropy("cat") == 0
    assert tiny.sense_entropy("decal") is None
    assert list(tiny.most_ambiguous(2)["word"]) == ["run", "good"]
    assert list(tiny.most_ambiguous(pos="noun")["word"]) == ["dog"]


def test_the_cues_of_a_word_in_semcor(wordnet_embedded):
    cues = wordnet_embedded.sense_cues("bank", pos="noun", k=40).set_index("feature")
    assert cues["synset"]["word +1: of"] == "bank.n.01"
    assert 0 < cues["information"].max() <= wordnet_embedded.sense_entropy("bank", pos="noun")
    assert wordnet_embedded.sense_cues("abdominoplasty").empty
