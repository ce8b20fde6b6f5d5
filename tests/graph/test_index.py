"""The index holds what the graph holds, whichever store it is read from, and mends itself."""

import multiprocessing
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import sensegraph
from sensegraph.base.files import home
from sensegraph.graph.index.columns import Rows
from sensegraph.graph.index.file import INDEX_FILE, IndexFile, index_content, write_index
from sensegraph.graph.index.wordnet import STEP_BITS, WordnetIndex
from tests.support.damaged_files import damage

COLUMNS = [name for name, its in vars(WordnetIndex).items() if type(its).__name__ == "_Column"]
COLUMNS.remove("additions")  # only a wordnet that has been added to has it


def content(index):
    """Every column as lists. Neo4j does not keep the order of relations, so they are sorted."""
    found = {}
    for name in COLUMNS:
        column = getattr(index, name)
        if name in ("outgoing", "incoming"):
            inverse = name == "incoming"
            found[name] = [sorted(index.related(n, inverse=inverse)) for n in range(len(column))]
        elif isinstance(column, Rows):
            found[name] = [row.tolist() for row in column]
        elif name not in ("outgoing_types", "incoming_types"):
            found[name] = repr(column.tolist())  # so that NaN equals NaN
    return found


def test_it_has_every_relation_in_both_directions(odd):
    index = odd._store.index
    ids = index.synset_ids.tolist() + index.sense_keys.tolist()
    rows = odd._store.run(
        "MATCH (a)-[link]->(b) WHERE (a:Synset OR a:Sense) AND (b:Synset OR b:Sense) "
        "RETURN a.id AS a, type(link) AS type, b.id AS b"
    )
    expected = Counter(tuple(row.values()) for row in rows if row["type"] != "IN_SYNSET")
    nodes, types = range(len(ids)), index.relation_types
    assert expected
    assert Counter((ids[a], t, ids[b]) for a in nodes for t, b in index.related(a)) == expected
    entering = [(ids[a], t, ids[b]) for b in nodes for t, a in index.related(b, inverse=True)]
    assert Counter(entering) == expected
    in_bulk = [(ids[a], types[t], ids[b]) for a, t, b in zip(*index.links(), strict=True)]
    assert Counter(in_bulk) == expected


def test_wordnet_in_the_index(wordnet_embedded):
    index = wordnet_embedded._store.index
    ids, dog, run = index.synset_ids, *map(index.synset_ids.find, ("dog.n.01", "run.v.01"))
    for keys in (ids, index.synset_offsets, index.words, index.sense_keys, index.inflections):
        assert [*map(keys.find, keys.tolist())] == [*range(len(keys))]
        assert [*map(keys.find, ("", "no such thing", "\ud800"))] == [-1] * 3
    assert ids.arrow().to_pylist() == sorted(ids.tolist())
    assert (index.depths[dog], index.below[dog], index.lexfiles[dog]) == (14, 189, "noun.animal")
    assert index.steps_up(dog)[ids.find("entity.n.01")] == 8
    assert index.ancestors[run][-1] == len(ids) << STEP_BITS | 1 + 3  # the verbs' virtual root
    lemmas = [index.sense_lemmas[sense] for sense in index.synset_senses[dog]]
    assert lemmas == index.synset_lemmas[dog] == ["dog", "domestic dog", "Canis familiaris"]
    assert len(index.links("ANTONYM")[0]) == wordnet_embedded.manifest.relationships["ANTONYM"]
    assert not np.asarray(index.ancestors.values).flags.owndata


@pytest.mark.parametrize("name", ["tiny", "odd"])
def test_a_machine_that_did_not_load_it_reads_the_same_from_neo4j(
    request, name, tmp_path, monkeypatch
):
    embedded = request.getfixturevalue(f"{name}_embedded")
    server = request.getfixturevalue(f"{name}_server")
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path))
    with sensegraph.open(neo4j=server.uri) as lexicon:
        assert content(lexicon._store.index) == content(embedded._store.index)
        assert lexicon._store.cache_path(INDEX_FILE).is_file()


def test_a_look_up_imports_no_engine_and_no_library_of_arrays(tiny_embedded):
    script = """import sys, sensegraph
lexicon = sensegraph.open(graph="tiny")
print(lexicon.senses("geese")[0].synset, len(lexicon.entry("dog").links))
print({"kglite", "numpy", "pandas", "pyarrow", "scipy"} & set(sys.modules))"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "goose.n.01 4\nset()\n"


def test_no_flipped_bit_changes_a_column(tiny_embedded, tmp_path):
    columns = {"long": {"values": np.arange(9, dtype=np.uint32)}, "odd": {"values": np.ones(3)}}
    pieces = index_content(tiny_embedded.manifest, columns.items())
    whole, path = b"".join(pieces), tmp_path / "index"
    for place in [*range(0, len(whole) - 200, 17), *range(8), *range(len(whole) - 200, len(whole))]:
        path.unlink(missing_ok=True)
        write_index(path, [whole[:place], bytes([whole[place] ^ 1]), whole[place + 1 :]])
        file = IndexFile(path, tiny_embedded.manifest, lambda: pieces, path)
        for name, parts in columns.items():
            assert file.column(name)["values"].tolist() == parts["values"].tolist()
        assert path.read_bytes() == whole


def _read_all(index, answers):
    answers.put(content(index))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_mends_damage_that_it_finds_late(tiny_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path))
    sensegraph.load(tiny_folder)
    (path,) = home().glob(f"graphs/default/*/{INDEX_FILE}")
    whole, expected = path.read_bytes(), content(sensegraph.open()._store.index)
    damage(path, "flipped")
    index = sensegraph.open()._store.index
    assert path.read_bytes() != whole
    forking = multiprocessing.get_context("fork")
    answers = forking.Queue()
    child = forking.Process(target=_read_all, args=(index, answers), daemon=True)
    child.start()
    assert answers.get(timeout=120) == expected
    child.join()
    assert path.read_bytes() == whole
    assert content(index) == expected
