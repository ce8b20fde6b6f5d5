"""A made-up wordnet with the proportions of WordNet 3.0, at any size and in either format."""

import random
from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

SYNSETS = {"n": 82_115, "v": 13_767, "a": 18_156, "r": 3_621}
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
RELATIONS = {"@": "hypernym", "%p": "mero_part", "&": "similar", "+": "derivation"}
INVERSES = {"@": ("~", "hyponym"), "%p": ("#p", "holo_part")}
NAMES = RELATIONS | dict(INVERSES.values())
DEEPEST = 20


class Synset(NamedTuple):
    lemmas: list[str]
    definition: str
    pointers: list[tuple[str, int]]
    """To synsets of the same part of speech. A derivation joins their first lemmas."""


def word(number):
    syllables = []
    while number or len(syllables) < 3:
        number, rest = divmod(number, 70)
        syllables.append("bdfgklmnprtvwz"[rest // 5] + "aeiou"[rest % 5])
    return "".join(syllables)


def generate(scale):
    """Synsets by part of speech; the same ones every time."""
    rng = random.Random(0)
    words = [word(number) for number in range(int(280_000 * scale))]
    glossary = ["of", "the", "a", "or", "in", "that", "to", "with", *words[:20_000]]
    zipf = list(accumulate(1 / (rank + 1) ** 1.25 for rank in range(len(glossary))))
    wordnet = {}
    for pos, count in SYNSETS.items():
        synsets = wordnet[pos] = []
        depths = []
        for at in range(int(count * scale)):
            size = rng.choices((1, 2, 3, 5), (54, 29, 11, 6))[0]
            gloss = rng.choices(glossary, cum_weights=zipf, k=rng.randint(4, 16))
            synsets.append(Synset(rng.sample(words, size), " ".join(gloss), []))
            parents = set()
            if at and (pos == "n" or (pos == "v" and rng.random() > 0.04)):
                while len(parents) < min(at, 1 + (rng.random() < 0.02)):
                    if depths[parent := rng.randrange(at)] < DEEPEST:
                        parents.add(parent)
            depths.append(1 + max((depths[parent] for parent in parents), default=0))
            links = [("@", parent) for parent in parents]
            for symbol, share in (
                ("%p", 0.4 * (pos == "n")),
                ("&", 0.6 * (pos == "a")),
                ("+", 0.4),
            ):
                if at and rng.random() < share:
                    links.append((symbol, rng.randrange(at)))
            for symbol, target in links:
                synsets[at].pointers.append((symbol, target))
                synsets[target].pointers.append((INVERSES.get(symbol, [symbol])[0], at))
    return wordnet


def _entries(synsets):
    entries = defaultdict(list)
    for at, synset in enumerate(synsets):
        for lemma in synset.lemmas:
            entries[lemma].append(at)
    return entries


def write_wndb(wordnet, folder):
    folder.mkdir()
    with (folder / "index.sense").open("w") as keys:
        for digit, (pos, synsets) in enumerate(wordnet.items(), start=1):
            with (folder / f"data.{FILES[pos]}").open("w") as data:
                for at, (lemmas, definition, pointers) in enumerate(synsets):
                    fields = [f"{at:08d} 00 {pos} {len(lemmas):02x}", *(f"{w} 0" for w in lemmas)]
                    fields.append(f"{len(pointers):03d}")
                    for symbol, target in pointers:
                        ends = "0101" if symbol == "+" else "0000"
                        fields.append(f"{symbol} {target:08d} {pos} {ends}")
                    print(*fields, "|", definition, file=data)
            with (folder / f"index.{FILES[pos]}").open("w") as index:
                for lemma, places in _entries(synsets).items():
                    offsets = " ".join(f"{at:08d}" for at in places)
                    print(lemma, pos, len(places), 0, len(places), 0, offsets, file=index)
                    for n, at in enumerate(places):
                        print(f"{lemma}%{digit}:00:{n:02d}:: {at:08d} {n + 1} {at % 3}", file=keys)
    return folder


def write_lmf(wordnet, path):
    with path.open("w") as file:
        file.write(
            '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
            '"http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">\n'
            '<LexicalResource><Lexicon id="g" label="Generated" language="en" email="" '
            'license="" version="1">\n'
        )
        for pos, synsets in wordnet.items():
            for lemma, places in _entries(synsets).items():
                file.write(f'<LexicalEntry id="{lemma}-{pos}">')
                file.write(f'<Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>')
                for at in places:
                    file.write(f'<Sense id="{lemma}-{pos}{at}" synset="g-{at:08d}-{pos}">')
                    for symbol, target in synsets[at].pointers:
                        if symbol == "+" and lemma == synsets[at].lemmas[0]:
                            end = f"{synsets[target].lemmas[0]}-{pos}{target}"
                            file.write(f'<SenseRelation relType="derivation" target="{end}"/>')
                    file.write("</Sense>")
                file.write("</LexicalEntry>\n")
        for pos, synsets in wordnet.items():
            for at, (_, definition, pointers) in enumerate(synsets):
                file.write(f'<Synset id="g-{at:08d}-{pos}" ili="" partOfSpeech="{pos}">')
                file.write(f"<Definition>{definition}</Definition>")
                for symbol, target in pointers:
                    if symbol != "+":
                        end = f"g-{target:08d}-{pos}"
                        file.write(f'<SynsetRelation relType="{NAMES[symbol]}" target="{end}"/>')
                file.write("</Synset>\n")
        file.write("</Lexicon></LexicalResource>\n")
    return path
