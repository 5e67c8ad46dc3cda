"""The graph's nodes and relationships. docs/graph.md describes them."""

from collections.abc import Mapping
from dataclasses import dataclass

GRAPH_FORMAT = 1
STATE = "KgGraph"

Value = str | int | float | bool | None
Row = dict[str, Value]
Columns = Mapping[str, type]

# Every node also has a string `id`.
NODES: Mapping[str, Columns] = {
    STATE: {"format": int, "ledger": str, "position": int, "token": str, "rules": str},
    "Document": {"title": str, "year": int, "model": str},
    "Entity": {"name": str, "description": str},
    "Event": {"type": str, "text": str},
    "Interaction": {"source": str, "target": str, "kind": str, "sign": int},
    "Evidence": {
        "sentence": str,
        "start_char": int,
        "end_char": int,
        "trigger_start": int,
        "trigger_end": int,
        "confidence": float,
        "negated": bool,
        "speculated": bool,
    },
}

RELATIONSHIPS: Mapping[str, Columns] = {
    "THEME": {},
    "CAUSE": {},
    "SUPPORTS": {},
    "FROM_DOC": {},
    "MEMBER_OF": {},
    "ARGUMENT": {"role": str},
    "MENTIONS": {"role": str, "relation": str, "start_char": int, "end_char": int},
    "STATES": {
        "status": str,
        "inferred": bool,
        "source_start": int,
        "source_end": int,
        "target_start": int,
        "target_end": int,
    },
    "INFLUENCES": {
        "id": str,
        "kind": str,
        "sign": int,
        "papers": int,
        "denied": int,
        "hedged": int,
        "belief": float,
    },
}


@dataclass(frozen=True, slots=True)
class Link:
    """A relationship type between two labels. Its rows have `tail` and `head` ids."""

    tail: str
    type: str
    head: str


LINKS = (
    *(Link("Event", role, head) for role in ("THEME", "CAUSE") for head in ("Entity", "Event")),
    Link("Evidence", "SUPPORTS", "Event"),
    Link("Evidence", "FROM_DOC", "Document"),
    Link("Evidence", "ARGUMENT", "Evidence"),
    Link("Evidence", "MENTIONS", "Entity"),
    Link("Evidence", "STATES", "Interaction"),
    Link("Entity", "INFLUENCES", "Entity"),
    Link("Entity", "MEMBER_OF", "Entity"),
)
