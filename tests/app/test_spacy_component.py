"""The spaCy component, and disambiguating tokens that a caller has made."""

import os
import subprocess
import sys
import tomllib

import pytest
import spacy
from spacy.tokens import Doc

import sensegraph.spacy_component  # noqa: F401
from sensegraph import InputError
from sensegraph.loaders.corpora import spacy_model
from tests.support.manual import ROOT

TAGGED = "The/DT geese/NNS ran/VBD ./. Cats/NNS eat/VBP"
SCRIPT = """
import sys
import spacy
from spacy.tokens import DocBin

assert "sensegraph" not in sys.modules
nlp = spacy.load(sys.argv[1], exclude=["parser", "ner"])
assert "sensegraph.api" not in sys.modules
nlp.add_pipe("sensegraph", config={"method": "first", "graph": "tiny"})
nlp("A cat ran.")
nlp.to_disk("pipeline")
docs = spacy.load("pipeline").pipe(["The geese ran.", "", "A hot dog"], n_process=2, batch_size=1)
stored = DocBin(docs=docs, store_user_data=True).to_bytes()
for doc in DocBin(store_user_data=True).from_bytes(stored).get_docs(spacy.blank("en").vocab):
    print([token._.synset for token in doc])
"""


def test_spacy_finds_the_component_and_its_synsets_travel(tiny_embedded, tmp_path):
    """The project's entry point is put on the path, as an older installation may lack it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [(name, target)] = project["entry-points"]["spacy_factories"].items()
    (folder := tmp_path / "component-1.dist-info").mkdir()
    (folder / "METADATA").write_text("Name: component\nVersion: 1\n")
    (folder / "entry_points.txt").write_text(f"[spacy_factories]\n{name} = {target}\n")
    command = [sys.executable, "-c", SCRIPT, os.fspath(spacy_model())]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=600).splitlines() == [
        "[None, Synset('goose.n.01'), Synset('run.v.01'), None]",
        "[]",
        "[None, Synset('hot_dog.n.01'), Synset('hot_dog.n.01')]",
    ]


@pytest.mark.parametrize(
    "annotations",
    [
        {"tags": ["NNS", "_SP", "VBP", "NNS"]},
        {"pos": ["NOUN", "SPACE", "VERB", "NOUN"]},
        {"pos": ["NOUN", "SPACE", "VERB", "NOUN"], "tags": ["N+pl", "sp", "V+pres", "N+pl"]},
    ],
)
def test_the_pipelines_own_tags_decide(tiny_embedded, annotations):
    nlp = spacy.blank("en")
    tagger = nlp.add_pipe("sensegraph", config={"method": "first", "graph": "tiny"})
    doc = tagger(Doc(nlp.vocab, ["Dogs", "\n", "dog", "geese"], **annotations))
    assert [token._.synset_name for token in doc] == ["dog.n.01", None, "chase.v.01", "goose.n.01"]
    assert doc[0]._.synset == tiny_embedded.wordnet.synset("dog.n.01")
    assert doc[0]._.sense_key == tiny_embedded.senses("dog")[0].key
    [choice] = tiny_embedded.disambiguate(doc[3:], method="first")
    assert doc.text[slice(*choice.span)] == "geese"


@pytest.mark.parametrize(
    "tokens",
    [
        ["The", "geese", "ran", ".", "Cats", "eat"],
        [["The", "geese", "ran", "."], [], ["Cats", "eat"]],
        [
            ("The", "DT"),
            ("geese", "NNS"),
            ("ran", "VBD"),
            (".", "."),
            ("Cats", "NNS"),
            ("eat", "VB"),
        ],
        spacy.blank("en")("The geese ran. Cats eat"),
    ],
)
def test_tokens_are_disambiguated_as_their_text_is(tiny, tokens):
    expected = tiny.disambiguate("The geese ran. Cats eat", method="first").records()
    assert len(expected) == 4
    assert tiny.disambiguate(tokens, method="first").records() == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [(7, "not int"), (["dog", None], "Token 2"), (["The dog ran to the old cat"], "whole text")],
)
def test_what_is_no_tokens_is_explained(tiny_embedded, given, message):
    with pytest.raises(InputError, match=message):
        tiny_embedded.disambiguate(given, method="first")
