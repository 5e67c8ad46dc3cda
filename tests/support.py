"""Helpers for the tests: readings written by hand, and the installed command."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from extractor.types import Annotation, Event, EventType, Span, certain
from kgbuild.documents import Document, Reading
from kgbuild.loading import load
from kgbuild.readings import encode
from kgbuild.store.schema import LINKS, NODES, STATE

ROOT = Path(__file__).parent.parent
KG = Path(sys.executable).with_name("kg")
_TYPES = {
    "up": EventType.POSITIVE_REGULATION,
    "down": EventType.NEGATIVE_REGULATION,
    "reg": EventType.REGULATION,
    "expr": EventType.GENE_EXPRESSION,
    "phos": EventType.PHOSPHORYLATION,
    "cat": EventType.PROTEIN_CATABOLISM,
    "loc": EventType.LOCALIZATION,
    "bind": EventType.BINDING,
}


def missing(reason):
    """Skip on a user's machine. CI has everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def ev(kind, trigger, *themes, cause=None, **marks):
    """An event for `reading`. An argument is a mention's number or another `ev`."""
    return _TYPES[kind], trigger, themes, cause, marks


def reading(marked, *events, id="test:1", **metadata):
    """A reading of a text whose mentions are in [brackets], with these outermost events."""
    text, mentions = "", []
    for n, part in enumerate(re.split(r"[\[\]]", marked)):
        if n % 2:
            mentions.append(Span(len(text), len(text) + len(part)))
        text += part
    built = {}

    def build(argument):
        if not isinstance(argument, tuple):
            return None if argument is None else mentions[argument]
        kind, word, themes, cause, marks = argument
        trigger = Span(text.index(word), text.index(word) + len(word))
        event = Event(kind, trigger, tuple(map(build, themes)), build(cause), **marks)
        return built.setdefault(event, event)

    for event in events:
        build(event)
    return Reading(
        Document(id, text, **metadata), "by-hand", Annotation(certain(mentions), tuple(built))
    )


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def load_records(location, records, **options):
    location.folder.parent.mkdir(parents=True, exist_ok=True)
    path = write_lines(location.folder.with_suffix(".jsonl"), map(encode, records))
    return load([path], location, **options)


def contents(location):
    """Every node and relationship but the graph's own record, in a form to compare."""
    with location.reading() as reader:
        found = [
            row
            for label in NODES.keys() - {STATE}
            for row in reader.run(f"MATCH (n:{label}) RETURN n")
        ]
        for link in LINKS:
            pattern = f"(a:{link.tail})-[r:{link.type}]->(b:{link.head})"
            found += reader.run(f"MATCH {pattern} RETURN a.id AS tail, b.id AS head, r")
    return sorted(json.dumps(row, sort_keys=True) for row in found)


def kg(*arguments, cwd, env=None, ok=True):
    done = subprocess.run(
        [KG, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == ok, done.stderr
    return done


def server_settings(location):
    server = location.server
    on_server = {"KG_NEO4J": server.uri, "NEO4J_PASSWORD": server.password} if server else {}
    return {"KG_GRAPH": str(location.folder), **on_server}
