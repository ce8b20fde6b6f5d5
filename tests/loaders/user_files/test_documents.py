"""Running text is read as its reader sees it, and each reader says what it took."""

import gzip
import io
import textwrap
import zipfile

import pytest

from sensegraph import DataError, InputError
from sensegraph.base.progress import collecting_notes
from sensegraph.graph.propositions import Prose, Unreadable
from sensegraph.loaders.annotated.all_words import read_answers
from sensegraph.loaders.user_files.documents import Document
from sensegraph.loaders.user_files.sentence_files import read_sentences
from sensegraph.loaders.wordnets.sources import read_source

SEEN = "Pets\n\nThe dog & the cat eat.\n\nrun\n\nwalk\n\ndog\n\ncat"
PAGE = """<!-- saved --><!doctype html><title>Tab</title><style>p { color: red }</style>
<h1>Pets</h1><script>let animal</script><p>The <b>d</b>og &amp;
the&nbsp;cat <span hidden><svg></svg>never </span>e&shy;at.<ul><li>run<li>walk</ul>
<div style="DISPLAY: none">no</div><table><tr><td>dog<td>cat</table>"""
NOTES = """---
layout: post
---
# Pets

The **dog** & the [cat](https://example.org/animal "tip")
_eat_.

- `run`
- walk ![picture](a.png)

| dog | cat |
|---|---|
"""


def word_document(paragraphs):
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in paragraphs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as parts:
        parts.writestr("[Content_Types].xml", "<Types/>")
        xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
        parts.writestr("word/document.xml", xml)
    return packed.getvalue()


FILES = {
    "a.html": PAGE.encode(),
    "page": PAGE.encode("utf-16"),
    "a.md": NOTES.encode(),
    "A.MD.gz": gzip.compress(NOTES.replace("\n", "\r\n").encode()),
    "a.docx": word_document(SEEN.replace("&", "&amp;").split("\n\n")),
}


@pytest.mark.parametrize("name", FILES)
def test_markup_is_not_text(tiny_embedded, tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert Document(tmp_path / name).text() == SEEN
    with collecting_notes() as notes:
        found = tiny_embedded.disambiguate_file(tmp_path / name, method="first")
    assert found == tiny_embedded.disambiguate(SEEN, method="first")
    assert notes[0].endswith("without its markup: 11 words.")


def test_a_damaged_word_document_is_named():
    with pytest.raises(InputError, match=r"a\.docx is not a readable Word document"):
        Document(io.BytesIO(FILES["a.docx"][:-40]), "a.docx").text()


def test_a_folder_is_counted_but_for_the_files_that_are_named(tiny_embedded, tmp_path):
    for name, content in (FILES | {"b.pdf": b"%PDF-1.4", "scan": b"%PDF-1.4"}).items():
        (tmp_path / name).write_bytes(content)
    with collecting_notes() as notes:
        corpus = tiny_embedded.build_corpus("marked", tmp_path, context="document")
    tiny_embedded.remove_corpus("marked")
    assert set(corpus.counts.words) == {"pets", "the", "dog", "cat", "eat", "run", "walk"}
    assert sorted(corpus.counts.contexts) == sorted(FILES)
    assert "1 of other kinds (b.pdf)" in notes[0]
    assert "scan is a PDF document" in notes[0]


@pytest.mark.parametrize(
    "arguments", [["story.txt"], ["texts"], ["brown"], ["one.md", "texts"], ["a.csv", "texts"]]
)
def test_a_text_is_not_taken_for_the_corpus_name(tiny_embedded, tmp_path, monkeypatch, arguments):
    (tmp_path / "texts").mkdir()
    (tmp_path / "a.csv").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="stands where the corpus's name belongs"):
        tiny_embedded.build_corpus(*arguments)


def sentences(tmp_path, text):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    return read_sentences(tmp_path / "a.txt", tokenized=False)


STORY = (
    "Last spring the village council asked Mr. Brown and Anna Smith to repair the old bridge. "
    "They bought timber in New York, hired six men, and finished before the rains came. "
    "Nobody thanked them, but J. Jones wrote a song about it."
)


@pytest.mark.parametrize("width", range(24, 100, 5))
def test_wrapped_text_is_divided_only_between_sentences(tmp_path, width):
    found = [item.text for item in sentences(tmp_path, f"One\n{textwrap.fill(STORY, width)}")]
    assert found[0] == "One"
    assert " ".join(found[1:]) == STORY
    assert all(text.endswith(("bridge.", "came.", "it.")) for text in found[1:])


@pytest.mark.parametrize(
    "lines",
    [
        ["Mary left", "John stayed", "Who did you talk to", "Nobody"],
        ["the dog barked", "the cat ran", "we left."],
        ["Great day. so happy", "we won!", "lol what a game", "cannot wait", "Go team."],
        ["Mary left.", "iPhones sold well.", "John stayed", "Ann came."],
    ],
)
def test_a_sentence_a_line_stays_so(tmp_path, lines):
    assert sentences(tmp_path, "\n".join(lines)) == list(map(Prose, lines))


def test_a_bad_tree_costs_no_other_sentence(tmp_path):
    text = "Mary left.\n(S (NP (NNP Ann)\n  (VP\nWe ran.\n\n(S\n(NP (NNP John))\n(VP (VBD ran)))"
    first, bad, second, tree = sentences(tmp_path, text)
    assert (first, second, tree.words) == (Prose("Mary left."), Prose("We ran."), ("John", "ran"))
    assert isinstance(bad, Unreadable)
    assert "line 2" in bad.reason


def test_a_bad_line_of_a_key_file_is_named():
    with collecting_notes() as notes:
        assert list(read_answers("id key\na dog%1:05:00::\nb\n", "gold.key")) == ["a"]
    assert notes[0].endswith("line 1, 3.")


@pytest.mark.parametrize(
    ("content", "format"),
    [
        (b'<?xml version="1.0"?>\n<Ontology xmlns="o"/>', "OWL in XML"),
        (b"# Mine\tdeu\n02084071-n\tdeu:lemma\tHund\n", "Open Multilingual Wordnet tab file"),
        (b'{"dog": []}', "JSON"),
        (b"%PDF-1.4\n", "PDF"),
        (FILES["a.docx"], "an office document"),
    ],
    ids=range(5),
)
def test_load_names_a_format_that_is_no_wordnet(tmp_path, content, format):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(DataError, match=f"mine is .*{format}"):
        read_source(tmp_path / "mine")
