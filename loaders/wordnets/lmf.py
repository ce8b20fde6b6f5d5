"""Reading WN-LMF, the XML format of the Global WordNet Association."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from sensegraph.base.errors import DataError
from sensegraph.base.lazy import lazy_imports
from sensegraph.graph.schema import word_class
from sensegraph.graph.text import sense_key, word_id
from sensegraph.loaders.wordnets.assembly import SenseRow, SourceWordnet, SynsetRow
from sensegraph.loaders.wordnets.editions import completed
from sensegraph.loaders.wordnets.lmf_content import LexiconTexts, add_language, forms, lemma, links
from sensegraph.loaders.wordnets.lmf_exported import ExportedLexicons, is_export
from sensegraph.loaders.wordnets.lmf_files import Element, read_lexicons
from sensegraph.loaders.wordnets.lmf_lexicons import JoinedLexicons, by_language, specifier

with lazy_imports(globals()):
    from wn.compat import sensekey

_OWN_POS = frozenset("nvasr")
_OTHER_POS = {"c": "conjunction", "p": "adposition", "t": "phrase", "z": "phrase", "x": "other"}
_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*")
_ESCAPED_KEY = re.compile(r".+__[1-5]\.\d\d\.\d\d\..*")
_NAME = re.compile(r"\S+\.[nvasr]\.\d\d+")


def read_lmf(paths: Sequence[Path], chosen: Sequence[str] = ()) -> SourceWordnet:
    """Return the `chosen` lexicons of these files. None need be chosen if they hold one wordnet."""
    found = [lexicon for path in paths for lexicon in read_lexicons(path)]
    exported = ExportedLexicons(found) if not chosen and is_export(found) else None
    chosen = [*map(specifier, found)] if exported else chosen
    (language, own), *others = by_language(found, chosen).items()
    name = " + ".join(" ".join(f"{its['label']} {its['version']}".split()) for its in own)
    wordnet = SourceWordnet(name, language=language, id_prefix=f"{own[0]['id']}-")
    joined = JoinedLexicons(own)
    if joined.senses and not joined.synsets:
        raise DataError(
            f"{specifier(own[0])} has no synsets of its own. Choose the lexicon that has "
            f"{next(iter(joined.senses.values()))['synset']!r} first, and this one second."
        )
    members = _members(joined, wordnet)
    names = _add_synsets(wordnet, joined, members, LexiconTexts(wordnet, own))
    keys = _add_senses(wordnet, joined, members, names)
    wordnet.links += links(joined, names, keys, wordnet.oddities)
    _add_forms(wordnet, joined.entries.values())
    for code, lexicons in others:
        add_language(wordnet, code, lexicons, names)

    loaded = [lexicon for lexicons in (own, *dict(others).values()) for lexicon in lexicons]
    wordnet.oddities["lexicons in the files that were not chosen"] = len(found) - len(loaded)
    required = {specifier(other) for lexicon in own for other in lexicon.get("requires", ())}
    for missing in sorted(required - set(map(specifier, loaded))):
        wordnet.oddities[f"required lexicon not loaded, nor its relations: {missing}"] = 1
    if exported:
        exported.restore(wordnet)
    return completed(wordnet)


def _members(joined: JoinedLexicons, wordnet: SourceWordnet) -> dict[str, list[Element]]:
    """Return each synset's senses in order, each with its `lemma`, `word` and `number`."""
    members: dict[str, list[Element]] = {id_: [] for id_ in joined.synsets}
    for sense in joined.senses.values():
        sense["lemma"] = lemma(sense)
        sense["word"] = word_id(sense["lemma"])
        if sense["synset"] not in members:
            wordnet.oddities["senses left out for a missing synset"] += 1
        elif not sense["word"]:
            wordnet.oddities["senses left out for an empty lemma"] += 1
        else:
            members[sense["synset"]].append(sense)
    for id_, senses in members.items():
        synset = joined.synsets[id_]
        if len(senses) > 1 and synset.get("members"):
            # The format lists senses here; Open English WordNet lists entries.
            places = {member: place for place, member in enumerate(synset["members"])}
            senses.sort(key=lambda sense, at=places: _place(sense, at))  # type: ignore[misc]
        settle_pos(synset, senses, wordnet)

    words: dict[tuple[str, str], list[Element]] = {}
    for sense in joined.senses.values():
        if sense["word"] and (its := joined.synsets.get(sense["synset"])):
            words.setdefault((sense["word"], word_class(its["pos"])), []).append(sense)
    for senses in words.values():
        _number(senses, joined)
    return members


def _place(sense: Element, places: dict[str, int]) -> int:
    return places.get(sense["id"], places.get(sense["entry"]["id"], len(places)))


def settle_pos(synset: Element, senses: Sequence[Element], wordnet: SourceWordnet) -> None:
    """Set a synset's part of speech, which WN-LMF lets it leave to its words."""
    suffix = re.search(r"-([nvasr])$", synset["id"])
    stated = [
        synset.get("partOfSpeech"),
        *(sense["entry"]["lemma"]["partOfSpeech"] for sense in senses),
        suffix and suffix[1],
    ]
    synset["partOfSpeech"] = pos = next((pos for pos in stated if pos and pos != "u"), "u")
    synset["pos"] = pos if pos in _OWN_POS else "r"
    if pos not in _OWN_POS:
        kind = _OTHER_POS.get(pos, "unknown")
        wordnet.oddities[f"synsets of the part of speech '{kind}', filed with the adverbs"] += 1
        synset.setdefault("lexfile", kind)


def _number(senses: list[Element], joined: JoinedLexicons) -> None:
    """Number one word's senses. For names, satellites count among themselves, as in NLTK."""
    if any(sense.get("n") for sense in senses):
        senses.sort(key=lambda sense: sense.get("n") or sense["position"])
    else:  # `turkey` before `Turkey`, which is another entry
        senses.sort(key=lambda sense: not sense["lemma"].islower())
    numbers: dict[str, int] = {}
    satellites: dict[str, int] = {}
    for sense in senses:
        synset = sense["synset"]
        sense["number"] = sense["named"] = numbers.setdefault(synset, len(numbers) + 1)
        if joined.synsets[synset]["pos"] == "s":
            sense["named"] = satellites.setdefault(synset, len(satellites) + 1)


def _names(joined: JoinedLexicons, members: dict[str, list[Element]]) -> dict[str, str]:
    """Return the `Synset.id` for each of the source's ids."""
    if all(_NAME.fullmatch(id_) and id_ == id_.lower() for id_ in members):
        return {id_: id_ for id_ in members}  # else `bank.n.02` could name two synsets
    names: dict[str, str] = {}
    taken: dict[str, int] = {}
    for id_, senses in sorted(members.items(), key=lambda synset: not synset[1]):
        word, number = (senses[0]["lemma"], senses[0]["named"]) if senses else (id_, 1)
        stem = f"{'_'.join(word.lower().split())}.{joined.synsets[id_]['pos']}"
        if not senses:  # named last and by its id, which may also be a word
            number += taken.get(stem, 0)
        taken[stem] = max(number, taken.get(stem, 0))
        names[id_] = f"{stem}.{number:02d}"
    return names


def _add_synsets(
    wordnet: SourceWordnet,
    joined: JoinedLexicons,
    members: dict[str, list[Element]],
    texts: LexiconTexts,
) -> dict[str, str]:
    names = _names(joined, members)
    for id_, synset in joined.synsets.items():
        definitions = texts.own("definitions", names[id_], synset)
        if not definitions and "ili_definition" in synset:
            definitions = [synset["ili_definition"]["text"]]
        row = SynsetRow(
            id=names[id_],
            offset=id_,
            pos=synset["pos"],
            lemmas=list(dict.fromkeys(sense["lemma"] for sense in members[id_])),
            definition="; ".join(definitions),
            examples=texts.own("examples", names[id_], synset, *members[id_]),
            lexfile=synset.get("lexfile") or (synset["meta"] or {}).get("subject", ""),
        )
        wordnet.synsets.append(row)
        if synset["ili"] not in ("", "in"):  # `in` proposes a new concept
            wordnet.properties.setdefault("ili", {})[row.id] = synset["ili"]
        if synset["partOfSpeech"] != row.pos:
            wordnet.properties.setdefault("source_pos", {})[row.id] = synset["partOfSpeech"]
    return names


def key_of(sense: Element, prefix: str) -> str | None:
    """Return Princeton's sense key, if a sense has one in its metadata or escaped in its id."""
    if _KEY.fullmatch(key := (sense["meta"] or {}).get("identifier", "")):
        return sense_key(key)
    if not _ESCAPED_KEY.fullmatch(sense["id"]):
        return None

    # Editions escape a lemma in different ways, but the entry has it as it is.
    _, _, rest = sensekey.unescape(sense["id"].removeprefix(prefix)).rpartition("%")
    return sense_key(f"{sense['lemma'].replace(' ', '_')}%{rest}")


def _add_senses(
    wordnet: SourceWordnet,
    joined: JoinedLexicons,
    members: dict[str, list[Element]],
    names: dict[str, str],
) -> dict[str, str]:
    """Add the senses to `wordnet`, and return the `Sense.id` for each of the source's ids."""
    frames = _frames(joined, wordnet)
    ids: dict[str, str] = {}
    taken = set(joined.senses)
    for synset, senses in members.items():
        for sense in senses:
            key = key_of(sense, wordnet.id_prefix)
            if not key or (key in taken and key != sense["id"]):
                wordnet.oddities["senses without a sense key"] += 1
                key = sense["id"]
            taken.add(key)
            ids[sense["id"]] = key
            count = sum(count["value"] for count in sense.get("counts", ()))
            listed = list(dict.fromkeys(frames.get(sense["id"], ())))
            row = SenseRow(key, sense["lemma"], sense["number"], count, listed, names[synset])
            wordnet.senses.append(row)
            if said := sense["entry"]["lemma"].get("pronunciations"):
                wordnet.pronunciations[key] = list(dict.fromkeys(its["text"] for its in said))
    return ids


def _frames(joined: JoinedLexicons, wordnet: SourceWordnet) -> dict[str, list[str]]:
    """Return each sense's frames: those that name it, that it names, or of its whole entry."""
    every = [*joined.frames, *(f for e in joined.entries.values() for f in e.get("frames", ()))]
    named = {frame["id"]: frame["subcategorizationFrame"] for frame in every if "id" in frame}
    frames: dict[str, list[str]] = {}
    for frame in every:
        for id_ in frame.get("senses", ()):
            frames.setdefault(id_, []).append(frame["subcategorizationFrame"])
    for id_, sense in joined.senses.items():
        for name in sense.get("subcat", ()):
            if name in named:
                frames.setdefault(id_, []).append(named[name])
            else:
                wordnet.oddities["references to a missing verb frame"] += 1
        for frame in () if sense.get("subcat") else sense["entry"].get("frames", ()):
            if not frame.get("senses"):
                frames.setdefault(id_, []).append(frame["subcategorizationFrame"])
    return frames


def _add_forms(wordnet: SourceWordnet, entries: Iterable[Element]) -> None:
    for entry in entries:
        base = entry["lemma"]
        pos = word_class(base["partOfSpeech"]) if base["partOfSpeech"] in _OWN_POS else "r"
        wordnet.inflections += [(form, pos, base["writtenForm"]) for form in forms(entry)]
        if "size" not in entry:
            wordnet.oddities["entries left out for having no sense"] += 1
        for form in (base, *entry.get("forms", ())):
            for kind in ("tags",) if form is base else ("pronunciations", "tags"):
                if kind in form:
                    wordnet.oddities[f"{kind} of forms left out"] += len(form[kind])
