"""Joins that a user writes with WHERE. The embedded store should take at most 3 times Neo4j's."""

from sensegraph.api.querying import Limits

JOINS = {
    "`=` on an id": "MATCH (i:Inflection), (w:Word) WHERE w.id = i.form",
    "`IN` a list, on an id": "MATCH (i:Inflection), (w:Word) WHERE w.id IN i.bases",
    "`IN` each synset's list": "MATCH (w:Word), (s:Synset) WHERE w.id IN s.lemmas",
    "No index": "MATCH (a:Sense), (b:Sense) WHERE a.lemma = b.lemma AND a <> b",
    "Into a pattern": (
        "MATCH (i:Inflection), (s:Sense)-[:IN_SYNSET]->(c) WHERE s.lemma = i.form AND c.pos = i.pos"
    ),
    "Both sides computed": "MATCH (i:Inflection), (w:Word) WHERE toUpper(w.id) = toUpper(i.form)",
    "Optional": "MATCH (i:Inflection) OPTIONAL MATCH (w:Word) WHERE w.id IN i.bases",
    "In a subquery": "MATCH (i:Inflection) WHERE NOT EXISTS { MATCH (w:Word) WHERE w.id = i.form }",
}


def run(bench):
    bench.start("Joins written with WHERE")
    limits = Limits(seconds=120)
    for work, match in JOINS.items():
        query = f"{match} RETURN count(*)"
        bench.api(work, lambda lexicon, query=query: lexicon.query(query, limits=limits))
