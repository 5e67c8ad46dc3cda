"""What the extractor finds in a text. Offsets count characters and exclude the end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum


class ExtractorError(Exception):
    """A fault in a corpus, an annotation file or a model folder, worded for the user."""


class EventType(StrEnum):
    GENE_EXPRESSION = "Gene_expression"
    TRANSCRIPTION = "Transcription"
    PROTEIN_CATABOLISM = "Protein_catabolism"
    PHOSPHORYLATION = "Phosphorylation"
    LOCALIZATION = "Localization"
    BINDING = "Binding"
    REGULATION = "Regulation"
    POSITIVE_REGULATION = "Positive_regulation"
    NEGATIVE_REGULATION = "Negative_regulation"


REGULATIONS = frozenset(
    {EventType.REGULATION, EventType.POSITIVE_REGULATION, EventType.NEGATIVE_REGULATION}
)
# Far above what sentences state. It bounds every walk down an event.
LARGEST_EVENT = 32


@dataclass(frozen=True, slots=True, order=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True, slots=True)
class Event:
    """One statement of an event. An argument is a protein mention's span or another event."""

    type: EventType
    trigger: Span
    themes: tuple[Span | Event, ...]
    cause: Span | Event | None = None
    negated: bool = False
    speculated: bool = False
    confidence: float = 1.0

    @property
    def arguments(self) -> tuple[Span | Event, ...]:
        return self.themes if self.cause is None else (*self.themes, self.cause)

    @property
    def size(self) -> int:
        """The number of events in this one, itself included."""
        return 1 + sum(inner.size for inner in self.arguments if isinstance(inner, Event))


@dataclass(frozen=True, slots=True)
class Annotation:
    mentions: Mapping[Span, float]  # in text order, with the tagger's confidence
    events: tuple[Event, ...] = ()  # each after those nested in it


def certain(mentions: Iterable[Span]) -> dict[Span, float]:
    """Mentions that were given rather than found."""
    return dict.fromkeys(sorted(mentions), 1.0)
