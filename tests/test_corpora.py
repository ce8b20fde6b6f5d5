"""Finding and fetching corpora, from stand-ins for the two sources that the tests set up.

conda-forge's is a channel served on loopback. NLTK's downloader refuses loopback addresses, so its
index is a file, which it accepts inside a folder named in NLTK_DATA.
"""

import asyncio
import hashlib
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow
import pytest

from sensegraph.graph.errors import DataError, InputError
from sensegraph.graph.progress import reporting
from sensegraph.loaders import conda_forge, corpora, nltk_index
from sensegraph.loaders.corpora import CORPORA, corpus, spacy_model

INSIDE = "lib/nltk_data/corpora"
FILES = {f"{INSIDE}/{name}/README": f"conda {name}".encode() for name in CORPORA} | {
    f"{INSIDE}/wordnet/deep/data.noun": random.Random(0).randbytes(300_000),
    f"{INSIDE}/wordnet.xml": b"beside a corpus",
    f"{INSIDE}/gutenberg/README": b"not one of ours",
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")


def tar_of(files, mode="w:bz2"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.mode = 0o777
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def kept(folder):
    """Everything under a folder but lock files."""
    return sorted(p.name for p in folder.iterdir() if p.suffix != ".lock")


class Channel(ThreadingHTTPServer):
    """A conda channel of one package, whose downloads can be cut short or held halfway."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ChannelHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/channel"
        self.downloads = []
        self.cuts = 0
        self.ranges = True
        self.halfway = threading.Event()
        self.go_on = threading.Event()
        self.go_on.set()
        self.publish("nltk_data", "2022.05.27", "linux-64", ".tar.bz2", tar_of(FILES))

    def publish(self, name, version, subdir, suffix, body):
        self.body = body
        self.sha256 = hashlib.sha256(body).hexdigest()
        record = {"name": name, "version": version, "build": "0", "build_number": 0}
        record |= {"subdir": subdir, "depends": [], "size": len(body), "sha256": self.sha256}
        section = "packages.conda" if suffix == ".conda" else "packages"
        self.index = {"info": {"subdir": subdir}, section: {f"{name}-{version}-0{suffix}": record}}


class ChannelHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        channel = self.server
        if self.path.endswith("/repodata.json"):
            self.wfile.write(self.begin(200, json.dumps(channel.index).encode()))
        elif self.path.endswith(("-0.tar.bz2", "-0.conda")):
            asked = int(self.headers.get("Range", "0").strip("bytes=-"))
            channel.downloads.append(asked)
            start = asked if channel.ranges else 0
            body = self.begin(206 if start else 200, channel.body[start:])
            self.wfile.write(body[: len(body) // 2])
            channel.halfway.set()
            channel.go_on.wait(60)
            if len(channel.downloads) > channel.cuts:
                with suppress(ConnectionError):
                    self.wfile.write(body[len(body) // 2 :])
        else:
            self.send_error(404)

    def do_HEAD(self):
        self.send_error(404)

    def begin(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def channel(monkeypatch):
    with Channel() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(conda_forge, "CHANNEL", server.url)
        monkeypatch.setattr(corpora, "NLTK_DATA_SHA256", server.sha256)
        yield server
        server.go_on.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def own(tmp_path, monkeypatch):
    """Our corpora folder, in an empty data folder. NLTK's index is absent until it is written."""
    monkeypatch.setenv("SENSEGRAPH_HOME", str(tmp_path / "my home"))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "theirs"))
    monkeypatch.delenv("SENSEGRAPH_DATA_SOURCE", raising=False)
    (tmp_path / "theirs").mkdir(mode=0o700)
    monkeypatch.setattr(nltk_index, "INDEX_URL", (tmp_path / "theirs/index.xml").as_uri())
    return tmp_path / "my home/nltk_data/corpora"


@pytest.fixture
def nltk_zip(tmp_path):
    """Lists wordnet in NLTK's index, and returns the zip file that is served for it."""
    body = zip_of({"wordnet/": "", "wordnet/README": "nltk wordnet", "wordnet/x": "x" * 99_000})
    archive = write(tmp_path / "theirs/wordnet.zip", body)
    index = f"""<nltk_data><packages><package id="wordnet" subdir="corpora" unzip="0"
        url="{archive.as_uri()}" size="{len(body)}" unzipped_size="99012"
        sha256_checksum="{hashlib.sha256(body).hexdigest()}"/></packages></nltk_data>"""
    write(tmp_path / "theirs/index.xml", index.encode()).chmod(0o600)
    archive.chmod(0o600)
    return archive


@pytest.fixture
def spawn(channel):
    """Starts another process that fetches wordnet from the channel."""
    started = []

    def start(before=""):
        script = (
            "from sensegraph.loaders import conda_forge, corpora\n"
            f"conda_forge.CHANNEL, corpora.NLTK_DATA_SHA256 = {(channel.url, channel.sha256)}\n"
            f"{before}\nprint((corpora.corpus('wordnet') / 'README').read_text())"
        )
        process = subprocess.Popen(
            [sys.executable, "-B", "-c", script],
            env=os.environ | {"SENSEGRAPH_DATA_SOURCE": "conda-forge"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def readme(name="wordnet"):
    return (corpus(name) / "README").read_text()


def test_nltk_data_is_a_list_searched_in_order_before_our_copy(tmp_path, monkeypatch, own):
    write(own / "wordnet/README", b"ours")
    (tmp_path / "empty/corpora/wordnet").mkdir(parents=True)
    write(tmp_path / "b/corpora/wordnet/README", b"b")
    write(tmp_path / "c/corpora/wordnet/README", b"c")
    assert readme() == "ours"
    roots = ["", *(str(tmp_path / name) for name in ("absent", "empty", "b", "c"))]
    monkeypatch.setenv("NLTK_DATA", os.pathsep.join(roots))
    assert corpus("wordnet") == tmp_path / "b/corpora/wordnet"


def test_a_users_zip_is_unpacked_in_our_folder_and_again_when_it_changes(tmp_path):
    archive = write(tmp_path / "theirs/corpora/omw-1.4.zip", zip_of({"omw-1.4/README": "old"}))
    assert readme("omw-1.4") == "old"
    assert corpus("omw-1.4").is_relative_to(tmp_path / "my home")
    archive.write_bytes(zip_of({"omw-1.4/README": "newer"}))
    assert readme("omw-1.4") == "newer"
    assert list(archive.parent.iterdir()) == [archive]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (zip_of({"wordnet/README": "whole"})[:-9], "wordnet.zip cannot be read"),
        (zip_of({"wordnet/a": "", "wordnet/b": "good"}).replace(b"good", b"evil"), "Bad CRC"),
        (zip_of({"other/README": ""}), "holds no folder wordnet"),
        (zip_of({"wordnet/../../escaped": ""}), "outside its folder"),
    ],
    ids=["cut short", "damaged", "another corpus", "escaping path"],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(tmp_path, body, message):
    write(tmp_path / "theirs/corpora/wordnet.zip", body)
    with pytest.raises(DataError, match=message):
        corpus("wordnet")
    assert [kept(folder) for folder in (tmp_path / "my home/unzipped").iterdir()] == [[]]


def test_a_corpus_that_is_present_imports_nothing_heavy(own):
    write(own / "wordnet/README", b"ours")
    heavy = {"nltk", "requests", "rattler", "filelock", "tarfile", "tqdm"}
    report = f"print({heavy} & set(sys.modules))"
    script = f"import sys; from sensegraph.loaders.corpora import *; corpus('wordnet'); {report}"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_unknown_names_are_refused_with_the_choices(monkeypatch):
    with pytest.raises(InputError, match="wordnet31"):
        corpus("../wordnet")
    monkeypatch.setenv("SENSEGRAPH_DATA_SOURCE", "conda")
    with pytest.raises(InputError, match="nltk or conda-forge"):
        corpus("wordnet")


def test_terms_are_said_at_the_first_use_of_a_restricted_corpus(capsys):
    corpus("wordnet")
    assert "non-commercial" not in capsys.readouterr().err
    corpus("brown")
    assert "non-commercial" in capsys.readouterr().err
    corpus("brown")
    assert capsys.readouterr() == ("", "")


def test_nltk_is_tried_first(nltk_zip, channel, own):
    shares = []
    with reporting(lambda _, share: shares.append(share)):
        assert readme() == "nltk wordnet"
    assert shares[-1] == 1
    assert (kept(own), channel.downloads) == (["wordnet"], [])


def test_a_damaged_nltk_download_gives_way_to_conda_forge(nltk_zip, capsys):
    nltk_zip.write_bytes(nltk_zip.read_bytes().replace(b"xxx", b"yyy"))
    assert readme() == "conda wordnet"
    assert "sha256 mismatch" in capsys.readouterr().err


@pytest.mark.parametrize("page", [b"", b"<html>Blocked<br>", b"<html>Blocked</html>"])
def test_a_firewalls_page_in_place_of_the_index_gives_way(tmp_path, page):
    write(tmp_path / "theirs/index.xml", page).chmod(0o600)
    assert readme() == "conda wordnet"


def test_a_silent_index_gives_way(monkeypatch, capsys):
    answer = threading.Event()
    monkeypatch.setattr("nltk.downloader.Downloader.info", lambda *_: answer.wait(60))
    monkeypatch.setattr(nltk_index, "INDEX_SECONDS", 0.05)
    assert readme() == "conda wordnet"
    answer.set()
    assert "no answer in 0.05 s" in capsys.readouterr().err


def test_a_chosen_source_is_used_alone(nltk_zip, monkeypatch, channel):
    monkeypatch.setenv("SENSEGRAPH_DATA_SOURCE", "nltk")
    with pytest.raises(DataError, match="unset SENSEGRAPH_DATA_SOURCE"):
        corpus("brown")
    assert channel.downloads == []
    monkeypatch.setenv("SENSEGRAPH_DATA_SOURCE", "conda-forge")
    assert readme() == "conda wordnet"


def test_one_download_gives_every_known_corpus_and_keeps_those_present(channel, own):
    write(own / "semcor/README", b"from before")
    data = (corpus("wordnet") / "deep/data.noun").read_bytes()
    assert data == FILES[f"{INSIDE}/wordnet/deep/data.noun"]
    assert kept(own) == sorted(CORPORA)
    assert (readme("semcor"), readme("wordnet_ic")) == ("from before", "conda wordnet_ic")
    assert channel.downloads == [0]


@posix_only
@pytest.mark.parametrize("source", ["nltk", "conda-forge"])
def test_files_are_private_whatever_the_umask(nltk_zip, monkeypatch, own, source):
    monkeypatch.setenv("SENSEGRAPH_DATA_SOURCE", source)
    before = os.umask(0o002)
    try:
        folder = corpus("wordnet")
    finally:
        os.umask(before)
    paths = [own.parent, own, folder, *folder.rglob("*")]
    assert {path.stat().st_mode & 0o777 for path in paths} == {0o600, 0o700}


def test_links_in_a_package_are_left_out(channel, monkeypatch):
    body = tar_of(FILES | {f"{INSIDE}/wordnet/link": "README"})
    channel.publish("nltk_data", "2022.05.27", "linux-64", ".tar.bz2", body)
    monkeypatch.setattr(corpora, "NLTK_DATA_SHA256", channel.sha256)
    assert kept(corpus("wordnet")) == ["README", "deep"]


def test_a_wrong_checksum_is_refused(channel, own):
    channel.body = tar_of(FILES | {f"{INSIDE}/wordnet/README": b"changed"})
    with pytest.raises(DataError, match="wrong checksum"):
        corpus("wordnet")
    assert kept(own) == []


def test_when_both_sources_fail_each_cause_and_the_way_out_are_named(channel, own):
    channel.index = "no index"
    with pytest.raises(DataError, match=r"NLTK's index.*conda-forge cannot.*set NLTK_DATA"):
        corpus("wordnet")
    assert kept(own) == []


@pytest.mark.parametrize("ranges", [True, False])
def test_a_dropped_download_is_resumed(channel, ranges):
    channel.cuts, channel.ranges = 2, ranges
    assert readme() == "conda wordnet"
    assert len(channel.downloads) == 3
    assert channel.downloads[1] > 0


def test_a_download_that_keeps_dropping_leaves_nothing(channel, own):
    channel.cuts = 99
    with pytest.raises(DataError, match="download failed"):
        corpus("wordnet")
    assert kept(own) == []


def test_an_interrupt_while_unpacking_leaves_nothing(own):
    def interrupt(message, share):
        if message.startswith("Unpacking") and share:
            raise KeyboardInterrupt

    with reporting(interrupt), pytest.raises(KeyboardInterrupt):
        corpus("wordnet")
    assert kept(own) == []


def test_what_a_killed_run_left_is_not_used_and_is_cleared(spawn, own):
    die = (
        "import os; write = conda_forge.write_member\n"
        "conda_forge.write_member = lambda *given: (write(*given), os._exit(9))"
    )
    assert spawn(die).wait(60) == 9
    assert kept(own) == ["unfinished"]
    assert kept(corpus("wordnet")) == ["README", "deep"]
    assert kept(own) == sorted(CORPORA)


def test_two_first_runs_at_once_share_one_download(spawn, channel):
    channel.go_on.clear()
    first = spawn()
    assert channel.halfway.wait(60)
    second = spawn()
    assert second.stderr.readline().startswith("Fetching wordnet")
    channel.go_on.set()
    assert [run.communicate(timeout=60)[0] for run in (first, second)] == ["conda wordnet\n"] * 2
    assert channel.downloads == [0]


@posix_only
def test_a_full_disk_is_explained_and_leaves_nothing(spawn, own):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    _, errors = spawn(limit).communicate(timeout=60)
    assert "DataError: Cannot write in" in errors
    assert "SENSEGRAPH_HOME" in errors
    assert kept(own) == []


def test_fetching_works_inside_a_notebooks_event_loop():
    async def cell():
        return readme()

    with ThreadPoolExecutor(1) as notebook:  # Playwright may have a loop in this thread
        assert notebook.submit(asyncio.run, cell()).result() == "conda wordnet"


def test_the_spacy_model_comes_out_of_a_conda_file_once(channel, monkeypatch):
    files = {"site-packages/en_core_web_sm/en_core_web_sm-3.8.0/config.cfg": b"[nlp]"}
    inner = pyarrow.compress(tar_of(files, "w"), "zstd", asbytes=True)
    body = zip_of({"metadata.json": "{}", "pkg-model.tar.zst": inner})
    channel.publish("spacy-model-en_core_web_sm", "3.8.0", "noarch", ".conda", body)
    monkeypatch.setattr(corpora, "find_spec", lambda _: None)
    with pytest.raises(DataError, match="with our checksum"):
        spacy_model()
    monkeypatch.setattr(corpora, "SPACY_MODEL_SHA256", channel.sha256)
    assert [(spacy_model() / "config.cfg").read_text() for _ in range(2)] == ["[nlp]"] * 2
    assert channel.downloads == [0]


def test_an_installed_spacy_model_is_used(tmp_path, monkeypatch):
    write(tmp_path / "site/en_core_web_sm/__init__.py", b"")
    config = write(tmp_path / "site/en_core_web_sm/en_core_web_sm-3.8.0/config.cfg", b"")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert spacy_model() == config.parent
