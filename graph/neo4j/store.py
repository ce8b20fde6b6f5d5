"""The server store: a lexicon that a load put into Neo4j."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any

import neo4j

from sensegraph.base.errors import NotLoadedError, StoreError
from sensegraph.base.lazy import lazy_imports
from sensegraph.base.processes import PerProcess
from sensegraph.graph.index.file import INDEX_FILE, IndexFile
from sensegraph.graph.index.wordnet import WordnetIndex
from sensegraph.graph.neo4j.connection import Address
from sensegraph.graph.schema import Manifest
from sensegraph.graph.store import Row, Store, cypher_file

with lazy_imports(globals()):
    from sensegraph.graph.index import from_neo4j


class Neo4jStore(Store):
    def __init__(self, address: Address) -> None:
        self.address = address
        self.description = str(address)
        self.reopen = partial(Neo4jStore, address)
        self.recipe = _with_own_credentials, address.uri, address.database
        self._drivers = PerProcess(address.connect)
        try:
            with address.session(self.driver) as session:
                self._marker = self._read_marker(session)
                self.manifest = self._checked_manifest(session)
        except BaseException:
            self.close()
            raise

    @property
    def driver(self) -> neo4j.Driver:
        """This process's connections. A fork that used its parent's would read others' answers."""
        return self._drivers.get()

    @cached_property
    def index(self) -> WordnetIndex:
        path = self.cache_path(INDEX_FILE)
        return WordnetIndex(self.manifest, IndexFile(path, self.manifest, self._read_index, path))

    def current_index(self) -> WordnetIndex:
        with self.address.session(self.driver) as session:
            self.confirm_whole(session)
        return self.index

    def _read_index(self) -> list[bytes]:
        return from_neo4j.read_index(self)

    def _read_marker(self, session: neo4j.Session) -> str:
        marker = session.run(cypher_file("neo4j/marker")).single()
        if marker is None:
            raise NotLoadedError(
                f"{self.address} holds no wordnet. "
                f"Load one with `sensegraph load --neo4j {self.address.uri}`."
            )
        if marker["manifest"] is None:
            raise NotLoadedError(
                f"A load into {self.address} is under way or was interrupted. "
                f"Wait for it, or run `sensegraph load --neo4j {self.address.uri}` again."
            )
        return str(marker["manifest"])

    def _checked_manifest(self, session: neo4j.Session) -> Manifest:
        """Others may write to the database. Its totals cost nothing, and tell of deletions."""
        held = session.run(cypher_file("neo4j/totals")).single(strict=True)
        self.confirm_whole(session)
        with suppress(ValueError, LookupError, TypeError):
            manifest = Manifest.from_json(self._marker)
            nodes = sum(manifest.nodes.values()) + 1  # and the marker
            if held["nodes"] >= nodes and held["edges"] >= sum(manifest.relationships.values()):
                return manifest
        raise StoreError(
            f"Part of the wordnet in {self.address} was deleted or changed. "
            f"Load it again with `sensegraph load SOURCE --neo4j {self.address.uri}`."
        )

    def confirm_whole(self, session: neo4j.Session) -> None:
        """Neo4j cannot swap graphs atomically, so an answer counts only if this passes after it."""
        if self._read_marker(session) != self._marker:
            raise StoreError(f"Another wordnet was loaded into {self.address}. Open it again.")

    def _execute(
        self, query: str, parameters: dict[str, object]
    ) -> tuple[tuple[str, ...], list[neo4j.Record]]:
        with self.address.session(self.driver) as session:
            result = session.run(query, parameters)
            answer = tuple(result.keys()), list(result)
            self.confirm_whole(session)
        return answer

    def run(self, query: str, /, **parameters: object) -> list[Row]:
        names, records = self._execute(query, parameters)
        return [dict(zip(names, record, strict=True)) for record in records]

    def columns(self, query: str, /, **parameters: object) -> dict[str, list[Any]]:
        names, records = self._execute(query, parameters)
        columns = zip(*records, strict=True) if records else [()] * len(names)
        return dict(zip(names, map(list, columns), strict=True))

    def is_current(self) -> bool:
        try:
            with self.address.session(self.driver) as session:
                self.confirm_whole(session)
        except StoreError:
            return False
        return True

    def close(self) -> None:
        if self._drivers.value:
            self._drivers.value.close()


def _with_own_credentials(uri: str, database: str | None) -> Neo4jStore:
    """Open the store with the credentials in this process's environment."""
    return Neo4jStore(Address.of(uri, database))
