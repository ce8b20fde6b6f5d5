"""The colours of the light and the dark theme."""

from functools import cache
from pathlib import Path

import streamlit as st

COLOURS = {
    "page": ("#ffffff", "#14161d"),
    "panel": ("#f5f6fa", "#1d202a"),
    "line": ("#dfe2ea", "#323746"),
    "text": ("#1c2030", "#e7e9f0"),
    "muted": ("#646b80", "#9aa1b5"),
    "accent": ("#4b4fd6", "#979dff"),
    "teal": ("#0b8079", "#45cdbf"),
    "amber": ("#a86200", "#f0b04f"),
    "rose": ("#c92f5b", "#ff86a5"),
    "green": ("#3b8020", "#8fd06c"),
    "sky": ("#0b74b8", "#63bdf5"),
    "purple": ("#9440c4", "#d29bf5"),
    "rust": ("#c2491a", "#ff9a6e"),
    "olive": ("#777400", "#cfca5a"),
    "pink": ("#b8359a", "#f590dc"),
    "brown": ("#85603f", "#cfab8a"),
    "slate": ("#52708a", "#9db8cf"),
}
"""Light, then dark. In markup, `var(--sg-NAME)` follows the theme by itself."""

HUES = tuple(COLOURS)[5:]
"""For telling categories apart. Each is readable as text on the page."""


def tinted(hue: str) -> str:
    """The `style` that gives an element its colour."""
    return f"--hue:var(--sg-{hue})"


def hue(position: int) -> str:
    """The `HUES`, over and over."""
    return HUES[position % len(HUES)]


def colour(name: str) -> str:
    """A colour for a chart, in this visitor's theme."""
    return COLOURS[name][st.context.theme.type == "dark"]


@cache
def style_sheet() -> str:
    """The colours, and every `.css` file of `ui/styles/`."""
    colours = "".join(f"--sg-{name}:light-dark({a},{b});" for name, (a, b) in COLOURS.items())
    files = sorted((Path(__file__).parent / "styles").glob("*.css"))
    rules = "".join(file.read_text(encoding="utf-8") for file in files)
    return f"<style>:root{{{colours}}}{rules}</style>"


def settings() -> dict[str, object]:
    """Streamlit's own theme options."""
    options: dict[str, object] = {
        "theme.baseFontSize": 15,
        "theme.baseRadius": "0.5rem",
        "theme.codeFontSize": "0.8rem",
        "theme.headingFontSizes": ["1.6rem", "1.3rem", "1.1rem", "1rem", "1rem", "1rem"],
        "theme.linkUnderline": False,
        "theme.showSidebarBorder": True,
        "theme.showWidgetBorder": True,
    }
    roles = {
        "backgroundColor": "page",
        "secondaryBackgroundColor": "panel",
        "borderColor": "line",
        "textColor": "text",
        "linkColor": "accent",
    }
    for side, mode in enumerate(("light", "dark")):
        options |= {f"theme.{mode}.{role}": COLOURS[name][side] for role, name in roles.items()}
        options[f"theme.{mode}.primaryColor"] = ("#4b4fd6", "#686ef0")[side]  # under white text
        options[f"theme.{mode}.chartCategoricalColors"] = [COLOURS[hue][side] for hue in HUES]
    return options
