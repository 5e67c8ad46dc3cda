"""What the literature says about each edge of a reference, and what it adds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from kgbuild.grounding.lexicon import Lexicon
from kgbuild.pathways.model import Box, Edge, Pathway

Evidence = Mapping[str, Any]  # a row of cypher/pathway.cypher

# Modification, localisation and binding do not say whether the target ends up more active.
_EFFECTS = {"activity": 1, "expression": 1, "degradation": -1}


class Verdict(StrEnum):
    SUPPORTED = "supported"
    OPPOSED = "opposed"
    DISPUTED = "disputed"  # as many papers for as against
    LINKED = "linked"  # joined, but in no way that bears on the reference's claim
    SILENT = "silent"
    NOT_IN_REFERENCE = "not in reference"


@dataclass(frozen=True, slots=True)
class Finding:
    """All the evidence on one edge. The counts are of papers."""

    source: Box
    target: Box
    reference: Edge | None
    evidence: tuple[Evidence, ...]  # both ways round, for a reference edge
    kinds: tuple[str, ...]  # that are asserted in this direction, by most papers first
    verdict: Verdict
    effect: int  # on the target, by most papers; 0 if none says, or on a tie
    supporting: int
    opposing: int
    other: int

    @property
    def papers(self) -> int:
        return count_papers(self.evidence, "asserted")


@dataclass(frozen=True, slots=True)
class Comparison:
    pathway: Pathway
    findings: tuple[Finding, ...]


def count_papers(evidence: Iterable[Evidence], status: str) -> int:
    return len(_papers(row for row in evidence if row["status"] == status))


def stand_ins(pathway: Pathway, lexicon: Lexicon) -> dict[str, list[Box]]:
    """The boxes that each entity stands for: a protein's own, and those with a third of a family.

    So AKT stands for a box of AKT1, AKT2 and AKT3, but Caspase does not stand for CASP3.
    """
    boxes = defaultdict(list)
    for box in pathway.boxes:
        families = {family for protein in box.proteins for family in lexicon.families(protein)}
        for entity in box.proteins | families:
            proteins = {m for m in lexicon.members(entity) if m.startswith("uniprot:")} or {entity}
            if 3 * len(proteins & box.proteins) >= len(proteins):
                boxes[entity].append(box)
    return dict(boxes)


def compare(
    pathway: Pathway, boxes: Mapping[str, Sequence[Box]], rows: Iterable[Evidence]
) -> Comparison:
    known = {(edge.source, edge.target): edge for edge in pathway.edges}
    between: defaultdict[tuple[Box, Box], list[Evidence]] = defaultdict(list)
    for row in rows:
        for source, target in product(boxes[row["source"]], boxes[row["target"]]):
            if source != target:
                between[source, target].append(row)

    findings = []
    for (source, target), edge in known.items():
        findings.append(_judge(edge, between[source, target], between[target, source]))
    for (source, target), evidence in between.items():
        if (source, target) not in known:
            # Binding has no direction, so an edge the other way round covers it.
            covered = (target, source) in known
            extra = [row for row in evidence if not (covered and row["kind"] == "binding")]
            if count_papers(extra, "asserted"):
                findings.append(_addition(source, target, extra))
    order = list(Verdict)
    findings.sort(key=lambda f: (order.index(f.verdict), -f.papers, f.source.label, f.target.label))
    return Comparison(pathway, tuple(findings))


def _papers(evidence: Iterable[Evidence]) -> set[str]:
    return {row["document"] for row in evidence}


def _asserted(evidence: Iterable[Evidence]) -> list[Evidence]:
    return [row for row in evidence if row["status"] == "asserted"]


def _saying(evidence: Iterable[Evidence], effect: int) -> set[str]:
    return _papers(row for row in evidence if row["sign"] * _EFFECTS.get(row["kind"], 0) == effect)


def _kinds(asserted: Sequence[Evidence]) -> tuple[str, ...]:
    papers = Counter(kind for kind, _ in {(row["kind"], row["document"]) for row in asserted})
    return tuple(sorted(papers, key=lambda kind: (-papers[kind], kind)))


def _effect(asserted: Sequence[Evidence]) -> int:
    up, down = len(_saying(asserted, 1)), len(_saying(asserted, -1))
    return (up > down) - (up < down)


def _judge(edge: Edge, forward: Sequence[Evidence], backward: Sequence[Evidence]) -> Finding:
    ahead = _asserted(forward)
    stated = ahead + [row for row in _asserted(backward) if row["kind"] == "binding"]
    reversals = {(kind, -sign) for kind, sign in edge.mechanisms if sign}
    for_ = _papers(row for row in stated if (row["kind"], row["sign"]) in edge.mechanisms)
    against = _papers(row for row in stated if (row["kind"], row["sign"]) in reversals)
    effect = _effect(ahead)
    if edge.sign:
        for_ |= _saying(ahead, edge.sign)
        against |= _saying(ahead, -edge.sign)
    elif not edge.mechanisms:  # the reference claims no more than an influence
        for_ = _papers(ahead)
    other = _papers(_asserted([*forward, *backward])) - for_ - against

    # Papers on the effect outrank those on the mechanism: binding does not excuse a wrong sign.
    signed = edge.sign and (_saying(ahead, 1) or _saying(ahead, -1))
    lead = effect * edge.sign if signed else len(for_) - len(against)
    if lead:
        verdict = Verdict.SUPPORTED if lead > 0 else Verdict.OPPOSED
    else:
        verdict = Verdict.DISPUTED if for_ else Verdict.LINKED if other else Verdict.SILENT
    counts = len(for_), len(against), len(other)
    evidence = (*forward, *backward)
    return Finding(
        edge.source, edge.target, edge, evidence, _kinds(stated), verdict, effect, *counts
    )


def _addition(source: Box, target: Box, evidence: Sequence[Evidence]) -> Finding:
    asserted = _asserted(evidence)
    effect = _effect(asserted)
    # On a tie, activation is counted as supporting and inhibition as opposing.
    for_ = _saying(asserted, effect or 1) or _papers(asserted)
    against = _saying(asserted, -(effect or 1))
    counts = len(for_), len(against), len(_papers(asserted) - for_ - against)
    verdict = Verdict.NOT_IN_REFERENCE
    return Finding(
        source, target, None, tuple(evidence), _kinds(asserted), verdict, effect, *counts
    )
