"""Neo4j's own jars, collected by Maven. Neo4j is GPL: it is fetched and run, never shipped."""

import re
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from sensegraph.base.errors import InputError, StoreError
from sensegraph.base.files import locked, replacing
from sensegraph.base.progress import say

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>sensegraph</groupId><artifactId>neo4j-server</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version>
  </dependency></dependencies>
</project>
"""


def release(version: str) -> tuple[int, ...]:
    """Return the numbers of a version, to compare it by."""
    if not re.fullmatch(r"\d+\.\d+\.\d+", version):
        raise InputError(f"{version!r} is no Neo4j version. Give one like 5.26.30 or 2026.05.0.")
    return tuple(int(part) for part in version.split("."))


def jars(version: str) -> Path:
    """Return the folder of a release's jars. Every checkout of this user shares it."""
    folder = user_cache_path("sensegraph") / "neo4j" / version
    with locked(folder):
        if not folder.is_dir():
            say(f"Fetching Neo4j {version} with Maven (once; about a minute)")
            with replacing(folder) as draft:
                _collect(version, draft)
    return folder


def _collect(version: str, folder: Path) -> None:
    pom = folder.with_name("pom.xml")
    pom.write_text(POM.format(version=version), encoding="utf-8")
    command = [shutil.which("mvn") or "mvn", "--batch-mode", "--quiet", "--strict-checksums"]
    command += ["--file", str(pom), "dependency:copy-dependencies", "-DincludeScope=runtime"]
    command += [f"-DoutputDirectory={folder}"]
    maven = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if maven.returncode:
        raise StoreError(
            f"Maven could not fetch Neo4j {version}. Check the version and the network.\n"
            + (maven.stdout + maven.stderr)[:1500]
        )
