"""Every structural answer of a synset and its lemmas as plain values, from either reader."""

RELATIONS = """
    hypernyms hyponyms instance_hypernyms instance_hyponyms part_meronyms part_holonyms
    member_meronyms member_holonyms substance_meronyms substance_holonyms topic_domains
    in_topic_domains region_domains in_region_domains usage_domains in_usage_domains attributes
    entailments causes also_sees verb_groups similar_tos
    """.split()  # noqa: SIM905
LEMMA_RELATIONS = [*RELATIONS, "antonyms", "derivationally_related_forms", "pertainyms"]
FIELDS = "pos offset lexname lemma_names definition examples min_depth max_depth".split()  # noqa: SIM905


def up(synset):
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


def names(synsets):
    return [synset.name() for synset in synsets]


def answers(wn, synset, other):
    """Returns those that are not empty. NLTK keeps relations in sets, so their order is dropped."""
    found = {name: getattr(synset, name)() for name in FIELDS}
    for name in [*RELATIONS, "root_hypernyms"]:
        if related := getattr(synset, name)():
            found[name] = sorted(names(related))
    found |= {
        "frame_ids": sorted(synset.frame_ids()),
        "hypernym_paths": sorted(map(names, synset.hypernym_paths())),
        "hypernym_distances": sorted(
            (its.name(), edges) for its, edges in synset.hypernym_distances(1, simulate_root=True)
        ),
        "closure": names(synset.closure(up)),
        "tree": repr(synset.tree(up, 4, "...")),
        "acyclic_tree": repr(synset.acyclic_tree(up, cut_mark="...")),
        "mst": repr(synset.mst(up)),
        "common_hypernyms": sorted(names(synset.common_hypernyms(other))),
        "lowest_common_hypernyms": [
            names(synset.lowest_common_hypernyms(other, *options))
            for options in ((False, False), (True, True))
        ],
        "shortest_path_distance": [synset.shortest_path_distance(other, root) for root in (0, 1)],
        "ss2of": wn.of2ss(wn.ss2of(synset)).name(),
        "lemmas": repr(synset.lemmas()),
    }
    found = {(name, synset.name()): its for name, its in found.items() if its != []}
    for lemma in synset.lemmas():
        own = {
            "key": lemma.key(),
            "count": lemma.count(),
            "lemma": repr(wn.lemma(f"{synset.name()}.{lemma.name()}")),
            "frames": sorted(zip(lemma.frame_ids(), lemma.frame_strings(), strict=True)),
        }
        for name in LEMMA_RELATIONS:
            if related := getattr(lemma, name)():
                own[name] = [*map(repr, related)]
        found |= {(f"Lemma.{name}", repr(lemma)): its for name, its in own.items() if its != []}
    return found
