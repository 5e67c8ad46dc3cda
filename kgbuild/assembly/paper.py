"""A reading, grounded and assembled: all that one paper brings to the graph."""

import hashlib
from dataclasses import dataclass

from kgbuild.assembly.interactions import Interaction, interactions
from kgbuild.assembly.statements import Argument, Statement, make_statements
from kgbuild.documents import Reading
from kgbuild.grounding.context import Grounded, Groundings, ground_mentions
from kgbuild.grounding.grounder import Grounder

# Raise this when grounding or assembly gives other results: the next load then rebuilds graphs.
RULES_VERSION = 1


@dataclass(frozen=True, slots=True)
class Paper:
    reading: Reading
    groundings: Groundings
    statements: dict[Statement, list[Interaction]]


def assemble(reading: Reading, grounder: Grounder) -> Paper:
    text, annotation = reading.document.text, reading.annotation
    groundings = ground_mentions(text, annotation.mentions, grounder)
    statements = make_statements(text, annotation.events, groundings)
    return Paper(reading, groundings, {s: interactions(text, s) for s in statements})


def content_id(*parts: object) -> str:
    return hashlib.sha256("\x1f".join(map(str, parts)).encode()).hexdigest()[:20]


def event_id(argument: Argument) -> str:
    """Björne et al. 2010: equal type and recursively equal arguments, in canonical order."""
    if isinstance(argument, Grounded):
        return argument.entity.id
    return content_id(argument.type, *sorted(f"{r}={event_id(a)}" for r, a in argument.roles))


def event_label(argument: Argument) -> str:
    if isinstance(argument, Grounded):
        return argument.entity.name
    parts = sorted(f"{role}: {event_label(inner)}" for role, inner in argument.roles)
    return f"{argument.type}({', '.join(parts)})"
