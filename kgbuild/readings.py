"""The stored form of a reading: a line of `kg extract`, and a row of the ledger.

Only what the extractor found is read back. Entities and interactions are derived afresh.
"""

from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from extractor.types import LARGEST_EVENT, REGULATIONS, Annotation, Event, EventType, Span
from kgbuild.documents import Deletion, Document, Reading
from kgbuild.errors import KgError

READING_FORMAT = 1
FORMAT_FIELD = "kg_reading"

_Probability = Annotated[float, Field(ge=0, le=1)]


class _Span(BaseModel):
    start: int
    end: int


class _Mention(_Span):
    confidence: _Probability


class _Nested(BaseModel):
    event: Annotated[int, Field(ge=0)]


class _Event(BaseModel):
    type: EventType
    trigger: _Span
    themes: Annotated[list[_Span | _Nested], Field(min_length=1, max_length=LARGEST_EVENT)]
    cause: _Span | _Nested | None
    negated: bool
    speculated: bool
    confidence: _Probability


class _Identified(BaseModel):
    id: Annotated[str, Field(min_length=1)]


class _Reading(_Identified):
    title: str
    year: Annotated[int, Field(ge=0, le=9999)] | None
    revision: str
    model: str
    text: str
    mentions: list[_Mention]
    events: list[_Event]


def encode(record: Reading | Deletion) -> dict[str, Any]:
    if isinstance(record, Deletion):
        return {FORMAT_FIELD: READING_FORMAT, "id": record.id, "deleted": True}
    document, annotation = record.document, record.annotation
    numbers = {event: n for n, event in reversed(list(enumerate(annotation.events)))}

    def place(part: Span | Event) -> dict[str, object]:
        if isinstance(part, Event):
            return {"event": numbers[part]}
        return {"start": part.start, "end": part.end, "text": part.of(document.text)}

    return {
        FORMAT_FIELD: READING_FORMAT,
        "id": document.id,
        "title": document.title,
        "year": document.year,
        "revision": document.revision,
        "model": record.model,
        "text": document.text,
        "mentions": [place(m) | {"confidence": sure} for m, sure in annotation.mentions.items()],
        "events": [
            {
                "type": event.type.value,
                "trigger": place(event.trigger),
                "themes": [place(theme) for theme in event.themes],
                "cause": place(event.cause) if event.cause else None,
                "negated": event.negated,
                "speculated": event.speculated,
                "confidence": event.confidence,
            }
            for event in annotation.events
        ],
    }


def decode(fields: dict[str, Any]) -> Reading | Deletion:
    if fields[FORMAT_FIELD] != READING_FORMAT:
        raise KgError(
            f"this reading has format {fields[FORMAT_FIELD]!r}, and this kg reads format "
            f"{READING_FORMAT}; upgrade kg"
        )
    try:
        if fields.get("deleted") is True:
            return Deletion(_Identified.model_validate(fields).id)
        stored = _Reading.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise KgError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
    document = Document(stored.id, stored.text, stored.title, stored.year, stored.revision)
    return Reading(document, stored.model, _annotation(stored))


def _annotation(stored: _Reading) -> Annotation:
    def span(place: _Span) -> Span:
        if not 0 <= place.start < place.end <= len(stored.text):
            raise KgError(f"the offsets {place.start} to {place.end} are outside the text")
        return Span(place.start, place.end)

    mentions = {span(mention): mention.confidence for mention in stored.mentions}
    events: list[Event] = []

    def argument(place: _Span | _Nested) -> Span | Event:
        if isinstance(place, _Nested) and place.event < len(events):
            return events[place.event]
        if isinstance(place, _Span) and span(place) in mentions:
            return span(place)
        raise KgError(f"an argument of event {len(events)} is no mention and no earlier event")

    for line in stored.events:
        themes = tuple(map(argument, line.themes))
        cause = argument(line.cause) if line.cause else None
        marks = line.negated, line.speculated, line.confidence
        event = Event(line.type, span(line.trigger), themes, cause, *marks)
        if event.size > LARGEST_EVENT:
            raise KgError(f"event {len(events)} nests more than {LARGEST_EVENT} events")
        if (len(themes) > 1 and event.type is not EventType.BINDING) or (
            event.type not in REGULATIONS and (cause or event.size > 1)
        ):
            raise KgError(f"event {len(events)} has arguments that {event.type} cannot take")
        events.append(event)
    return Annotation(dict(sorted(mentions.items())), tuple(events))
