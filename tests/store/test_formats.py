"""Format 1, written out here as a release stored it. These must open in every later release."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from kgbuild import asking
from kgbuild.errors import KgError
from kgbuild.loading import load

READING_1 = """{"kg_reading": 1, "id": "pmid:1", "title": "A title", "year": 2001, "revision": "",
"model": "onnx-0", "text": "Myc represses p21 expression.",
"mentions": [{"start": 0, "end": 3, "confidence": 1}, {"start": 14, "end": 17, "confidence": 0.9}],
"events": [
{"type": "Gene_expression", "trigger": {"start": 18, "end": 28}, "cause": null,
"themes": [{"start": 14, "end": 17}], "negated": false, "speculated": false, "confidence": 0.9},
{"type": "Negative_regulation", "trigger": {"start": 4, "end": 13}, "cause": {"start": 0, "end": 3},
"themes": [{"event": 0}], "negated": false, "speculated": false, "confidence": 0.8}]}
""".replace("\n", " ")
LEDGER_1 = """
PRAGMA application_id = 1801931876;
PRAGMA user_version = 1;
CREATE TABLE commits (position INTEGER PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE readings (id TEXT PRIMARY KEY, position INTEGER NOT NULL, reading BLOB NOT NULL);
CREATE INDEX by_position ON readings (position);
CREATE TABLE origins (origin BLOB PRIMARY KEY, id TEXT NOT NULL);
CREATE INDEX by_id ON origins (id);
INSERT INTO commits VALUES (0, 'aa'), (1, 'bb');
"""


def write_ledger(location, script):
    location.folder.mkdir()
    with closing(sqlite3.connect(location.ledger)) as db, db:
        db.executescript(script)
        db.execute(
            "INSERT INTO readings VALUES ('pmid:1', 1, ?)", [zlib.compress(READING_1.encode())]
        )


def holds_the_paper(location):
    [row] = asking.query(location, "evidence", ["MYC", "CDKN1A"]).rows
    columns = ("source_name", "kind", "sign", "title", "year", "confidence")
    return [row[column] for column in columns] == ["MYC", "expression", -1, "A title", 2001, 0.8]


def test_readings_1(embedded, tmp_path):
    (tmp_path / "old.jsonl").write_text(READING_1, encoding="utf-8")
    load([tmp_path / "old.jsonl"], embedded)
    assert holds_the_paper(embedded)


def test_ledger_1(embedded):
    write_ledger(embedded, LEDGER_1)
    load([], embedded)
    assert holds_the_paper(embedded)


@pytest.mark.parametrize(
    ("pragma", "fault"),
    [("user_version = 2", "upgrade kg"), ("application_id = 0", "not a kg ledger")],
)
def test_a_ledger_that_is_not_ours_to_read(embedded, pragma, fault):
    write_ledger(embedded, f"{LEDGER_1} PRAGMA {pragma};")
    with pytest.raises(KgError, match=fault):
        load([], embedded)
