"""A file that is one text, perhaps with BioNLP standoff annotations beside it."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from extractor.standoff import parse_standoff
from extractor.types import Span
from kgbuild.documents import FILE_PREFIX, LONGEST_TEXT, Document, Unread
from kgbuild.errors import KgError
from kgbuild.sources.compression import COMPRESSED_SUFFIXES, open_bytes, uncompressed_name
from kgbuild.sources.papers import pmid_id

ANNOTATION_SUFFIXES = (".a1", ".a2", ".ann", ".rel")

# Lists of many papers that also come as .txt. Read as one text, they would count as one paper.
_EXPORTS = {
    "PubMed format (MEDLINE)": r"\A\s*(?:PMID- ?\d|PMC - PMC\d)",
    "RIS": r"(?m)^TY  - \w+\s*$",
    "PubTator": r"(?m)^\d+\|t\|",
    "a list of PMIDs": r"\A[\s,;]*(?:\d++[\s,;]*+)++\Z",
    "PubMed's Abstract or Summary text": r"(?s)\A\s*1[.:] .*?\bPMID:\s+\d.*?\n\s*2[.:] ",
}


def read_text(stream: TextIO, path: Path) -> Iterator[Unread]:
    text = stream.read(LONGEST_TEXT + 1)
    if "\0" in text:
        raise KgError("not UTF-8 text, since it has NUL bytes")
    for export, pattern in _EXPORTS.items():
        if re.search(pattern, text[:20_000]):
            raise KgError(f"this is {export}, which kg does not read; use PubMed XML or JSON Lines")
    name = uncompressed_name(path)
    proteins = _given_proteins(text, name)
    if text.strip() or proteins is not None:
        yield Unread(_document(text, name), name.stem, str(path.resolve()), proteins)


def _document(text: str, name: Path) -> Document:
    if re.fullmatch(r"(?i)PMID[-_]?[1-9][0-9]*", name.stem):
        title, _, body = text.strip().partition("\n")
        return Document(pmid_id(name.stem.replace("_", "")), text, title.strip() if body else "")
    # By content: two folders may each have an abstract.txt, and a copy is no second paper.
    words = " ".join(unicodedata.normalize("NFC", text).split())
    digest = hashlib.sha256(words.encode()).hexdigest()[:16]
    return Document(FILE_PREFIX + digest, text, name.name.encode(errors="replace").decode())


def _given_proteins(text: str, name: Path) -> tuple[tuple[str, Span], ...] | None:
    for suffix in (kind + end for kind in (".a1", ".ann") for end in ("", *COMPRESSED_SUFFIXES)):
        beside = name.with_name(name.stem + suffix)
        if beside.is_file():
            with open_bytes(beside) as stream:
                content = stream.read().decode("utf-8-sig")
            return tuple(parse_standoff({beside.name: content}, text).proteins.items())
    return None
