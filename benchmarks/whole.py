"""Work on all of WordNet 3.0."""


def load(bench):
    bench.start("The whole wordnet")
    bench.command("`load`", "load", repeats=1)


def run(bench):
    bench.command("`check`", "check", repeats=1)
    for format in ("parquet", "csv", "graphml", "xml", "ttl"):
        arguments = "export", bench.scratch / f"all.{format}", "--force"
        bench.command(f"`export`, {format}", *arguments, repeats=1)
    part = bench.scratch / "dog.graphml"
    bench.command("`export`, under *dog*", "export", part, "--under", "dog.n.01", "--force")
    bench.api("`to_networkx`", lambda lexicon: lexicon.to_networkx(), repeats=1, warm=False)
