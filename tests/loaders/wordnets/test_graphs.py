"""Wordnets unlike Princeton's in use, and several at once."""

import json

import neo4j
import pytest

import sensegraph
from sensegraph import DataError, InputError, NotLoadedError, StoreError
from sensegraph.base.files import home
from sensegraph.loaders.wordnets.sources import read_source
from tests.loaders.wordnets.lmf_samples import HOSTILE_ID, lexicon, synset
from tests.support.tiny_wordnet import SYNSETS, write_wordnet


def test_several_noun_roots_meet_at_the_virtual_root(odd):
    scores = odd.similarity("cat", "pupil")
    assert (scores["path"].score, scores["path"].lcs) == (1 / 5, "*ROOT*")
    assert scores["wup"].score == pytest.approx(2 / 6)


def test_links_that_were_set_aside_are_not_measured(odd):
    assert odd.similarity("mammal", "puppy")["path"].score == 1 / 3
    assert odd.similarity("pupil", "learn")["path"].score is None


def test_a_sources_own_ids_are_terms(odd):
    assert odd.term(HOSTILE_ID).synsets == odd.term("CAFE").synsets == ("café.n.01",)
    assert odd.term("cafe\u0301.n.01").synsets == ("café.n.01",)
    assert odd.term("dog/1").synsets == ("dog.n.01",)
    (wordless,) = odd.senses("00000007-n")
    assert (wordless.offset, wordless.lemma, wordless.lemmas) == ("odd-00000007-n", "", [])


def test_a_files_own_relations_can_be_browsed(odd):
    names = {link.name for link in odd.entry("dog").links}
    assert {"young", "a x b (inverse)", "含む (inverse)"} <= names
    assert {entry.type for entry in odd.schema().relationships} == set(odd.manifest.relationships)
    assert "has young" in {link.name for link in odd.entry("puppy").links}


def test_a_wordnet_of_words_alone(loaded):
    bare = loaded(lexicon("bare", synset("a", "a", definition=""), synset("b", "b", definition="")))
    assert "no taxonomy" in bare.similarity("a", "b")["path"].note
    assert bare.manifest.oddities["synsets, and no relations"] == 2
    assert len(bare.check().of("orphan")) == 2
    assert bare.to_networkx().number_of_edges() == 4


def test_adjectives_may_have_a_taxonomy(loaded):
    parts = [synset(w, w, "hypernym coloured", pos=p) for w, p in (("red", "a"), ("tan", "s"))]
    colours = loaded(lexicon("x", synset("coloured", "coloured", pos="a"), *parts))
    assert colours.similarity("red", "tan")["path"].score == 1 / 3


def test_database_files_unlike_princetons(tmp_path):
    own = {
        "flora.n": ("flora", "~ tree.n, ?x pet.n", ""),
        "tree.n": ("tree", "@ oak.n, ~ flora.n 1>1", "a tall plant"),
        "oak.n": ("oak", "@ tree.n", "a tree"),
    }
    write_wordnet(tmp_path / "dict", SYNSETS | own)
    manifest = read_source(tmp_path).manifest
    assert manifest.virtual_roots == ["n", "v"]
    assert manifest.oddities == {
        "is-a links between parts of speech or senses, kept as CROSSING_HYPERNYM": 1,
        "is-a links that close a cycle, kept as CYCLIC_HYPERNYM": 1,
        "noun roots, joined by a virtual root": 2,
        "pointers of the wordnet's own, kept as POINTER_QUESTION_MARK_X": 1,
        "relations given only by their inverse pointer": 2,
        "synsets without a definition": 1,
    }
    data = tmp_path / "dict" / "data.adv"
    data.write_text(data.read_text() * 2)
    with pytest.raises(DataError, match=r"data\.adv holds synset \d+ twice"):
        read_source(tmp_path)
    data.write_text("")
    with pytest.raises(DataError, match=r"data\.adv lacks synset \d+.*cut short"):
        read_source(tmp_path)


def test_listing_and_removing(loaded, command):
    def listed():
        return {row["graph"]: row for row in json.loads(command("graphs", "--format=json").stdout)}

    for name in ("one", "twin"):
        manifest = loaded(lexicon("x", synset("a", "a, b"), language="de"), graph=name).manifest
    cache = home() / "cache" / manifest.fingerprint
    cache.mkdir(parents=True)
    row = listed()["one"]
    assert (row["wordnet"], row["words"], row["languages"]) == ("X 1", 2, ["deu"])

    command("graphs", "remove", "one", "--yes")
    assert "one" not in listed()
    assert cache.exists()
    sensegraph.remove("twin")
    assert not cache.exists()
    assert "No graph named 'one'" in command("graphs", "remove", "one", ok=False).stderr
    for name in ("..", "", "a/b"):
        with pytest.raises(InputError):
            sensegraph.remove(name)


def test_a_damaged_graph_is_listed_and_can_be_removed(loaded):
    loaded(lexicon("x", synset("a", "a")), graph="damaged")
    next(home().glob("graphs/damaged/*/manifest.json")).write_text("{")
    assert "is damaged" in {graph.name: graph.fault for graph in sensegraph.graphs()}["damaged"]
    sensegraph.remove("damaged")
    assert not (home() / "graphs" / "damaged").exists()


def test_removing_from_neo4j_leaves_what_is_not_ours(odd_server, load_odd, command):
    uri = odd_server.uri
    assert [(g.name, g.manifest.name) for g in sensegraph.graphs(neo4j=uri)] == [
        ("default", "Odd 1")
    ]
    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", odd_server.password)) as driver:
        driver.execute_query("MATCH (s:Synset {id: 'dog.n.01'}) CREATE (:Note)-[:ABOUT]->(s)")
        with pytest.raises(StoreError, match="relationships of yours"):
            sensegraph.remove("default", neo4j=uri)
        driver.execute_query("MATCH (:Note)-[about]->() DELETE about")
        command("graphs", "remove", "default", "--neo4j", uri, input="n\n", ok=False)
        assert sensegraph.graphs(neo4j=uri)
        command("graphs", "remove", "default", "--neo4j", uri, "--yes")
        left = driver.execute_query("MATCH (n) RETURN labels(n) AS labels").records
        driver.execute_query("MATCH (note:Note) DELETE note")
    assert [row["labels"] for row in left] == [["Note"]]
    assert sensegraph.graphs(neo4j=uri) == []
    with pytest.raises(NotLoadedError):
        sensegraph.remove("default", neo4j=uri)
    load_odd(neo4j=uri)
