"""How often `link` is wrong, beside two simpler ways: python -m benchmarks.linking

It reads the lists on which nothing was tuned. With `tune` it reads the others; `speed` times it.
"""

import random
import sys
import time
from collections import defaultdict

import numpy as np
import pandas as pd

import sensegraph
from benchmarks import label_lists
from benchmarks.tables import duration, row, table

METHODS = ["first sense", "mean wup", "link"]
NEAREST = 5
NEW_LABELS = {
    "tune": {
        "Monitors": {
            "Smartphones": "cellular_telephone.n.01 telephone.n.01",
            "Earbuds": "earphone.n.01",
            "Soundbars": "loudspeaker.n.01",
            "Smartwatches": "watch.n.01 wristwatch.n.01 digital_watch.n.01",
            "Ultrabooks": "laptop.n.01 notebook.n.02 portable_computer.n.01",
            "Keybaords": "keyboard.n.01",
            **dict.fromkeys(["Logitech", "Xqzzv", "SKU-4471", "Bestsellerz"], ""),
        },
        "Soup": {
            "Cheeseburgerz": "cheeseburger.n.01",
            "Flatbreads": "flatbread.n.01",
            "Mocktails": "cocktail.n.01",
            "Brocoli": "broccoli.n.02",
            "Frappuccino": "cappuccino.n.01 coffee.n.01",
            **dict.fromkeys(["Lorem ipsum", "Giovanni's", "asdfgh"], ""),
        },
    },
    "report": {
        "Shirts": {
            "Hoodies": "sweatshirt.n.01 sweater.n.01 pullover.n.01",
            "Activewear": "sportswear.n.01 clothing.n.01",
            "Jeggings": "legging.n.01 jean.n.01",
            "Loungewear": "nightwear.n.01 clothing.n.01 leisure_wear.n.01",
            "Shapewear": "foundation_garment.n.01 undergarment.n.01 underwear.n.01",
            "Tankinis": "swimsuit.n.01 bikini.n.02",
            "Trousres": "trouser.n.01 pant.n.01 trouser.n.02",
            **dict.fromkeys(["Uniqlo", "Zzyxq", "AW24-001", "Reebok"], ""),
        },
        "Pots": {
            "Airfryers": "kitchen_appliance.n.01 deep_fryer.n.01",
            "Bakeware": "cooking_utensil.n.01 kitchen_utensil.n.01",
            "Drinkware": "drinking_vessel.n.01 glassware.n.01 tableware.n.01",
            "Breadmakers": "kitchen_appliance.n.01",
            "Collanders": "colander.n.01",
            "Multicookers": "cooker.n.01 pressure_cooker.n.01",
            **dict.fromkeys(["Tefal", "qwertyuiop", "Dolor amet", "Smeg"], ""),
        },
    },
}
"""Model-labelled labels that WordNet lacks, under the first label of the list that they join."""


def nouns(lexicon, label):
    """Return the noun senses of a label, or else of its last word."""
    found = lexicon._terms.read([label, label.split()[-1]]).values()
    return next(filter(None, (term.of_class("n") for term in found)), [])


def by_mean_wup(lexicon, senses):
    """Return for each label the sense whose five nearest other labels have the best mean `wup`."""
    ids = list(dict.fromkeys(id_ for its in senses for id_ in its))
    places = {id_: at for at, id_ in enumerate(ids)}
    scores = np.nan_to_num(lexicon.matrix(ids, measure="wup").to_numpy())
    rows = [[places[id_] for id_ in its] for its in senses]
    to_labels = np.column_stack([scores[:, its].max(axis=1) for its in rows])
    chosen = []
    for label, its in enumerate(rows):
        others = np.sort(np.delete(to_labels[its], label, axis=1))
        chosen.append(ids[its[others[:, -NEAREST:].mean(axis=1).argmax()]])
    return chosen


def outcomes(lexicon, listed):
    """Return a row for each label that has a noun sense: which methods are wrong on it."""
    senses = {label: its for label in listed.right if (its := nouns(lexicon, label))}
    links = lexicon.link(list(senses), encoder=False)
    chosen = [[its[0] for its in senses.values()], by_mean_wup(lexicon, list(senses.values()))]
    wrong = {
        method: [id_ not in listed.right[label] for label, id_ in zip(senses, ids, strict=True)]
        for method, ids in zip(METHODS, [*chosen, links["synset"]], strict=True)
    }
    size = min(label_lists.SIZES, key=lambda size: abs(np.log(size / len(senses))))
    return links.assign(kind=listed.kind, size=size, **wrong)


def errors(name, rows):
    first = rows[METHODS[0]].sum()
    shares = (f"{rows[its].sum():,} ({rows[its].sum() / first:.2f})" for its in METHODS[1:])
    row(name, f"{len(rows):,}", f"{first:,}", *shares)


def new_labels(lexicon, part):
    counts = defaultdict(lambda: [0, 0])
    for listed in label_lists.written(part):
        if new := NEW_LABELS[part].get(next(iter(listed.right))):
            for link in lexicon.link([*new, *listed.right])[: len(new)].itertuples():
                right = new[link.label].split()
                is_right = link.synset in right or not (right or link.how != "unmatched")
                counts[link.how, bool(right)][not is_right] += 1
    table("Labels that WordNet lacks", "How", "Right", "Wrong or missed")
    for (how, is_thing), figures in sorted(counts.items()):
        row("Things" if is_thing else "Brands and nonsense", how, *figures)


def speed(lexicon):
    words = [word for word in lexicon._store.index.words.tolist() if word.isalpha()]
    table("Labels", "link", "The tree, cut into 20")
    for size in (100, 1000, 10_000, 50_000):
        labels, start = random.Random(size).sample(words, size), time.perf_counter()
        links, middle = lexicon.link(labels, encoder=False), time.perf_counter()
        lexicon.taxonomy(links, groups=20)
        row(f"{size:,}", duration(middle - start), duration(time.perf_counter() - middle))


def accuracy(lexicon, part):
    lists = [*label_lists.drawn(lexicon._store.index, part), *label_lists.written(part)]
    rows = pd.concat(outcomes(lexicon, listed) for listed in lists)
    table("Lists", "Labels", *(f"Errors: {method}" for method in METHODS))
    for kind, its in rows.groupby("kind", sort=False):
        errors(kind, its)
    for size, its in rows.groupby("size"):
        errors(f"about {size:,} labels", its)
    errors("all", rows)
    table("Confidence", "Labels", "Mean confidence", "Right")
    for span, its in rows.groupby(pd.cut(rows["confidence"], [0, 0.5, 0.7, 0.9, 1])):
        means = its["confidence"].mean(), 1 - its["link"].mean()
        row(span, f"{len(its):,}", *(f"{mean:.2f}" for mean in means))
    new_labels(lexicon, part)


def main():
    part = [*sys.argv, "report"][1]
    with sensegraph.open() as lexicon, sensegraph.reporting(lambda step, share: None):
        speed(lexicon) if part == "speed" else accuracy(lexicon, part)


if __name__ == "__main__":
    main()
