"""The role labeller's speed, beside spaCy parsing the same sentences and doing nothing more.

Its accuracy is what `sensegraph evaluate roles` prints.
"""

import time

import sensegraph
from benchmarks.timing import SENSEGRAPH, heading, process, report, seconds
from sensegraph.loaders.corpora import spacy_model
from sensegraph.loaders.role_corpora import role_corpus
from sensegraph.semantics.parsing import ENTITIES, pipeline
from sensegraph.semantics.roles.detokenising import plain_text
from sensegraph.semantics.roles.training import model_path

SENTENCES = 1000
COMMAND = [*SENSEGRAPH, "roles", "Mary left."]


def main():
    corpus = role_corpus()
    lines = [plain_text(passage.words) for passage in corpus.passages()[:SENTENCES]]
    with sensegraph.open() as lexicon:
        model_path(lexicon._labeller.resources, corpus).unlink(missing_ok=True)
        heading("Semantic roles (the peer is spaCy's parse alone)")
        for work in ("First command, which trains", "Later command"):
            taken, megabytes = process(COMMAND)
            report(work, taken, megabytes=megabytes)
        lexicon.roles("Mary left.")
        start = time.process_time()
        ours = seconds(lambda: lexicon.roles(lines), 1)
        processor = time.process_time() - start
    parser = pipeline(spacy_model(), ENTITIES)
    report(f"{SENTENCES:,} sentences", ours, seconds(lambda: list(parser.parse(lines)), 1))
    words = sum(len(line.split()) for line in lines) / SENTENCES
    print(
        f"\n{SENTENCES / ours:.0f} sentences a second ({SENTENCES / processor:.0f} a second of "
        f"processor time), of {words:.0f} words on average"
    )


if __name__ == "__main__":
    main()
