"""Event scores in the columns of the shared task's table."""

from collections.abc import Mapping
from dataclasses import asdict

from extractor.scoring import Counts


def score_rows(table: Mapping[str, Counts]) -> list[dict[str, object]]:
    return [
        {"class": name, **asdict(counts)}
        | {score: round(getattr(counts, score), 2) for score in ("recall", "precision", "f1")}
        for name, counts in table.items()
    ]
