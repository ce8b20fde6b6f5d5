"""Loading a taxonomy of 100,000 concepts from each format.

Each concept has a label, a synonym, a definition and one parent; a path has only its labels.
"""

import random

import sensegraph

SIZE = 100_000


def concepts():
    """Return each concept's number, parent's number, label, synonym and definition."""
    chance = random.Random(0)
    words = ["".join(chance.choices("abcdefghiklmnoprstu", k=7)) for _ in range(20_000)]

    def text(length):
        return " ".join(chance.choices(words, k=length))

    return [
        (n, (n + 6) // 8, text(2), text(2), f"a {text(2)} of the {text(3)} with {text(2)}")
        for n in range(1, SIZE + 1)
    ]


def table(rows):
    yield "id,parent id,name,synonyms,definition"
    yield from (",".join(map(str, row)) for row in rows)


def paths(rows):
    known = {0: ""}
    for number, parent, label, *_ in rows:
        known[number] = f"{known[parent]} > {label}"
        yield f"{number} - {known[number][3:]}"


def skos(rows):
    yield "@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> ."
    for number, parent, label, synonym, definition in rows:
        texts = f's:prefLabel "{label}"@en; s:altLabel "{synonym}"@en; s:definition "{definition}"'
        yield f":c{number} a s:Concept; {f's:broader :c{parent}; ' * bool(parent)}{texts} ."


def obo(rows):
    yield "format-version: 1.4"
    for number, parent, label, synonym, definition in rows:
        yield f'\n[Term]\nid: X:{number}\nname: {label}\ndef: "{definition}" []'
        yield f'synonym: "{synonym}" EXACT []' + f"\nis_a: X:{parent}" * bool(parent)


FILES = {"table.csv": table, "paths.txt": paths, "skos.ttl": skos, "ontology.obo": obo}


def run(bench):
    """On Neo4j this replaces WordNet, so it is the last area."""
    bench.start(f"A taxonomy of {SIZE:,} concepts")
    rows = concepts()
    for name, lines in FILES.items():
        path = bench.file(name, lines(rows))
        for server in filter(None, bench.servers):
            sensegraph.remove("default", neo4j=server)
        bench.command(f"`load {name}`", "load", path, "--graph", "default", "--yes", repeats=1)
