"""What the readers of bibliographic records share, so that a paper is the same in every format."""

import re

from kgbuild.errors import KgError


def pmid_id(value: object) -> str:
    """The document id for a PMID, which a data frame may have turned into 123.0."""
    digits = re.fullmatch(r"(?i)(?:pmid\W{0,2})?0*([1-9][0-9]{0,11})(?:\.0)?", str(value).strip())
    if not digits:
        raise KgError(f"{str(value)[:40]!r} is not a PMID")
    return f"pmid:{digits[1]}"


def year_in(date: str) -> int | None:
    year = re.search(r"(?<![0-9])(1[6-9]|20)[0-9]{2}(?![0-9])", date)
    return int(year[0]) if year else None


def paper_text(title: str, abstract: str) -> str:
    # The blank line ends a title that has no full stop.
    return "\n\n".join(part for part in (title, abstract) if part)
