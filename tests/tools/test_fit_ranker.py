"""Fitting the ranker of senses, and checking its weights by fitting them again."""

from copy import deepcopy

import numpy as np
import pytest

from sensegraph.semantics.disambiguation.ranker import RankerNetwork
from tools.fit_ranker import Objective, loss_differences

FEATURES = ("telling", "idle")


def instances(noise=0.0):
    """Words with three senses, of which the first feature mostly shows the right one."""
    random = np.random.default_rng(1)
    tables = random.normal(size=(1500, 3, 2))
    rights = np.eye(3, dtype=bool)[(2 * tables[..., 0] + random.gumbel(size=(1500, 3))).argmax(1)]
    tables = tables * [0.1, 5] + [3, -2] + noise * random.normal(size=tables.shape)
    return range(1500), tables, rights


@pytest.fixture(scope="module")
def fitted():
    objective = Objective(FEATURES, *instances())
    return objective, objective.fit()


def differences(objective, stored, new):
    return list(loss_differences({"toy": objective}, {"toy": stored}, {"toy": new}))


def test_the_written_network_finds_the_right_senses_from_raw_features(fitted):
    entry, (_, tables, rights) = fitted[1], instances()
    columns = np.array([entry["columns"][name] for name in FEATURES])
    network = RankerNetwork(columns[:, 0], columns[:, 1:], entry["bias"], entry["output"])
    assert np.mean(network.scores(tables).argmax(1) == rights.argmax(1)) > 0.7


def test_the_check_passes_when_only_last_digits_of_the_features_changed(fitted):
    objective = Objective(FEATURES, *instances(noise=1e-6))
    assert differences(objective, fitted[1], objective.fit()) == []


def test_the_check_fails_on_an_altered_weight_or_column(fitted):
    objective, entry = fitted
    altered = deepcopy(entry)
    altered["output"][0] += 0.0001
    assert "were edited" in differences(objective, altered, entry)[0]
    altered["columns"]["idle"][0] += 0.005
    assert "when fitted" in differences(objective, altered, entry)[1]
    altered["columns"]["idle"][0] += 0.05
    altered["loss"] = objective.loss_of(altered)
    assert "a new fit" in differences(objective, altered, entry)[1]
    altered["columns"]["other"] = altered["columns"].pop("idle")
    assert "['idle', 'other']" in differences(objective, altered, entry)[0]
