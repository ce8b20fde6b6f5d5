"""Nothing of the user's is replaced or removed without their word, and a short write fails."""

import os
import resource
import subprocess
import sys
from functools import partial
from io import BytesIO
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from click.testing import CliRunner

import sensegraph
from sensegraph import InputError
from sensegraph.api import data_frames
from sensegraph.base.files import home
from sensegraph.commands import main
from sensegraph.loaders.download.folders import install, kept_folder
from sensegraph.loaders.wordnets import corpus_counts, frames, sources, translations
from tests.support.tiny_wordnet import write_wordnet

PAIRS = "word1,word2,rating\nwolf,cat,3.50\n=cmd(),dog,2\n"


def run(*arguments, ok=True, **options):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert (done.exit_code == 0) == ok, done.output
    return done.stderr


score = partial(run, "score", "pairs.csv", "--graph=tiny", "--measure=path")


@pytest.fixture(autouse=True)
def folder(tiny_embedded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pairs.csv").write_text(PAIRS)


@pytest.mark.parametrize("name", ["pairs.csv", "soft.csv", "hard.csv", "sub/../pairs.csv"])
def test_the_input_is_never_the_output(name):
    Path("sub").mkdir()
    Path("soft.csv").symlink_to("pairs.csv")
    Path("hard.csv").hardlink_to("pairs.csv")
    assert "is the file that is read" in score("-o", name, "--force", ok=False)
    assert Path("pairs.csv").read_text() == PAIRS


def test_only_an_untouched_output_is_replaced_unasked():
    out = Path("out.csv")
    out.touch()
    score("-o", out)
    out.chmod(0o600)
    score("-o", out, "--measure=wup")
    assert "wup" in out.read_text()
    assert out.stat().st_mode & 0o777 == 0o600
    out.chmod(0o400)
    assert "read-only" in score("-o", out, ok=False)
    out.chmod(0o600)
    out.write_text(annotated := out.read_text().replace("wolf", "WOLF"))
    assert "--force" in score("-o", out, ok=False)
    assert out.read_text() == annotated
    score("-o", out, "--force")
    assert "wolf" in out.read_text()


READERS = {
    **dict.fromkeys(["o.csv.gz", "o.csv.bz2", "o.csv.xz", "o.csv.zip", "o.txt"], pd.read_csv),
    **dict.fromkeys(["o.tsv", "o.TSV.gz"], pd.read_table),
    "o.csv.zst": lambda name: pd.read_csv(pa.input_stream(name)),
    "o.json.gz": pd.read_json,
    "o.jsonl": partial(pd.read_json, lines=True),
    "o.parquet": pd.read_parquet,
    "o.xlsx": partial(pd.read_excel, engine="openpyxl"),
}


@pytest.mark.parametrize("name", READERS)
def test_the_name_gives_the_format(name):
    for _ in range(2):
        score("-o", name)
    table = READERS[name](name)
    assert list(table.columns) == ["word1", "word2", "rating", "path", "note"]
    assert (len(table), table["word1"][0], table["path"][0]) == (2, "wolf", 0.2)


def test_a_name_of_another_format_is_refused():
    assert "writes no .docx" in score("-o", "new.docx", ok=False)
    assert "Leave --format out" in score("-o", "o.parquet", "--format=csv", ok=False)
    assert list(Path().iterdir()) == [Path("pairs.csv")]


def test_a_workbook_keeps_text_as_text_and_has_limits():
    texts = ["=1+1", "<r><t>x</t></r>", "007"]
    frame = pd.DataFrame({"a": texts, "rating": ["3.50", "", "-1"], "jcn": [float("inf"), 1, None]})
    data_frames.write_table([frame], "xlsx", file := BytesIO())
    sheet = openpyxl.load_workbook(file).active
    assert list(sheet.values)[1:] == [
        (texts[0], 3.5, "inf"),
        (texts[1], None, 1),
        ("007", -1, None),
    ]
    assert sheet["A2"].data_type == "s"
    for large in (
        {"a": range(2**20)},
        {"a": ["x" * 40_000]},
        dict.fromkeys("abcdef", range(10**6)),
    ):
        with pytest.raises(InputError, match="The limit for an xlsx"):
            data_frames.write_table([pd.DataFrame(large)], "xlsx", BytesIO())


def test_parquet_takes_a_column_that_starts_empty():
    frames = [pd.DataFrame({"note": [None]}), pd.DataFrame({"note": ["late"]})]
    data_frames.write_table(frames, "parquet", file := BytesIO())
    assert pd.read_parquet(file)["note"][1] == "late"


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("command", ["score pairs.csv --graph=tiny", "graphs", "--help"])
def test_a_short_write_is_an_error(command, unbuffered):
    limit = 2**26  # caches stay below it
    with Path("out").open("ab") as out:
        out.truncate(limit - 20)
        done = subprocess.run(
            [sys.executable, "-m", "sensegraph", *command.split()],
            stdout=out,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (limit, limit)),
        )
    assert done.returncode == 1
    assert done.stderr.endswith("standard output: File too large. The output is incomplete.\n")


@pytest.mark.parametrize("name", ["nodes-Customer.csv", "nodes-Word.csv", "import.args"])
def test_an_export_spares_files_that_were_added_or_edited(tiny_embedded, name):
    tiny_embedded.export("out", "csv")
    Path("out", name).write_text("mine")
    with pytest.raises(InputError, match=name):
        tiny_embedded.export("out", "csv", force=True)
    assert Path("out", name).read_text() == "mine"


def test_an_export_without_a_record_is_replaced_by_the_same_and_keeps_its_mode(tiny_embedded):
    tiny_embedded.export("out", "csv")
    Path("out").chmod(0o700)
    for record in home().glob("outputs/*"):
        record.unlink()
    tiny_embedded.export("out", "csv", force=True)
    assert Path("out").stat().st_mode & 0o777 == 0o700


def test_graphml_replaces_only_an_export(tiny_embedded):
    with pytest.raises(InputError, match="not an earlier export"):
        tiny_embedded.export("pairs.csv", "graphml", force=True)
    for name in ("g.graphml", "g.graphml.gz", "g.graphml.zst", "g.graphml.zip") * 2:
        tiny_embedded.export(name, force=True)
    for name in ("g.graphml.gz", "g.graphml.zst"):
        assert pa.input_stream(name).read() == Path("g.graphml").read_bytes()


def held(graph):
    return {its.name: its.manifest.name for its in sensegraph.graphs() if its.manifest}.get(graph)


def test_the_commands_ask_before_a_wordnet_of_the_users_goes(tmp_path):
    first, second = (write_wordnet(tmp_path / n, title=f"{n} WordNet 1") for n in ("Old", "New"))
    for _ in range(2):
        run("load", first, "--graph=asked")
    for command in (["load", second, "--graph=asked"], ["graphs", "remove", "asked"]):
        for answer in ("", "n\n"):
            assert "--yes" in run(*command, input=answer, ok=False)
    assert held("asked") == "Old WordNet 1"
    run("load", second, "--graph=asked", input="y\n")
    assert held("asked") == "New WordNet 1"
    run("graphs", "remove", "asked", "--yes")
    assert held("asked") is None


def test_python_refuses_to_replace_the_only_copy(tmp_path, tiny_folder):
    sensegraph.load(write_wordnet(tmp_path / "gone", title="Only WordNet 1"), graph="only")
    (tmp_path / "gone").rename(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="replace=True"):
        sensegraph.load(tiny_folder, graph="only")
    with pytest.raises(InputError, match="name its source"):
        sensegraph.load(graph="only", frames=True)
    assert held("only") == "Only WordNet 1"
    sensegraph.load(tiny_folder, graph="only", replace=True)
    assert held("only") == "Tiny WordNet 1.0"
    sensegraph.remove("only")


@pytest.mark.parametrize("store", ["embedded", pytest.param("neo4j", marks=pytest.mark.slow)])
def test_languages_and_frames_stay(store, request, tiny_folder, tmp_path, monkeypatch):
    tables = sources.read_source(tiny_folder)
    offset = tables.nodes["Synset"].set_index("id")["offset"]["dog.n.01"]
    (tmp_path / "x").mkdir()
    for code, word in {"fra": "chien", "spa": "perro"}.items():
        text = f"# Test\t{code}\turl\tfree\n{offset}\t{code}:lemma\t{word}\n"
        (tmp_path / f"x/wn-data-{code}.tab").write_text(text)
    monkeypatch.setattr(corpus_counts, "WORDNET_30_OFFSETS", tables.manifest.offsets)
    monkeypatch.setattr(translations, "corpus", lambda _: tmp_path)
    some = list(frames.read_rolesets(frames.corpus("propbank")))[:5]
    monkeypatch.setattr(frames, "read_rolesets", lambda _: some)
    monkeypatch.setattr(frames, "read_classes", lambda _: [])
    place = {"graph": "growing"}
    if store == "neo4j":
        place = {"neo4j": request.getfixturevalue("empty_server").uri}
    sensegraph.load(tiny_folder, lang="fra", **place)
    sensegraph.load(frames=True, **place)
    sensegraph.load(lang="spa", replace=pytest.fail, **place)
    with sensegraph.open(**place) as lexicon:
        assert lexicon.manifest.has_frames
        assert lexicon.similarity("chien@fra", "perro@spa")["path"].score == 1
    other = write_wordnet(tmp_path / "other", title="Other WordNet 2")
    with pytest.raises(InputError, match="with French, Spanish, verb frames"):
        sensegraph.load(other, replace=lambda _: False, **place)
    sensegraph.remove(place.get("graph", "default"), neo4j=place.get("neo4j"))


def test_removing_a_corpus_asks(tiny_embedded):
    tiny_embedded.build_corpus("asked", [BytesIO(b"The dog barked.")])
    assert "--yes" in run("corpus", "remove", "asked", "--graph=tiny", ok=False)
    assert "asked" in tiny_embedded.corpora()
    run("corpus", "remove", "asked", "--graph=tiny", "--yes")
    assert "asked" not in tiny_embedded.corpora()


def test_a_build_spares_a_corpus_that_took_its_name_meanwhile(tiny_embedded):
    def texts():
        tiny_embedded.build_corpus("raced", [BytesIO(b"The wolf howled.")])
        yield BytesIO(b"The dog barked.")

    with pytest.raises(InputError, match="There is a corpus 'raced'"):
        tiny_embedded.build_corpus("raced", texts())
    assert "wolf" in tiny_embedded.corpus("raced").counts.words
    tiny_embedded.remove_corpus("raced")


def test_edits_to_a_fetched_corpus_are_set_aside(tmp_path):
    def make(work):
        (work / "fetched").mkdir()
        for name in ("a", "b"):
            (work / "fetched" / name).write_text("original")
        install(work / "fetched", tmp_path / "fetched")

    (kept_folder(tmp_path / "fetched", make) / "a").write_text("my edit")
    assert (kept_folder(tmp_path / "fetched", make) / "a").read_text() == "original"
    assert [file.read_text() for file in home().glob("edited/fetched-*/*")] == ["my edit"]
