"""A reference pathway."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Box:
    """One step of a pathway, which any of its proteins can fill."""

    label: str
    proteins: frozenset[str]
    symbols: tuple[str, ...]
    place: Point


@dataclass(frozen=True, slots=True)
class Edge:
    source: Box
    target: Box
    sign: int  # of the effect on the target; 0 where the reference gives none
    mechanisms: frozenset[tuple[str, int]]  # kinds of interaction, with their signs
    wording: str
    ends: tuple[Point, Point]  # a map may draw a box in several places


@dataclass(frozen=True, slots=True)
class Pathway:
    title: str
    credit: str
    boxes: tuple[Box, ...]
    edges: tuple[Edge, ...]


_SIGNS = {"activation": 1, "expression": 1, "inhibition": -1, "repression": -1}
_MECHANISMS = {
    "binding": ("binding", 0),
    "binding/association": ("binding", 0),
    "cleavage": ("cleavage", 1),
    "dissociation": ("association", -1),
    "phosphorylation": ("phosphorylation", 1),
    "dephosphorylation": ("phosphorylation", -1),
    "ubiquitination": ("ubiquitination", 1),
    "methylation": ("methylation", 1),
    "glycosylation": ("glycosylation", 1),
}


def edge_from(
    source: Box, target: Box, words: set[str], ends: tuple[Point, Point], may_cleave: bool = False
) -> Edge:
    """An edge from KGML's relation subtypes, or "cleavage" or "binding"."""
    signs = {_SIGNS[word] for word in words & _SIGNS.keys()}
    mechanisms = frozenset(_MECHANISMS[word] for word in words & _MECHANISMS.keys())
    if may_cleave and words & {"activation", "inhibition"}:
        mechanisms |= {_MECHANISMS["cleavage"]}
    wording = ", ".join(sorted(words)) or "unspecified"
    return Edge(source, target, sum(signs), mechanisms, wording, ends)
