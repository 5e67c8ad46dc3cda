"""`kg extract`: from files to saved readings, with no graph."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from xopen import xopen

from extractor.engine import SHIPPED_MODEL, model_name
from extractor.standoff import format_standoff
from extractor.types import Span
from kgbuild.documents import Deletion, Reading, Record, Unread, record_id
from kgbuild.errors import KgError
from kgbuild.grounding.grounder import Grounder
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.outputs import replacing
from kgbuild.progress import Progress
from kgbuild.sources.files import read_sources
from kgbuild.spool import spool
from kgbuild.views.readings import reading_line
from kgbuild.workers import read_all


@dataclass(frozen=True, slots=True)
class _StandoffFile:
    stem: str
    given: Mapping[str, Span] | None


def extract(
    sources: Sequence[Path],
    out: Path,
    *,
    genia: bool = False,
    given_entities: bool = False,
    model: Path = SHIPPED_MODEL,
    workers: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Write JSON Lines to the file `out`, or standoff to that folder. Gives the record count."""
    progress = progress or Progress()
    model_name(model)  # refuses a folder that is no model
    holds_data = out.is_file() or (out.is_dir() and any(out.iterdir()))
    if holds_data and any(out.resolve().is_relative_to(source.resolve()) for source in sources):
        raise KgError(f"{out} is also the input, or a part of it; write the result somewhere else")
    files: dict[str, _StandoffFile] = {}
    with spool() as records:
        for found in read_sources(sources, progress.note):
            record = _with_proteins(found) if given_entities else found
            if genia and isinstance(record, Deletion):
                continue
            if genia:
                file = _standoff_file(record, out, given_entities)
                if (out / f"{file.stem}.a1").exists():
                    raise KgError(f"{out} has annotations for {file.stem}; name an empty folder")
                if files.setdefault(file.stem.lower(), file) is not file:
                    raise KgError(f"two documents would both be written to {file.stem}.a2")
            records.append(record)
            progress.update("Checking the input", records.count, None)
        readings = read_all(records, model, workers, progress, given_entities)
        if genia:
            _write_standoff(readings, files.values(), out)
        else:
            _write_lines(readings, out)
        return records.count


def _with_proteins(record: Record) -> Record:
    if isinstance(record, Reading):
        numbered = enumerate(record.annotation.mentions, 1)
        return Unread(record.document, proteins=tuple((f"T{n}", span) for n, span in numbered))
    if isinstance(record, Unread) and record.proteins is None:
        place = record.origin or record.document.id
        raise KgError(f"{place} comes with no proteins; --given-entities needs an .a1 beside it")
    return record


def _standoff_file(record: Record, out: Path, given_entities: bool) -> _StandoffFile:
    stem = re.sub(r"[^\w-]", "_", record_id(record).replace("pmid:", "PMID-"))[:200]
    if not isinstance(record, Unread):
        return _StandoffFile(stem, None)
    if record.origin and Path(record.origin).parent == out.resolve():
        raise KgError(f"{out} holds the input, whose annotations would be overwritten")
    given = dict(record.proteins or ()) if given_entities else None
    return _StandoffFile(record.stem or stem, given)


def _write_lines(records: Iterable[Reading | Deletion], out: Path) -> None:
    grounder = Grounder(Lexicon())
    with replacing(out) as partial, xopen(partial, "wb", threads=0) as file:
        for record in records:
            # ASCII, so that no reader takes U+2028 in a text for the end of a line.
            file.write(json.dumps(reading_line(record, grounder)).encode() + b"\n")


def _write_standoff(
    readings: Iterable[Reading | Deletion], files: Iterable[_StandoffFile], out: Path
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for reading, file in zip(readings, files, strict=True):
        assert isinstance(reading, Reading)
        text = reading.document.text
        proteins, events = format_standoff(text, reading.annotation, file.given or {})
        # Without given proteins, the events refer to ours and to our offsets.
        contents = {"a2": events} | ({"a1": proteins, "txt": text} if file.given is None else {})
        for suffix, content in contents.items():
            (out / f"{file.stem}.{suffix}").write_bytes(content.encode())
