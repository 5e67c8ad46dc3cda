"""What the two engines offer, and the record that ties a graph to its ledger."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from typing import Any, Protocol

from kgbuild.errors import KgError
from kgbuild.store.schema import GRAPH_FORMAT, STATE, Link, Row

Answer = list[dict[str, Any]]
QUERY_SECONDS = 60


@dataclass(frozen=True, slots=True)
class State:
    """Which ledger a graph was made from, how far, and by which lexicon and rules."""

    ledger: str
    position: int
    token: str
    rules: str
    format: int = GRAPH_FORMAT


class Reader(Protocol):
    def run(self, cypher: str, parameters: Mapping[str, object] | None = None) -> Answer: ...


class Writer(Reader, Protocol):
    def add_nodes(self, label: str, rows: Sequence[Row]) -> None:
        """Add nodes that the graph does not have."""

    def add_links(self, link: Link, rows: Sequence[Row]) -> None:
        """Add relationships that the graph does not have, between nodes that it has."""


class Update(Protocol):
    def step(self, state: State) -> AbstractContextManager[Writer]:
        """Changes that bring the graph to `state`. Nobody sees a part of them."""


class Graph(Protocol):
    name: str

    def state(self) -> State | None:
        """None if there is no graph yet."""

    def refuse_foreign_data(self) -> None: ...

    def reading(self) -> AbstractContextManager[Reader]: ...

    def updating(self, state: State, afresh: bool) -> AbstractContextManager[Update]:
        """Carry on from `state`, or if `afresh` empty the graph and start at it."""

    def close(self) -> None: ...


def read_state(reader: Reader) -> State | None:
    fields = ", ".join(f"s.{name} AS {name}" for name in State.__slots__)
    # The format alone first: a later one may have other fields.
    for row in reader.run(f"MATCH (s:{STATE}) WHERE s.format > 0 RETURN s.format AS format"):
        if row["format"] > GRAPH_FORMAT:
            raise KgError(f"the graph has format {row['format']}, from a newer kg; upgrade kg")
        return State(**reader.run(f"MATCH (s:{STATE}) RETURN {fields}")[0])
    return None


def write_state(writer: Reader, state: State) -> None:
    fields = ", ".join(f"s.{name} = ${name}" for name in State.__slots__)
    writer.run(f"MERGE (s:{STATE} {{id: 'state'}}) SET {fields}", asdict(state))
