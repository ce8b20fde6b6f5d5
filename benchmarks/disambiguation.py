"""Disambiguation's accuracy and speed: python -m benchmarks.disambiguation [PART...]

The first run also encodes the senses that it meets, which takes some minutes.
"""

import argparse
import time
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

import numpy as np

import sensegraph
from benchmarks.timing import SENSEGRAPH, empty_home, heading, nltk_wordnet, process, report
from sensegraph.api.disambiguating import METHODS
from sensegraph.api.learning import TRAINABLE
from sensegraph.graph.files import home
from sensegraph.loaders.all_words import read_answers, read_instances
from sensegraph.loaders.corpora import corpus, spacy_model
from sensegraph.loaders.encoder_files import encoder_folder
from sensegraph.loaders.senseval import WORDS, read_senseval

SEEDS = ("telephone phone", "product sell"), ("telephone", "product"), ("phone", "sell")
INDUCED = 500


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def nltk_lesk(data, key):
    wordnet = nltk_wordnet()
    from nltk.wsd import lesk

    answers, right = read_answers(key.read_text(), key.name), 0
    for text in read_instances(data.read_text(encoding="utf-8"), data.name):
        for target in text.targets:
            senses = wordnet.synsets(target.lemma.replace(" ", "_"), target.pos)
            found = lesk(text.sentences[target.sentence].words, target.lemma, synsets=senses)
            right += bool(found and {lemma.key() for lemma in found.lemmas()} & answers[target.id])
    return 100 * right / len(answers)


def accuracy(lexicon, options):
    if not options.sets:
        print("\nAll-words accuracy needs --sets.")
        return
    names = sorted(path.name.split(".")[0] for path in options.sets.glob("*.data.xml"))
    sets = [(options.sets / f"{n}.data.xml", options.sets / f"{n}.gold.key.txt") for n in names]
    table("F1", *names)
    for method in METHODS:
        row(method, *(f"{lexicon.evaluate_wsd(*files, method=method)[0].f1:.1f}" for files in sets))
    row("NLTK's lesk", *(f"{nltk_lesk(*files):.1f}" for files in sets))


def samples(lexicon, _):
    table("Cross-validated accuracy", *WORDS, "Mean")
    for method in TRAINABLE:
        found = [lexicon.train_classifier(w, "senseval", method=method).accuracy for w in WORDS]
        row(method, *(f"{share:.1%}" for share in [*found, mean(found)]))
    table("Seeds of line: phone", "product", "Accuracy")
    for phone, product in SEEDS:
        seeds = {"phone": phone, "product": product}
        row(
            phone,
            product,
            f"{lexicon.bootstrap('line', 'senseval', seeds, only=seeds).accuracy:.1%}",
        )


def induction(lexicon, _):
    from sklearn.metrics import adjusted_rand_score

    table("Adjusted Rand index", "Clusters", "Induced", "Random", "One cluster")
    random = np.random.default_rng(0)
    for word in WORDS:
        passages = list(read_senseval(word))
        drawn = [passages[at] for at in random.permutation(len(passages))[:INDUCED]]
        given = [passage.targets[0].answers[0] for passage in drawn]
        texts = []
        for _, [(words, _)], [target] in drawn:
            place = target.place
            texts.append(" ".join([*words[:place], f"[{words[place]}]", *words[place + 1 :]]))
        found = lexicon.induce(word, list(zip(texts, given, strict=True)))
        size = len(found.clusters)
        baselines = random.integers(size, size=INDUCED), [0] * INDUCED
        scores = [found.agreement, *(adjusted_rand_score(given, labels) for labels in baselines)]
        row(word, size, *(f"{score:.2f}" for score in scores))


def news(size):
    """The first `size` characters of Reuters' stories."""
    stories, length = [], 0
    for folder in "training", "test":
        for file in sorted((corpus("reuters") / folder).iterdir()):
            stories.append(file.read_text(encoding="latin-1"))
            length += len(stories[-1])
            if length >= size:
                return "\n".join(stories)[:size]
    return ("\n".join(stories) * (size // length + 1))[:size]


def speed(lexicon, _):
    """Warm: the senses have been encoded, but a newly opened lexicon must read and train again."""
    text = news(30_000)
    table("Words per CPU second", "New to the process", "Again")
    lexicon.disambiguate(text)
    for method in "best", "blend", "lesk":
        with sensegraph.open() as fresh:
            fresh.disambiguate("The bank lends money.", method=method)
            rates = []
            for _ in range(2):
                start = time.process_time()
                fresh.disambiguate(text, method=method)
                rates.append(f"{len(text.split()) / (time.process_time() - start):,.0f}")
        row(method, *rates)


def first_use(*_):
    spacy_model(), encoder_folder()
    heading("From the downloaded data alone")
    with empty_home() as environment:
        for folder in "models", "packages":
            Path(environment["SENSEGRAPH_HOME"], folder).symlink_to(home() / folder)
        command = [*SENSEGRAPH, "disambiguate", "I get money from the bank"]
        for work in "First answer, loading WordNet too", "Second answer":
            taken, megabytes = process(command, **environment)
            report(work, taken, megabytes=megabytes)


def growth(_, options):
    heading(f"Whole runs of {options.method}")
    with TemporaryDirectory() as folder:
        for size in options.megabytes:
            file = Path(folder, "news.txt")
            file.write_text(news(int(size * 10**6)), encoding="utf-8")
            arguments = "--file", file, "--method", options.method, "--format", "csv"
            taken, megabytes = process([*SENSEGRAPH, "disambiguate", *arguments])
            report(f"{size:g} MB", taken, megabytes=megabytes)


def main():
    parts = {
        part.__name__: part for part in (accuracy, samples, induction, speed, first_use, growth)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"Of {', '.join(parts)}. By default all.")
    parser.add_argument("--sets", type=Path, help="A folder of X.data.xml and X.gold.key.txt.")
    parser.add_argument("--method", default="blend", help="For growth.")
    parser.add_argument(
        "--megabytes", type=float, nargs="+", default=[0.1, 0.4], help="For growth."
    )
    options = parser.parse_args()
    with sensegraph.open() as lexicon:
        for name in options.parts or parts:
            parts[name](lexicon, options)


if __name__ == "__main__":
    main()
