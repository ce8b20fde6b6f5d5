"""Disambiguate: which sense each word of a text has, and learning a word's senses from a corpus."""

from sensegraph import Lexicon
from sensegraph.ui import navigation
from sensegraph.ui.pages.disambiguate import bootstrapping, induction, text_view

TITLE = "Disambiguate"
ICON = "match_word"
ORDER = 50

_VIEWS = {"text": text_view, "bootstrap": bootstrapping, "induce": induction}


def render(lexicon: Lexicon) -> None:
    view = navigation.chosen_tab("view", {name: name.capitalize() for name in _VIEWS})
    _VIEWS[view].render(lexicon)
