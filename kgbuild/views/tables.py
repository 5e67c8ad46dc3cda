"""Rows as a table for people, or as JSON or TSV for programs."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from enum import StrEnum

Rows = Sequence[Mapping[str, object]]

# Control characters could move the cursor or break a row.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_WIDEST_CELL = 60
# Offsets, hashes and the like, which a table leaves to JSON and TSV.
_DETAIL = re.compile(r".+_(?:start|end|proteins)|start_char|evidence|id|title")


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    TSV = "tsv"


def for_people(rows: Rows) -> Rows:
    """A template's rows without their details, and with names in place of ids."""
    return [
        {
            column.removesuffix("_name"): value
            for column, value in row.items()
            if not _DETAIL.fullmatch(column) and f"{column}_name" not in row
        }
        for row in rows
    ]


def format_rows(rows: Rows, form: Format) -> str:
    if form is Format.JSON:
        # JSON has no NaN or Infinity.
        finite = json.loads(json.dumps(rows, default=str), parse_constant=lambda _: None)
        return json.dumps(finite, indent=1) + "\n"
    if not rows:
        return ""
    return _tsv(rows) if form is Format.TSV else _table(rows)


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _cell(value: object) -> str:
    if isinstance(value, list | dict | bool):
        return printable(json.dumps(value, ensure_ascii=False, default=str))
    return "" if value is None else printable(str(value))


def _tsv(rows: Rows) -> str:
    def inert(value: object) -> str:
        """A spreadsheet takes text that starts like a formula for one."""
        cell = _cell(value)
        return (
            f"'{cell}"
            if isinstance(value, str) and cell.lstrip().startswith(tuple("=+-@"))
            else cell
        )

    out = io.StringIO()
    writer = csv.writer(out, dialect="excel-tab", lineterminator="\n")
    writer.writerow(map(inert, rows[0]))
    writer.writerows(map(inert, row.values()) for row in rows)
    return out.getvalue()


def _table(rows: Rows) -> str:
    from tabulate import tabulate

    cells = [[_cell(value) for value in row.values()] for row in rows]
    wide = [max(map(len, column)) > _WIDEST_CELL for column in zip(*cells, strict=True)]
    table = tabulate(
        cells,
        headers=list(map(printable, rows[0])),
        disable_numparse=True,
        colalign=["right" if type(v) in (int, float) else "left" for v in rows[0].values()],
        maxcolwidths=[_WIDEST_CELL if w else None for w in wide] if any(wide) else None,
    )
    return table + "\n"
