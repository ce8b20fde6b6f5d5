"""A text whose words can be clicked, and the senses of the chosen one."""

from collections.abc import Iterator

import streamlit as st

from sensegraph import PARTS_OF_SPEECH, Lexicon, SensegraphError
from sensegraph.api.disambiguating import COLUMNS, METHODS, Candidate, Choice, Disambiguation
from sensegraph.ui import downloads, messages, navigation, view
from sensegraph.ui.disambiguation.parts import bar, href
from sensegraph.ui.text import Html, counted, show, tag

LONGEST = 20_000
"""Characters. The command takes longer texts."""

_LONGEST_IN_ADDRESS = 400
_UNSURE = 0.5
_EXAMPLES = (
    "I get money from the bank. The bank of the river was nice.",
    "The plant was closed after its workers went on strike.",
    "She played the bass while he grilled a sea bass.",
)


def render(lexicon: Lexicon) -> None:
    text = st.query_params.get("text") or st.session_state.get("wsd-long", "")
    if st.session_state.get("wsd-shown") != text or "wsd-text" not in st.session_state:
        st.session_state["wsd-text"] = st.session_state["wsd-shown"] = text
    box, controls = st.columns([5, 1.15], gap="small")
    box.text_area(
        "Text",
        key="wsd-text",
        height=92,
        placeholder="Paste English text",
        label_visibility="collapsed",
        on_change=_take_text,
    )
    with controls:
        titles = {name: method.title for name, method in METHODS.items()}
        method = navigation.select("Method", "method", titles, width=300)
        st.button("Disambiguate", type="primary", width="stretch")
    if not text.strip():
        _invitation(method)
    elif len(text) > LONGEST:
        messages.notice(
            f"This page takes {LONGEST:,} characters, and the text has {len(text):,}. "
            "For a longer one, run: sensegraph disambiguate --file FILE",
            kind="warning",
        )
    else:
        _results(lexicon, text, method)


def _take_text() -> None:
    text = st.session_state["wsd-text"]
    is_short = len(text) <= _LONGEST_IN_ADDRESS
    st.session_state["wsd-long"] = "" if is_short else text
    kept = {k: v for k, v in st.query_params.items() if k not in ("text", "word")}
    st.query_params.from_dict(kept | ({"text": text} if is_short and text else {}))


def _invitation(method: str) -> None:
    chips = (navigation.link(href(text=t, word=None), t, class_="sg-chip") for t in _EXAMPLES)
    show(
        tag("p", f"{METHODS[method].title}: {METHODS[method].summary}", class_="sg-muted"),
        tag("div", tag("h3", "Try"), chips, class_="sg-chips wsd-examples"),
    )


def _disambiguated(lexicon: Lexicon, text: str, method: str) -> Disambiguation:
    """Kept for this visitor's present text, so that clicking a word costs nothing."""
    key = lexicon.manifest.fingerprint, text
    if st.session_state.get("wsd-results", (None,))[0] != key:
        st.session_state["wsd-results"] = key, {}
    results: dict[str, Disambiguation] = st.session_state["wsd-results"][1]
    if method not in results:
        with messages.progress():
            results[method] = lexicon.disambiguate(text, method=method, explain=True)
    return results[method]


def _results(lexicon: Lexicon, text: str, method: str) -> None:
    with st.container():
        found = _disambiguated(lexicon, text, method)
        if found.note:
            messages.notice(found.note)
    if not found:
        return
    asked = (choice for choice in found if choice.id == st.query_params.get("word"))
    ambiguous = (choice for choice in found if len(choice.candidates) > 1)
    chosen = next(asked, None) or next(ambiguous, found[0])
    left, right = st.columns([1, 1.15], gap="small")
    with left:
        marked = tag("div", _marked(text, found, chosen), class_="wsd-text")
        view.show(
            tag("div", marked, class_="sg-card sg-scroll wsd-page", data_scroll="wsd"), key="wsd"
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            downloads.table("senses", COLUMNS, found.records())
            key = f"{counted(len(found), 'word')}; amber is under {_UNSURE:.0%}"
            show(tag("span", key, class_="sg-muted"))
    with right:
        panel = "methods" if st.query_params.get("panel") == "methods" else "senses"
        titles = {"senses": "Senses", "methods": "Compare methods"}
        name = tag("span", tag("strong", chosen.lemma), " ", PARTS_OF_SPEECH[chosen.pos])
        tabs = navigation.tabs(titles, panel, lambda panel: href(panel=panel))
        show(tag("div", name, tabs, class_="sg-spread wsd-head"))
        with st.container():
            if panel == "senses":
                rows = [_sense(each, is_open=at < 2) for at, each in enumerate(chosen.candidates)]
            else:
                rows = [_opinion(lexicon, text, name, chosen) for name in METHODS]
        show(tag("div", rows, class_="sg-card sg-scroll wsd-senses"))


def _marked(text: str, found: Disambiguation, chosen: Choice) -> Iterator[str]:
    done = 0
    for choice in found:
        start, end = choice.span or (done, done)
        yield text[done:start]
        yield navigation.link(
            href(word=choice.id),
            text[start:end],
            class_="unsure" if (choice.confidence or 0) < _UNSURE else None,
            data_tip=f"{choice.synset} · {choice.confidence:.0%}\n{choice.definition}",
            aria_current="true" if choice is chosen else None,
        )
        done = end
    yield text[done:]


def _sense(candidate: Candidate, *, is_open: bool) -> Html:
    clues = [
        tag(
            "li",
            tag("b", f"{clue.weight:+.2f}" if clue.weight else "", class_=_side(clue.weight)),
            tag("span", clue.text),
        )
        for clue in candidate.evidence
    ]
    evidence = tag("ul", clues or tag("li", "Nothing here speaks for it.", class_="sg-muted"))
    link = navigation.term_link(candidate.synset, data_tip="Open in Explore")
    return tag(
        "article",
        tag("div", link, bar(candidate.confidence), class_="sg-spread"),
        tag("p", candidate.definition),
        tag("details", tag("summary", "Evidence"), evidence, open=is_open or None),
    )


def _side(weight: float) -> str:
    return "for" if weight > 0 else "against"


def _opinion(lexicon: Lexicon, text: str, method: str, chosen: Choice) -> Html:
    about = METHODS[method]
    title = navigation.link(href(method=method, panel=None), about.title, data_tip=about.summary)
    try:
        its = next(c for c in _disambiguated(lexicon, text, method) if c.id == chosen.id)
    except SensegraphError as error:
        return tag("article", title, tag("p", str(error), class_="sg-muted"), class_="wsd-opinion")
    sense = tag("p", navigation.term_link(its.synset or ""), " ", its.definition)
    agrees = "agrees" if its.key == chosen.key else "differs"
    return tag("article", title, sense, bar(its.confidence or 0), class_=f"wsd-opinion {agrees}")
