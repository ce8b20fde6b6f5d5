"""All the words of a lexicon, for completing and correcting what people type."""

import heapq
import re
from bisect import bisect_left
from collections.abc import Sequence

from sensegraph.graph.store import Store, cypher_file
from sensegraph.graph.text import word_id


class Vocabulary:
    def __init__(self, store: Store, languages: Sequence[str] = ()) -> None:
        self.frequency: dict[str, int] = {}
        """Each word's tag counts, plus one for each of its senses."""
        for code in reversed(languages or [store.manifest.language]):
            query = "vocabulary" if code == store.manifest.language else "foreign_vocabulary"
            found = store.columns(cypher_file(f"terms/{query}"), language=code)
            self.frequency.update(zip(found["word"], found["frequency"], strict=True))
        self.words = sorted(self.frequency)

    def completions(self, prefix: str, limit: int) -> list[str]:
        """The most frequent words that start with `prefix`, itself first if it is a word."""
        prefix = word_id(prefix)
        start = bisect_left(self.words, prefix)
        found = self.words[start : bisect_left(self.words, f"{prefix}\U0010ffff", start)]
        return heapq.nsmallest(limit, found, key=lambda w: (w != prefix, -self.frequency[w]))

    def near_matches(self, text: str, limit: int = 5) -> list[str]:
        """The words fewest typing slips away: those that sound alike first, then those with
        the same letters, then the frequent."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        text = word_id(text)
        slips = 1 + (len(text) > 3) + (len(text) > 8)
        found = process.extract(
            text, self.words, scorer=OSA.distance, score_cutoff=slips, limit=None
        )
        sound, letters = _sound(text), sorted(text)
        ranked = sorted(
            (_sound(word) != sound, distance, sorted(word) != letters, -self.frequency[word], word)
            for word, distance, _ in found
        )
        return [word for *_, word in ranked[:limit]]


def _sound(word: str) -> str:
    """Without what people cannot hear: `elefant` is nearer to `elephant` than to `elegant`."""
    return re.sub(r"(.)\1", r"\1", word.replace("ph", "f"))
