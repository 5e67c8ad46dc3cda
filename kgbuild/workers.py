"""Runs the extractor over many documents, a process to a core, and keeps their order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path

from extractor.engine import Extractor
from extractor.types import certain
from kgbuild.documents import Deletion, Reading, Record, Unread
from kgbuild.errors import KgError
from kgbuild.progress import Progress
from kgbuild.spool import Spool

_Job = Callable[[Sequence[Record]], list[Reading | Deletion]]

_LARGEST_CHUNK = 8
# A worker takes about as long to start as this many characters take to read.
_WORTH_A_WORKER = 10_000


def read_all(
    records: Spool,
    model: Path,
    workers: int | None,
    progress: Progress,
    given_entities: bool = False,
) -> Iterator[Reading | Deletion]:
    """The records, with a reading in place of each unread document."""
    workers = min(workers or _cores(), records.count, records.unread_characters // _WORTH_A_WORKER)
    job = partial(_read, model=model, given_entities=given_entities)
    for done, record in enumerate(_spread(job, records, workers), 1):
        progress.update("Reading", done, records.count)
        yield record


def _spread(job: _Job, records: Spool, workers: int) -> Iterator[Reading | Deletion]:
    stream, size = iter(records), min(_LARGEST_CHUNK, 1 + records.count // (8 * max(workers, 1)))
    chunks = iter(lambda: list(islice(stream, size)), [])
    if workers < 2:
        for chunk in chunks:
            yield from job(chunk)
        return
    context = multiprocessing.get_context("spawn")  # a fork would copy open databases and threads
    pool = ProcessPoolExecutor(workers, context, initializer=_follow_parent)
    try:
        yield from _in_order(pool, job, chunks, 4 * workers)
    except BrokenExecutor as error:
        raise KgError("a worker process died, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    pool: Executor, job: _Job, chunks: Iterator[list[Record]], ahead: int
) -> Iterator[Reading | Deletion]:
    # Executor.map would take in all of the input at once.
    pending: deque[Future[list[Reading | Deletion]]] = deque()
    while True:
        for chunk in islice(chunks, ahead - len(pending)):
            with _holding_ctrl_c():
                pending.append(pool.submit(job, chunk))
        if not pending:
            return
        yield from pending.popleft().result()


def _read(chunk: Sequence[Record], model: Path, given_entities: bool) -> list[Reading | Deletion]:
    def read(unread: Unread) -> Reading:
        extractor, text = _extractor(model), unread.document.text
        given = certain(span for _, span in unread.proteins or ())
        mentions = given if given_entities else extractor.find_mentions(text)
        return Reading(unread.document, extractor.name, extractor.find_events(text, mentions))

    return [read(record) if isinstance(record, Unread) else record for record in chunk]


_extractor = cache(Extractor)


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A worker started in here inherits the hold, and so is safe while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
