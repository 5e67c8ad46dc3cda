"""A pathway comparison in words and rows."""

from collections import Counter

from kgbuild.pathways.comparison import Comparison, Finding, Verdict, count_papers

_VERBS = {
    "activity": ("activates", "inhibits", "regulates"),
    "binding": ("binds",) * 3,
    "dna_binding": ("binds the promoter of",) * 3,
    "association": ("promotes binding by", "hinders binding by", "regulates binding by"),
}
_EFFECTS = {1: "activation", -1: "inhibition", 0: "unsigned"}


def verb(kind: str, sign: int) -> str:
    """What the source does to the target, to stand between their names."""
    general = (f"raises the {kind} of", f"lowers the {kind} of", f"regulates the {kind} of")
    up, down, unsigned = _VERBS.get(kind, general)
    return up if sign > 0 else down if sign < 0 else unsigned


def report_row(finding: Finding) -> dict[str, object]:
    return {
        "source": finding.source.label,
        "target": finding.target.label,
        "reference": finding.reference.wording if finding.reference else None,
        "verdict": finding.verdict.value,
        "effect": _EFFECTS[finding.effect] if finding.papers else None,
        "papers": finding.papers,
        "supporting": finding.supporting,
        "opposing": finding.opposing,
        "other": finding.other,
        "denied": count_papers(finding.evidence, "denied"),
        "hedged": count_papers(finding.evidence, "hedged"),
        "kinds": ", ".join(finding.kinds),
        "source_proteins": sorted(finding.source.proteins),
        "target_proteins": sorted(finding.target.proteins),
    }


def summary(comparison: Comparison) -> str:
    counts = Counter(finding.verdict for finding in comparison.findings)
    verdicts = ", ".join(f"{counts[v]} {v}" for v in Verdict if v is not Verdict.NOT_IN_REFERENCE)
    return (
        f"{len(comparison.pathway.edges)} reference edges: {verdicts}. "
        f"{counts[Verdict.NOT_IN_REFERENCE]} more links are not in the reference."
    )
