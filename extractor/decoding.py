"""From the networks' probabilities to mentions and nested events. Shared by every engine."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from heapq import nlargest
from itertools import product

import numpy as np

from extractor.candidates import (
    Group,
    Link,
    Node,
    Role,
    group_rows,
    link_rows,
    possible_groups,
    possible_links,
)
from extractor.encoding import Floats, Ints, Window
from extractor.types import LARGEST_EVENT, REGULATIONS, Event, EventType, Span

# Each step lets doubtful candidates through; their product then decides. For calibrated
# probabilities the best F1 comes at half of that F1, hence 0.3.
_LEAST_TRIGGER = 0.25
_LEAST_LINK = 0.4
_LEAST_EVENT = 0.3
# Lists under nested triggers multiply; this keeps the count linear in the triggers.
_MOST_EVENTS_A_TRIGGER = 128

Scorer = Callable[[Ints], Floats]


class Tag(IntEnum):
    OUTSIDE = 0
    BEGIN = 1
    INSIDE = 2


def decode_mentions(text: str, window: Window, tags: Floats) -> dict[Span, float]:
    """Each mention, with the mean probability that its words are in one."""
    runs: list[list[int]] = []
    for n, (outside, begin, inside) in enumerate(tags.tolist()):
        if outside < 0.5 and runs and runs[-1][-1] == n - 1 and inside > begin:
            runs[-1].append(n)
        elif outside < 0.5:
            runs.append([n])
    mentions = {}
    for run in runs:
        words = [n for n in run if window[n].span.of(text).isalnum()]
        if words:
            span = Span(window[words[0]].span.start, window[words[-1]].span.end)
            # Punctuation at either end goes, but for the bracket of "Bcl-x(L)".
            if text.startswith(")", span.end) and span.of(text).count("(") > span.of(text).count(
                ")"
            ):
                span = Span(span.start, span.end + 1)
            mentions[span] = round(1 - float(tags[words, Tag.OUTSIDE].mean()), 3)
    return mentions


def decode_triggers(
    window: Window, probabilities: Floats, classes: Sequence[Sequence[EventType]]
) -> dict[Node, float]:
    """Each trigger with the probability of its type, summed over the classes that have it."""
    triggers = {}
    for n in np.flatnonzero(probabilities[: len(window), 0] <= 1 - _LEAST_TRIGGER).tolist():
        if not window[n].is_protein:
            row = probabilities[n]
            for kind in classes[1 + int(row[1:].argmax())]:
                having = [k for k, kinds in enumerate(classes) if kind in kinds]
                triggers[Node(n, kind)] = float(row[having].sum())
    return triggers


def decode_events(
    window: Window, triggers: Mapping[Node, float], score_links: Scorer, score_groups: Scorer
) -> list[Event]:
    links = possible_links(window, list(triggers))
    if not links:
        return []
    accepted = _accept_links(links, score_links(link_rows(window, links)))
    groups = [
        group
        for trigger, arguments in accepted.items()
        for group in possible_groups(
            trigger,
            [node for node, (role, _) in arguments.items() if role is Role.THEME],
            [node for node, (role, _) in arguments.items() if role is Role.CAUSE],
        )
    ]
    if not groups:
        return []
    answers: defaultdict[Node, dict[Group, list[float]]] = defaultdict(dict)
    for group, answer in zip(
        groups, score_groups(group_rows(window, groups)).tolist(), strict=True
    ):
        answers[group.trigger][group] = answer
    built: dict[Node, list[Event]] = {}

    def realise(node: Node) -> Sequence[Span | Event]:
        if node.type is None:
            return [window[node.word].span]
        if node not in built:
            events = (e for e in compose(node, node.type) if e.size <= LARGEST_EVENT)
            built[node] = nlargest(_MOST_EVENTS_A_TRIGGER, events, key=lambda e: e.confidence)
        return built[node]

    def compose(trigger: Node, kind: EventType) -> Iterator[Event]:
        possible = {g: a for g, a in answers[trigger].items() if not g.other or realise(g.other)}
        for group in _choose_groups(possible):
            members = [group.theme, group.other] if group.other else [group.theme]
            stated, negated, speculated = possible[group]
            own = min(triggers[trigger], stated if group.other else 1.0)
            own *= min(accepted[trigger][member][1] for member in members)
            for arguments in product(*map(realise, members)):
                inner = [a.confidence for a in arguments if isinstance(a, Event)]
                confidence = own * min(inner, default=1.0)
                if confidence >= _LEAST_EVENT:
                    caused = kind in REGULATIONS and len(arguments) == 2
                    yield Event(
                        kind,
                        window[trigger.word].span,
                        arguments[:1] if caused else arguments,
                        arguments[1] if caused else None,
                        negated >= 0.5,
                        speculated >= 0.5,
                        round(confidence, 3),
                    )

    for trigger in triggers:
        realise(trigger)
    return [event for events in built.values() for event in events]


def _accept_links(
    links: Sequence[Link], probabilities: Floats
) -> dict[Node, dict[Node, tuple[Role, float]]]:
    """Each trigger's arguments, taken surest first so that a cycle loses its weakest link."""
    accepted: dict[Node, dict[Node, tuple[Role, float]]] = {}
    best = probabilities[:, 1:].max(axis=1)
    for n in np.argsort(-best, kind="stable").tolist():
        if best[n] < _LEAST_LINK:
            break
        trigger, argument = links[n]
        role = Role(1 + int(probabilities[n, 1:].argmax()))
        allowed = role is Role.THEME or trigger.type in REGULATIONS
        if allowed and not _reaches(accepted, argument, trigger):
            accepted.setdefault(trigger, {})[argument] = role, float(best[n])
    return accepted


def _reaches(arguments: Mapping[Node, Mapping[Node, object]], start: Node, goal: Node) -> bool:
    seen, pending = {start}, [start]
    while pending:
        fresh = arguments.get(pending.pop(), {}).keys() - seen
        seen |= fresh
        pending += fresh
    return goal in seen


def _choose_groups(answers: Mapping[Group, Sequence[float]]) -> list[Group]:
    """The likely pairs, and each Theme that is in none of them on its own."""
    pairs = [group for group, answer in answers.items() if group.other and answer[0] >= 0.5]
    paired = {node for group in pairs for node in (group.theme, group.other)}
    return pairs + [group for group in answers if not group.other and group.theme not in paired]
