"""The pairwise reading of a nested statement: who does what to whom, with which sign."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations
from math import prod

from extractor.types import EventType
from kgbuild.assembly import wording
from kgbuild.assembly.statements import EXPRESSIONS, REAGENTS, Argument, Statement
from kgbuild.grounding.context import Grounded
from kgbuild.grounding.terms import Relation

_SIGNS: dict[str, int] = {
    EventType.POSITIVE_REGULATION: 1,
    EventType.NEGATIVE_REGULATION: -1,
    EventType.REGULATION: 0,
}
_KINDS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(EXPRESSIONS, ("expression", 1)),
    EventType.PROTEIN_CATABOLISM: ("degradation", 1),
    EventType.LOCALIZATION: ("localization", 1),
    EventType.BINDING: ("association", 1),
    **wording.MODIFICATIONS,
}
# How a cause stands for its protein. Modification, localisation and binding give no sign.
_AS_CAUSE: dict[str, int] = {**dict.fromkeys(EXPRESSIONS, 1), EventType.PROTEIN_CATABOLISM: -1}
_VARIANTS = {Relation.MUTANT, Relation.ANTIBODY, Relation.UNCLEAR}
# No paper is taken as surer than this: proteins are misnamed, and papers are wrong.
_MOST_FROM_ONE_PAPER = 0.7


class Status(StrEnum):
    ASSERTED = "asserted"
    DENIED = "denied"
    HEDGED = "hedged"


@dataclass(frozen=True, slots=True)
class Interaction:
    source: Grounded
    target: Grounded
    kind: str
    sign: int
    status: Status
    inferred: bool = False  # from what happened when the source was taken away


@dataclass(frozen=True, slots=True)
class _Descent:
    """The way down an argument's Themes."""

    regulations: tuple[Statement, ...]
    event: Statement | None  # the simple event under them, if any
    proteins: tuple[Grounded, ...]

    @property
    def sign(self) -> int:
        return prod(_SIGNS[regulation.type] for regulation in self.regulations)

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (*self.regulations, self.event) if self.event else self.regulations


def interactions(text: str, statement: Statement) -> list[Interaction]:
    """What this statement says itself; the statements nested in it have their own."""
    found = _bindings(statement) if statement.cause is None else _influences(text, statement)
    return [
        interaction
        for interaction in found
        if interaction.source.entity != interaction.target.entity
        if interaction.source.mention != interaction.target.mention
        if interaction.status is not Status.DENIED or _about_normal_proteins(interaction)
    ]


def belief(confidences: Iterable[float]) -> float:
    """A score from 0 to 1 that some paper is read rightly, from each paper's best confidence."""
    return round(1.0 - prod(1 - _MOST_FROM_ONE_PAPER * c for c in sorted(confidences)), 4)


def _about_normal_proteins(interaction: Interaction) -> bool:
    ends = {interaction.source.relation, interaction.target.relation}
    return not ends & (_VARIANTS | {Relation.DOMINANT_NEGATIVE})


def _descend(argument: Argument) -> _Descent:
    regulations = []
    while isinstance(argument, Statement) and argument.type in _SIGNS:
        regulations.append(argument)
        argument = argument.themes[0]
    if isinstance(argument, Grounded):
        return _Descent(tuple(regulations), None, (argument,))
    proteins = tuple(theme for theme in argument.themes if isinstance(theme, Grounded))
    return _Descent(tuple(regulations), argument, proteins)


def _status(way: Iterable[Statement]) -> Status:
    statements = list(way)
    if any(statement.negated for statement in statements):
        return Status.DENIED
    return Status.HEDGED if any(s.speculated for s in statements) else Status.ASSERTED


def _bindings(statement: Statement) -> Iterator[Interaction]:
    status = _status([statement])
    proteins = sorted(_descend(statement).proteins, key=lambda protein: protein.entity.id)
    for a, b in combinations(proteins, 2):
        if {a.relation, b.relation} & {Relation.REAGENT, Relation.ANTIBODY}:
            continue  # it is the inhibitor or antibody that binds
        if a.relation is Relation.REGULATORY_ELEMENT:
            a, b = b, a
        if a.relation is not Relation.REGULATORY_ELEMENT:
            on_dna = b.relation is Relation.REGULATORY_ELEMENT
            yield Interaction(a, b, "dna_binding" if on_dna else "binding", 0, status)


def _influences(text: str, statement: Statement) -> Iterator[Interaction]:
    assert statement.cause is not None
    cause, theme = _descend(statement.cause), _descend(statement)
    factor = cause.sign * (_AS_CAUSE.get(cause.event.type, 0) if cause.event else 1)
    status = _status([*theme.statements, *cause.statements])
    for target in theme.proteins:
        # "X sensitises cells to EGFR inhibitors" says nothing of what X does to EGFR.
        if target.relation in REAGENTS | {Relation.ANTIBODY, Relation.AGONIST}:
            continue
        kind, direction = _effect(text, theme, target)
        for source in cause.proteins:
            if theme.event and theme.event.type == EventType.BINDING and source in theme.proteins:
                continue  # the binding itself already joins the two
            if source.relation is Relation.REGULATORY_ELEMENT:
                continue  # a promoter drives whatever is put behind it
            speaks = not {source.relation, target.relation} & _VARIANTS
            sign = theme.sign * direction * factor * speaks
            yield Interaction(source, target, kind, sign, status, inferred=factor < 0)


def _effect(text: str, theme: _Descent, target: Grounded) -> tuple[str, int]:
    if theme.event:
        kind, direction = _KINDS[theme.event.type]
    else:
        amount = wording.speaks_of_amount(text, theme.regulations[-1].trigger, target)
        kind, direction = "expression" if amount else "activity", 1
    # Less procaspase may as well mean that more of it was activated.
    return kind, 0 if kind == "expression" and target.relation is Relation.PRECURSOR else direction
