"""Files of fitted weights: their named columns, their inputs' checksums and `--check`."""

import json

import numpy as np
import pytest

from sensegraph import DataError
from sensegraph.semantics.fitted_weights import read_weights
from tools.weight_files import input_checksums, model_entry, write_or_check

INPUTS = {"ratings.txt": "ab12"}


def fit():
    weights = np.array([[0.5, -1e-7], [1 / 3, 2.0]])
    return {"toy": model_entry(["length", "count"], weights, bias=0.25)}


@pytest.fixture
def file(tmp_path):
    write_or_check(tmp_path / "weights.json", INPUTS, fit, check=False)
    return tmp_path / "weights.json"


def test_weights_are_read_by_name_in_the_order_of_the_features(file):
    weights = read_weights(file, "toy", ["count", "length"])
    assert weights["columns"].tolist() == [[0.3333, 2.0], [0.5, 0.0]]
    assert weights["bias"] == 0.25


@pytest.mark.parametrize(
    ("features", "message"),
    [
        (["length", "count", "depth"], r"Missing: \['depth'\]\. Unknown: \[\]"),
        (["length"], r"Missing: \[\]\. Unknown: \['count'\]"),
        (["length", "total"], r"Missing: \['total'\]\. Unknown: \['count'\]"),
        (["length", "count", "count"], "other features"),
    ],
)
def test_columns_that_are_not_the_features_are_refused(file, features, message):
    with pytest.raises(DataError, match=message):
        read_weights(file, "toy", features)


def test_the_check_passes_on_what_was_just_fitted(file, capsys):
    write_or_check(file, INPUTS, fit, check=True)
    assert "matches a new fit" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0.3333", "0.3336", r"toy > columns > count: \[0.3336, 2.0\] in the file, \[0.3333, 2"),
        ("0.3333, 2.0", "0.3333", "toy > columns > count"),
        ("0.3333", "NaN", "toy > columns > count"),
        ("0.25", "0", "toy > bias: 0 in the file, 0.25 now"),
        ('"count"', '"total"', "columns > count: null in the file"),
        ('"toy"', '"other"', "models > toy: null in the file"),
    ],
)
def test_the_check_names_what_was_altered_and_writes_nothing(file, old, new, message):
    altered = file.read_text().replace(old, new)
    file.write_text(altered)
    with pytest.raises(SystemExit, match=message):
        write_or_check(file, INPUTS, fit, check=True)
    assert file.read_text() == altered


def test_a_changed_input_fails_the_check_before_any_fitting(file, tiny_embedded, tmp_path):
    ratings = tmp_path / "ratings.txt"
    ratings.write_text("dog cat 7\n")
    manifest = tiny_embedded._store.manifest
    write_or_check(file, input_checksums(manifest, [ratings]), fit, check=False)
    assert json.loads(file.read_text())["inputs"][manifest.name] == manifest.fingerprint
    ratings.write_text("dog cat 8.5\n")
    with pytest.raises(SystemExit, match=r"inputs > ratings\.txt"):
        write_or_check(file, input_checksums(manifest, [ratings]), pytest.fail, check=True)
