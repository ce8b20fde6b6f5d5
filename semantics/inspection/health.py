"""A wordnet's statistics, and what in it is wrong or worth a look."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

import networkx as nx

from sensegraph.graph.schema import CROSSING_IS_A, CYCLIC_IS_A, PARTS_OF_SPEECH, word_class
from sensegraph.graph.store import Row, cypher_file
from sensegraph.semantics.inspection.outline import Outline
from sensegraph.semantics.inspection.results import CHECKS, Finding, Health, Statistic


def health(outline: Outline) -> Health:
    findings = [*_in_links(outline), *_in_taxonomy(outline), *_in_synsets(outline)]
    ranks = {check: rank for rank, check in enumerate(CHECKS)}
    findings.sort(key=lambda found: (ranks[found.check], found.synset, found.detail))
    return Health(list(_statistics(outline)), findings)


def _links(outline: Outline, type_: str) -> list[Row]:
    if type_ not in outline.store.manifest.relationships:
        return []
    return outline.store.run(cypher_file("inspection/links") % {"type": type_})


def _in_links(outline: Outline) -> Iterator[Finding]:
    for link in _links(outline, CYCLIC_IS_A):
        way = nx.shortest_path(outline.upward, link["target"], link["source"])
        yield Finding("cycle", link["source"], tuple(way), " → ".join([link["source"], *way]))
    for link in _links(outline, CROSSING_IS_A):
        detail = f"{link['source_name']} → {link['target_name']}"
        yield Finding("crossing", link["source"], (link["target"],), detail)
    antonyms = _links(outline, "ANTONYM")
    pairs = {(link["a"], link["b"]) for link in antonyms}
    for link in antonyms:
        if (link["b"], link["a"]) not in pairs:
            detail = f"{link['source_name']} → {link['target_name']}, and none back"
            yield Finding("one-sided-antonym", link["source"], (link["target"],), detail)


def _in_taxonomy(outline: Outline) -> Iterator[Finding]:
    upward = outline.upward
    for (child, parent), times in Counter(outline.is_a).items():
        if times > 1:
            yield Finding("redundant", child, (parent,), f"both a kind and an instance of {parent}")
    for child, count in upward.out_degree:
        if count < 2:
            continue
        parents = tuple(upward.successors(child))
        yield Finding("several-parents", child, parents, ", ".join(parents))
        through = {above: via for via in parents for above in nx.descendants(upward, via)}
        for parent in through.keys() & parents:
            detail = f"{parent} is also reached through {through[parent]}"
            yield Finding("redundant", child, (parent, through[parent]), detail)


def _in_synsets(outline: Outline) -> Iterator[Finding]:
    linked = {id_ for link in outline.is_a for id_ in link}
    for synset in outline.synsets.values():
        if not synset.definition:
            yield Finding("no-definition", synset.id, (), ", ".join(synset.lemmas))
        if not synset.lemmas:
            yield Finding("no-word", synset.id, (), synset.definition)
        if synset.pos in "nv" and synset.id not in linked:
            yield Finding("orphan", synset.id, (), synset.definition)


def _statistics(outline: Outline) -> Iterator[Statistic]:
    manifest = outline.store.manifest
    classes = {id_: word_class(synset.pos) for id_, synset in outline.synsets.items()}
    meanings = Counter((classes[synset], word) for word, _, synset in outline.senses)
    children, parents = ({link[end] for link in outline.is_a} for end in (0, 1))
    for pos, name in PARTS_OF_SPEECH.items():
        synsets = [id_ for id_, its in classes.items() if its == pos]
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
                "tops": sum(id_ not in children for id_ in synsets),
                "leaves": sum(id_ not in parents for id_ in synsets),
                "greatest depth": manifest.depths[pos],
                "mean depth": round(fmean(outline.synsets[id_].depth or 0 for id_ in synsets), 2),
            }
        yield from (Statistic(f"{name}s", what, value) for what, value in values.items())
    for group, counts in (
        ("nodes", manifest.nodes),
        ("relationships", manifest.relationships),
        ("source", manifest.oddities),
    ):
        yield from (Statistic(group, what, count) for what, count in counts.items())
