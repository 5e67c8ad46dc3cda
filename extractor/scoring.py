"""BioNLP 2011 GENIA Task 1 scores, with approximate span and recursive matching.

The rules are those of Kim et al. 2009, "Overview of BioNLP'09 Shared Task on Event Extraction",
with the official scorer's treatment of equivalent proteins and repeated events.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from extractor.standoff import Standoff, read_standoff
from extractor.types import LARGEST_EVENT, REGULATIONS, EventType, ExtractorError, Span

_WORD_ENDS = frozenset(" .!?,\"'")
_SIMPLE = [kind for kind in EventType if kind not in REGULATIONS | {EventType.BINDING}]
_REGULATIONS = [kind for kind in EventType if kind in REGULATIONS]
# The official table's rows, in its order.
_ROWS: dict[str, list[EventType]] = {
    **{kind.value: [kind] for kind in _SIMPLE},
    "SVT-TOTAL": _SIMPLE,
    "Binding": [EventType.BINDING],
    "EVT-TOTAL": [*_SIMPLE, EventType.BINDING],
    **{kind.value: [kind] for kind in _REGULATIONS},
    "REG-TOTAL": _REGULATIONS,
    "ALL-TOTAL": list(EventType),
}


@dataclass(frozen=True, slots=True)
class Counts:
    gold: int = 0
    gold_matched: int = 0
    answers: int = 0
    answers_matched: int = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(
            self.gold + other.gold,
            self.gold_matched + other.gold_matched,
            self.answers + other.answers,
            self.answers_matched + other.answers_matched,
        )

    @property
    def recall(self) -> float:
        return 100 * self.gold_matched / max(self.gold, 1)

    @property
    def precision(self) -> float:
        return 100 * self.answers_matched / max(self.answers, 1)

    @property
    def f1(self) -> float:
        return 2 * self.recall * self.precision / ((self.recall + self.precision) or 1)


@dataclass(frozen=True, slots=True)
class _Core:
    """What Task 1 sees of an event. A protein is its id."""

    type: str
    trigger: Span
    themes: tuple[str | _Core, ...]
    causes: tuple[str | _Core, ...]


def score_document(text: str, gold: Standoff, answer: Standoff) -> dict[EventType, Counts]:
    same = {key: keys[0] for keys in gold.equivalents for key in keys}
    right, given = _cores(gold, same), _cores(answer, same)
    marked = {n for term in gold.terms.values() for n in range(term.span.start, term.span.end)}

    def in_word(n: int) -> bool:
        return 0 <= n < len(text) and text[n] not in _WORD_ENDS and n not in marked

    def widen(span: Span) -> Span:
        """A word more on either side, but never into another annotation."""
        start, end = span.start - 1, span.end + 1
        while in_word(start - 1):
            start -= 1
        while in_word(end):
            end += 1
        return Span(start, end)

    def matches(a: str | _Core, g: str | _Core, nested: bool) -> bool:
        if isinstance(a, str) or isinstance(g, str):
            return a == g
        # An event that is an argument need only have the right Themes.
        roles = [(a.themes, g.themes)] if nested else [(a.themes, g.themes), (a.causes, g.causes)]
        return (
            a.type == g.type
            and widen(g.trigger).contains(a.trigger)
            and all(len(ours) == len(theirs) for ours, theirs in roles)
            and all(matches(x, y, True) for pair in roles for x, y in zip(*pair, strict=True))
        )

    counts = {}
    for kind in EventType:
        golds, answers = ([e for e in events if e.type == kind] for events in (right, given))
        pairs = [(a, g) for a in answers for g in golds if matches(a, g, False)]
        hits, found = len({a for a, _ in pairs}), len({g for _, g in pairs})
        repeats = max(0, hits - found)  # several answers for one gold event count as one
        counts[kind] = Counts(len(golds), found, len(answers) - repeats, hits - repeats)
    return counts


def _cores(standoff: Standoff, same: Mapping[str, str]) -> set[_Core]:
    def core(key: str, depth: int) -> str | _Core:
        if key not in standoff.events:
            return same.get(key, key)
        if depth > LARGEST_EVENT:
            raise ExtractorError(f"event {key} is nested in itself")
        line = standoff.events[key]
        if line.type not in _ROWS["ALL-TOTAL"]:
            raise ExtractorError(f"event {key} has the type {line.type}, which GE11 lacks")
        themes = sorted((core(theme, depth + 1) for theme in line.ids("Theme")), key=str)
        causes = tuple(core(cause, depth + 1) for cause in line.ids("Cause"))
        return _Core(line.type, standoff.terms[line.trigger].span, tuple(themes), causes)

    return {event for key in standoff.events if isinstance(event := core(key, 0), _Core)}


def totals(documents: Iterable[Mapping[EventType, Counts]]) -> dict[str, Counts]:
    scored = list(documents)
    return {
        row: sum((counts[kind] for counts in scored for kind in kinds), Counts())
        for row, kinds in _ROWS.items()
    }


def score_folder(gold: Path, answers: Path) -> dict[str, Counts]:
    """Score a folder of .a2 files against one of .txt, .a1 and .a2 files."""
    texts = sorted(gold.glob("*.txt"))
    if not texts:
        raise ExtractorError(f"{gold} has no .txt files with gold annotations beside them")
    scored = []
    for path in texts:
        proteins = path.with_suffix(".a1")
        text, right = read_standoff(path, proteins, path.with_suffix(".a2"))
        _, given = read_standoff(path, proteins, answers / f"{path.stem}.a2")
        try:
            scored.append(score_document(text, right, given))
        except ExtractorError as error:
            raise ExtractorError(f"{path.stem}.a2: {error}") from error
    return totals(scored)
