"""Real stores for the tests: a tiny wordnet and WordNet 3.0, each embedded and in Neo4j.

`tiny` and `wordnet` run a test on both stores. `-k "not neo4j"` leaves the servers out.
"""

import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

import sensegraph
from sensegraph.base.files import home, locked
from tests.support.tiny_wordnet import write_wordnet
from tools.neo4j_server import Neo4jServer, missing_tools

STORES = ["embedded", "neo4j"]

SHARED_FIXTURES = ["servers", "tests/browser", "tests/faults", "tests/loaders/wordnets"]
"""The groups of tests that one process runs together, the longest first."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """In a parallel run, the tests of a server, of the browser or of a file share a process."""
    if not hasattr(config, "workerinput"):
        return
    groups = {item: _group(item) for item in items}
    order = list(dict.fromkeys([*SHARED_FIXTURES, *groups.values()]))
    items.sort(key=lambda item: order.index(groups[item]))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups[item]))


def _group(item):
    stores = item.callspec.params if hasattr(item, "callspec") else {}
    servers = {"tiny_server", "wordnet_server"} & set(item.fixturenames)
    if servers or "neo4j" in (stores.get("tiny"), stores.get("wordnet")):
        return "servers"
    file = item.nodeid.partition("::")[0]
    return next(filter(file.startswith, SHARED_FIXTURES), file)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def users_home():
    return home()


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory, users_home):
    """A data folder for this run alone. Downloads are the user's own, so each is made once."""
    own = tmp_path_factory.mktemp("home")
    for downloads in ("nltk_data", "packages", "models"):
        (users_home / downloads).mkdir(parents=True, exist_ok=True)
        (own / downloads).symlink_to(users_home / downloads)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENSEGRAPH_HOME", str(own))
        patch.setenv("NEO4J_PASSWORD", secrets.token_hex(8))
        # Java's optimising compiler costs more than it saves in a server that lives for minutes.
        patch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        patch.delenv("NEO4J_USERNAME", raising=False)
        patch.delenv("SENSEGRAPH_NEO4J_URI", raising=False)
        yield


@pytest.fixture(scope="session")
def start_neo4j(tmp_path_factory):
    """Starts a new, empty server. Community has one database, so each graph needs its own."""
    if missing := missing_tools():
        pytest.skip(f"Neo4j needs {' and '.join(missing)}")

    @contextmanager
    def start():
        folder = tmp_path_factory.mktemp("neo4j")
        with Neo4jServer(folder, password=os.environ["NEO4J_PASSWORD"]) as server:
            yield server

    return start


@pytest.fixture(scope="session")
def tiny_folder(tmp_path_factory):
    return write_wordnet(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def tiny_embedded(tiny_folder):
    """Commands reach it with `--graph tiny`."""
    sensegraph.load(tiny_folder, graph="tiny")
    with sensegraph.open(graph="tiny") as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def tiny_server(start_neo4j, tiny_folder):
    with start_neo4j() as server:
        sensegraph.load(tiny_folder, neo4j=server.uri)
        yield server


@pytest.fixture(scope="session")
def tiny_neo4j(tiny_server):
    with sensegraph.open(neo4j=tiny_server.uri) as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def wordnet_embedded(tmp_path_factory, worker_id):
    """The default graph. A parallel run loads it once, and shares what is built from it.

    `TEST_WORDNET_HOME` names a folder in which it is kept from one run to the next.
    """
    own = home()
    shared = tmp_path_factory.getbasetemp()
    shared = (shared if worker_id == "master" else shared.parent) / "wordnet"
    shared = Path(os.environ.get("TEST_WORDNET_HOME", shared))
    with pytest.MonkeyPatch.context() as patch, locked(shared):
        patch.setenv("SENSEGRAPH_HOME", str(shared))
        if not shared.exists():
            (shared / "cache").mkdir(parents=True)
            (shared / "nltk_data").symlink_to(own / "nltk_data")
        caches = shared / "cache" / sensegraph.load(if_missing=True).fingerprint
        caches.mkdir(exist_ok=True)
    if not (own / "graphs" / "default").exists():
        shutil.copytree(shared / "graphs" / "default", own / "graphs" / "default")
        (own / "cache").mkdir(exist_ok=True)
        with suppress(FileExistsError):  # WordNet on Neo4j came first, and has the same caches
            (own / "cache" / caches.name).symlink_to(caches)
    with sensegraph.open() as lexicon:
        yield lexicon


@pytest.fixture(scope="session")
def wordnet_server(start_neo4j):
    with start_neo4j() as server:
        sensegraph.load(neo4j=server.uri)
        yield server


@pytest.fixture(scope="session")
def wordnet_neo4j(wordnet_server):
    with sensegraph.open(neo4j=wordnet_server.uri) as lexicon:
        yield lexicon


@pytest.fixture(params=STORES)
def tiny(request):
    return request.getfixturevalue(f"tiny_{request.param}")


@pytest.fixture(params=STORES)
def wordnet(request):
    return request.getfixturevalue(f"wordnet_{request.param}")


@pytest.fixture(scope="session")
def cli():
    """Runs the command in a process of its own. Unless `ok=False`, it must succeed."""

    def run(*arguments, ok=True, **options):
        command = [sys.executable, "-m", "sensegraph", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    return run
