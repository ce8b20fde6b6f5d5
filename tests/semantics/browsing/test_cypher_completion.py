"""What is offered at the end of half a query."""

import pytest


@pytest.mark.parametrize(
    ("text", "first", "written"),
    [
        ("mat", "MATCH", "MATCH"),
        ("RETURN tolo", "toLower", "RETURN toLower("),
        ("MATCH (sense:Sense) RETURN se", "sense", "RETURN sense"),
        ("MATCH (s:sy", "Synset", "(s:Synset"),
        ("MATCH (s)-[:HYPERNYM|inst", "INSTANCE_HYPERNYM", "|INSTANCE_HYPERNYM"),
        ("MATCH (s:Synset {def", "definition", "{definition"),
        ("MATCH (:Word)-[:HAS_SENSE]->(s) RETURN s.le", "lemma", "s.lemma"),
        ("MATCH (s:Synset {id: 'ban", "bank.n.01", "{id: 'bank.n.01'"),
        ("MATCH (s:Synset {id: 'motorca", "motorcade.n.01", "'motorcade.n.01'"),
        ("MATCH (s:Synset {id: 'motorcar", "car.n.01", "'car.n.01'"),
        ('MATCH (s:Synset) WHERE s.id IN ["cat.n.01", "Ice cr', "ice_cream.n.01", 'cream.n.01"'),
        ("MATCH (w:Word) WHERE w.id = 'o\\'cl", "o'clock", "= 'o\\'clock'"),
        ("MATCH (s:Sense {id: 'dog%2", "dog%2:38:00::", "'dog%2:38:00::'"),
        ("MATCH (a), (b) call wu", "wup", "AS wup\n}\n"),
    ],
)
def test_the_first_offer(wordnet_embedded, text, first, written):
    offer = wordnet_embedded.complete_query(text)[0]
    assert offer.name == first
    assert text.endswith(offer.typed)
    assert (text.removesuffix(offer.typed) + offer.text).endswith(written)


def test_an_id_comes_with_its_definition(wordnet_embedded):
    offers = {o.name: o.about for o in wordnet_embedded.complete_query("MATCH (s {id: 'ban")}
    assert offers["bank.n.01"].startswith("sloping land")
    assert "bank" in offers


def test_only_the_properties_that_fit_are_offered(tiny_embedded):
    assert [o.name for o in tiny_embedded.complete_query("MATCH (w:Word) RETURN w.")] == ["id"]


@pytest.mark.parametrize(
    "text",
    ["// mat", "/* mat", "RETURN 'do", "MATCH (s {pos: 'do", "RETURN 1", "RETURN $ma", "“ma"],
)
def test_where_nothing_is_offered(tiny_embedded, text):
    assert tiny_embedded.complete_query(text) == []


def test_any_start_of_a_query_can_be_completed(tiny_embedded):
    text = tiny_embedded.measure_block("path") + " MATCH (`a b`:!(Word|%) {id: 'x\\'😀'}) // é"
    for end in range(len(text)):
        assert all(text[:end].endswith(o.typed) for o in tiny_embedded.complete_query(text[:end]))
