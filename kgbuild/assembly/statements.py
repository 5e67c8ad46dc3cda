"""Extracted events as statements about entities, with one form for one fact."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from extractor.types import REGULATIONS, Event, EventType, Span
from kgbuild.assembly import wording
from kgbuild.assembly.clauses import ruled_out
from kgbuild.grounding.context import Grounded, Groundings
from kgbuild.grounding.terms import Relation

EXPRESSIONS = frozenset({EventType.GENE_EXPRESSION, EventType.TRANSCRIPTION})
REAGENTS = frozenset({Relation.REAGENT, Relation.DOMINANT_NEGATIVE})

_MOST_READINGS = 64  # of one event whose arguments are lists
# Not "associated", which as often means correlated.
_BINDS = re.compile(r"(?:associates?|interact(?:s|ed)?|binds?)\Z")
_AGENT_NOUN = re.compile(r"(?:[ts]or|inducer|enhancer)s?\Z")
_LOSS_WORD = re.compile(
    r"knock|silenc|deplet|delet|ablat|loss|deficien|lack|absen|null|inhibition|blockade|rnai?"
)


@dataclass(frozen=True, slots=True)
class Statement:
    """An event as one sentence states it, on entities."""

    type: str  # one of the nine GENIA types or of wording.MODIFICATIONS
    trigger: Span
    themes: tuple[Argument, ...]
    cause: Argument | None = None
    negated: bool = False
    speculated: bool = False
    confidence: float = 1.0

    @property
    def roles(self) -> list[tuple[str, Argument]]:
        causes = [("Cause", self.cause)] if self.cause else []
        return [*(("Theme", theme) for theme in self.themes), *causes]

    def walk(self) -> Iterator[Argument]:
        """Everything in this statement, innermost first, and then the statement itself."""
        for _, argument in self.roles:
            yield from argument.walk() if isinstance(argument, Statement) else [argument]
        yield self


Argument = Grounded | Statement


def make_statements(text: str, events: Sequence[Event], groundings: Groundings) -> list[Statement]:
    """The events' statements and all nested in them, each after its arguments."""
    readings: dict[Span | Event, Sequence[Argument]] = {
        span: [g for g in grounded if g.relation is not Relation.OTHER]
        for span, grounded in groundings.items()
    }
    stated: list[Statement] = []
    wrong = ruled_out(text, events)
    for event in events:
        if event in wrong:
            readings[event] = []
            continue
        themes = [
            [t for t in readings[theme] if not _is_modifier(text, event, t)]
            for theme in event.themes
        ]
        # What a cause that is no protein does to its theme still happens.
        causes: Sequence[Argument | None] = (event.cause and readings[event.cause]) or [None]
        marks = event.negated, event.speculated, event.confidence
        readings[event] = own = [
            _normalise(text, Statement(event.type, event.trigger, chosen, cause, *marks))
            for chosen in islice(product(*themes), _MOST_READINGS)
            for cause in causes
        ][:_MOST_READINGS]
        stated += own
    return list(dict.fromkeys(p for s in stated for p in s.walk() if isinstance(p, Statement)))


def _is_modifier(text: str, event: Event, theme: Argument) -> bool:
    return isinstance(theme, Grounded) and wording.only_modifies(text, event.trigger, theme)


def _normalise(text: str, found: Statement) -> Statement:
    word, theme = wording.trigger_word(text, found.trigger), found.themes[0]
    named = wording.reaction_named(word)
    if found.type not in REGULATIONS:
        return replace(found, type=_subtype(found, word, named))
    if isinstance(theme, Grounded) and isinstance(found.cause, Grounded) and _BINDS.match(word):
        return replace(found, type=EventType.BINDING, themes=(found.cause, theme), cause=None)
    if named and (isinstance(theme, Grounded) or theme.trigger == found.trigger):
        # "Cleaves" and "dephosphorylates" name the reaction; their subject brings it about.
        if isinstance(theme, Grounded):
            theme = replace(found, type=named, cause=None)
        if found.cause is None:
            return theme
        found = replace(found, type=EventType.POSITIVE_REGULATION)
    elif isinstance(theme, Grounded) and (reaction := wording.reaction_on(text, theme)):
        theme = Statement(reaction, theme.term, (theme,), confidence=found.confidence)
    is_the_loss = found.type == EventType.NEGATIVE_REGULATION and bool(_LOSS_WORD.search(word))
    # In "loss of TSC2, a regulator of mTOR", the regulator is TSC2 itself.
    losses = REAGENTS if _AGENT_NOUN.search(word) else REAGENTS | {Relation.LOSS}
    return replace(
        found,
        themes=(theme if is_the_loss else _with_loss(theme, found, REAGENTS),),
        cause=found.cause and _with_loss(found.cause, found, losses),
    )


def _subtype(found: Statement, word: str, named: str | None) -> str:
    if found.type == EventType.PROTEIN_CATABOLISM and re.search("process|truncat", word):
        return wording.CLEAVAGE
    if named and len(found.themes) == 1:
        return named
    theme = found.themes[0]
    if found.type in EXPRESSIONS and isinstance(theme, Grounded):  # "expression of p-Akt"
        return wording.REACTION_OF_FORM.get(theme.relation, found.type)
    return found.type


def _with_loss(argument: Argument, parent: Statement, losses: frozenset[Relation]) -> Argument:
    """Wrap a term such as "p53 siRNA" in a Negative_regulation, unless `parent` is just that."""
    protein = argument
    if isinstance(argument, Statement) and argument.type not in REGULATIONS:
        protein = argument.themes[0] if len(argument.themes) == 1 else argument
    if not isinstance(protein, Grounded) or protein.relation not in losses:
        return argument
    if parent.trigger.overlaps(protein.term):
        return argument
    loss = EventType.NEGATIVE_REGULATION
    return Statement(loss, protein.term, (argument,), confidence=parent.confidence)
