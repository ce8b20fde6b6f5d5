"""A wordnet's statistics, and what in it is wrong or worth a look."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.schema import CROSSING_IS_A, CYCLIC_IS_A, IS_A, PARTS_OF_SPEECH, word_class
from sensegraph.semantics.inspection.results import CHECKS, Finding, Health, Statistic


def health(index: WordnetIndex) -> Health:
    """Return the statistics of a wordnet, and the findings of all the `CHECKS`."""
    findings = [*_in_links(index), *_in_taxonomy(index), *_in_synsets(index)]
    ranks = {check: rank for rank, check in enumerate(CHECKS)}
    findings.sort(key=lambda found: (ranks[found.check], found.synset, found.detail))
    return Health(list(_statistics(index)), findings)


def _links(index: WordnetIndex, *types: str) -> list[tuple[int, int]]:
    """Return the two nodes, which are synsets or senses, of each relation of these types."""
    sources, _, targets = index.links(*types)
    return list(zip(sources.tolist(), targets.tolist(), strict=True))


def _in_links(index: WordnetIndex) -> Iterator[Finding]:
    ids, size = index.synset_ids, len(index.synset_ids)

    def finding(check: str, *ends: int, remark: str = "") -> Finding:
        names = (ids[end] if end < size else index.sense_lemmas[end - size] for end in ends)
        first, *others = (ids[index.node_synsets[end]] for end in ends)
        return Finding(check, first, tuple(others), " → ".join(names) + remark)

    for source, target in _links(index, CYCLIC_IS_A):
        yield finding("cycle", source, *_shortest_way_up(index, target, source))
    for link in _links(index, CROSSING_IS_A):
        yield finding("crossing", *link)
    antonyms = _links(index, "ANTONYM")
    distinct = set(antonyms)
    for source, target in antonyms:
        if (target, source) not in distinct:
            yield finding("one-sided-antonym", source, target, remark=", and none back")


def _shortest_way_up(index: WordnetIndex, synset: int, ancestor: int) -> list[int]:
    way = [synset]
    while way[-1] != ancestor:
        steps = {up: index.steps_up(up).get(ancestor) for up in index.hypernyms[way[-1]]}
        way.append(min((left, up) for up, left in steps.items() if left is not None)[1])
    return way


def _in_taxonomy(index: WordnetIndex) -> Iterator[Finding]:
    ids = index.synset_ids
    for (child, parent), times in Counter(_links(index, *IS_A)).items():
        if times > 1:
            detail = f"both a kind and an instance of {ids[parent]}"
            yield Finding("redundant", ids[child], (ids[parent],), detail)
    for child in range(len(ids)):
        if len(parents := index.hypernyms[child]) < 2:
            continue
        names = tuple(ids[parent] for parent in parents)
        yield Finding("several-parents", ids[child], names, ", ".join(names))
        through = {up: ids[via] for via in parents for up in index.steps_up(via) if up != via}
        for parent in through.keys() & parents:
            detail = f"{ids[parent]} is also reached through {through[parent]}"
            yield Finding("redundant", ids[child], (ids[parent], through[parent]), detail)


def _in_synsets(index: WordnetIndex) -> Iterator[Finding]:
    rows = index.synset_ids.tolist(), index.synset_lemmas.tolist(), index.definitions.tolist()
    for at, (id_, lemmas, definition) in enumerate(zip(*rows, strict=True)):
        if not definition:
            yield Finding("no-definition", id_, (), ", ".join(lemmas))
        if not lemmas:
            yield Finding("no-word", id_, (), definition)
        if chr(index.synset_pos[at]) in "nv" and not (index.hypernyms[at] or index.below[at]):
            yield Finding("orphan", id_, (), definition)


def _statistics(index: WordnetIndex) -> Iterator[Statistic]:
    manifest = index.manifest
    classes = [word_class(chr(pos)) for pos in index.synset_pos]
    sense_classes = (classes[synset] for synset in index.sense_synsets)
    meanings = Counter(zip(sense_classes, index.sense_words, strict=True))
    for pos, name in PARTS_OF_SPEECH.items():
        synsets = [synset for synset, its in enumerate(classes) if its == pos]
        senses = [count for (its, _), count in meanings.items() if its == pos]
        if not synsets:
            continue
        values: dict[str, float] = {
            "synsets": len(synsets),
            "words": len(senses),
            "senses": sum(senses),
            "words with several senses": sum(count > 1 for count in senses),
            "senses a word": round(fmean(senses or [0]), 2),
        }
        if pos in manifest.depths:
            values |= {
                "tops": sum(not index.hypernyms[synset] for synset in synsets),
                "leaves": sum(not index.below[synset] for synset in synsets),
                "greatest depth": manifest.depths[pos],
                "mean depth": round(fmean(index.depths[synset] for synset in synsets), 2),
            }
        yield from (Statistic(f"{name}s", what, value) for what, value in values.items())
    for group, counts in (
        ("nodes", manifest.nodes),
        ("relationships", manifest.relationships),
        ("source", manifest.oddities),
    ):
        yield from (Statistic(group, what, count) for what, count in counts.items())
