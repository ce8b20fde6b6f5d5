"""Reading a folder of WordNet database files (`data.noun`, `index.noun`, ...)."""

import re
import unicodedata
from pathlib import Path

from sensegraph.base.errors import DataError
from sensegraph.graph.schema import word_class
from sensegraph.loaders.wordnets import wndb_lines
from sensegraph.loaders.wordnets.assembly import RelationRow, SenseRow, SourceWordnet, SynsetRow
from sensegraph.loaders.wordnets.editions import completed
from sensegraph.loaders.wordnets.sentence_frames import VERB_FRAMES
from sensegraph.loaders.wordnets.wndb_lines import DataLine, Place, parsed, place, split_gloss

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "%p": "PART_MERONYM",
    "%m": "MEMBER_MERONYM",
    "%s": "SUBSTANCE_MERONYM",
    "*": "ENTAILMENT",
    ">": "CAUSE",
    "&": "SIMILAR_TO",
    "=": "ATTRIBUTE",
    "!": "ANTONYM",
    "+": "DERIVATION",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE",
    "^": "ALSO_SEE",
    "$": "VERB_GROUP",
    ";c": "TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN",
    ";u": "USAGE_DOMAIN",
}
INVERSE_POINTERS = {
    "~": "@",
    "~i": "@i",
    "#p": "%p",
    "#m": "%m",
    "#s": "%s",
    "-c": ";c",
    "-r": ";r",
    "-u": ";u",
}

_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group "
    "location motive object person phenomenon plant possession process quantity relation shape "
    "state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
LEXNAMES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
)
"""Princeton's lexicographer files by number, for a folder that has no `lexnames`."""


def holds_wndb(folder: Path) -> bool:
    return any((folder / f"data.{name}").exists() for name in FILES.values())


def read_wndb(folder: Path) -> SourceWordnet:
    present = {
        pos: name
        for pos, name in FILES.items()
        if (folder / f"data.{name}").exists() or (folder / f"index.{name}").exists()
    }
    wordnet = SourceWordnet(wndb_lines.edition(folder / f"data.{next(iter(present.values()))}"))
    words = _Words(folder, wordnet)
    for pos in present:
        words.add_class(pos)
    pointers, ids = words.pointers, words.ids
    del words  # its indexes are a third of the memory, which the links can then have
    _add_links(wordnet, pointers, ids)
    return completed(wordnet)


class _Words:
    """Adds the synsets, senses and inflections to a wordnet, one word class at a time."""

    def __init__(self, folder: Path, wordnet: SourceWordnet) -> None:
        self._folder, self._wordnet = folder, wordnet
        self._keys = dict(parsed(folder / "index.sense", wndb_lines.sense_line, optional=True))
        self._lexfiles = dict(parsed(folder / "lexnames", wndb_lines.lexname_line, optional=True))
        self._owners: dict[str, Place] = {}
        self.ids: dict[Place, list[str]] = {}
        """The synset's id, then its senses' by word number."""
        self.pointers: dict[Place, list[tuple[str, Place, int]]] = {}

    def add_class(self, pos: str) -> None:
        data, index = (self._folder / f"{kind}.{FILES[pos]}" for kind in ("data", "index"))
        order = dict(parsed(index, wndb_lines.index_line))
        if not (self._folder / "lexnames").exists():
            self._lexfiles = {
                n: its for n, its in enumerate(LEXNAMES) if its.startswith(FILES[pos])
            }
        adjectives = parsed(data, wndb_lines.data_line) if pos == "a" else ()
        satellites = {entry.offset for entry in adjectives if entry.pos == "s"}
        senses_before = len(self._wordnet.senses)
        for entry in parsed(data, wndb_lines.data_line):
            if word_class(entry.pos) != pos:
                raise DataError(f"{data} holds synset {entry.offset:08d} of another word class.")
            if place(pos, entry.offset) in self.ids:
                raise DataError(f"{data} holds synset {entry.offset:08d} twice.")
            for lemma in entry.lemmas:
                if entry.offset not in order.get(lemma.lower(), ()):
                    raise DataError(
                        f"{index} does not list synset {entry.offset:08d} under {lemma!r}. "
                        "The index and data files do not belong together."
                    )
            named_among = order[entry.lemmas[0].lower()]
            if entry.pos == "s":  # NLTK numbers a satellite among the word's satellites alone
                named_among = [offset for offset in named_among if offset in satellites]
            self._add_senses(entry, self._add_synset(entry, named_among), order)

        for word, offsets in order.items():
            for offset in offsets:
                if place(pos, offset) not in self.ids:
                    raise DataError(
                        f"{data} lacks synset {offset:08d}, which {index.name} lists under "
                        f"{word!r}. It is cut short, or the two do not belong together."
                    )
        unmatched = sum(map(len, order.values())) + senses_before - len(self._wordnet.senses)
        self._wordnet.oddities["senses in the index that the data files lack"] += unmatched
        for form, *bases in parsed(self._folder / f"{FILES[pos]}.exc", str.split, optional=True):
            self._wordnet.inflections += [(form, pos, base) for base in bases]

    def _add_synset(self, entry: DataLine, named_among: list[int]) -> SynsetRow:
        synset = SynsetRow(
            f"{entry.lemmas[0].lower()}.{entry.pos}.{named_among.index(entry.offset) + 1:02d}",
            f"{entry.offset:08d}-{entry.pos}",
            entry.pos,
            [lemma.replace("_", " ") for lemma in entry.lemmas],
            *split_gloss(entry.gloss),
            self._lexfiles.get(entry.lexfile) or f"{entry.lexfile:02d}",
        )
        self._wordnet.synsets.append(synset)
        return synset

    def _add_senses(self, entry: DataLine, synset: SynsetRow, order: dict[str, list[int]]) -> None:
        here = place(entry.pos, entry.offset)
        self.pointers[here] = entry.pointers
        self.ids[here] = ids = [synset.id]
        for word, lemma in enumerate(entry.lemmas, start=1):
            folded = lemma.lower()
            number = order[folded].index(entry.offset) + 1
            key, count = self._keys.get((folded, here)) or ("", 0)
            if keyless := not key or self._owners.setdefault(key, here) != here:
                key = f"{folded}#{word_class(entry.pos)}#{number}"
            if key not in ids:  # case twins (`A`, `a`) are one sense
                if keyless:
                    self._wordnet.oddities["senses without a sense key"] += 1
                frames = _frames(entry, word) if entry.frames else []
                row = SenseRow(key, synset.lemmas[word - 1], number, count, frames, synset.id)
                self._wordnet.senses.append(row)
            ids.append(key)


def _frames(entry: DataLine, word: int) -> list[str]:
    numbers = sorted({frame for frame, of in entry.frames if of in (0, word)})
    return [VERB_FRAMES.get(frame, f"frame {frame}") for frame in numbers]


def _add_links(
    wordnet: SourceWordnet,
    pointers: dict[Place, list[tuple[str, Place, int]]],
    ids: dict[Place, list[str]],
) -> None:
    mirrored = []
    for here, own in ids.items():
        for symbol, target, words in pointers.pop(here):
            source_word, target_word = divmod(words, 256)
            try:
                source = ("Sense" if source_word else "Synset", own[source_word])
                end = ("Sense" if target_word else "Synset", ids[target][target_word])
            except LookupError:
                wordnet.oddities["relations left out for a missing target"] += 1
                continue
            if symbol in INVERSE_POINTERS:
                mirrored.append((POINTERS[INVERSE_POINTERS[symbol]], *end, *source))
            elif symbol in POINTERS:
                wordnet.links.append(RelationRow(POINTERS[symbol], *source, *end))
            else:
                type_ = _own_type(symbol)
                wordnet.oddities[f"pointers of the wordnet's own, kept as {type_}"] += 1
                wordnet.links.append(RelationRow(type_, *source, *end))
    stored = set(wordnet.links)
    for link in [RelationRow(*link) for link in mirrored if link not in stored]:
        if RelationRow(link.type, *link[3:], *link[1:3]) in stored:  # as in 3.0, of restrain.v.01
            wordnet.oddities["inverse pointers left out for contradicting a pointer"] += 1
        else:
            wordnet.oddities["relations given only by their inverse pointer"] += 1
            wordnet.links.append(link)


def _own_type(symbol: str) -> str:
    """Return a relation type for an unknown pointer: `POINTER_QUESTION_MARK_X` for `?x`."""
    names = " ".join(c if c.isalnum() else unicodedata.name(c, "") for c in symbol[:4])
    return "_".join(["POINTER", *re.findall(r"[A-Z0-9]+", names.upper())])
