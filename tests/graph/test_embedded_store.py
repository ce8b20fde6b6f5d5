"""What the embedded store keeps when a load fails. Damage is in tests/faults."""

import json
import os
import subprocess
import sys

import pytest

import sensegraph
from sensegraph import DataError, InputError, NotLoadedError, StoreError
from tests.support.tiny_wordnet import SYNSETS, write_wordnet

KILLED_LOAD = """
import os, pathlib, signal, sys
import sensegraph
replace, calls = pathlib.Path.replace, iter(range(9))
def dying(self, target):
    if next(calls) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)
    return replace(self, target)
pathlib.Path.replace = dying
sensegraph.load(sys.argv[1])
"""


@pytest.fixture
def folder(tmp_path, monkeypatch, tiny_folder):
    """Of the default graph, which holds the tiny wordnet."""
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path / "home"))
    sensegraph.load(tiny_folder)
    return tmp_path / "home" / "graphs" / "default"


@pytest.fixture
def other_source(tmp_path):
    more = SYNSETS | {"kitten.n": ("kitten", "@ cat.n", "a young cat")}
    return write_wordnet(tmp_path / "other", more, "Other WordNet 2.0")


def answer():
    with sensegraph.open() as lexicon:
        return lexicon.manifest, lexicon.similarity("dog", "cat").records()


def test_loading_twice_gives_the_same_graph(folder, tiny_folder):
    before = answer()
    sensegraph.load(tiny_folder)
    assert answer() == before
    assert sum(path.is_dir() for path in folder.iterdir()) == 1


@pytest.mark.parametrize("rename", [0, 1])
def test_a_killed_load_leaves_the_previous_graph(folder, other_source, rename):
    before = answer()
    killed = subprocess.run([sys.executable, "-c", KILLED_LOAD, other_source, str(rename)])
    assert killed.returncode < 0
    assert answer() == before
    sensegraph.load(other_source)
    assert answer()[0].name == "Other WordNet 2.0"
    assert sum(path.is_dir() for path in folder.iterdir()) == 1


def test_a_refused_source_leaves_the_previous_graph(folder, other_source):
    before = answer()
    (other_source / "index.noun").write_text("")
    with pytest.raises(DataError):
        sensegraph.load(other_source)
    assert answer() == before


def test_a_load_without_room_leaves_the_previous_graph(folder, other_source, cli):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    before = answer()
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # the limit would cut it short
    done = cli("load", other_source, "--yes", ok=False, preexec_fn=no_room, env=environment)
    assert "Make room there" in done.stderr
    assert answer() == before


def test_an_open_lexicon_outlives_a_new_load(folder, other_source):
    _, expected = answer()
    with sensegraph.open() as lexicon:
        assert lexicon._store.is_current()
        sensegraph.load(other_source)
        assert not lexicon._store.is_current()
        assert lexicon.senses("geese")[0].synset == "goose.n.01"
        assert lexicon.similarity("dog", "cat").records() == expected  # its first query


def test_a_later_format_is_refused(folder):
    (file,) = folder.glob("*/manifest.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99, "new": True}))
    with pytest.raises(StoreError, match="Upgrade sensegraph"):
        sensegraph.open()


def test_if_missing_keeps_what_is_there(folder, other_source):
    assert sensegraph.load(other_source, if_missing=True).name == "Tiny WordNet 1.0"


def test_graph_names(folder):
    with pytest.raises(NotLoadedError, match="--graph french"):
        sensegraph.open(graph="french")
    with pytest.raises(InputError, match="cannot name a graph"):
        sensegraph.open(graph="../default")
