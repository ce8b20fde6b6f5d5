"""The table of a word's collocation and bag-of-words features."""

import pytest

from sensegraph import InputError


def test_the_features_of_a_word_stay_within_its_sentence(wordnet_embedded):
    text = "The river rose. She sat on the banks of the muddy stream."
    found = wordnet_embedded.context_features(text, "Bank")
    values = found.groupby("feature")["value"].agg(list)
    assert [*values["word -1"], *values["form"], *values["word +3"]] == ["the", "banks", "muddy"]
    assert values["tag +3"] == ["ADJ"]
    assert values["pair"] == ["on the _", "the _ of", "_ of the"]
    assert found[found["kind"] == "bag of words"]["value"].tolist() == ["sit", "muddy", "stream"]


def test_every_use_is_listed_unless_an_id_names_one(wordnet_embedded):
    text = "The bank: it is a bank."
    both = wordnet_embedded.context_features(text, "bank")
    assert both[both["feature"] == "word +1"]["value"].tolist() == [":", "."]
    last = wordnet_embedded.disambiguate(text, method="first")[-1]
    assert set(wordnet_embedded.context_features(text, last.id)["id"]) == {last.id}


@pytest.mark.parametrize(("text", "word"), [("A dog.", "cat"), ("The dog.", "the"), ("", "dog")])
def test_a_word_without_features_is_named(wordnet_embedded, text, word):
    with pytest.raises(InputError, match=f"does not have '{word}'"):
        wordnet_embedded.context_features(text, word)
