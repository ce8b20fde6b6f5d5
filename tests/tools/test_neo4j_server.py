"""The server behind `make neo4j`, which the store tests also run against."""

import os
import signal
import socket
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest
from neo4j import GraphDatabase
from neo4j.exceptions import AuthError

from sensegraph.base.errors import InputError, StoreError
from tools import neo4j_jars
from tools.neo4j_server import Neo4jServer, missing_tools

needs_java = pytest.mark.skipif(bool(missing_tools()), reason="Neo4j needs Java and Maven")


def ask(uri, password, query):
    with GraphDatabase.driver(uri, auth=("neo4j", password), telemetry_disabled=True) as driver:
        return [record.values() for record in driver.execute_query(query).records]


@needs_java
@pytest.mark.slow
def test_the_foreground_server_is_private_stops_on_sigterm_and_keeps_its_data(tmp_path):
    folder = tmp_path / "my neo4j"
    free = Neo4jServer(folder)
    command = [sys.executable, "-m", "tools.neo4j_server", "--folder", folder]
    with psutil.Popen(
        [*command, "--port", str(free.port)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"NEO4J_PASSWORD": ""},
        stdout=subprocess.PIPE,
        text=True,
    ) as tool:
        try:
            assert f"ready at {free.uri}" in tool.stdout.readline()
            (java,) = tool.children()
            password = (folder / "password").read_text()
            assert (folder / "password").stat().st_mode & 0o777 == 0o600

            (listener,) = (link.laddr for link in java.net_connections() if not link.raddr)
            assert ip_address(listener.ip.removeprefix("::ffff:")).is_loopback
            with pytest.raises(AuthError):
                ask(free.uri, "neo4j", "RETURN 1")
            settings = dict(ask(free.uri, password, "SHOW SETTINGS YIELD name, value"))
            assert settings["dbms.usage_report.enabled"] == "false"
            assert settings["db.memory.transaction.max"] == "1.00GiB"
            assert settings["db.tx_log.preallocate"] == "true"
            ask(free.uri, password, "CREATE (:Kept)")
        finally:
            tool.send_signal(signal.SIGTERM)
        printed = tool.stdout.read()
    assert (tool.returncode, java.is_running()) == (0, False)
    assert f"load --neo4j {free.uri}" in printed
    assert password not in printed

    with Neo4jServer(folder, port=free.port, password=password) as again:
        assert ask(again.uri, password, "MATCH (n:Kept) RETURN count(n)") == [[1]]


@needs_java
def test_a_port_in_use_is_refused(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        server = Neo4jServer(tmp_path, port=other.getsockname()[1])
        with pytest.raises(StoreError, match="NEO4J_PORT"):
            server.start()


def test_missing_programs_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    assert missing_tools() == ["java", "mvn"]
    with pytest.raises(StoreError, match="needs java and mvn"):
        Neo4jServer(tmp_path).start()


def test_bad_options_are_refused(tmp_path):
    with pytest.raises(InputError, match="8 or more"):
        Neo4jServer(tmp_path, password="short")
    with pytest.raises(InputError, match="no Neo4j version"):
        Neo4jServer(tmp_path, version="../5")


def test_a_failed_fetch_leaves_no_jars(tmp_path, monkeypatch):
    maven = tmp_path / "mvn"
    maven.write_text(
        '#!/bin/sh\nfor last; do :; done\nmkdir "${last#*=}"\necho "connection lost"\nexit 1\n'
    )
    maven.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(neo4j_jars, "user_cache_path", lambda _: tmp_path)
    with pytest.raises(StoreError, match="connection lost"):
        neo4j_jars.jars("5.26.30")
    assert [path for path in (tmp_path / "neo4j").iterdir() if path.is_dir()] == []
