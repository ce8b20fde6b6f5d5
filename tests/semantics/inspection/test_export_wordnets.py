"""Exports as WN-LMF and SKOS, which load back, and as synonyms for search engines."""

import json

import networkx as nx
import pytest
from wn import lmf, validate

import sensegraph
from sensegraph import InputError
from sensegraph.loaders.wordnets.sources import read_source
from tests.support.tiny_wordnet import SYNSETS

SHOP = """\
id;term;parent;synonyms;definition;label@fr
a/1;Home & garden;;;"<all> ""of"" it";Maison
a 2;Pots, pans;a/1;"#1 pans|a=>b|c\\d";;
"""


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "shop.csv").write_text(SHOP)
    sensegraph.load(tmp_path / "shop.csv", graph="scratch", replace=True)
    with sensegraph.open(graph="scratch") as lexicon:
        yield lexicon


def content(tables):
    """Return the properties of a graph's nodes, and its edges, in no order."""
    nodes = {
        (label, row["id"], name, str(round(value, 9) if isinstance(value, float) else value))
        for label, table in tables.nodes.items()
        for row in table.to_dict("records")
        for name, value in row.items()
    }
    return nodes, set(tables.edges.itertuples(index=False))


def findings(path):
    return {
        code
        for lexicon in lmf.load(path, progress_handler=None)["lexicons"]
        for code, check in validate.validate(lexicon, progress_handler=None).items()
        if check["items"]
    }


def test_database_files_come_back_from_lmf_equal(tiny, tiny_folder, tmp_path):
    assert tiny.export(tmp_path / "tiny.xml").nodes == len(SYNSETS)
    before, after = read_source(tiny_folder), read_source(tmp_path / "tiny.xml")
    assert content(after) == content(before)
    assert (after.manifest.name, after.manifest.offsets) == (
        tiny.manifest.name,
        tiny.manifest.offsets,
    )
    assert findings(tmp_path / "tiny.xml") == set()


def test_an_odd_wordnet_comes_back_from_lmf_equal(odd, odd_embedded, tmp_path):
    odd.export(tmp_path / "odd.xml")
    origin = odd_embedded.manifest.origin
    before = read_source(*origin["sources"], lexicons=origin["lexicons"])
    after = read_source(tmp_path / "odd.xml")
    assert [a ^ b for a, b in zip(content(after), content(before), strict=True)] == [set(), set()]
    assert after.manifest.translations == before.manifest.translations
    # The source has a synset with no word, a one-way antonym and a relation of a synset to itself.
    assert findings(tmp_path / "odd.xml") == {"W301", "W404", "W502"}


@pytest.mark.parametrize("name", ["a.xml", "a.xml.gz", "a.ttl", "a.rdf", "a.nt", "a.jsonld"])
def test_a_taxonomy_comes_back_equal(shop, tmp_path, name):
    assert shop.export(tmp_path / name) == (2, 1)
    assert content(read_source(tmp_path / name)) == content(read_source(tmp_path / "shop.csv"))


def test_skos_keeps_the_synsets_of_a_wordnet_and_their_relations(tiny, tiny_folder, tmp_path):
    tiny.export(tmp_path / "tiny.ttl")
    both = [content(read_source(source)) for source in (tiny_folder, tmp_path / "tiny.ttl")]
    before, after = (
        (
            {value for value in nodes if value[0] == "Synset" and value[2] != "ic"},
            {edge for edge in edges if edge.source_label == edge.target_label == "Synset"},
        )
        for nodes, edges in both
    )
    assert after == before


def test_a_subtree_keeps_its_names(wordnet_embedded, tmp_path):
    wordnet_embedded.export(tmp_path / "corgis.xml", under="corgi")
    synsets = read_source(tmp_path / "corgis.xml").nodes["Synset"]
    assert set(synsets["id"]) == {"corgi.n.01", "pembroke.n.01", "cardigan.n.02"}
    assert findings(tmp_path / "corgis.xml") == set()


def test_synonyms_are_escaped_and_follow_the_language(shop, command, tmp_path):
    rule = r"Pots\, pans, \#1 pans, a\=>b, c\\d"
    said = command("export", tmp_path / "en.txt", "--format=solr", "--graph=scratch").stderr
    assert (tmp_path / "en.txt").read_text() == f"{rule}\n"
    assert "holds 1 rule" in said
    shop.in_language(["eng", "fra"]).export(tmp_path / "set.json", "elasticsearch")
    assert json.loads((tmp_path / "set.json").read_text())["synonyms_set"] == [
        {"id": "home_&_garden.n.01", "synonyms": "Home & garden, Maison"},
        {"id": "pots,_pans.n.01", "synonyms": rule},
    ]


def test_graphml_of_synsets_alone_labels_its_edges(odd, tmp_path):
    odd.export(tmp_path / "odd.graphml", synsets_only=True)
    read, whole = nx.read_graphml(tmp_path / "odd.graphml"), odd.to_networkx()
    synsets = whole.subgraph(node for node, kind in whole.nodes(data="kind") if kind == "Synset")
    assert dict(read.nodes(data="depth")) == dict(synsets.nodes(data="depth"))
    assert set(read.edges(data="label")) == set(synsets.edges(data="type"))


@pytest.mark.parametrize("format", ["lmf", "skos", "solr"])
def test_no_export_replaces_a_file_of_the_users(shop, tmp_path, format):
    with pytest.raises(InputError, match="not an earlier export"):
        shop.export(tmp_path / "shop.csv", format, force=True)
    assert (tmp_path / "shop.csv").read_text() == SHOP


def test_lmf_keeps_the_order_of_a_shared_inflection(tmp_path):
    terms = {"b": "zebra", "a": "ass"}
    (source := tmp_path / "equids.obo").write_text(
        "".join(
            f'[Term]\nid: {i}\nname: {t}\nsynonym: "equid" BROAD []\n' for i, t in terms.items()
        )
    )
    sensegraph.load(source, graph="scratch", replace=True)
    sensegraph.open(graph="scratch").export(tmp_path / "equids.xml")
    inflections = read_source(tmp_path / "equids.xml").nodes["Inflection"]
    assert inflections["bases"].tolist() == [["zebra", "ass"]]
