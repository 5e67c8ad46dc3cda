"""Records kept on disk, so that all input is checked before any of it is acted on."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from kgbuild.documents import Record, Unread


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.count = self.unread_characters = 0

    def append(self, record: Record) -> None:
        pickle.dump(record, self._file)
        self.count += 1
        if isinstance(record, Unread):
            self.unread_characters += len(record.document.text)

    def __iter__(self) -> Iterator[Record]:
        self._file.seek(0)
        for _ in range(self.count):
            yield pickle.load(self._file)  # our own nameless file


@contextmanager
def spool() -> Iterator[Spool]:
    with TemporaryFile() as file:
        yield Spool(file)
