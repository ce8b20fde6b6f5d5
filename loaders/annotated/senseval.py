"""The lexical samples of *hard*, *interest*, *line* and *serve*, as NLTK distributes them."""

import html
import re
from collections.abc import Iterator

from sensegraph.base.errors import InputError
from sensegraph.graph.tagged_text import Passage, Sentence, Target, universal_tag
from sensegraph.loaders.corpora import corpus

WORDS = {"hard": "a", "interest": "n", "line": "n", "serve": "v"}

# The files look like XML, but leave <s> open, so no XML parser takes them.
_INSTANCE = re.compile(r'<instance id="(.*?)".*?senseid="(.*?)"(.*?)</instance>', re.DOTALL)
_WORD = re.compile(r"(<head>\s*)?<wf pos=([\"'])(.*?)\2>(.*?)</wf>")


def read_senseval(word: str) -> Iterator[Passage]:
    """A passage for each instance."""
    if word not in WORDS:
        raise InputError(f"Senseval has {', '.join(WORDS)}, but not {word!r}. Use another corpus.")
    text = (corpus("senseval") / f"{word}.pos").read_text(encoding="latin-1")
    for number, (_, sense, context) in enumerate(_INSTANCE.findall(text), 1):
        found = _WORD.findall(context)
        words = [html.unescape(form) for *_, form in found]
        sentence = Sentence(words, [universal_tag(tag) for _, _, tag, _ in found])
        place = next(at for at, (head, *_) in enumerate(found) if head)
        id_ = f"{word}.{number}"
        yield Passage(id_, [sentence], [Target(id_, 0, place, word, WORDS[word], (sense,))])
