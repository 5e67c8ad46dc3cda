"""The ledger: every document with what the extractor found in it. The graph is derived from it.

Each commit has a position and a random token. A graph records the last commit that it took in,
which shows what it lacks, and whether this ledger is an older or diverged copy of its own.
"""

import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from filelock import FileLock, Timeout

from kgbuild.documents import Deletion, Reading, record_id
from kgbuild.errors import KgError
from kgbuild.readings import decode, encode

LEDGER_FORMAT = 1
_APPLICATION = 0x6B674C64  # "kgLd"
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {LEDGER_FORMAT};
CREATE TABLE commits (position INTEGER PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE readings (id TEXT PRIMARY KEY, position INTEGER NOT NULL, reading BLOB NOT NULL);
CREATE INDEX by_position ON readings (position);
CREATE TABLE origins (origin BLOB PRIMARY KEY, id TEXT NOT NULL);
CREATE INDEX by_id ON origins (id);
INSERT INTO commits VALUES (0, lower(hex(randomblob(16))));
COMMIT;
"""


@dataclass(frozen=True, slots=True)
class Changes:
    """The documents last changed by a run of commits, up to the one at `position`."""

    position: int
    token: str
    records: list[Reading | Deletion]


class Ledger:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @property
    def id(self) -> str:
        return str(self.token(0))

    @property
    def position(self) -> int:
        return int(self._db.execute("SELECT max(position) FROM commits").fetchone()[0])

    def token(self, position: int) -> str | None:
        row = self._db.execute(
            "SELECT token FROM commits WHERE position = ?", [position]
        ).fetchone()
        return row[0] if row else None

    def get(self, document_id: str) -> Reading | None:
        row = self._db.execute(
            "SELECT reading FROM readings WHERE id = ?", [document_id]
        ).fetchone()
        record = _unpack(row[0]) if row else None
        return record if isinstance(record, Reading) else None

    def commit(self, records: Iterable[Reading | Deletion]) -> None:
        with self._db:
            self._append(records)

    def note_origins(self, origins: Mapping[str, str]) -> int:
        """Record which document each file holds now. Delete, and count, those edited away."""
        with self._db:
            before = set()
            for path, document_id in origins.items():
                origin = os.fsencode(path)  # a file's name need not be text
                found = self._db.execute("SELECT id FROM origins WHERE origin = ?", [origin])
                before |= {row[0] for row in found}
                self._db.execute("REPLACE INTO origins VALUES (?, ?)", [origin, document_id])
            gone = [key for key in sorted(before - {*origins.values()}) if not self._is_held(key)]
            self._append(map(Deletion, gone))
        return len(gone)

    def _is_held(self, document_id: str) -> bool:
        """Whether a file that gave this document is still there, or the archive that it was in."""
        rows = self._db.execute("SELECT origin FROM origins WHERE id = ?", [document_id])
        paths = [Path(os.fsdecode(row[0])) for row in rows]
        return any(place.is_file() for path in paths for place in (path, *path.parents))

    def _append(self, records: Iterable[Reading | Deletion]) -> None:
        position = self.position + 1
        if rows := [(record_id(record), position, _pack(record)) for record in records]:
            self._db.execute("INSERT INTO commits VALUES (?, ?)", [position, secrets.token_hex(16)])
            self._db.executemany("REPLACE INTO readings VALUES (?, ?, ?)", rows)

    def count_since(self, position: int) -> int:
        query = "SELECT count(*) FROM readings WHERE position > ?"
        return int(self._db.execute(query, [position]).fetchone()[0])

    def changes_since(self, start: int, batch: int) -> Iterator[Changes]:
        """Whole commits, gathered until they hold `batch` packed bytes."""
        query = "SELECT position, reading FROM readings WHERE position > ? ORDER BY position"
        records, size = [], 0
        for position, rows in groupby(self._db.execute(query, [start]), lambda row: row[0]):
            for _, packed in rows:
                records.append(_unpack(packed))
                size += len(packed)
            if size >= batch:
                yield Changes(position, str(self.token(position)), records)
                records, size = [], 0
        if records:
            yield Changes(self.position, str(self.token(self.position)), records)


@contextmanager
def open_ledger(path: Path) -> Iterator[Ledger]:
    """The ledger at `path`, made if need be, and held against other loads."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(path.with_suffix(".lock"), timeout=0), closing(sqlite3.connect(path)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.executescript(_SCHEMA)
            if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
                raise KgError(f"{path} is not a kg ledger")
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) > LEDGER_FORMAT:
                raise KgError(f"{path} has format {version}, from a newer kg; upgrade kg")
            yield Ledger(db)
    except Timeout as error:
        raise KgError(f"another load is using {path.parent}; try again when it ends") from error
    except (sqlite3.Error, zlib.error) as error:
        raise KgError(f"cannot use the ledger {path}: {error}") from error


def _pack(record: Reading | Deletion) -> bytes:
    return zlib.compress(json.dumps(encode(record), ensure_ascii=False).encode(), 1)


def _unpack(packed: bytes) -> Reading | Deletion:
    return decode(json.loads(zlib.decompress(packed)))
