"""`kg load`: from files to the ledger, and from the ledger to the graph."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from extractor.engine import SHIPPED_MODEL, model_name
from kgbuild.documents import FILE_PREFIX, Deletion, Document, Reading, Record, Unread, record_id
from kgbuild.errors import KgError
from kgbuild.grounding.grounder import Grounder
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.progress import Progress
from kgbuild.sources.files import read_sources
from kgbuild.spool import Spool, spool
from kgbuild.store.ledger import Ledger, open_ledger
from kgbuild.store.location import Location
from kgbuild.store.sync import refuse_other_ledger, sync
from kgbuild.workers import read_all

# At most this many documents are read again after an interruption.
_DOCUMENTS_A_COMMIT = 200


@dataclass(frozen=True, slots=True)
class Summary:
    added: int = 0
    replaced: int = 0
    removed: int = 0
    unchanged: int = 0


@dataclass(frozen=True, slots=True)
class _Version:
    """What decides between two records of one paper."""

    revision: str = ""
    has_text: bool = False  # beyond its title
    is_deletion: bool = False

    def displaces(self, earlier: "_Version") -> bool:
        """Revision dates decide. Without them the later record wins, unless it lacks the text."""
        if self.revision and earlier.revision and self.revision != earlier.revision:
            return self.revision > earlier.revision
        return self.is_deletion or self.has_text or not earlier.has_text


def _version(record: Record) -> _Version:
    if isinstance(record, Deletion):
        return _Version(is_deletion=True)
    document = record.document
    return _Version(document.revision, document.text.strip() not in ("", document.title))


def load(
    sources: Sequence[Path],
    location: Location,
    *,
    model: Path = SHIPPED_MODEL,
    workers: int | None = None,
    replace_graph: bool = False,
    progress: Progress | None = None,
) -> Summary:
    """Nothing is written until all the input has been parsed and the graph is known to be ours."""
    progress = progress or Progress()
    if not sources and not location.ledger.exists():
        raise KgError(f"name a file or folder to load; {location.folder} has no ledger yet")
    if location.folder.exists() and not location.folder.is_dir():
        raise KgError(f"{location.folder} is a file; --graph names a folder")
    model_name(model)  # refuses a folder that is no model
    with location.graph() as graph, spool() as records, spool() as changed:
        graph.refuse_foreign_data()
        if not replace_graph and not location.ledger.exists():
            refuse_other_ledger(graph, None)
        newest, origins = _gather(sources, records, progress)
        with open_ledger(location.ledger) as ledger:
            if not replace_graph:
                refuse_other_ledger(graph, ledger)
            counts = Counter[str]()
            for record in (r for n, r in enumerate(records) if newest[record_id(r)] == n):
                outcome, change = _compare(record, ledger)
                counts[outcome] += 1
                if change:
                    changed.append(change)
            readings = read_all(changed, model, workers, progress)
            while batch := list(islice(readings, _DOCUMENTS_A_COMMIT)):
                ledger.commit(batch)
            counts["removed"] += ledger.note_origins(origins)
            graph.refuse_foreign_data()  # reading may have taken hours
            if not replace_graph:
                refuse_other_ledger(graph, ledger)
            sync(ledger, graph, Grounder(Lexicon()), partial(progress.update, "Writing the graph"))
    return Summary(**counts)


def _gather(
    sources: Sequence[Path], records: Spool, progress: Progress
) -> tuple[dict[str, int], dict[str, str]]:
    """Spool the input. Gives the place of each id's newest record, and each text file's id."""
    newest: dict[str, tuple[int, _Version]] = {}
    origins = {}
    for number, record in enumerate(read_sources(sources, progress.note)):
        records.append(record)
        key = record_id(record)
        if key not in newest or _version(record).displaces(newest[key][1]):
            newest[key] = number, _version(record)
        if isinstance(record, Unread) and record.origin:
            origins[record.origin] = key
        progress.update("Checking the input", number + 1, None)
    if repeats := records.count - len(newest):
        progress.note(f"{repeats} record(s) repeat an id in this load; the newest of each counts.")
    return {key: number for key, (number, _) in newest.items()}, origins


def _compare(record: Record, ledger: Ledger) -> tuple[str, Record | None]:
    """The Summary field that a record counts under, and what the ledger must take, if anything."""
    known = ledger.get(record_id(record))
    if isinstance(record, Deletion):
        return ("removed", record) if known else ("unchanged", None)
    if known is None:
        return "added", record
    if not _version(record).displaces(_version(known)):
        return "unchanged", None
    if isinstance(record, Unread) and record.origin and record.document.id.startswith(FILE_PREFIX):
        return "unchanged", None  # its id is its content, so this is a copy at most
    if record.document.text.split() == known.document.text.split():
        reading = record if isinstance(record, Reading) else known  # no need to read it again
        document = replace(record.document, text=reading.document.text)  # as the offsets count it
        record = replace(reading, document=_merged(known.document, document))
    return ("unchanged", None) if record == known else ("replaced", record)


def _merged(old: Document, new: Document) -> Document:
    """A format that lacks a field does not erase it."""
    title, year, revision = (
        new.title or old.title,
        new.year or old.year,
        new.revision or old.revision,
    )
    return replace(new, title=title, year=year, revision=revision)
