"""Papers, and what the extractor found in them."""

from dataclasses import dataclass

from extractor.types import Annotation, Span

LONGEST_TEXT = 2_000_000  # characters; some twenty full papers
FILE_PREFIX = "file:"  # starts the id of a plain text, which is a hash of its words


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    title: str = ""
    year: int | None = None
    revision: str = ""  # sorts in order of time; empty where the source has none


@dataclass(frozen=True, slots=True)
class Reading:
    document: Document
    model: str
    annotation: Annotation


@dataclass(frozen=True, slots=True)
class Unread:
    """A document on its way to the extractor."""

    document: Document
    stem: str | None = None  # the name of a file that holds just this text
    origin: str | None = None  # where that file is, to recognise it after an edit
    proteins: tuple[tuple[str, Span], ...] | None = None  # given beside it, under their ids


@dataclass(frozen=True, slots=True)
class Deletion:
    id: str


Record = Unread | Reading | Deletion


def record_id(record: Record) -> str:
    return record.id if isinstance(record, Deletion) else record.document.id
