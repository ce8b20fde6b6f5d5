"""Made-up wordnets, from a tenth of WordNet 3.0's size to ten times. The peer is `wn`.

They take the place of WordNet in the stores, so this comes last.
"""

import random
import sys
from shutil import rmtree

from benchmarks import generated, inputs, timing

DRAWN = 200
WN_ADD = """
import sys, wn
wn.config.data_directory = sys.argv[1]
wn.add(sys.argv[2], progress_handler=None)
"""


def run(bench):
    for scale in bench.sizes(0.1, 1):
        bench.close()
        bench.start(f"A wordnet of {round(scale * sum(generated.SYNSETS.values())):,} synsets")
        folder = bench.scratch / "generated"
        folder.mkdir()
        wordnet = generated.generate(scale)
        wndb = generated.write_wndb(wordnet, folder / "wndb")
        lmf = generated.write_lmf(wordnet, folder / "lmf.xml")
        del wordnet
        peer = scale <= 1 and timing.process([sys.executable, "-c", WN_ADD, folder, lmf]).seconds
        bench.command("`load`, WN-LMF", "load", lmf, "--yes", peer=peer, repeats=1, servers=[None])
        bench.command("`load`, database files", "load", wndb, "--yes", repeats=1)
        rmtree(folder)
        use(bench)


def use(bench):
    nouns = inputs.synsets(bench.lexicons[0], "n")
    few, many = inputs.pairs(nouns, DRAWN), inputs.pairs(nouns, 100_000)
    bench.command("`similarity`", "similarity", *few[0])
    bench.api("A pair", lambda lexicon: [lexicon.similarity(*pair) for pair in few], each=DRAWN)
    bench.first_command("`nearest`", "nearest", random.choice(nouns))
    bench.api("100,000 pairs, `lin`", lambda lexicon: lexicon.score(many, measures="lin"))
