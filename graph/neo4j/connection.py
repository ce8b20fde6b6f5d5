"""Reaching a Neo4j server, and putting its failures in our own words."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Self

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from sensegraph.base.errors import InputError, StoreError

CONNECT_SECONDS = 3
_EXAMPLE = "bolt://127.0.0.1:7687"


@dataclass(frozen=True)
class Address:
    uri: str
    database: str | None
    """None for the server's default."""
    username: str
    password: str | None = field(repr=False)

    @classmethod
    def of(cls, uri: str, database: str | None = None) -> Self:
        """Return the address of the server at `uri`, with the credentials in the environment."""
        if "@" in uri:  # checked before anything could quote the address
            raise InputError(
                "The Neo4j address holds a user name or password. "
                "Give the address alone, and set NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if not re.fullmatch(r"(bolt|neo4j)(\+ss?c?)?://\S+", uri):
            raise InputError(f"{uri!r} is not a Neo4j address. One looks like {_EXAMPLE}.")
        username = os.environ.get("NEO4J_USERNAME") or "neo4j"
        return cls(uri, database, username, os.environ.get("NEO4J_PASSWORD") or None)

    def __str__(self) -> str:
        return f"Neo4j at {self.uri}" + (f", database {self.database!r}" if self.database else "")

    def connect(self) -> neo4j.Driver:
        try:
            return neo4j.GraphDatabase.driver(
                self.uri,
                auth=(self.username, self.password) if self.password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=CONNECT_SECONDS,
                liveness_check_timeout=1,  # notices a server that was restarted
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (ConfigurationError, ValueError) as error:
            raise InputError(
                f"{self.uri!r} is not a Neo4j address ({error}). One looks like {_EXAMPLE}."
            ) from error

    def check(self) -> None:
        """Fail now if the server cannot be used."""
        with self.connect() as driver, self.session(driver) as session:
            session.run("RETURN 1").consume()

    @contextmanager
    def session(self, driver: neo4j.Driver, *, write: bool = False) -> Iterator[neo4j.Session]:
        """Yield a session whose failures are `StoreError`s. Nothing in it is retried."""
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        try:
            with driver.session(
                database=self.database, default_access_mode=mode, fetch_size=50_000
            ) as session:
                yield session
        except AuthError as error:
            raise StoreError(
                f"{self} refused the password of user {self.username!r}. "
                "Set NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except Neo4jError as error:
            if error.code == "Neo.ClientError.Database.DatabaseNotFound":
                raise StoreError(
                    f"There is no {self}. On Neo4j a graph's name is a database's name, and the "
                    "Community edition has one database: leave the graph's name out."
                ) from error
            raise StoreError(f"{self} failed: {error.message}") from error
        except (DriverError, OSError, ValueError) as error:  # ValueError: the host does not resolve
            raise StoreError(
                f"Cannot reach {self}. Check the address, and that the server is running."
            ) from error
