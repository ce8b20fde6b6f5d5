"""A wordnet with every fault that loads, and with French and Spanish, on both stores."""

from functools import partial

import pytest

import sensegraph
from tests.loaders.wordnets.lmf_samples import FRENCH, ODD, SPANISH, write


@pytest.fixture(scope="package")
def load_odd(tmp_path_factory):
    path = write(tmp_path_factory.mktemp("odd") / "odd.xml", ODD, FRENCH, SPANISH)
    return partial(sensegraph.load, path, lexicon=["odd", "french", "spanish"])


@pytest.fixture(scope="package")
def odd_embedded(load_odd):
    """Commands reach it with `--graph odd`."""
    load_odd(graph="odd")
    with sensegraph.open(graph="odd") as lexicon:
        yield lexicon


@pytest.fixture(scope="package")
def odd_server(start_neo4j, load_odd):
    with start_neo4j() as server:
        load_odd(neo4j=server.uri)
        yield server


@pytest.fixture(scope="package")
def odd_neo4j(odd_server):
    with sensegraph.open(neo4j=odd_server.uri) as lexicon:
        yield lexicon


@pytest.fixture(params=["embedded", "neo4j"])
def odd(request):
    return request.getfixturevalue(f"odd_{request.param}")


@pytest.fixture
def loaded(tmp_path):
    """Loads WN-LMF lexicons as an embedded graph, and opens it."""

    def loaded(*lexicons, graph="scratch", **options):
        sensegraph.load(write(tmp_path / "w.xml", *lexicons), graph=graph, replace=True, **options)
        return sensegraph.open(graph=graph)

    return loaded


@pytest.fixture(scope="package")
def command():
    """Runs a command in this process, which saves a second of imports each time."""
    from click.testing import CliRunner

    from sensegraph.commands import main

    def run(*arguments, ok=True, **options):
        done = CliRunner().invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert (done.exit_code == 0) == ok, done.output
        return done

    return run
