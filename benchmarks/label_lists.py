"""Lists of labels with their right synsets, in a part to tune on and a part to report on.

A drawn list names synsets of WordNet by their lemmas. The two parts draw from different subtrees
and share no synset. The written lists, in `labelled_lists.tsv`, are model-labelled.
"""

import csv
import random
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sensegraph.semantics.lookup.morphology import regular_forms

PARTS = ("tune", "report")
SIZES = (30, 100, 300, 1000)
THINGS = ("artifact.n.01", "animal.n.01", "food.n.01", "food.n.02", "plant.n.02")
WRITTEN = Path(__file__).with_name("labelled_lists.tsv")


class LabelList(NamedTuple):
    kind: str
    right: dict[str, set[str]]
    """The synsets that count as right for each label."""


def written(part):
    lists = defaultdict(dict)
    with WRITTEN.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["part"] == part:
                lists[row["list"]][row["label"]] = set(row["synsets"].split())
    return [LabelList("written", right) for right in lists.values()]


def part_of(index, synset):
    return PARTS[crc32(index.synset_ids[synset].encode()) % 2]


def drawn(index, part, sizes=SIZES, labels=2000, top="physical_entity.n.01"):
    """Yield lists of each kind and size, so many that each has about this many `labels`."""

    def in_part(synset):
        return part_of(index, synset) == part

    def under(tops):
        found, waiting = set(), list(tops)
        while waiting:
            found.add(synset := waiting.pop())
            waiting += [below for below in index.hyponyms[synset] if below not in found]
        return sorted(filter(in_part, found))

    def tags(synset):
        return sum(index.sense_counts[sense] for sense in index.synset_senses[synset])

    def subtrees(count, size):
        tops = [at for at in roots if 3 * size / count <= index.below[at] <= 40 * size / count]
        return [under([at]) for at in chance.sample(tops, min(count, len(tops)))]

    chance = random.Random(part)
    roots = under([index.synset_ids.find(top)])
    things = under(map(index.synset_ids.find, THINGS))
    familiar = [synset for synset in things if tags(synset)]
    kinds = {
        "one subtree": lambda size: subtrees(1, size),
        "mixture": lambda size: subtrees(chance.randint(2, 8), size),
        "scattered": lambda size: [things],
        "scattered, familiar": lambda size: [familiar],
    }
    for kind, pools_of in kinds.items():
        for size in sizes:
            for _ in range(max(labels // size, 2)):
                pools = pools_of(size)
                share = -(-size // len(pools))
                chosen = [s for its in pools for s in chance.sample(its, min(share, len(its)))]
                yield LabelList(kind, named(index, chosen, chance))


def named(index, synsets, chance):
    """Name synsets in lower case, by first lemmas or by any; in one list of three, as plurals."""
    by_any, plural, right = chance.random() < 0.5, chance.random() < 1 / 3, {}
    for synset in synsets:
        lemmas = index.synset_lemmas[synset]
        lemma = (chance.choice(lemmas) if by_any else lemmas[0]).replace("_", " ")
        if plural and lemma.islower() and lemma[-1].isalpha() and not lemma.endswith("s"):
            lemma = next((form for form in regular_forms(lemma) if form.endswith("s")), lemma)
        right.setdefault(lemma.lower(), {index.synset_ids[synset]})
    return right
