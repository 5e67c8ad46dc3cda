"""A pathway comparison as one offline HTML page, made with pyvis and our own template."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files
from itertools import pairwise
from typing import Any

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from pyvis.network import Network

from kgbuild.pathways.comparison import Comparison, Evidence, Finding, Verdict, count_papers
from kgbuild.views.layout import FONT_SIZE, lay_out
from kgbuild.views.report import summary, verb

# Okabe and Ito's colours, which readers with colour blindness can tell apart.
COLOURS = {
    "up": "#0072b2",
    "down": "#d55e00",
    "plain": "#4d4d4d",
    "silent": "#9a9a9a",
    "band": "#e0e0e0",
}
# The event letters of Björne et al. 2010, Figure 3, and X for cleavage, which it lacks.
_LETTERS = {
    "expression": "E",
    "binding": "B",
    "dna_binding": "B",
    "association": "B",
    "phosphorylation": "H",
    "localization": "L",
    "degradation": "C",
    "cleavage": "X",
}
_ACTIVITY_LETTERS = {1: "P", -1: "N", 0: "R"}
_BAND = {"width": 14, "color": COLOURS["band"], "arrows": "", "chosen": False}
_OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False, "randomSeed": 1},
    "interaction": {"hover": True, "selectConnectedEdges": False, "hoverConnectedEdges": False},
    "nodes": {"margin": 5, "borderWidth": 1, "shapeProperties": {"borderRadius": 4}},
    "edges": {"selectionWidth": 2, "hoverWidth": 1},
}


def pathway_page(comparison: Comparison, notice: str = "") -> str:
    findings = comparison.findings
    layout = lay_out(findings)
    found = {box for f in findings if f.papers for box in (f.source, f.target)}
    network = Network(directed=True, cdn_resources="in_line")
    for number, (box, (x, y)) in enumerate(layout.spots):
        style = _box_style("#1a1a1a" if box in found else "#767676")
        network.add_node(number, box.label, x=x, y=y, title=", ".join(box.symbols), **style)
    routes = list(enumerate(zip(findings, layout.routes, strict=True)))
    # The grey bands come first, to lie under every line.
    for number, (finding, (a, b, bend)) in routes:
        if finding.reference and finding.papers:
            network.add_edge(a, b, id=f"band{number}", finding=number, smooth=_curve(bend), **_BAND)
    for number, (finding, (a, b, bend)) in reversed(routes):
        network.add_edge(
            a, b, id=f"line{number}", finding=number, smooth=_curve(bend), **_style(finding)
        )
    network.set_options(json.dumps(_OPTIONS))

    # pyvis's own template loads Bootstrap from the web and escapes nothing.
    network.templateEnv = Environment(loader=PackageLoader(__package__, "."), autoescape=True)
    network.path = "page.html"
    library = files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js"
    network.templateEnv.globals |= {
        "library": Markup(
            re.sub(r"//# sourceMappingURL=.*", "", library.read_text(encoding="utf-8"))
        ),
        "pathway": comparison.pathway,
        "summary": summary(comparison),
        "notice": notice,
        "colours": COLOURS,
        "findings": [_details(finding) for finding in findings],
    }
    return str(network.generate_html())


def _box_style(ink: str) -> dict[str, Any]:
    picked = {"background": "#fff3c4", "border": ink}
    colours = {"background": "#ffffff", "border": ink, "highlight": picked, "hover": picked}
    return {"shape": "box", "color": colours, "font": {"size": FONT_SIZE, "color": ink}}


def _curve(bend: float) -> dict[str, Any]:
    turn = "curvedCW" if bend > 0 else "curvedCCW"
    return {"enabled": bool(bend), "type": turn, "roundness": abs(bend)}


def _style(finding: Finding) -> dict[str, Any]:
    """Colour and arrowhead show the papers' sign; only a silent edge shows the reference's."""
    if finding.verdict is Verdict.SILENT and finding.reference:
        sign, colour = finding.reference.sign, COLOURS["silent"]
    else:
        sign, colour = finding.effect, COLOURS[{1: "up", -1: "down", 0: "plain"}[finding.effect]]
    directed = finding.verdict is Verdict.SILENT or set(finding.kinds) - {"binding"}
    letters = (
        _ACTIVITY_LETTERS[sign] if k == "activity" else _LETTERS.get(k, "M") for k in finding.kinds
    )
    width = 1 + min(3, math.log2(1 + finding.papers) * 0.7)
    head = {"enabled": bool(directed), "type": {1: "arrow", -1: "bar", 0: "circle"}[sign]}
    return {
        "color": {"color": colour, "highlight": colour, "hover": colour},
        "width": width,
        "dashes": [3, 4] if finding.verdict is Verdict.SILENT else False,
        "arrows": {"to": head | {"scaleFactor": 0.75 if sign else 0.45}},
        # vis-network would leave a gap as long as an arrowhead before a bar.
        "arrowStrikethrough": sign < 0,
        "label": "≠ " * (finding.verdict is Verdict.OPPOSED) + "".join(dict.fromkeys(letters))[:2],
        "font": {"size": FONT_SIZE - 4, "color": colour, "strokeWidth": 4},
    }


def _details(finding: Finding) -> dict[str, Any]:
    claims = defaultdict(list)
    for row in finding.evidence:
        words = f"{row['source_name']} {verb(row['kind'], row['sign'])} {row['target_name']}"
        claims[row["status"], words].append(row)
    described = [
        {
            "status": status,
            "claim": words,
            "papers": count_papers(rows, status),
            "sentences": _sentences(rows),
        }
        for (status, words), rows in claims.items()
    ]
    described.sort(key=lambda claim: (claim["status"], -claim["papers"]))
    return {
        "source": finding.source.label,
        "target": finding.target.label,
        "reference": finding.reference.wording if finding.reference else None,
        "verdict": finding.verdict.value,
        "effect": finding.effect,
        "papers": finding.papers,
        "supporting": finding.supporting,
        "opposing": finding.opposing,
        "claims": described,
    }


def _sentences(rows: Iterable[Evidence]) -> list[dict[str, Any]]:
    """Each sentence once, from its surest row."""
    first: dict[tuple[str, int], Evidence] = {}
    for row in rows:
        first.setdefault((row["document"], row["start_char"]), row)
    return [
        {name: row[name] for name in ("document", "title", "year", "confidence", "inferred")}
        | {"parts": _marked(row)}
        for row in first.values()
    ]


def _marked(row: Evidence) -> list[tuple[str, str]]:
    """The sentence in pieces with their roles. Cut here, since JavaScript counts otherwise."""
    spans = {r: range(row[f"{r}_start"], row[f"{r}_end"]) for r in ("source", "target", "trigger")}
    cuts = {
        0,
        len(row["sentence"]),
        *(n for span in spans.values() for n in (span.start, span.stop)),
    }
    return [
        (row["sentence"][start:end], next((r for r, span in spans.items() if start in span), ""))
        for start, end in pairwise(sorted(cuts))
    ]
