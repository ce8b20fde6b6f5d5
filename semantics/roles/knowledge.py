"""What the wordnet knows about the words of some sentences."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from sensegraph.graph.store import Store, cypher_file
from sensegraph.semantics.lookup.morphology import Irregular, base_forms
from sensegraph.semantics.roles.syntax import Parse

_COMMON_NOUNS = ("NN", "NNS")


@dataclass(frozen=True, slots=True)
class WordKnowledge:
    irregular: Irregular
    kinds: dict[str, list[str]]
    """For a noun, the lexicographer file and the ancestors of its first sense."""

    @classmethod
    def about(cls, parses: Iterable[Parse], store: Store, irregular: Irregular) -> Self:
        nouns = {
            lemma
            for parse in parses
            for lemma, tag in zip(parse.lemmas, parse.tags, strict=True)
            if tag in _COMMON_NOUNS
        }
        rows = store.run(cypher_file("roles/hypernyms"), words=sorted(nouns))
        kinds = {row["word"]: [str(row["lexfile"]), *sorted(row["ancestors"])] for row in rows}
        return cls(irregular, kinds)

    def hypernyms(self, parse: Parse, word: int) -> list[str]:
        return self.kinds.get(parse.lemmas[word], []) if parse.tags[word] in _COMMON_NOUNS else []

    def verb_lemmas(self, parse: Parse, verb: int) -> list[str]:
        """Return a verb's possible lemmas, likeliest first, as spaCy may leave it inflected."""
        word, lemma = parse.lower[verb], parse.lemmas[verb]
        bases = base_forms(word, "v", self.irregular)[1:]
        if lemma == word:
            trusted = parse.tags[verb] in ("VB", "VBP")
        else:
            trusted = lemma in bases or not bases  # or else it is a stem that does not inflect so
        lemmas = [lemma, *bases] if trusted else [*bases, lemma]
        return [*lemmas, *(re.sub(r"(?<=[iy])se$", "ze", lemma) for lemma in lemmas)]
