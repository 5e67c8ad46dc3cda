"""The embedded graph: one Kuzu file.

Kuzu allows one writer or many readers, and a killed writer can block readers. So a load changes a
copy and renames it into place, and the file that queries open is always whole.
"""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

import kuzu

from kgbuild.errors import KgError
from kgbuild.store.graph import QUERY_SECONDS, Answer, State, read_state, write_state
from kgbuild.store.schema import LINKS, NODES, RELATIONSHIPS, Columns, Link, Row

_TYPES = {str: "STRING", int: "INT64", float: "DOUBLE", bool: "BOOLEAN"}
# Kuzu's defaults reserve 8 TB of addresses and most of the memory.
_BUFFER_BYTES = 1 << 30
_ROOM_BYTES = 1 << 32


class EmbeddedGraph:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "graph.kuzu"
        self.name = str(folder)

    def state(self) -> State | None:
        if not self._path.exists():
            return None
        with self.reading() as reader:
            return read_state(reader)

    def refuse_foreign_data(self) -> None:
        """Nobody else writes this file."""

    @contextmanager
    def reading(self) -> Iterator["_Session"]:
        with _session(self._path, self._room(), read_only=True) as session:
            yield session

    @contextmanager
    def updating(self, state: State, afresh: bool) -> Iterator["_Session"]:
        work = self._path.with_suffix(".kuzu.next")  # emptied here, so a name no user would pick
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        copy = work / self._path.name
        try:
            if not afresh:
                shutil.copyfile(self._path, copy)
            with _session(copy, self._room(), read_only=False) as session:
                for definition in _definitions() if afresh else ():
                    session.run(definition)
                write_state(session, state)
                yield session
                session.run("CHECKPOINT")
            with copy.open("rb+") as file:
                os.fsync(file.fileno())
            copy.replace(self._path)
        finally:
            shutil.rmtree(work, ignore_errors=True)

    def close(self) -> None:
        """Nothing stays open between uses."""

    def _room(self) -> int:
        """Address space for the file to grow in: a power of two, far above the ledger beside it."""
        files = (self._path, *self._path.parent.glob("*.sqlite"))
        size = sum(file.stat().st_size for file in files if file.exists())
        return 1 << (max(_ROOM_BYTES, 32 * size) - 1).bit_length()


@contextmanager
def _session(path: Path, room: int, read_only: bool) -> Iterator["_Session"]:
    try:
        database = kuzu.Database(
            path,
            read_only=read_only,
            buffer_pool_size=_BUFFER_BYTES,
            max_db_size=room,
        )
    except (RuntimeError, ValueError, IndexError, MemoryError) as error:
        raise KgError(
            f"cannot open {path} ({error}); if it is damaged, delete it and run `kg load`"
        ) from error
    with database, kuzu.Connection(database) as connection:
        if read_only:
            connection.set_query_timeout(QUERY_SECONDS * 1000)
        yield _Session(connection)


class _Session:
    def __init__(self, connection: kuzu.Connection) -> None:
        self._connection = connection

    def run(self, cypher: str, parameters: Mapping[str, object] | None = None) -> Answer:
        try:
            result = self._connection.execute(cypher, dict(parameters or {}))
        except RuntimeError as error:
            late = str(error).startswith("Interrupted")
            reason = f"no answer within {QUERY_SECONDS} s" if late else error
            raise KgError(f"the embedded graph says: {reason}") from error
        assert isinstance(result, kuzu.QueryResult)
        with result:
            names = result.get_column_names()
            return [dict(zip(names, map(_plain, row), strict=True)) for row in result]

    @contextmanager
    def step(self, state: State) -> Iterator["_Session"]:
        yield self
        write_state(self, state)

    def add_nodes(self, label: str, rows: Sequence[Row]) -> None:
        self._copy(f"COPY {label} FROM $rows", {"id": str, **NODES[label]}, rows)

    def add_links(self, link: Link, rows: Sequence[Row]) -> None:
        statement = f"COPY {link.type} FROM $rows (from='{link.tail}', to='{link.head}')"
        self._copy(statement, {"tail": str, "head": str, **RELATIONSHIPS[link.type]}, rows)

    def _copy(self, statement: str, columns: Columns, rows: Sequence[Row]) -> None:
        import pyarrow as pa  # slow to import, and queries do not need it

        types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
        schema = pa.schema({name: types[kind] for name, kind in columns.items()})
        if rows:
            self.run(statement, {"rows": pa.Table.from_pylist(rows, schema)})


def _definitions() -> Iterator[str]:
    def typed(columns: Columns) -> list[str]:
        return [f"{name} {_TYPES[kind]}" for name, kind in columns.items()]

    for label, columns in NODES.items():
        yield f"CREATE NODE TABLE {label}({', '.join(['id STRING PRIMARY KEY', *typed(columns)])})"
    for kind, columns in RELATIONSHIPS.items():
        ends = [f"FROM {link.tail} TO {link.head}" for link in LINKS if link.type == kind]
        yield f"CREATE REL TABLE {kind}({', '.join([*ends, *typed(columns)])})"


def _plain(value: Any) -> Any:
    """A value as the Neo4j adapter gives it: nodes and relationships are their properties."""
    if isinstance(value, Decimal):  # an integer sum
        return int(value) if value == int(value) else float(value)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_nodes" in value:
        return {"nodes": _plain(value["_nodes"]), "relationships": _plain(value["_rels"])}
    if "_label" in value:
        own = {k: v for k, v in value.items() if not k.startswith("_") and v is not None}
        return {"label": value["_label"], **dict(sorted(own.items()))}
    return {key: _plain(item) for key, item in value.items()}
