"""Keeping answers, so that looking at one another way does not work it out again."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

import streamlit as st

from sensegraph import Lexicon
from sensegraph.ui import messages

T = TypeVar("T")


def _content(lexicon: Lexicon) -> tuple[str, ...]:
    """Answers are kept by this, so none outlives a load and none holds on to a closed lexicon."""
    return lexicon.manifest.fingerprint, *lexicon.languages


shared = st.cache_resource(max_entries=4, show_spinner=False, hash_funcs={Lexicon: _content})
"""Decorates a function of lexicons, whose answer is the same for every visitor."""


def kept(
    name: str, lexicon: Lexicon, question: object, answer: Callable[[], T], *, most: int = 1
) -> T:
    """The `answer` to one of this visitor's `most` last questions, or a new one with progress."""
    asked = _content(lexicon), question
    earlier = st.session_state.setdefault(f"answers-{name}", [])
    with messages.progress():  # always, or what follows would move and be drawn anew
        for other, found in earlier:
            if other == asked:
                return cast(T, found)
        del earlier[most - 1 :]  # before the work, as an answer can be large
        found = answer()
    earlier.insert(0, (asked, found))
    return found


def on_request(name: str, lexicon: Lexicon, pressed: bool, answer: Callable[[], T]) -> T | None:
    """The `answer` from when a button was last `pressed`, if that was on this lexicon."""
    if pressed:
        forget(name)
        return kept(name, lexicon, None, answer)
    earlier = st.session_state.get(f"answers-{name}", [])
    return next((found for asked, found in earlier if asked[0] == _content(lexicon)), None)


def forget(name: str) -> None:
    st.session_state.pop(f"answers-{name}", None)


def corpora(lexicon: Lexicon, names: Iterable[str]) -> list[object]:
    """Those behind these measures or IC sources. They belong in a question: one can be rebuilt."""
    with messages.progress():
        return [lexicon.corpus(n.partition(":")[2]) for n in names if n.startswith("corpus:")]
