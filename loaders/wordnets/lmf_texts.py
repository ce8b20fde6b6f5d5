"""The texts of WN-LMF: each goes to the wordnet itself, or to its language's translations."""

import unicodedata
from collections.abc import Sequence
from typing import Literal

from sensegraph.base.errors import DataError
from sensegraph.graph.languages import language_code, language_name
from sensegraph.loaders.wordnets.assembly import Reading
from sensegraph.loaders.wordnets.lmf_files import Element
from sensegraph.loaders.wordnets.lmf_lexicons import Joined, specifier
from sensegraph.loaders.wordnets.translations import Language, Translated


def lemma(sense: Element) -> str:
    written = sense["entry"]["lemma"]["writtenForm"].replace("_", " ")
    return unicodedata.normalize("NFC", " ".join(written.split()))


def forms(entry: Element) -> list[str]:
    return [form["writtenForm"] for form in entry.get("forms", ()) if "writtenForm" in form]


class Texts:
    """The definitions and examples of some lexicons in one language."""

    def __init__(self, reading: Reading, lexicons: Sequence[Element], language: str = "") -> None:
        self._reading, self._language = reading, language or reading.language
        self.credit = "; ".join(f"{its['label']}, {its['license']}" for its in lexicons)

    def translated(self, synset: str, language: str) -> Translated:
        return self._reading.languages.setdefault(language, Language(self.credit)).of(synset)

    def own(
        self, kind: Literal["definitions", "examples"], synset: str, *holders: Element
    ) -> list[str]:
        """Those in the lexicons' language. Any other joins the synset's translation into its."""
        texts = []
        for element in (element for holder in holders for element in holder.get(kind, ())):
            text = unicodedata.normalize("NFC", element["text"].strip())
            if text[:1] == text[-1:] == '"' and text.count('"') == 2:
                text = text[1:-1]
            if not text:
                continue
            language = language_code(element.get("language", "")) or self._language
            if language == self._language:
                texts.append(text)
            elif language == self._reading.language:
                self._reading.oddities[
                    f"translations' {kind} in the wordnet's language left out"
                ] += 1
            else:
                getattr(self.translated(synset, language), kind).append(text)
        return list(dict.fromkeys(texts))


def add_language(
    reading: Reading, code: str, lexicons: Sequence[Element], names: dict[str, str]
) -> None:
    """Its synsets are the wordnet's own, or share their interlingual index (ILI) with them."""
    joined, name = Joined(lexicons), language_name(code)
    by_ili = {ili: synset for synset, ili in reading.properties.get("ili", {}).items()}
    ours = names | {
        id_: by_ili[synset["ili"]]
        for id_, synset in joined.synsets.items()
        if synset["ili"] in by_ili
    }
    if not any(
        id_ in ours for id_ in (*joined.synsets, *(s["synset"] for s in joined.senses.values()))
    ):
        raise DataError(
            f"{specifier(lexicons[0])} shares no synset or interlingual index with {reading.name}, "
            "so it cannot translate it. Load it as a graph of its own."
        )
    texts = Texts(reading, lexicons, code)
    for id_, synset in joined.synsets.items():
        if id_ in ours:
            translated = texts.translated(ours[id_], code)
            translated.definitions += texts.own("definitions", ours[id_], synset)
            translated.examples += texts.own("examples", ours[id_], synset)
        else:
            reading.oddities[f"{name} synsets left out for having no counterpart"] += 1
    for sense in joined.senses.values():
        if sense["synset"] in ours:
            translated = texts.translated(ours[sense["synset"]], code)
            translated.lemmas.append(lemma(sense))
            translated.forms += forms(sense["entry"])
            translated.examples += texts.own("examples", ours[sense["synset"]], sense)
        else:
            reading.oddities[f"{name} senses left out for having no counterpart"] += 1
    elements = (*joined.synsets.values(), *joined.senses.values())
    relations = sum(len(element.get("relations", ())) for element in elements)
    reading.oddities[f"{name} relations left out, as translations have none"] = relations
    reading.languages[code].credit = texts.credit
