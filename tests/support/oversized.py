"""Goes past each limit with little memory to spare, and prints the refusals as JSON.

python -m tests.support.oversized FOLDER, once the graph `tiny` is loaded.
"""

import gzip
import io
import json
import os
import resource
import sys
import zipfile
from itertools import repeat
from pathlib import Path

import openpyxl
import pandas as pd
import psutil

import sensegraph
from sensegraph.api.data_frames import write_table
from sensegraph.graph.console.guard import checked
from sensegraph.loaders.annotated.all_words import read_instances
from sensegraph.loaders.annotated.penn_trees import read_trees
from sensegraph.loaders.user_files.term_files import read_pairs
from sensegraph.loaders.user_files.text_files import read_text
from sensegraph.loaders.wordnets.sources import read_source
from sensegraph.semantics.roles import sentence_parsing
from tests.support.lmf_samples import document, lexicon, synset
from tests.support.tiny_wordnet import write_wordnet

SPARE_BYTES = 400 * 2**20
SPARE_SECONDS = 120


class Endless(io.RawIOBase):
    """A pipe that never ends."""

    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"a" * len(buffer)
        return len(buffer)


def file(name, content=b"", size=0):
    """With a `size`, the rest is a hole that takes no space."""
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    if size:
        os.truncate(name, size)
    return Path(name)


def pairs(source):
    return list(read_pairs(source))


def stray_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "dog"
    book.save("stray.xlsx")
    return "stray.xlsx"


def swollen_workbook():
    with zipfile.ZipFile("swollen.xlsx", "w") as parts:
        parts.writestr("xl/sharedStrings.xml", "")
        parts.infolist()[0].file_size = 2 * 10**9
    return "swollen.xlsx"


def lmf(*parts):
    return read_source(file("w.xml", document(lexicon("x", *parts))))


def wndb(gloss="", size=0):
    folder = write_wordnet(Path("wndb"), {"a.n": ("a", "", gloss)})
    if size:
        os.truncate(folder / "data.noun", size)
    return read_source(folder)


def ladder(rungs, sides):
    return [
        synset(f"{side}{n}", f"{side}{n}", ", ".join(f"hypernym {up}{n + 1}" for up in sides))
        for n in range(rungs)
        for side in sides
    ]


def attempts(tiny):
    """By the limit's name in sensegraph.limits."""
    nested = json.loads("[" * 100 + "]" * 100)
    words = f"<corpus><sentence>{'<wf/>' * 3000}</sentence></corpus>"
    return {
        "LONGEST_TERM": lambda: tiny.senses("a" * 10**7),
        "MOST_SUBSUMED_TERMS": lambda: tiny.lcs(*["dog"] * 10**6),
        "MOST_MATRIX_TERMS": lambda: tiny.matrix(repeat("dog")),
        "MOST_CHAINS": lambda: tiny.connect("dog", "cat", k=10**9),
        "MOST_LABELS": lambda: tiny.link(map(str, range(60_000))),
        "MOST_LABEL_ROWS": lambda: tiny.link(repeat("dog")),
        "MOST_GROUPS": lambda: tiny.taxonomy(["dog", "cat"], groups=10**9),
        "LONGEST_TABLE_LINE": lambda: pairs(io.BufferedReader(Endless())),
        "MOST_COLUMNS": lambda: pairs(file("p.csv", "a," * 400_000 + "\na,b" * 200_000)),
        "MOST_WORKBOOK_BYTES": lambda: pairs(file("p.xlsx", size=10**10)),
        "MOST_UNPACKED_WORKBOOK_BYTES": lambda: pairs(swollen_workbook()),
        "MOST_SHEET_CELLS": lambda: pairs(stray_cell()),
        "MOST_WRITTEN_CELLS": lambda: write_table(
            repeat(pd.DataFrame(0.5, range(1000), list("abcdefgh"))), "xlsx", io.BytesIO()
        ),
        "MOST_TEXT_BYTES": lambda: read_text(io.BufferedReader(Endless())),
        "WIDEST_WINDOW": lambda: tiny.build_corpus("wide", window=10**9),
        "LONGEST_CONTEXT": lambda: tiny.build_corpus(
            "long", [file("t.txt", "dog cat " * 10**5)], context="sentence"
        ),
        "LONGEST_GOLD_SENTENCE": lambda: read_instances(words, "gold.xml"),
        "MOST_TOKEN_WORDS": lambda: tiny.disambiguate(["a dog " * 10**5], method="first"),
        "MOST_SENSES": lambda: tiny.induce("dog", ["a dog", "the dog"], clusters=10**9),
        "LONGEST_ROLES_TEXT": lambda: sentence_parsing.running_text(None, "a " * 10**6),
        "LONGEST_ROLES_SENTENCE": lambda: sentence_parsing.parses(None, ["a " * 10**6]),
        "DEEPEST_TREE": lambda: read_trees("(S " * 10**7),
        "LONGEST_QUERY": lambda: checked("RETURN 1" + " + 1" * 10**7, ()),
        "DEEPEST_PARAMETER": lambda: tiny.query("RETURN $x", {"x": nested}),
        "LONGEST_ID": lambda: lmf(synset("a", "a" * 10**4)),
        "DEEPEST_TAXONOMY": lambda: lmf(*ladder(2000, "a")),
        "MOST_ROUTES": lambda: lmf(*ladder(35, "abc")),
        "MOST_DATABASE_BYTES": lambda: wndb(size=10**10),
        "LONGEST_GLOSS": lambda: wndb('a"' + " " * 10**6 + '"b'),
        "MOST_LMF_BYTES": lambda: read_source(file("w.xml", size=10**10)),
        "MOST_LMF_EXPANSION": lambda: read_source(file("w.gz", gzip.compress(b" " * 10**7) * 100)),
        "LONGEST_LMF_PIECE": lambda: lmf(synset("a", "a", definition="a" * 10**7)),
        "MOST_CONCEPTS": lambda: read_source(file("t.csv", "term,parent\n" + "a,b\n" * 10**7)),
        "MOST_TAXONOMY_BYTES": lambda: read_source(file("t.ttl", size=10**10)),
        "MOST_RELATION_TYPES": lambda: lmf(
            synset("a", "a", ", ".join(f"r{n} a" for n in range(5000)))
        ),
    }


def main():
    os.chdir(sys.argv[1])
    refusals = {}
    with sensegraph.open(graph="tiny") as tiny:
        # Libraries reserve much address space as they load, so that comes first.
        lmf(synset("a", "a"))
        tiny.build_corpus("warm", replace=True)
        room = psutil.Process().memory_info().data + SPARE_BYTES
        resource.setrlimit(resource.RLIMIT_DATA, (room, room))
        resource.setrlimit(resource.RLIMIT_CPU, (SPARE_SECONDS, SPARE_SECONDS))
        for name, attempt in attempts(tiny).items():
            try:
                attempt()
            except sensegraph.SensegraphError as error:
                refusals[name] = str(error)
        tiny.remove_corpus("warm")
    print(json.dumps(refusals))


if __name__ == "__main__":
    main()
