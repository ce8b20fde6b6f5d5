"""Disambiguating news, and learning one word's senses. NLTK's `lesk` is given tagged lemmas."""

import sensegraph
from benchmarks import inputs, peers

SENTENCE = "I get money from the bank"
ARTICLE = 15_000


def nltk_lesk(lexicon, text):
    """Its seconds for the words that we find, each in the 25 words around it."""
    peers.nltk_wordnet()
    from nltk.wsd import lesk

    words = [
        (text[max(choice.span[0] - 75, 0) : choice.span[1] + 75].split(), choice.lemma, choice.pos)
        for choice in lexicon.disambiguate(text, method="first")
    ]
    return peers.seconds_each(lesk, words) * len(words)


def run(bench):
    bench.start("Disambiguation")
    bench.first_command("A sentence", "disambiguate", SENTENCE)
    bench.command("A sentence", "disambiguate", SENTENCE)
    bench.api("A sentence", lambda lexicon: lexicon.disambiguate(SENTENCE))
    text = inputs.news(ARTICLE)
    name, file = f"{len(text.split()):,} words", bench.file("news.txt", [text])
    arguments = "disambiguate", "--file", file, "--format", "csv"
    bench.command(
        f"{name}, whose senses are not yet encoded", *arguments, repeats=1, servers=[None]
    )
    bench.command(name, *arguments, repeats=1)
    for method in ("best", "blend", "lesk"):

        def job(lexicon, method=method):
            return lexicon.disambiguate(text, method=method)

        bench.close()
        for lexicon in bench.lexicons:
            with sensegraph.reporting(lambda *_: None):
                lexicon.disambiguate(SENTENCE, method=method)
        bench.api(f"{name}, `{method}`, new to the process", job, repeats=1, warm=False)
        peer = nltk_lesk(bench.lexicons[0], text) if method == "lesk" else None
        bench.api("The same again", job, peer, warm=False)
    for size in bench.sizes(100_000, 1_000_000):
        bench.file("news.txt", [inputs.news(size)])
        work = f"{size / 1e6:g} MB, `blend`"
        bench.command(work, *arguments, "--method", "blend", repeats=1, servers=[None])
    learning(bench)


def learning(bench):
    saved = bench.scratch / "line.json"
    seeds = "--seed", "phone=telephone", "--seed", "product=product"
    news = bench.file("news.txt", [inputs.news(1_000_000)])
    for work, arguments in {
        "`rules`": ["rules", "bank"],
        "`train`, 4,146 examples": ["train", "line", "senseval", "--save", saved],
        "`classify`, 1 MB": ["classify", saved, news],
        "`bootstrap`, 4,146 contexts": ["bootstrap", "line", "senseval", *seeds],
        "`induce`, *interest* in 1 MB": ["induce", "interest", news],
    }.items():
        bench.command(work, *arguments, repeats=1)
