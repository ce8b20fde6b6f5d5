"""Which words a form is read as, and in what order, on the real WordNet."""

import pytest

from sensegraph import InputError, UnknownTermError
from sensegraph.base.code_version import code_files
from sensegraph.semantics.lookup.morphology import base_forms


@pytest.mark.parametrize(
    ("form", "pos", "words"),
    [
        *[("caned", "v", "cane"), ("canned", "v", "can"), ("pining", "v", "pine")],
        *[("wines", "v", "wine"), ("quoted", "v", "quote"), ("singed", "v", "singe")],
        *[("singing", "v", "sing"), ("dyeing", "v", "dye"), ("dying", "v", "die")],
        *[("labeled", "v", "label"), ("labelled", "v", "label"), ("focussed", "v", "focus")],
        *[("bused", "v", "bus"), ("ageing", "v", "age"), ("aging", "v", "age")],
        *[("sauteed", "v", "saute"), ("routed", "v", "rout route"), ("echoes", "v", "echo")],
        *[("autopsied", "v", "autopsy"), ("was", "v", "be")],
        *[("serves", "n", "serve"), ("wolves", "n", "wolf"), ("corpses", "n", "corpse")],
        *[("stomachs", "n", "stomach"), ("doses", "n", "dose"), ("omen", "n", "omen")],
        *[("firemen", "n", "fireman"), ("glassesful", "n", "glassful"), ("cupsful", "n", "cupful")],
        *[("cuter", "a", "cute"), ("commonest", "a", "common"), ("simpler", "a", "simple")],
        *[("frothier", "a", "frothy"), ("unkindest", "a", "unkind"), ("westerner", "a", "")],
        *[("DVDs", "n", "dvd"), ("Americans", "n", "american"), ("Kennedys", "n", "kennedy")],
        *[
            ("1960s", "n", "1960s"),
            ("Romans", "n", "roman romans"),
            ("sons-in-law", "n", "son-in-law"),
        ],
        *[("B-52s", "n", "b-52"), ("Burkes", "n", "burke"), ("fiver", "a", "")],
        *[("has", "n", ""), ("was", "n", ""), ("begins", "n", ""), ("believes", "n", "")],
    ],
)
def test_a_base_counts_only_if_it_inflects_to_the_form(wordnet_embedded, form, pos, words):
    try:
        found = wordnet_embedded.term(form, pos=pos).words
    except UnknownTermError:
        found = ()
    assert sorted(found) == words.split()


@pytest.mark.parametrize("form", ["lest", "viest", "its", "nys", "Frencher", "thinked", "makeing"])
def test_what_is_no_inflection_is_unknown(wordnet_embedded, form):
    with pytest.raises(UnknownTermError, match="is not in WordNet"):
        wordnet_embedded.term(form)


def test_doubling_needs_no_exception_list():
    assert "blog" in base_forms("blogged", "v", {})
    assert "blog" not in base_forms("bloged", "v", {})


@pytest.mark.parametrize(
    ("word", "first"),
    [("is", "be.v.01"), ("high", "high.a.01"), ("gates", "gate.n.01"), ("saw", "see.v.01")],
)
def test_the_commonest_reading_is_first(wordnet, word, first):
    senses = wordnet.senses(word)
    assert senses[0].synset == wordnet.entry(word).synset.id == first
    assert wordnet.suggest(word)[0].synset.id == first
    assert senses[0].count == max(sense.count for sense in senses)


def test_the_commonest_reading_wins_a_tie_for_one_pair_and_for_many(wordnet_embedded):
    pairs = [("says", "say"), ("gates", "gates"), ("runs", "ran"), ("takes", "take")]
    many = wordnet_embedded.score(pairs, measures=["path", "lesk"], senses=True)
    assert list(many["path_a"][:2]) == ["state.v.01", "gate.n.01"]
    for (a, b), row in zip(pairs, many.to_dict("records"), strict=True):
        for name, one in wordnet_embedded.similarity(a, b, measures=["path", "lesk"]).items():
            assert (one.score, one.a, one.b) == (row[name], row[f"{name}_a"], row[f"{name}_b"])


def test_neighbours_of_the_commonest_sense_win_a_tie(wordnet_embedded):
    assert set(wordnet_embedded.nearest("says", measure="path", k=3)["sense"]) == {"state.v.01"}


def test_satellites_can_be_asked_for_alone(wordnet_embedded):
    lexicon = wordnet_embedded
    assert {sense.pos for sense in lexicon.senses("cold", pos="s")} == {"s"}
    assert {sense.pos for sense in lexicon.senses("cold", pos="a")} == {"a", "s"}
    assert lexicon.term("cold#s").synsets == lexicon.term("cold", pos="satellite").synsets
    pairs = [("cold", "hot"), ("cold.a.01", "hot")]
    many = lexicon.score(pairs, measures="lesk", pos="s", senses=True)
    one = lexicon.similarity("cold", "hot", measures="lesk", pos="s")["lesk"]
    assert (many["lesk"][0], many["lesk_a"][0]) == (one.score, one.a)
    assert ".s." in one.a
    assert many["note"][1] == "'cold.a.01' has no satellite adjective sense."


@pytest.mark.parametrize(
    ("tag", "pos"),
    [("VBZ", "v"), ("AUX", "v"), ("PROPN", "n"), ("nnps", "n"), ("JJR", "a"), ("RBS", "r")],
)
def test_penn_and_universal_tags_are_parts_of_speech(wordnet_embedded, tag, pos):
    assert set(wordnet_embedded.term("well", pos=tag).classes) == {pos}
    assert set(wordnet_embedded.term(f"well#{tag}").classes) == {pos}


def test_a_missing_part_of_speech_is_named_with_words_that_have_it(wordnet_embedded):
    with pytest.raises(UnknownTermError, match="'slowly' has no verb sense"):
        wordnet_embedded.term("slowly#v")
    with pytest.raises(UnknownTermError, match="has no noun sense") as caught:
        wordnet_embedded.term("dry_clean", pos="noun")
    assert "dry cleaner" in caught.value.suggestions
    many = wordnet_embedded.score([("dry_clean", "wash")], measures="path", pos="noun")
    assert many["note"][0] == str(caught.value)


def test_routes_take_the_senses_of_words_that_are_related(wordnet_embedded):
    found = wordnet_embedded.routes(["mouse", "keyboard"], "device")
    assert (found.ancestor, found.routes[0][0]) == ("device.n.01", "mouse.n.04")
    with pytest.raises(InputError, match="not an ancestor of mouse"):
        wordnet_embedded.routes(["mouse", "keyboard"], "plant")


def test_definitions_are_searched_by_true_inflections(wordnet_embedded):
    matches = wordnet_embedded.search_definitions("hop", limit=1000, encoder=False).matches
    seen = {m.synset.definition[slice(*span)].lower() for m in matches for span in m.spans}
    assert "hopping" in seen
    assert seen <= {"hop", "hops", "hopped", "hopping"}


@pytest.mark.parametrize(
    "module", ["similarity.bulk.term_table", "disambiguation.lesk", "roles.training"]
)
def test_caches_of_words_are_keyed_by_the_rules(module):
    assert "morphology.py" in {file.name for file in code_files(f"sensegraph.semantics.{module}")}
