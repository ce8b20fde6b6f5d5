"""What the classifiers see of a verb and of each candidate (after Gildea and Jurafsky, 2002)."""

from functools import cache
from itertools import pairwise

from sensegraph.semantics.roles.candidates import ArgumentCandidate, candidates
from sensegraph.semantics.roles.inventory import RolesetFacts, content_words
from sensegraph.semantics.roles.knowledge import WordKnowledge
from sensegraph.semantics.roles.syntax import TOP, Parse

_COMPLEMENTS = ("dobj", "dative", "attr", "oprd", "acomp", "ccomp", "xcomp")
_SUBJECTS = ("nsubj", "csubj", "expl")
_PEOPLE = frozenset("i you he she we me him her us who whom someone anyone everyone".split())  # noqa: SIM905


@cache
def _gist(description: str) -> list[str]:
    return content_words(description)[:4]


class Clause:
    """A verb in its sentence."""

    def __init__(self, parse: Parse, verb: int, knowledge: WordKnowledge) -> None:
        self.parse, self.verb, self._knowledge = parse, verb, knowledge
        self.lemmas = knowledge.verb_lemmas(parse, verb)
        self.candidates = candidates(parse, verb)
        self.passive = parse.is_passive(verb)
        self._under = parse.children[verb]
        self._objects = [
            at for at in self._under if at > verb and parse.relations[at] in _COMPLEMENTS
        ]
        self._subject = parse.child(verb, *_SUBJECTS)
        self._frame = " ".join(
            parse.relations[at]
            for at in self._under
            if parse.relations[at] in (*_SUBJECTS, *_COMPLEMENTS, "prt")
        )
        self._transitive = (
            self.passive or bool(self._objects) or parse.child(verb, "dobj", "ccomp") is not None
        )

    def content(self, word: int) -> int:
        """Return the word that says what a phrase is about: after a preposition, its object."""
        while (inner := self.parse.child(word, "pobj", "pcomp")) is not None:
            word = inner
        return word

    def _marker(self, word: int) -> str:
        """Return the preposition or conjunction that opens a phrase."""
        parse = self.parse
        if parse.phrases[word] == "PP":
            return parse.lower[word]
        start = parse.trimmed(*parse.spans[word])[0]
        if start < word and parse.tags[start] in ("TO", "IN", "WRB"):
            return parse.lower[start] if parse.phrases[word] in ("S", "SBAR", "VP") else ""
        return ""

    def sense_features(self, entry: RolesetFacts, rank: int) -> list[str]:
        parse, name = self.parse, entry.id
        after = parse.lower[self.verb + 1 : self.verb + 2]
        particles = [parse.lower[at] for at in self._under if parse.relations[at] == "prt"]
        markers = [self._marker(at) for at in self._under if at > self.verb]
        if not entry.particles:
            fit = f"none {bool(particles)}"
        elif entry.particles[0] in particles:
            fit = "particle"
        else:
            fit = f"phrasal {entry.particles[0] in after} {entry.particles[0] in markers}"
        slot = "second" if self._objects[1:] else "subject" if self._transitive else "sole"
        features = [name, f"rank {min(rank, 3)}", f"fit {fit}", f"{name} frame {self._frame}"]
        features.append(f"slot {slot} {slot in entry.slots}")
        features.append(f"roles {''.join(entry.roles)} {slot}")
        for at in self._under:
            relation, content = parse.relations[at], self.content(at)
            if relation in ("punct", "aux", "cc", "conj", "mark"):
                continue
            marker, lemma = self._marker(at), parse.lemmas[content]
            features += [f"{name} {relation} {marker}", f"{name} word {lemma}"]
            hypernyms = self._knowledge.hypernyms(parse, content)
            features += [f"{name} kind {relation} {kind}" for kind in hypernyms[:1]]
            features.append(f"seen {relation} {lemma in entry.words}")
            if marker and at > self.verb:
                features.append(f"marker {relation} {marker in entry.slots}")
        return features

    def _slot(self, candidate: ArgumentCandidate, marker: str) -> str:
        """Return a candidate's place in the active clause, named as in `RolesetFacts.slots`."""
        parse, head = self.parse, candidate.head
        own = len(candidate.climb) == 1
        if own and marker and marker != "that":
            return "subject" if marker == "by" and self.passive else marker
        if own and head in self._objects and candidate.kind != "subject":
            place = self._objects.index(head) + self.passive
            alone = len(self._objects) + self.passive == 1
            return "object" if alone else "second" if place else "first"
        if own and parse.relations[head] not in _SUBJECTS:
            return "object" if parse.relations[head] in _COMPLEMENTS else "adjunct"
        if not own and parse.phrases[head] not in ("NP", "WH") and candidate.kind == "whole":
            return "adjunct"
        if not own and self._subject is not None and parse.phrases[self._subject] != "WH":
            return "object"
        if self.passive:
            return "first" if self._objects else "object"
        return "subject" if self._transitive else "sole"

    def features(self, candidate: ArgumentCandidate, entry: RolesetFacts | None) -> list[str]:
        parse, verb, head, kind = self.parse, self.verb, candidate.head, candidate.kind
        start, end = candidate.span
        relations, climb = parse.relations, candidate.climb
        lemma = entry.id if entry else parse.lemmas[verb]
        whole = head not in climb
        relation = f"{relations[head]} {kind}" if whole else kind
        phrase, marker = parse.phrases[head], self._marker(head) if whole else ""
        content = self.content(head)
        word, about = parse.lemmas[head], parse.lemmas[content]
        side = "before" if start < verb else "after"
        voice = "passive" if self.passive else "active"
        steps = [relations[at] for at in climb[:-1]]
        path = f"{' '.join(steps)} > {relation} {side}"
        short = f"{' '.join(step for step in steps if step != 'conj')} > {relation}"
        subjects = "".join(self._subject_mark(at) for at in climb[:-1])
        site = f"{parse.sites[head]} {parse.sites[climb[-2]] if steps else ''}"
        slot = self._slot(candidate, marker)
        roles = "".join(role[3:] for role in entry.roles if "M" not in role) if entry else "?"
        expected = entry.slots.get(slot, "none") if entry else "?"
        entity = parse.entities[content] or ("PERSON" if parse.lower[content] in _PEOPLE else "")
        place = f"{slot} {min(len(steps), 1)}"
        local = "own" if not steps else "far"
        previous = parse.lower[start - 1] if start else ""
        features = [
            "bias",
            f"path {path}",
            f"path voice {path} {voice}",
            f"path site {path} {site} {phrase}",
            f"path subjects {short} {subjects}",
            f"path tag {path} {parse.tags[verb]} {self._transitive}",
            f"path word {short} {word}",
            f"path verb {path} {lemma}",
            f"path marker {short} {marker} {side}",
            f"relation {relation} {side} {subjects.strip('-')[:2]} {min(len(steps), 3)}",
            f"phrase {phrase} {side} {voice} {local}",
            f"phrase verb {phrase} {lemma} {local}",
            f"frame {self._frame} {relation} {voice} {local}",
            f"word {word} {local}",
            f"word side {word} {side} {parse.sites[head]}",
            f"word verb {about} {marker} {lemma}",
            f"tag {parse.tags[head]} {parse.tags[content]} {relation}",
            f"about {about} {local}",
            f"about marker {about} {marker}",
            f"suffix {word[-2:]} {phrase} {side}",
            f"entity {entity} {place}",
            f"entity relation {entity} {relation} {local}",
            f"first {parse.lower[start]} {local}",
            f"first two {' '.join(parse.lower[start : min(end, start + 2)])}",
            f"last {parse.lower[end - 1]}",
            f"edges {parse.tags[start]} {parse.tags[end - 1]} {kind}",
            f"previous {parse.tags[start - 1] if start else ''} {relation} {previous == ','}",
            f"next {''.join(parse.tags[end : end + 1])} {relation} {local}",
            f"distance {min(max(start - verb, verb - end + 1), 6)} {side} {phrase} {local}",
            f"length {min(end - start, 5)} {relation}",
            f"slot {place}",
            f"slot verb {slot} {lemma}",
            f"slot verb phrase {place} {lemma} {phrase}",
            f"slot roles {slot} {roles}",
            f"expected {expected} {local}",
            f"expected slot {expected} {place}",
            f"expected relation {expected} {relation} {local}",
        ]
        if steps:
            features += self._far_features(candidate, path, relation)
        else:
            features += self._near_features(candidate, relation, lemma, marker)
        if entry and slot != "adjunct":
            features += [f"class {number} {slot}" for number in entry.classes]
            for role, text in entry.roles.items():
                features.append(f"thematic {role} {entry.thematic.get(role)} {slot}")
                features += [f"described {role} {w} {slot}" for w in _gist(text)]
        hypernyms = self._knowledge.hypernyms(parse, content)
        features += [f"kind {kind} {slot}" for kind in hypernyms]
        features += [f"kind verb {kind} {slot} {lemma}" for kind in hypernyms[:1]]
        return features

    def _subject_mark(self, word: int) -> str:
        subject = self.parse.child(word, *_SUBJECTS)
        return "-" if subject is None else "w" if self.parse.phrases[subject] == "WH" else "s"

    def _near_features(
        self, candidate: ArgumentCandidate, relation: str, lemma: str, marker: str
    ) -> list[str]:
        parse, head = self.parse, candidate.head
        order = sorted({*self._under, self.verb, head})
        names = ["", *("V" if at == self.verb else parse.relations[at] for at in order), ""]
        at = order.index(head) + 1
        return [
            f"neighbours {names[at - 1]} {relation} {names[at + 1]}",
            f"left verb {names[at - 1]} {relation} {lemma}",
            f"marker verb {marker} {relation} {parse.lemmas[self.verb]}",
            f"governed {parse.relations[self.verb]} {relation} {parse.tags[head]}",
            f"part {candidate.kind} {parse.lower[head]} {parse.tags[head]}",
        ]

    def _far_features(self, candidate: ArgumentCandidate, path: str, relation: str) -> list[str]:
        """Return the features of a candidate in a higher clause, which describe that clause."""
        parse, climb = self.parse, candidate.climb
        top, below = climb[-1], climb[-2]
        link = f"{parse.relations[below]} {relation}"
        has_object = parse.child(top, "dobj", "dative") is not None
        low, high = sorted((candidate.head, self.verb))
        rivals = sum(
            low < other.head < high and parse.phrases[other.head] == "NP" and other.kind == "whole"
            for other in self.candidates
        )
        chain = " ".join(parse.tags[at][:2] for at in climb[1:])
        above = parse.relations[top] if parse.heads[top] != TOP else ""
        return [
            f"governor {link} {parse.lemmas[top]}",
            f"governor object {path} {has_object} {parse.is_passive(top)}",
            f"governor above {link} {above}",
            f"rivals {min(rivals, 2)} {link}",
            f"chain {chain} {relation}",
            f"opening {self._marker(below)} {parse.tags[below]} {link} {len(climb) == 2}",
            f"own frame {self._frame} {link} {len(climb) == 2}",
            f"between {link} {top < candidate.head < below} {parse.sites[candidate.head]}",
            f"inner {parse.lemmas[climb[1]]} {path}",
            *(
                f"step {parse.relations[a]} {parse.relations[b]} {relation}"
                for a, b in pairwise(climb)
            ),
        ]
