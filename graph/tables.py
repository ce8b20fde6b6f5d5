"""The lexicon as tables: what loaders make, stores load, and the data folder keeps for good."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from sensegraph.graph.schema import Manifest

EDGE_COLUMNS = ["type", "source_label", "source", "target_label", "target"]


def edge_table(*columns: "str | pd.Series[str]") -> pd.DataFrame:
    """Return a table with the `EDGE_COLUMNS`, each given as a column or as one value for all."""
    return pd.DataFrame(dict(zip(EDGE_COLUMNS, columns, strict=True)))


@dataclass(frozen=True)
class Tables:
    """A table for each node label, its columns the properties, and one table of relationships."""

    manifest: Manifest
    nodes: dict[str, pd.DataFrame]
    """Each has a unique text column `id`. A list property is a column of Python lists."""
    edges: pd.DataFrame
    """Has the `EDGE_COLUMNS`; `source` and `target` are node ids."""

    def sealed(self) -> Self:
        """Return these tables with the manifest's counts and fingerprint brought up to date."""
        manifest = replace(
            self.manifest,
            fingerprint="",
            nodes={label: len(table) for label, table in self.nodes.items()},
            relationships={str(k): n for k, n in self.edges["type"].value_counts().items()},
        )
        digest = hashlib.sha256(manifest.to_json().encode())
        for table in (*self.nodes.values(), self.edges):
            for name, column in table.items():
                if column.dtype == "str":
                    text = "\0".join(column.fillna("\1").tolist())
                else:
                    text = column.to_json(orient="records", double_precision=15)
                digest.update(f"{name}\0{text}\0".encode())
        return replace(self, manifest=replace(manifest, fingerprint=digest.hexdigest()[:20]))

    def edge_groups(self) -> Iterator[tuple[str, str, str, pd.DataFrame]]:
        """Yield each type, source label and target label, with the ends of its relationships."""
        for key, edges in self.edges.groupby(["type", "source_label", "target_label"]):
            type_, source_label, target_label = map(str, key)
            yield type_, source_label, target_label, edges[["source", "target"]]

    def write(self, folder: Path) -> None:
        folder.mkdir()
        for name, table in {**self.nodes, "edges": self.edges}.items():
            arrow = pa.Table.from_pandas(table, preserve_index=False)
            pq.write_table(arrow, folder / f"{name}.parquet", write_page_checksum=True)

    @classmethod
    def read(cls, folder: Path, manifest: Manifest) -> Self:
        def table(name: str) -> pd.DataFrame:
            arrow = pq.read_table(folder / f"{name}.parquet", page_checksum_verification=True)
            frame: pd.DataFrame = arrow.to_pandas()
            for field in arrow.schema:
                if pa.types.is_list(field.type):
                    frame[field.name] = pd.Series(arrow[field.name].to_pylist(), dtype=object)
            return frame

        return cls(manifest, {label: table(label) for label in manifest.nodes}, table("edges"))
