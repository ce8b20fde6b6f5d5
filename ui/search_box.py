"""A box that suggests terms as one types, and writes the chosen one into the address."""

from collections.abc import Collection, Iterator

import streamlit as st

from sensegraph import SensegraphError
from sensegraph.api.browsing import Suggestion, word_id
from sensegraph.ui import interactive, lexicons
from sensegraph.ui.text import Html, counted, join, tag


@st.fragment
def search_box(
    label: str,
    parameter: str,
    term: str,
    *,
    resets: Collection[str] = (),
    definitions: bool = False,
) -> None:
    """Shows `term`. Choosing another sets `parameter` and drops the parameters in `resets`.

    With `definitions` it also offers to search them, which sets the parameter `definition`.
    """
    key = f"search-{parameter}"

    def remember() -> None:
        st.session_state[f"{key}-typed"] = st.session_state[key].get("typed")

    typed = str(st.session_state.pop(f"{key}-typed", None) or "")
    field = tag(
        "input",
        type="search",
        role="combobox",
        aria_label=label,
        aria_expanded="false",
        placeholder=label,
        autocomplete="off",
        spellcheck="false",
    )
    options = tag("div", role="listbox", hidden=True)
    data = {
        "box": tag("div", tag("i", data_icon="search"), field, options, class_="sg-search"),
        "term": term,
        "parameter": parameter,
        "resets": list(resets),
        "on_leaving": not definitions,
        "typed": typed,
        "options": join(_options(typed, definitions)) if typed.strip() else "",
    }
    interactive.component("search")(key=key, data=data, on_typed_change=remember)


def _options(typed: str, definitions: bool) -> Iterator[Html]:
    try:
        suggestions = lexicons.current().suggest(typed)
    except SensegraphError as error:
        yield tag("p", str(error))
        return
    if not suggestions or suggestions[0].kind == "near":
        yield tag("p", "Did you mean" if suggestions else "No word is like this")
    yield from map(_option, suggestions)
    if definitions:
        offer = tag("span", "Search definitions for ", tag("strong", typed))
        yield tag("div", offer, role="option", data_term=typed, data_parameter="definition")


def _option(found: Suggestion) -> Html:
    read_as = found.words or (found.synset.id,)
    other = found.kind == "exact" and word_id(found.term) not in map(word_id, read_as)
    return tag(
        "div",
        tag("strong", found.term, f" → {', '.join(read_as)}" if other else None),
        tag("span", found.synset.definition, class_="sg-muted"),
        tag("small", counted(found.senses, "sense")) if found.senses > 1 else None,
        role="option",
        data_term=found.term,
    )
