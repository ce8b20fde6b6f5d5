"""Writing WN-LMF 1.4: a lexicon for the wordnet's own language, and one for each translation.

loaders/wordnets/lmf_exported.py reads the graph's own ids back from the `dc:` attributes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, NamedTuple

from sensegraph.base.extras import require
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.exchange import LMF_EXPORTER, LMF_RELATIONS
from sensegraph.graph.languages import language_name, language_tag
from sensegraph.graph.schema import word_class
from sensegraph.graph.store import cypher_file
from sensegraph.graph.text import word_id
from sensegraph.semantics.inspection.results import Exported
from sensegraph.semantics.inspection.selection import Selection, Wording
from sensegraph.semantics.inspection.xml_lines import attributes, text_element, write_lines

with lazy_imports(globals()):
    from wn import constants

_SCHEMAS = "https://globalwordnet.github.io/schemas"
_START = (
    '<?xml version="1.0" encoding="UTF-8"?>',
    f'<!DOCTYPE LexicalResource SYSTEM "{_SCHEMAS}/WN-LMF-1.4.dtd">',
    f'<LexicalResource xmlns:dc="{_SCHEMAS}/dc/">',
)


class _EntryKey(NamedTuple):
    """What the senses of one `LexicalEntry` share."""

    lemma: str
    pos: str
    forms: tuple[str, ...] = ()
    pronunciations: tuple[str, ...] = ()


Entries = dict[_EntryKey, list[tuple[int, str]]]
"""The senses of each entry, as their numbers and their elements."""


def write_lmf(selection: Selection, stream: IO[bytes]) -> Exported:
    """Write the selection, and return how many synsets and relations it has."""
    require("lmf", "wn")
    write_lines(_LmfWriter(selection).lines(), stream)
    return Exported(len(selection.synsets), len(selection.relations))


def _escaped(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9.-]", lambda found: f"_{ord(found[0]):x}_", text)


class _LmfWriter:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._index = selection, selection.index
        index, manifest = selection.index, selection.manifest
        label, _, version = manifest.name.rpartition(" ")
        has_version = label and version[:1].isdigit()
        self._label, self._version = (label, version) if has_version else (manifest.name, "1")
        words = re.findall("[a-z][a-z0-9]*", self._label.lower())
        is_prefix = re.fullmatch(r"[A-Za-z][A-Za-z0-9.-]*-", manifest.id_prefix)
        self._id = manifest.id_prefix[:-1] if is_prefix else "-".join(words[:4]) or "lexicon"
        offsets = {row: index.synset_offsets[row] for row in selection.synsets}
        shared = manifest.id_prefix * all(
            o.startswith(manifest.id_prefix) for o in offsets.values()
        )
        self._ids = {row: f"{self._id}-{_escaped(o[len(shared) :])}" for row, o in offsets.items()}
        """The XML id of each node of the index."""
        self._size = len(index.synset_ids)
        for row in selection.synsets:
            for place, sense in enumerate(index.synset_senses[row], 1):
                self._ids[self._size + sense] = f"{self._ids[row]}_s{place}"
        self._frames: dict[str, str] = {}
        self._said, self._source_pos = (
            dict(selection.store.run(cypher_file(f"inspection/{name}"))[0]["found"])
            for name in ("pronunciations", "source_pos")
        )

    def lines(self) -> Iterator[str]:
        manifest = self._selection.manifest
        yield from _START
        for code, wordings in self._selection.wordings.items():
            is_own = code == manifest.language
            if not wordings:
                continue
            id_ = self._id if is_own else f"{self._id}_{_escaped(code)}"
            about = attributes(
                id=id_,
                label=self._label if is_own else f"{self._label} in {language_name(code)}",
                language=language_tag(code),
                email="",
                license=f"As for {manifest.name}" if is_own else manifest.translations[code],
                version=self._version,
                dc_publisher=LMF_EXPORTER,
                dc_title=manifest.name,
                dc_identifier=manifest.id_prefix or None,
            )
            yield f"<Lexicon{about}>"
            yield from self._own(wordings) if is_own else self._translated(id_, wordings)
            yield "</Lexicon>"
        yield "</LexicalResource>"

    def _own(self, wordings: dict[int, Wording]) -> Iterator[str]:
        index, forms, relations = self._index, self._selection.forms, self._relations()
        entries: Entries = defaultdict(list)
        synsets = []
        for row, wording in wordings.items():
            pos = self._source_pos.get(index.synset_ids[row]) or word_class(self._pos(row))
            senses = [(index.sense_lemmas[its], its, False) for its in index.synset_senses[row]]
            by_word = {word_id(lemma): sense for lemma, sense, _ in senses}
            if len(senses) < len(places := {lemma: at for at, lemma in enumerate(wording.lemmas)}):
                others = [its for its in places if its not in {lemma for lemma, *_ in senses}]
                senses += [(its, by_word[word_id(its)], True) for its in others]
                senses.sort(key=lambda sense, at=places: at.get(sense[0], len(at)))  # type: ignore[misc]
            members: list[str] = []
            for lemma, sense, is_spelling in senses:
                key, node = index.sense_keys[sense], self._size + sense
                members.append(self._ids[node] + f"_s{len(members)}" * is_spelling)
                irregular = forms.get((word_id(lemma), word_class(self._pos(row))), ())
                entry = _EntryKey(lemma, pos, tuple(irregular), tuple(self._said.get(key, ())))
                number = index.sense_numbers[sense]
                start = attributes(id=members[-1], synset=self._ids[row], n=str(number))
                rest = (
                    ' dc:type="spelling">' if is_spelling else self._sense(sense, relations[node])
                )
                entries[entry].append((number, f"<Sense{start}{rest}</Sense>"))
            about = attributes(
                lexfile=index.lexfiles[row] or None, dc_source=index.synset_offsets[row]
            )
            synsets.append(
                self._synset(row, self._ids[row], members, wording, about, relations[row])
            )
        if self._selection.is_whole:  # WordNet lists irregular forms of words that it lacks
            listed = {(word_id(entry.lemma), entry.pos) for entry in entries}
            entries |= {_EntryKey(*at, tuple(forms[at])): [] for at in forms if at not in listed}
        yield from self._entries(self._id, entries)
        yield from synsets
        for frame, id_ in self._frames.items():
            yield f"<SyntacticBehaviour{attributes(id=id_, subcategorizationFrame=frame)}/>"

    def _pos(self, synset: int) -> str:
        return chr(self._index.synset_pos[synset])

    def _sense(self, sense: int, relations: list[str]) -> str:
        """Return a sense's further attributes and its content."""
        index, known = self._index, self._frames
        frames = [
            known.setdefault(frame, f"{self._id}_.frame{len(known) + 1}")
            for frame in index.sense_frames[sense]
        ]
        about = attributes(subcat=" ".join(frames) or None, dc_identifier=index.sense_keys[sense])
        count = index.sense_counts[sense]
        return f"{about}>{''.join(relations)}{f'<Count>{count}</Count>' * bool(count)}"

    def _synset(
        self, row: int, id_: str, members: list[str], wording: Wording, about: str, more: list[str]
    ) -> str:
        name = self._index.synset_ids[row]
        start = attributes(
            id=id_,
            ili=self._index.ilis[row],
            partOfSpeech=self._source_pos.get(name) or self._pos(row),
            members=" ".join(members) or None,
            dc_identifier=name,
        )
        definition = text_element("Definition", wording.definition) if wording.definition else ""
        examples = [text_element("Example", example) for example in wording.examples]
        return f"<Synset{start}{about}>{definition}{''.join([*more, *examples])}</Synset>"

    def _translated(self, lexicon: str, wordings: dict[int, Wording]) -> Iterator[str]:
        entries: Entries = defaultdict(list)
        synsets = []
        for row, wording in wordings.items():
            id_ = lexicon + self._ids[row].removeprefix(self._id)
            members = [f"{id_}_s{place + 1}" for place in range(len(wording.lemmas))]
            for member, lemma in zip(members, wording.lemmas, strict=True):
                forms = wording.forms if member == members[0] else []
                entry = _EntryKey(lemma, word_class(self._pos(row)), tuple(forms))
                entries[entry].append((0, f"<Sense{attributes(id=member, synset=id_)}/>"))
            synsets.append(self._synset(row, id_, members, wording, "", []))
        yield from self._entries(lexicon, entries)
        yield from synsets

    def _relations(self) -> dict[int, list[str]]:
        """Return the relation elements of each node, with the inverses that WN-LMF expects."""
        elements: dict[int, list[str]] = defaultdict(list)
        allowed = {
            (True, True): constants.SYNSET_RELATIONS,
            (False, False): constants.SENSE_RELATIONS,
            (False, True): constants.SENSE_SYNSET_RELATIONS,
        }

        def add(source: int, name: str, target: int, about: str = "") -> None:
            tag = "SynsetRelation" if source < self._size else "SenseRelation"
            elements[source].append(
                f'<{tag} relType="{name}" target="{self._ids[target]}"{about}/>'
            )

        for source, type_, target in self._selection.relations:
            levels = source < self._size, target < self._size
            name = LMF_RELATIONS.get(type_, type_.lower()).split()[0]
            if type_ in ("SIMILAR_TO", "VERB_GROUP"):  # between verbs, `similar` is a verb group
                of_verb = self._pos(self._index.node_synsets[source]) == "v"
                name = "similar" if of_verb == (type_ == "VERB_GROUP") else type_.lower()
            if name in allowed.get(levels, ()) and name != "other":
                add(source, name, target)
                inverse = constants.REVERSE_RELATIONS.get(name, name)
                if inverse != name and inverse in allowed.get((levels[1], levels[0]), ()):
                    add(target, inverse, source)
            elif levels in allowed:
                add(source, "other", target, attributes(dc_type=name, dc_identifier=type_))
            else:  # no relation may run from a synset to a sense
                about = attributes(dc_type=name, dc_identifier=type_, dc_description="inverse")
                add(target, "other", source, about)
        return elements

    def _entries(self, lexicon: str, entries: Entries) -> Iterator[str]:
        for number, (entry, senses) in enumerate(sorted(entries.items()), 1):
            said = "".join(text_element("Pronunciation", its) for its in entry.pronunciations)
            forms = "".join(self._form(form, entry) for form in entry.forms)
            lemma = attributes(writtenForm=entry.lemma, partOfSpeech=entry.pos)
            senses.sort(key=lambda sense: sense[0])
            yield (
                f'<LexicalEntry id="{lexicon}_.entry{number}">'
                f"<Lemma{lemma}>{said}</Lemma>"
                f"{forms}{''.join(element for _, element in senses)}</LexicalEntry>"
            )

    def _form(self, form: str, entry: _EntryKey) -> str:
        """Return a `Form`. If several words have it, as `axes`, a tag gives this one's place."""
        row, word = self._index.inflections.find(f"{form}#{entry.pos}"), word_id(entry.lemma)
        bases = self._index.inflection_bases[row] if row >= 0 else []
        place = bases.index(word) if word in bases else 0
        tag = f'<Tag category="{LMF_EXPORTER}">{place}</Tag>' if place else ""
        return f"<Form{attributes(writtenForm=form)}>{tag}</Form>"
