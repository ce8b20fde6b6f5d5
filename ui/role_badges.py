"""A role's colour, which is the same on every page."""

from sensegraph.ui.text import Html, tag
from sensegraph.ui.theme import tinted

_HUES = {
    "ARG0": "teal",
    "ARG1": "amber",
    "ARG2": "rose",
    "ARG3": "purple",
    "ARG4": "pink",
    "ARG5": "rust",
    "ARGM-TMP": "sky",
    "ARGM-LOC": "green",
    "ARGM-NEG": "rust",
    "ARGM-MNR": "olive",
    "ARGM-MOD": "brown",
}


def role_style(role: str) -> str:
    return tinted(_HUES.get(role.removeprefix("R-").removeprefix("C-"), "slate"))


def badge(role: str) -> Html:
    return tag("span", role, class_="sg-role", style=role_style(role))
