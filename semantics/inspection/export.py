"""Writing a graph for other tools, whole or not at all."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.sax.saxutils import escape, quoteattr

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyarrow import csv

from sensegraph.graph.errors import DataError, InputError
from sensegraph.graph.files import replacing
from sensegraph.graph.progress import say
from sensegraph.semantics.inspection.extract import Extract, rows
from sensegraph.semantics.inspection.results import EXPORT_FORMATS

if TYPE_CHECKING:
    import networkx as nx

_SEPARATOR = "\x1f"
"""Of a list's items in CSV. The importer's default, the semicolon, occurs in examples."""
_OUR_FILES = re.compile(r"(nodes-\w+|relationships(-\w+-\w+)?)\.(csv|parquet)|import\.args")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TYPES = {pa.int64(): "long", pa.float64(): "double", pa.bool_(): "boolean"}
"""GraphML and Neo4j name them alike."""


def export(read: Callable[[], Extract], path: Path, format: str | None, *, force: bool) -> Extract:
    """`read` is called once it is known that its result can be written."""
    format = (format or path.suffix.removeprefix(".")).lower()
    if format not in EXPORT_FORMATS:
        raise InputError(f"Choose the format of {path}: {', '.join(EXPORT_FORMATS)}.")
    path = path.expanduser().resolve()
    _check_free(path, folder=format != "graphml", force=force)
    write = {"graphml": _write_graphml, "csv": _write_csv, "parquet": _write_parquet}[format]
    try:
        with replacing(path) as draft:
            graph = read()
            say(f"Writing {path}")
            write(graph, draft)
            _check_free(path, folder=format != "graphml", force=force)  # minutes may have passed
            if path.is_dir():  # a rename replaces no folder, and this one goes with the draft's
                path.rename(draft.with_name(f"{draft.name}.old"))
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror or error}") from error
    return graph


def _check_free(path: Path, *, folder: bool, force: bool) -> None:
    if not path.exists():
        return
    if not (path.is_dir() if folder else path.is_file()):
        wanted = "a folder" if folder else "a file"
        raise InputError(f"This format is written as {wanted}, and {path} is none. Choose another.")
    held = list(path.iterdir()) if folder else []
    if path == Path.cwd() or not all(_OUR_FILES.fullmatch(f.name) and f.is_file() for f in held):
        raise InputError(f"{path} is in use for other things. Name a new folder for the export.")
    if not force and (held or not folder):
        raise InputError(f"{path} exists. Choose another name, or replace it with --force.")


def _key(label: str, id_: str) -> str:
    """Ids are unique only within a label. A synset's has no capital, so it needs no prefix."""
    return id_ if label == "Synset" else f"{label}:{id_}"


def _ends(edge: dict[str, str]) -> tuple[str, str]:
    return _key(edge["source_label"], edge["source"]), _key(edge["target_label"], edge["target"])


def _attributes(label: str, node: dict[str, Any]) -> dict[str, Any]:
    present = {name: value for name, value in node.items() if value is not None}
    return {"kind": label, "label": present.pop("id"), **present}


def as_networkx(graph: Extract) -> "nx.MultiDiGraph[str]":
    import networkx as nx

    result: nx.MultiDiGraph[str] = nx.MultiDiGraph(name=graph.name)
    for label, table in graph.nodes.items():
        result.add_nodes_from((_key(label, n["id"]), _attributes(label, n)) for n in rows(table))
    for edge in rows(graph.edges):
        result.add_edge(*_ends(edge), key=edge["type"], type=edge["type"])
    return result


def _write_graphml(graph: Extract, path: Path) -> None:
    """Line by line: NetworkX's writer would hold the graph twice over in memory."""
    keys = {"kind": "string", "label": "string"}
    for table in graph.nodes.values():
        for field in list(table.schema)[1:]:
            type_ = _TYPES.get(field.type, "string")
            keys[field.name] = type_ if keys.get(field.name, type_) == type_ else "string"
    with path.open("w", encoding="utf-8", newline="\n") as file:

        def put(line: str) -> None:
            if found := _NOT_XML.search(line):
                raise DataError(
                    f"XML cannot hold the character {found[0]!r} of {line[:60]!r}. Export Parquet."
                )
            file.write(f"{line}\n")

        put('<?xml version="1.0" encoding="UTF-8"?>')
        put('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">')
        for name, type_ in keys.items():
            put(f'<key id="{name}" for="node" attr.name="{name}" attr.type="{type_}"/>')
        put('<key id="type" for="edge" attr.name="type" attr.type="string"/>')
        put(f'<graph edgedefault="directed"><desc>{escape(graph.name)}</desc>')
        for label, table in graph.nodes.items():
            for node in rows(table):
                data = _data(_attributes(label, node))
                put(f"<node id={quoteattr(_key(label, node['id']))}>{data}</node>")
        for edge in rows(graph.edges):
            source, target = map(quoteattr, _ends(edge))
            put(f"<edge source={source} target={target}>{_data({'type': edge['type']})}</edge>")
        put("</graph></graphml>")


_as_json = json.JSONEncoder(ensure_ascii=False).encode


def _data(attributes: dict[str, Any]) -> str:
    """GraphML has no lists, so they are JSON, which also spells numbers as GraphML does."""
    texts = {k: v if isinstance(v, str) else _as_json(v) for k, v in attributes.items()}
    line = "".join(f'<data key="{key}">{escape(text)}</data>' for key, text in texts.items())
    return line.replace("\r", "&#13;")


def _write_parquet(graph: Extract, folder: Path) -> None:
    folder.mkdir()
    for label, table in graph.nodes.items():
        pq.write_table(table, folder / f"nodes-{label}.parquet")
    pq.write_table(graph.edges, folder / "relationships.parquet")


def _write_csv(graph: Extract, folder: Path) -> None:
    """For `neo4j-admin database import full @import.args`."""
    folder.mkdir()
    arguments = [f"--array-delimiter=U+{ord(_SEPARATOR):04X}", "--multiline-fields=true"]
    for label, table in graph.nodes.items():
        name = f"nodes-{label}.csv"
        header = [f"id:ID({label})", *map(_heading, list(table.schema)[1:]), ":LABEL"]
        _write_table(
            folder / name, header, table.append_column(":LABEL", pa.repeat(label, len(table)))
        )
        arguments.append(f"--nodes={name}")
    labels = ["source_label", "target_label"]
    for ends in rows(graph.edges.group_by(labels, use_threads=False).aggregate([])):
        source, target = (ends[name] for name in labels)
        name = f"relationships-{source}-{target}.csv"
        edges = graph.edges.filter(
            (pc.field(labels[0]) == source) & (pc.field(labels[1]) == target)
        )
        header = [f":START_ID({source})", f":END_ID({target})", ":TYPE"]
        _write_table(folder / name, header, edges.select(["source", "target", "type"]))
        arguments.append(f"--relationships={name}")
    (folder / "import.args").write_text("\n".join(arguments) + "\n", encoding="utf-8")


def _heading(field: pa.Field) -> str:
    if pa.types.is_list(field.type):
        return f"{field.name}:{_TYPES.get(field.type.value_type, 'string')}[]"
    return f"{field.name}:{_TYPES.get(field.type, 'string')}"


def _write_table(path: Path, header: list[str], table: pa.Table) -> None:
    """Arrow quotes all text, and so the importer tells an empty value from none."""
    columns = [_joined(its) if pa.types.is_list(its.type) else its for its in table.columns]
    whole = pa.table(columns, header).combine_chunks()  # an empty chunk would be written as NULs
    with path.open("wb") as file:
        file.write(f"{','.join(header)}\n".encode())
        csv.write_csv(whole, file, csv.WriteOptions(include_header=False))


def _joined(lists: pa.ChunkedArray) -> pa.ChunkedArray:
    lists = lists.cast(pa.list_(pa.string()))
    items = pc.list_flatten(lists)
    if clashing := items.filter(pc.match_substring(items, _SEPARATOR))[:1].to_pylist():
        raise DataError(f"CSV cannot hold the character U+001F of {clashing[0]!r}. Export Parquet.")
    return pc.binary_join(lists, _SEPARATOR)
