"""Reading a term as words and synsets, and suggesting one where it is unknown."""

import pytest

import sensegraph
from sensegraph import InputError, UnknownTermError
from sensegraph.semantics.lookup.spelling import Vocabulary

DOG = ("dog.n.01", "dog.n.02", "chase.v.01")


@pytest.mark.parametrize(
    ("text", "synsets"),
    [
        ("dog", DOG),
        (" Dogs ", DOG),
        ("geese", ("goose.n.01",)),
        ("hot dog", ("hot_dog.n.01",)),
        ("Hot_Dogs", ("hot_dog.n.01",)),
        ("hot-dog", ("hot_dog.n.01",)),
        ("looked up", ("look_up.v.01",)),
        ("running", ("run.v.01", "race.v.01", "running.n.01")),
        ("dóg", DOG),
        ("DOG.N.02", ("dog.n.02",)),
        ("hot dog.n.01", ("hot_dog.n.01",)),
        ("domestic_dog.n.1", ("dog.n.01",)),
        ("Synset('dog.n.02')", ("dog.n.02",)),
        ("Lemma('dog.n.01.domestic_dog')", ("dog.n.01",)),
        ("dog.n.01.dog", ("dog.n.01",)),
        ("dog#n#2", ("dog.n.02",)),
        ("good#a#2", ("fine.s.01",)),
        ("good.s.01", ("fine.s.01",)),
        ("dog#v", ("chase.v.01",)),
        ("dogs-n", DOG[:2]),
        ("good-j", ("good.a.01", "fine.s.01")),
        ("00000170-n", ("dog.n.01",)),
        ("n00000170", ("dog.n.01",)),
        ("dog%1:00:01::", ("dog.n.02",)),
        ("galore", ("fine.s.01",)),
        *[(word, ("null.n.01",)) for word in ("null", "nan", "007", "9/11", "9/11.n.01")],
    ],
)
def test_every_way_of_writing_a_term(tiny, text, synsets):
    assert tiny.term(text).synsets == synsets


def test_a_satellite_answers_to_both_spellings_of_its_offset(tiny):
    offset = tiny.senses("fine.s.01")[0].offset
    assert offset.endswith("-s")
    assert tiny.term(offset).synsets == tiny.term(offset[:-1] + "a").synsets == ("fine.s.01",)


def test_a_term_says_how_it_was_read(tiny):
    assert tiny.term("Geese").words == ("goose",)
    assert tiny.term("goose.n.01").words == ()


def test_senses_are_those_of_the_word_asked_for(tiny):
    first, second = tiny.senses("ran")
    assert (first.synset, first.count, first.frames) == ("run.v.01", 30, ["Somebody ----s"])
    assert (second.synset, second.lemma, second.number) == ("race.v.01", "run", 2)
    assert tiny.senses("race.v.01")[0].lemma == "race"
    assert tiny.senses(second.key) == [second]


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [("pupy", "puppy"), ("dgo", "dog"), ("dog.n.09", "dog.n.01"), ("dog#n#0", "dog.n.01")],
)
def test_an_unknown_term_gets_near_matches(tiny, text, suggestion):
    with pytest.raises(UnknownTermError, match=f"Did you mean {suggestion}") as caught:
        tiny.term(text)
    assert caught.value.suggestions[0] == suggestion


@pytest.mark.parametrize(
    ("text", "pos", "message"),
    [
        ("", None, "empty"),
        ("x" * 201, None, "at most 200"),
        (7, None, "A term is text"),
        ("cat", "verb", "no verb sense"),
        ("cat", "article", "not a part of speech"),
        ("'}) DETACH DELETE (n) //", None, "is not in Tiny"),
    ],
)
def test_bad_terms_are_explained(tiny, text, pos, message):
    with pytest.raises(InputError, match=message):
        tiny.senses(text, pos=pos)


@pytest.mark.parametrize(("text", "pos"), [("pupy", None), ("pupy@eng", None), ("cat", "verb")])
def test_suggestions_are_found_only_when_they_are_read(tiny, monkeypatch, text, pos):
    asked = []
    monkeypatch.setattr(Vocabulary, "near_matches", lambda _, word, *__: asked.append(word) or [])
    with pytest.raises(UnknownTermError) as caught:
        tiny.senses(text, pos=pos)
    assert not asked
    assert str(caught.value).startswith(caught.value.cause)
    assert caught.value.suggestions == ()
    assert asked == [text.partition("@")[0]]


def test_suggestions_can_be_read_once_the_lexicon_is_closed(tiny_embedded):
    with pytest.raises(UnknownTermError) as caught, sensegraph.open(graph="tiny") as lexicon:
        lexicon.senses("pupy")
    assert str(caught.value).endswith("Did you mean puppy?")
