"""The table of proteins, families and their names. A SQLite file, so that it opens at once."""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import astuple, dataclass
from enum import IntEnum
from pathlib import Path

from kgbuild.errors import KgError
from kgbuild.grounding.names import name_key

LEXICON_FORMAT = 1
SHIPPED_LEXICON = Path(__file__).with_name("lexicon.sqlite")

_SCHEMA = f"""
PRAGMA user_version = {LEXICON_FORMAT};
CREATE TABLE about (digest TEXT NOT NULL);
CREATE TABLE entities (id TEXT PRIMARY KEY, name TEXT, description TEXT, papers INT) WITHOUT ROWID;
CREATE TABLE names (key TEXT, spelling TEXT, entity TEXT, source INT,
                    PRIMARY KEY (key, spelling, entity)) WITHOUT ROWID;
CREATE TABLE members (family TEXT, member TEXT, PRIMARY KEY (family, member)) WITHOUT ROWID;
CREATE INDEX by_member ON members (member);
CREATE TABLE genes (gene TEXT PRIMARY KEY, entity TEXT) WITHOUT ROWID;
"""


class Source(IntEnum):
    """Where a name comes from, most trusted first. The numbers are stored."""

    COMMON_NAME = 0
    SYMBOL = 1
    FAMPLEX_NAME = 2
    FULL_NAME = 3
    SYNONYM = 4
    RODENT_NAME = 5


@dataclass(frozen=True, slots=True, order=True)
class Entity:
    id: str
    name: str
    description: str = ""
    papers: int = 0  # those that NCBI Gene links to it, as a prior between synonyms


@dataclass(frozen=True, slots=True, order=True)
class Name:
    spelling: str
    entity: str  # empty for a name that looks like a protein's and usually is not
    source: Source


class Lexicon:
    def __init__(self, path: Path = SHIPPED_LEXICON) -> None:
        try:
            uri = f"{path.resolve().as_uri()}?immutable=1&mode=ro"
            self._db = sqlite3.connect(uri, uri=True, check_same_thread=False)
            if self._db.execute("PRAGMA user_version").fetchone()[0] != LEXICON_FORMAT:
                raise KgError(f"{path} is not a lexicon of format {LEXICON_FORMAT}")
            self.digest: str = self._column("SELECT digest FROM about")[0]
        except sqlite3.Error as error:
            raise KgError(f"cannot read the lexicon {path}: {error}") from error

    def entity(self, entity_id: str) -> Entity | None:
        row = self._db.execute("SELECT * FROM entities WHERE id = ?", [entity_id]).fetchone()
        return Entity(*row) if row else None

    def names(self, key: str) -> list[Name]:
        rows = self._db.execute("SELECT spelling, entity, source FROM names WHERE key = ?", [key])
        return [Name(spelling, entity, Source(source)) for spelling, entity, source in rows]

    def keys_starting(self, start: str) -> list[str]:
        query = "SELECT DISTINCT key FROM names WHERE key >= ?1 AND key < ?1 || char(1114111)"
        return self._column(query, start)

    def members(self, family: str) -> list[str]:
        """A family's proteins and sub-families, at any depth."""
        return self._column("SELECT member FROM members WHERE family = ?", family)

    def families(self, member: str) -> list[str]:
        return self._column("SELECT family FROM members WHERE member = ?", member)

    def product_of(self, ncbi_gene: str) -> str | None:
        return next(iter(self._column("SELECT entity FROM genes WHERE gene = ?", ncbi_gene)), None)

    def _column(self, query: str, *values: str) -> list[str]:
        return [row[0] for row in self._db.execute(query, values)]


def write_lexicon(
    path: Path,
    entities: Iterable[Entity],
    names: Iterable[Name],
    members: Iterable[tuple[str, str]],
    genes: Iterable[tuple[str, str]],
) -> None:
    """`members` pairs a family with everything under it; `genes` an NCBI Gene id with a protein."""
    best: dict[tuple[str, str, str], int] = {}
    for name in sorted(names, key=lambda name: name.source):
        if key := name_key(name.spelling):
            best.setdefault((key, name.spelling, name.entity), name.source.value)
    tables: dict[str, list[tuple[object, ...]]] = {
        "entities": [astuple(entity) for entity in sorted(entities)],
        "names": [(*name, source) for name, source in sorted(best.items())],
        "members": sorted(set(members)),
        "genes": sorted(genes),
    }
    tables["about"] = [(hashlib.sha256(repr(tables).encode()).hexdigest()[:12],)]
    partial = path.with_suffix(".partial")
    partial.unlink(missing_ok=True)
    with closing(sqlite3.connect(partial)) as db:
        db.executescript(_SCHEMA)
        for table, rows in tables.items():
            if rows:
                db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
        db.commit()
        db.execute("VACUUM")
    partial.replace(path)
