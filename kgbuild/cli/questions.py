"""Commands that ask."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli.console import say, show
from kgbuild.cli.options import DEFAULT_GRAPH, FormatOption, GraphOption, Neo4jOption, location
from kgbuild.errors import KgError
from kgbuild.views.tables import Format, for_people


def ground(
    names: Annotated[list[str], typer.Argument(metavar="NAME")],
    form: FormatOption = Format.TABLE,
) -> None:
    """Show the entity for a name, and why."""
    from kgbuild.asking import unknown_protein
    from kgbuild.grounding.grounder import Grounder
    from kgbuild.grounding.lexicon import Lexicon
    from kgbuild.views.matches import match_row

    grounder = Grounder(Lexicon())
    matches = [(name, match) for name in names for match in grounder.ground_each(name)]
    show([match_row(name, match) for name, match in matches], form)
    if unknown := [name for name, match in matches if not match.resolved]:
        raise KgError(" | ".join(unknown_protein(name, grounder) for name in unknown))


def query(
    template: Annotated[str | None, typer.Argument(metavar="TEMPLATE")] = None,
    arguments: Annotated[list[str] | None, typer.Argument(metavar="PROTEIN")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    neo4j: Neo4jOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Ask a ready-made question, or list them."""
    from kgbuild import asking
    from kgbuild.store.templates import templates

    if template is None:
        show([{"template": t.usage, "answers": t.summary} for t in templates().values()], form)
        return
    result = asking.query(location(graph, neo4j), template, arguments or [])
    show(for_people(result.rows) if form is Format.TABLE else result.rows, form)
    if not result.rows:
        say(f"No rows: {result.why_empty}.")


def cypher(
    statement: str,
    graph: GraphOption = DEFAULT_GRAPH,
    neo4j: Neo4jOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Run a read query of your own."""
    from kgbuild import asking

    rows = asking.cypher(location(graph, neo4j), statement)
    show(rows, form)
    if not rows:
        say("No rows.")


def pathway(
    reference: Annotated[str, typer.Argument(metavar="apoptosis|KEGG_ID|KGML_FILE")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it.")] = None,
    graph: GraphOption = DEFAULT_GRAPH,
    neo4j: Neo4jOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Rebuild a reference pathway from the graph."""
    from kgbuild.asking import rebuild_pathway
    from kgbuild.grounding.lexicon import Lexicon
    from kgbuild.outputs import replacing
    from kgbuild.pathways.references import find_pathway
    from kgbuild.views.report import report_row, summary

    if html and html.is_file() and html.suffix.lower() not in (".html", ".htm"):
        raise KgError(f"{html} exists and is no .html file, so it is not overwritten")
    lexicon = Lexicon()
    comparison = rebuild_pathway(location(graph, neo4j), find_pathway(reference, lexicon), lexicon)
    if html:
        from kgbuild.views.page import pathway_page

        with replacing(html) as partial:
            partial.write_text(pathway_page(comparison), encoding="utf-8")
    rows = [report_row(finding) for finding in comparison.findings]
    show(for_people(rows) if form is Format.TABLE else rows, form)
    say(f"{comparison.pathway.title}: {summary(comparison)}" + f" Wrote {html}" * bool(html))


def stats(
    graph: GraphOption = DEFAULT_GRAPH, neo4j: Neo4jOption = None, form: FormatOption = Format.TABLE
) -> None:
    """Count what the graph holds."""
    from kgbuild import asking

    counts = asking.stats(location(graph, neo4j))
    if form is Format.JSON:
        print(json.dumps(counts, indent=1))
    else:
        show([counts], form)
