"""Options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.store.location import Location, Server
from kgbuild.views.tables import Format

DEFAULT_GRAPH = Path("kg-graph")

GraphOption = Annotated[
    Path,
    typer.Option(envvar="KG_GRAPH", metavar="DIR", help="Holds the ledger and the embedded graph."),
]
Neo4jOption = Annotated[
    str | None,
    typer.Option(
        envvar="KG_NEO4J",
        metavar="URI",
        help="Keep the graph on this server; set NEO4J_PASSWORD, and NEO4J_USERNAME and "
        "NEO4J_DATABASE if they are not the defaults.",
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False)]
WorkersOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes that read. [default: one a core]")
]
ModelOption = Annotated[
    str, typer.Option(metavar="NAME|DIR", help="The shipped model, or a folder from `kg train`.")
]


def location(graph: Path, neo4j: str | None) -> Location:
    username, password, database = (
        os.environ.get(f"NEO4J_{name}") or None for name in ("USERNAME", "PASSWORD", "DATABASE")
    )
    return Location(
        graph, Server(neo4j, username or "neo4j", password, database) if neo4j else None
    )


def model_folder(model: str) -> Path:
    from extractor.engine import SHIPPED_MODEL

    return SHIPPED_MODEL if model == "default" else Path(model)
