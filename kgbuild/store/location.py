"""Where a ledger and its graph are."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kgbuild.errors import KgError
from kgbuild.store.graph import Graph, Reader


@dataclass(frozen=True, slots=True)
class Server:
    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None


@dataclass(frozen=True, slots=True)
class Location:
    """The folder holds the ledger, and the graph too unless there is a server."""

    folder: Path = Path("kg-graph")
    server: Server | None = None

    @property
    def ledger(self) -> Path:
        return self.folder / "ledger.sqlite"

    def graph(self) -> closing[Graph]:
        # Each driver takes a good part of a second to import, so only the needed one is.
        if self.server:
            from kgbuild.store.server import ServerGraph

            return closing(ServerGraph(self.server))
        from kgbuild.store.embedded import EmbeddedGraph

        return closing(EmbeddedGraph(self.folder))

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        with self.graph() as graph:
            if graph.state() is None:
                advice = "make one with `kg load SOURCE`, or name another with --graph or --neo4j"
                if not self.server and self.ledger.exists():
                    advice = "`kg load` builds it from the ledger there, or --neo4j names a server"
                raise KgError(f"there is no graph at {graph.name}; {advice}")
            with graph.reading() as reader:
                yield reader
