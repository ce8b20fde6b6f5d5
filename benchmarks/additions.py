"""Adding fifty terms to WordNet 3.0, and taking them out again. Each should take under 5 s."""


def run(bench):
    bench.start("Additions")
    parents = ["dog.n.01", "computer program", "own term 0", "car.n.01", "walk.v.01"]
    rows = (f"own term {n},{parents[n % 5]},synonym {n},a thing of kind {n}" for n in range(50))
    terms = bench.file("terms.csv", ["term,parent,synonyms,definition", *rows])
    for _ in range(3):  # adding the same terms twice would do nothing the second time
        bench.command("Add 50 terms", "add", terms, repeats=1)
        bench.command("Remove them", "additions", "remove", "terms.csv", "--yes", repeats=1)
