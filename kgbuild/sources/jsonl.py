"""JSON Lines: papers, or the readings that `kg extract` saved."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from kgbuild.documents import Document, Record, Unread
from kgbuild.errors import KgError
from kgbuild.readings import FORMAT_FIELD, decode
from kgbuild.sources.papers import paper_text, pmid_id, year_in

LONGEST_LINE = 64_000_000  # characters; room for the reading of the longest text
_BLANKS = (None, "", "NA", "N/A")


def read_jsonl(stream: TextIO) -> Iterator[Record]:
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE + 1), ""), 1):
        if line.strip():
            try:
                yield _record(_fields(line))
            except KgError as error:
                raise KgError(f"line {number}: {error}") from error


def _fields(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise KgError(f"longer than {LONGEST_LINE:,} characters")
    try:
        # pandas writes NaN for an empty cell.
        fields = json.loads(line, parse_constant=lambda _: None)
        json.dumps(fields, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        raise KgError("has half of a Unicode surrogate pair") from error
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "too large or too deep")
        raise KgError(f"not valid JSON ({reason}); expected one whole object a line") from error
    if not isinstance(fields, dict):
        raise KgError("not a JSON object; expected one object a line, with no list around them")
    return {key.strip().lower(): value for key, value in fields.items()}


def _record(fields: dict[str, Any]) -> Record:
    if FORMAT_FIELD in fields:
        return decode(fields)
    title, abstract, text = (_words(fields, name) for name in ("title", "abstract", "text"))
    if not fields.keys() & {"title", "abstract", "text"}:
        raise KgError('has no "text", "title" or "abstract"')
    text = text or paper_text(title.strip(), abstract.strip())
    return Unread(Document(_id(fields), text, title.strip(), _year(fields.get("year"))))


def _words(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if value is not None and not isinstance(value, str):
        raise KgError(f'"{name}" must be a string')
    return value or ""


def _id(fields: dict[str, Any]) -> str:
    if fields.get("pmid") not in _BLANKS:
        return pmid_id(fields["pmid"])
    given = fields.get("id")
    if type(given) not in (str, int) or not str(given).strip():
        raise KgError('needs a "pmid", or an "id" that is a string or a whole number')
    own = str(given).strip()
    return pmid_id(own) if own.lower().startswith("pmid:") else own


def _year(value: object) -> int | None:
    if value in _BLANKS:
        return None
    year = year_in(str(value))
    if year is None:
        raise KgError(f'"year" has no four-digit year: {str(value)[:40]!r}')
    return year
