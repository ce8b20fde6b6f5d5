"""A box that suggests terms as one types, and writes the chosen one into the address."""

from collections.abc import Collection, Iterator

import streamlit as st

from sensegraph import SensegraphError
from sensegraph.api.browsing import Suggestion, word_id
from sensegraph.ui import lexicons, view
from sensegraph.ui.text import Html, counted, join, tag

_SCRIPT = """
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".sg")
  if (!root.firstChild) root.innerHTML = data.box
  const input = root.querySelector("input"), list = root.querySelector("[role=listbox]")
  if (root.term !== data.term && !root.typing) input.value = data.term
  root.term = data.term
  const open = (isOpen) => {
    list.hidden = !isOpen
    input.ariaExpanded = isOpen
  }
  if (root.typing && data.typed === input.value && list.dataset.typed !== data.typed) {
    list.innerHTML = data.options
    list.dataset.typed = data.typed
    open(Boolean(data.options))
  }

  const stop = () => {
    clearTimeout(root.timer)
    root.typing = false
    delete list.dataset.typed
    open(false)
  }
  const commit = (term, parameter = data.parameter) => {
    stop()
    if (!term.trim()) return
    input.value = term
    const url = new URL(location)
    for (const name of data.resets) url.searchParams.delete(name)
    url.searchParams.set(parameter, term.trim())
    window.sensegraph.go(url.href)
  }
  const pick = ({ dataset }) => commit(dataset.term, dataset.parameter)
  input.onfocus = () => input.select()
  input.oninput = () => {
    root.typing = true
    clearTimeout(root.timer)
    root.timer = setTimeout(() => setTriggerValue("typed", input.value), 30)
  }
  input.onblur = () => (root.typing && data.on_leaving ? commit(input.value) : stop())
  input.onkeydown = (event) => {
    const options = list.hidden ? [] : [...list.querySelectorAll("[role=option]")]
    const at = options.findIndex((option) => option.ariaSelected === "true")
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (event.isComposing) return
    if (event.key === "Enter") at < 0 ? commit(input.value) : pick(options[at])
    if (event.key === "Escape") open(false)
    if (step) {
      event.preventDefault()
      const next = at < 0 && step < 0 ? options.at(-1) : options[at + step]
      options.forEach((option) => { option.ariaSelected = option === next })
    }
  }
  list.onmousedown = (event) => {
    event.preventDefault()  // or the box would lose the focus first
    const option = event.target.closest("[role=option]")
    if (option) pick(option)
  }
}
"""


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
    view.component("search", _SCRIPT)(key=key, data=data, on_typed_change=remember)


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
