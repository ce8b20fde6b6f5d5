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

_TEXTS = pa.list_(pa.string())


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
    additions: str = ""
    """The record of what the user has added, which a store keeps with the graph, unread."""

    def overlaid(self, overlay: "Tables") -> Self:
        """Return these tables with the overlay's manifest and relationships, and its nodes.

        A node of the overlay takes the place of one that has its id.
        """
        nodes = dict(self.nodes)
        for label, rows in overlay.nodes.items():
            if label not in nodes or nodes[label].empty:
                nodes[label] = rows
            elif len(rows):
                kept = nodes[label][~nodes[label]["id"].isin(rows["id"])]
                kinds = {name: kind for name, kind in kept.dtypes.items() if name in rows}
                nodes[label] = pd.concat([kept, rows.astype(kinds)], ignore_index=True)
        edges = pd.concat([self.edges, overlay.edges.astype("str")], ignore_index=True)
        return type(self)(overlay.manifest, nodes, edges, overlay.additions)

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
            lists = {name: object for name, kind in table.dtypes.items() if _is_arrow(kind)}
            arrow = pa.Table.from_pandas(table, preserve_index=False)
            if lists:  # pandas cannot read back its own note of an Arrow list's type
                plain = pa.Table.from_pandas(table.head(0).astype(lists), preserve_index=False)
                arrow = arrow.replace_schema_metadata(plain.schema.metadata)
            pq.write_table(arrow, folder / f"{name}.parquet", write_page_checksum=True)

    @classmethod
    def read(cls, folder: Path, manifest: Manifest, *, arrow_lists: bool = False) -> Self:
        """Return the tables in a folder. With `arrow_lists`, lists stay in Arrow's arrays.

        That is several times faster, and serves for everything but building kglite's graph.
        """

        def table(name: str) -> pd.DataFrame:
            arrow = pq.read_table(folder / f"{name}.parquet", page_checksum_verification=True)
            lists = [field.name for field in arrow.schema if pa.types.is_list(field.type)]
            frame: pd.DataFrame = arrow.drop_columns(lists).to_pandas()
            for column in lists:
                frame[column] = (
                    pd.Series(arrow[column].cast(_TEXTS), dtype=pd.ArrowDtype(_TEXTS))
                    if arrow_lists
                    else pd.Series(arrow[column].to_pylist(), dtype=object)
                )
            return frame.reindex(columns=arrow.column_names)

        return cls(manifest, {label: table(label) for label in manifest.nodes}, table("edges"))


def _is_arrow(kind: object) -> bool:
    return isinstance(kind, pd.ArrowDtype)
