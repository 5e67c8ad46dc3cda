"""The graph on a Neo4j server."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable
from neo4j.graph import Node, Path, Relationship

from kgbuild.errors import KgError
from kgbuild.store.graph import QUERY_SECONDS, Answer, State, read_state, write_state
from kgbuild.store.location import Server
from kgbuild.store.schema import NODES, RELATIONSHIPS, STATE, Link, Row

_CONNECT_SECONDS = 10
_ROWS_A_STATEMENT = 10_000

# Or Python prints what the driver logs, beside our own message on the same fault.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class ServerGraph:
    def __init__(self, server: Server) -> None:
        if "@" in server.uri:
            raise KgError("give the Neo4j login in NEO4J_USERNAME and NEO4J_PASSWORD, not the URI")
        self.name, self._server = server.uri, server
        try:
            if not server.uri.startswith(("bolt", "neo4j")):
                raise ValueError("the driver's HTTP mode needs further packages")
            self._driver = neo4j.GraphDatabase.driver(
                server.uri,
                auth=(server.username, server.password) if server.password else None,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=2 * _CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError) as error:
            raise KgError(
                f"{server.uri!r} is no Neo4j address like bolt://localhost:7687"
            ) from error

    def close(self) -> None:
        self._driver.close()

    def state(self) -> State | None:
        with self.reading() as reader:
            return read_state(reader)

    def refuse_foreign_data(self) -> None:
        with self.reading() as reader:

            def count(pattern: str) -> int:
                return int(reader.run(f"MATCH {pattern} RETURN count(x) AS n")[0]["n"])

            # Without our record, even nodes with our labels are someone else's.
            labels, types = (NODES, RELATIONSHIPS) if read_state(reader) else ({}, {})
            nodes = count("(x)") - sum(count(f"(x:{label})") for label in labels)
            links = count("()-[x]->()") - sum(count(f"()-[x:{kind}]->()") for kind in types)
        if nodes > 0 or links > 0:
            raise KgError(
                f"the database at {self.name} holds data that kg did not write ({nodes} nodes, "
                f"{links} relationships), so kg will not write there; use an empty database"
            )

    @contextmanager
    def reading(self) -> Iterator["_Transaction"]:
        with self._transaction(neo4j.READ_ACCESS, QUERY_SECONDS) as transaction:
            yield transaction

    @contextmanager
    def updating(self, state: State, afresh: bool) -> Iterator["_Update"]:
        if afresh:
            found = self.state()
            for label in NODES:
                with self.writing() as writer:
                    writer.run(
                        f"CREATE CONSTRAINT kg_{label.lower()}_id IF NOT EXISTS "
                        f"FOR (n:{label}) REQUIRE n.id IS UNIQUE"
                    )
            # No rules match these, so a load that finds the emptying unfinished starts over.
            update = _Update(self, found)
            emptying = replace(state, rules="")
            for pattern in ["()-[x]->()", *(f"(x:{label})" for label in NODES if label != STATE)]:
                delete = f"MATCH {pattern} WITH x LIMIT $most DELETE x RETURN count(*) AS n"
                deleted = _ROWS_A_STATEMENT
                while deleted == _ROWS_A_STATEMENT:
                    with update.step(emptying) as writer:
                        deleted = writer.run(delete, {"most": _ROWS_A_STATEMENT})[0]["n"]
            with update.step(state):
                pass
        yield _Update(self, state)

    @contextmanager
    def writing(self) -> Iterator["_Transaction"]:
        with self._transaction(neo4j.WRITE_ACCESS, None) as transaction:
            yield transaction

    @contextmanager
    def _transaction(self, mode: str, seconds: int | None) -> Iterator["_Transaction"]:
        database = self._server.database
        try:
            with (
                self._driver.session(database=database, default_access_mode=mode) as session,
                session.begin_transaction(timeout=seconds) as transaction,
            ):
                yield _Transaction(transaction)
        except AuthError as error:
            raise KgError(
                f"Neo4j at {self.name} refused the login of {self._server.username!r}; "
                "set NEO4J_USERNAME and NEO4J_PASSWORD"
            ) from error
        except ServiceUnavailable as error:
            raise KgError(f"cannot reach Neo4j at {self.name}; is it running there?") from error
        except Neo4jError as error:
            raise KgError(f"Neo4j at {self.name} says: {error.message}") from error
        except DriverError as error:
            raise KgError(f"the connection to Neo4j at {self.name} failed: {error}") from error


class _Update:
    def __init__(self, graph: ServerGraph, expected: State | None) -> None:
        self._graph, self._expected = graph, expected

    @contextmanager
    def step(self, state: State) -> Iterator["_Transaction"]:
        with self._graph.writing() as writer:
            # Writing first takes the record's lock, so that two loads cannot both pass the check.
            writer.run(f"MERGE (s:{STATE} {{id: 'state'}}) SET s.id = 'state'")
            found = read_state(writer)
            if found != self._expected:
                raise KgError(f"another load is writing to {self._graph.name}; try again after it")
            yield writer
            write_state(writer, state)
        self._expected = state


class _Transaction:
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, cypher: str, parameters: Mapping[str, object] | None = None) -> Answer:
        records = self._transaction.run(cypher, dict(parameters or {}))
        return [{key: _plain(value) for key, value in record.items()} for record in records]

    def add_nodes(self, label: str, rows: Sequence[Row]) -> None:
        self._unwind(f"CREATE (n:{label}) SET n = row", rows)

    def add_links(self, link: Link, rows: Sequence[Row]) -> None:
        properties = ", ".join(f"{name}: row.{name}" for name in RELATIONSHIPS[link.type])
        self._unwind(
            f"MATCH (a:{link.tail} {{id: row.tail}}) MATCH (b:{link.head} {{id: row.head}}) "
            f"CREATE (a)-[:{link.type} {{{properties}}}]->(b)",
            rows,
        )

    def _unwind(self, cypher: str, rows: Sequence[Row]) -> None:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            part = list(rows[start : start + _ROWS_A_STATEMENT])
            self.run(f"UNWIND $rows AS row {cypher}", {"rows": part})


def _plain(value: Any) -> Any:
    if isinstance(value, Node | Relationship):
        label = value.type if isinstance(value, Relationship) else ":".join(sorted(value.labels))
        return {"label": label, **dict(sorted(value.items()))}
    if isinstance(value, Path):
        return {"nodes": _plain([*value.nodes]), "relationships": _plain([*value.relationships])}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return {k: _plain(v) for k, v in value.items()} if isinstance(value, dict) else value
