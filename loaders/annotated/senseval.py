"""Senseval's lexical samples of *hard*, *interest*, *line* and *serve*, read once by NLTK."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sensegraph.base.array_cache import Arrays, cached_arrays, packed, unpacked
from sensegraph.base.checksums import checksum
from sensegraph.base.errors import InputError
from sensegraph.base.files import home
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.progress import say
from sensegraph.graph.tagged_text import Passage, Sentence, Target, universal_tag
from sensegraph.loaders.annotated.nltk_files import private_files, reading
from sensegraph.loaders.corpora import corpus

with lazy_imports(globals()):
    from nltk.corpus import reader

WORDS = {"hard": "a", "interest": "n", "line": "n", "serve": "v"}
"""The part of speech of each word."""


def read_senseval(word: str) -> Iterator[Passage]:
    """Yield a passage for each instance of `word`."""
    if word not in WORDS:
        raise InputError(f"Senseval has {', '.join(WORDS)}, but not {word!r}. Use another corpus.")
    file = corpus("senseval") / f"{word}.pos"
    with reading(file):
        content = checksum(file)
    kept = cached_arrays(home() / "cache" / f"senseval-{word}.npz", partial(_read, file), content)
    for number, instance in enumerate(unpacked(kept["instances"]), 1):
        words, tags, place, sense = json.loads(instance)
        id_ = f"{word}.{number}"
        target = Target(id_, 0, place, word, WORDS[word], (sense,))
        yield Passage(id_, [Sentence(words, tags)], [target])


def _read(file: Path) -> Arrays:
    """Return each instance as JSON: its words, their tags, the target's place and its sense."""
    say(f"Reading Senseval's {file.name}. This is done once.")
    instances = []
    with private_files(file.parent, file.name) as (root, names), reading(file):
        for found in reader.SensevalCorpusReader(root, names, "latin-1").instances():
            # Text outside any <wf> element comes without a tag, and is only leftover markup.
            tagged = {at: pair for at, pair in enumerate(found.context) if isinstance(pair, tuple)}
            words = [word or "" for word, _ in tagged.values()]
            tags = [universal_tag(tag) for _, tag in tagged.values()]
            place = list(tagged).index(found.position)
            instances.append(json.dumps([words, tags, place, found.senses[0]]))
    return {"instances": packed(instances)}
