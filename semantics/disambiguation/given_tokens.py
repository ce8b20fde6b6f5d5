"""Reading text that a caller has already cut into tokens: spaCy's, or a list of words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import Any

from sensegraph import limits
from sensegraph.base.errors import InputError
from sensegraph.graph.tagged_text import OPEN_CLASSES, universal_tag
from sensegraph.graph.text import word_id
from sensegraph.semantics.disambiguation.inventory import SenseInventory
from sensegraph.semantics.disambiguation.models import Models
from sensegraph.semantics.disambiguation.tokens import CLASSES, LONGEST_WORD, Token

_LONGEST_SENTENCE = 600
"""Tokens. A longer sentence is read in pieces."""
_PENN = {"NOUN": "NN", "PROPN": "NNP", "VERB": "VB", "AUX": "VB", "ADJ": "JJ", "ADV": "RB"}
_PENN |= {"ADP": "IN", "SCONJ": "IN", "DET": "DT", "PRON": "PRP", "NUM": "CD", "CCONJ": "CC"}
"""The nearest Penn tag to each Universal one that the search for entries looks at."""
_AUXILIARIES = ("be", "have", "do")
_UNSAID = "?"
"""A `Token.pos` that is yet to be worked out from the Penn tag."""


def given_sentences(models: Models, given: Any) -> Iterator[list[Token]]:
    """Return the tagged sentences of a caller's tokens. Only tokens with no tags are tagged anew.

    `given` is a spaCy `Doc` or `Span`, or a list of tokens or of such lists. A token is spaCy's, a
    word, or a (word, tag) pair. Words and pairs stand where they would if spaces joined them.
    """
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        kind = type(given).__name__
        raise InputError(f"The text must be a string, a spaCy Doc or tokens, not {kind}.")
    items = list(given)
    are_sentences = all(isinstance(item, list) for item in items)
    flat = [token for item in items for token in item] if are_sentences else items
    if flat and all(hasattr(token, "tag_") for token in flat):
        tokens = [_from_spacy(token) for token in flat]
        starts = [token.is_sent_start for token in flat]
    else:
        tokens, starts = _from_words(flat), [None] * len(flat)
    if are_sentences:
        starts = [at == 0 for item in items for at in range(len(item))]
    sentences = list(_sentences(tokens, starts))
    if any(token.tag for token in tokens):
        return ([_completed(models.inventory, token) for token in its] for its in sentences)
    return _tagged(models, sentences)


def _from_spacy(token: Any) -> Token:
    is_penn = token.tag_ and (universal_tag(token.tag_) != "X" or not token.pos_)
    tag = _PENN.get(token.tag_, token.tag_) if is_penn else _PENN.get(token.pos_, token.pos_)
    pos = CLASSES.get(token.pos_, "") if token.pos_ else _UNSAID
    return Token(token.text, token.lemma_, tag, pos, token.idx, token.idx + len(token))


def _from_words(items: Sequence[Any]) -> list[Token]:
    tokens, start = [], 0
    for number, item in enumerate(items, 1):
        word, tag = item if isinstance(item, tuple) and len(item) == 2 else (item, "")
        if not (isinstance(word, str) and isinstance(tag, str)):
            raise InputError(f"Token {number} should be a word or (word, tag), not {item!r:.60}.")
        if word.strip().count(" ") >= limits.MOST_TOKEN_WORDS:
            raise InputError(
                f"Token {number} has over {limits.MOST_TOKEN_WORDS} words, so it seems to be a "
                "whole text. Disambiguate each text by itself."
            )
        pos = CLASSES.get(tag, "") if tag in _PENN else _UNSAID
        tokens.append(Token(word, "", _PENN.get(tag, tag), pos, start, start + len(word)))
        start += len(word) + 1
    return tokens


def _sentences(tokens: list[Token], starts: list[bool | None]) -> Iterator[list[Token]]:
    """Yield the sentences without their white space. Where no start is marked, full stops tell."""
    opens = (
        at > 0 and (tokens[at - 1].text in (".", "!", "?") if start is None else start)
        for at, start in enumerate(starts)
    )
    for _, pairs in groupby(zip(accumulate(opens), tokens, strict=True), lambda pair: pair[0]):
        words = (its for _, its in pairs if its.text.strip() and len(its.text) <= LONGEST_WORD)
        while sentence := list(islice(words, _LONGEST_SENTENCE)):
            yield sentence


def _completed(inventory: SenseInventory, token: Token) -> Token:
    """Return a token with the lemma and the part of speech that its tag implies, if it has none."""
    pos = OPEN_CLASSES.get(universal_tag(token.tag), "") if token.pos == _UNSAID else token.pos
    form = word_id(token.text)
    lemma = token.lemma or next(iter(inventory.bases(form, pos) if pos else ()), form)
    if token.pos == _UNSAID and (
        token.tag in ("MD", "WRB") or (pos == "v" and lemma in _AUXILIARIES)
    ):
        pos = ""
    return token._replace(lemma=lemma, pos=pos)


def _tagged(models: Models, sentences: list[list[Token]]) -> Iterator[list[Token]]:
    if not sentences:
        return
    docs = models.pipeline.parse([token.text for token in its] for its in sentences)
    for sentence, doc in zip(sentences, docs, strict=True):
        yield [
            token._replace(lemma=word.lemma_, tag=word.tag_, pos=CLASSES.get(word.pos_, ""))
            for token, word in zip(sentence, doc, strict=True)
        ]
