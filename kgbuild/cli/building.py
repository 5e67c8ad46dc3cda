"""Commands that read papers."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.console import progress_bars, say, show
from kgbuild.cli.options import (
    DEFAULT_GRAPH,
    GraphOption,
    ModelOption,
    Neo4jOption,
    WorkersOption,
    location,
    model_folder,
)
from kgbuild.views.tables import Format, for_people

_SOURCES = typer.Argument(
    metavar="SOURCE",
    readable=False,  # the loader words this fault itself
    help="JSON Lines, text, standoff, PubMed XML or readings: files, folders or archives.",
)


class ReadingFormat(StrEnum):
    JSONL = "jsonl"
    GENIA = "genia"


def demo() -> None:
    """Build a graph, report and page from sample texts."""
    from kgbuild.demo import NOTICE, PAGE, REPORT, run_demo
    from kgbuild.views.report import report_row, summary

    folder = Path("kg-demo")
    with progress_bars() as progress:
        comparison = run_demo(folder, progress)
    show(for_people([report_row(f) for f in comparison.findings if f.papers]), Format.TABLE)
    print(f"\n{summary(comparison)}\n{NOTICE}\n")
    print(f"Open {folder / PAGE} in a browser. The full report is {folder / REPORT}.")
    print(f"Then try: kg query evidence p53 Bax --graph {folder}")


def load(
    sources: Annotated[list[Path] | None, _SOURCES] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    neo4j: Neo4jOption = None,
    workers: WorkersOption = None,
    model: ModelOption = "default",
    replace: Annotated[
        bool, typer.Option("--replace", help="Discard a graph that another ledger made.")
    ] = False,
) -> None:
    """Read papers or saved readings into the graph.

    With no SOURCE, only bring the graph level with the ledger.
    """
    from kgbuild import loading

    with progress_bars() as progress:
        done = loading.load(
            sources or [],
            location(graph, neo4j),
            model=model_folder(model),
            workers=workers,
            replace_graph=replace,
            progress=progress,
        )
    print(
        f"Documents: {done.added} added, {done.replaced} replaced, {done.removed} removed, "
        f"{done.unchanged} unchanged."
    )


def extract(
    sources: Annotated[list[Path], _SOURCES],
    out: Annotated[Path, typer.Option(help="A file for jsonl, a folder for genia.")],
    form: Annotated[
        ReadingFormat, typer.Option("--format", case_sensitive=False)
    ] = ReadingFormat.JSONL,
    given_entities: Annotated[
        bool, typer.Option("--given-entities", help="Take the proteins from the input's .a1 files.")
    ] = False,
    model: ModelOption = "default",
    workers: WorkersOption = None,
) -> None:
    """Read papers and save the readings, with no graph."""
    from kgbuild import extracting

    with progress_bars() as progress:
        count = extracting.extract(
            sources,
            out,
            genia=form is ReadingFormat.GENIA,
            given_entities=given_entities,
            model=model_folder(model),
            workers=workers,
            progress=progress,
        )
    say(f"Wrote {count} reading(s) to {out}")
