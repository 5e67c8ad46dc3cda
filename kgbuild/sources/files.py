"""Finds the files that a user points at, and hands each to the reader of its format."""

import codecs
import shutil
import tarfile
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

from extractor.types import ExtractorError
from kgbuild.documents import LONGEST_TEXT, Deletion, Record, Unread
from kgbuild.errors import KgError
from kgbuild.sources.compression import DAMAGE, open_bytes, uncompressed_name
from kgbuild.sources.jsonl import read_jsonl
from kgbuild.sources.pubmed_xml import read_pubmed_xml
from kgbuild.sources.text import ANNOTATION_SUFFIXES, read_text

_SUFFIXES = {".json", ".jsonl", ".ndjson", ".txt", ".text", ".xml"}
_ARCHIVES = {e: name for name, endings, _ in shutil.get_unpack_formats() for e in endings}
_READS = "kg reads JSON Lines, plain text (.txt), BioNLP standoff, PubMed XML and saved readings"

Notify = Callable[[str], None]


def read_sources(sources: Iterable[Path], notify: Notify) -> Iterator[Record]:
    """The records of files, folders and archives, in order. `notify` hears what is passed over."""
    for source in sources:
        records = _read_folder(source, notify) if source.is_dir() else _read_file(source, notify)
        if not (yield from _counted(records)):
            raise KgError(f"{source} holds no documents; {_READS}")


def _counted(records: Iterable[Record]) -> Generator[Record, None, int]:
    count = 0
    for record in records:
        count += 1
        yield record
    return count


def _read_folder(folder: Path, notify: Notify) -> Iterator[Record]:
    passed_over = []
    for path in _files_under(folder):
        suffix = uncompressed_name(path).suffix.lower()
        if suffix in _SUFFIXES or _archive_format(path):
            if not (yield from _counted(_read_file(path, notify))):
                passed_over.append(path.name)
        elif suffix not in ANNOTATION_SUFFIXES:
            passed_over.append(path.name)
    if passed_over:
        names = ", ".join(passed_over[:3]) + ", ..." * (len(passed_over) > 3)
        notify(f"Passed over {len(passed_over)} file(s), empty or of other kinds: {names}")


def _files_under(folder: Path) -> Iterator[Path]:
    # Not rglob, which passes silently over a folder that it may not read.
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if not path.is_dir():
            yield path
        elif not (path.is_symlink() and folder.resolve().is_relative_to(path.resolve())):
            yield from _files_under(path)


def _archive_format(path: Path) -> str | None:
    return next((kind for e, kind in _ARCHIVES.items() if path.name.lower().endswith(e)), None)


def _read_file(path: Path, notify: Notify) -> Iterator[Record]:
    try:
        archive = _archive_format(path)
        for record in _read_archive(path, archive, notify) if archive else _read_content(path):
            if not isinstance(record, Deletion) and len(record.document.text) > LONGEST_TEXT:
                raise KgError(f"a document is longer than {LONGEST_TEXT:,} characters")
            yield record
    except UnicodeDecodeError as error:
        raise KgError(f"{path}: not UTF-8 text; save it with the UTF-8 encoding") from error
    except (KgError, ExtractorError) as error:
        raise KgError(f"{path}: {error}") from error
    except OSError as error:
        raise KgError(f"{path}: cannot be read: {error.strerror or error}") from error
    except DAMAGE as error:
        raise KgError(f"{path}: the compressed data is damaged or cut short") from error


def _read_archive(path: Path, kind: str, notify: Notify) -> Iterator[Record]:
    path.stat()  # or a missing file would be reported as a damaged one
    with TemporaryDirectory() as scratch:
        if kind == "zip":
            try:
                shutil.unpack_archive(path, scratch, kind)
            except RuntimeError as error:  # a password, or a method that zipfile lacks
                raise KgError("cannot be unpacked here; unpack it and load the folder") from error
        elif not hasattr(tarfile, "data_filter"):
            raise KgError("Python before 3.11.4 cannot unpack tar safely; load the folder instead")
        else:
            shutil.unpack_archive(path, scratch, kind, filter="data")  # no links out of the folder
        unpacked = str(Path(scratch).resolve())
        try:
            for record in _read_folder(Path(unpacked), notify):
                if isinstance(record, Unread) and record.origin:
                    origin = record.origin.replace(unpacked, str(path.resolve()), 1)
                    yield replace(record, origin=origin)
                else:
                    yield record
        except KgError as error:
            raise KgError(str(error).replace(unpacked, ".")) from error


def _read_content(path: Path) -> Iterator[Record]:
    """PubMed saves XML as .txt too, so the first bytes count for more than the name."""
    suffix = uncompressed_name(path).suffix.lower()
    with open_bytes(path) as raw, BufferedReader(raw) as stream:  # type: ignore[type-var]
        start = stream.peek(256).removeprefix(codecs.BOM_UTF8).lstrip()
        if suffix == ".xml" or start.startswith((b"<?xml", b"<!DOCTYPE Pubmed", b"<PubmedArt")):
            yield from read_pubmed_xml(stream)
        elif suffix in (".json", ".jsonl", ".ndjson") or start.startswith(b'{"'):
            yield from read_jsonl(TextIOWrapper(stream, encoding="utf-8-sig"))
        elif suffix in (".txt", ".text", ""):
            # Line ends stay as they are, since standoff offsets count them.
            yield from read_text(TextIOWrapper(stream, encoding="utf-8-sig", newline=""), path)
        elif suffix in ANNOTATION_SUFFIXES:
            raise KgError("this holds annotations; name the .txt file beside it, or the folder")
        else:
            raise KgError(f"a {suffix} file cannot be loaded; {_READS}")
