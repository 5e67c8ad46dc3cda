"""The questions that the argument network answers about a sentence, as arrays.

A *node* is a protein or a typed trigger. A *link* asks whether one node is the Theme or the Cause
of a trigger. A *group* asks whether two arguments of a trigger share an event, or one stands
alone, and whether that event is negated or speculated.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import accumulate, combinations, product
from typing import NamedTuple

import numpy as np

from extractor.encoding import Ints, Window
from extractor.types import REGULATIONS, EventType

_TYPE_IDS: dict[EventType | None, int] = {t: n for n, t in enumerate([None, *EventType])}
_DISTANCES = (-30, -20, -13, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 5, 8, 12, 19, 29)
_MOST_BETWEEN = 5
# How many values each feature of a link can take.
LINK_FEATURES = (len(_TYPE_IDS), len(_TYPE_IDS), len(_DISTANCES) + 1, _MOST_BETWEEN + 1)


class Role(IntEnum):
    NONE = 0
    THEME = 1
    CAUSE = 2


class Node(NamedTuple):
    word: int
    type: EventType | None = None  # None for a protein


class Group(NamedTuple):
    trigger: Node
    theme: Node
    other: Node | None = None  # a regulation's Cause, or a binding's second Theme


Link = tuple[Node, Node]


def possible_links(window: Window, triggers: Sequence[Node]) -> list[Link]:
    proteins = [Node(n) for n, word in enumerate(window) if word.is_protein]
    return [
        (trigger, argument)
        for trigger in triggers
        for argument in ([*proteins, *triggers] if trigger.type in REGULATIONS else proteins)
        if argument != trigger
    ]


def possible_groups(trigger: Node, themes: Iterable[Node], causes: Iterable[Node]) -> list[Group]:
    ordered = sorted(themes, key=lambda node: (node.word, node.type or ""))
    binding = trigger.type is EventType.BINDING
    pairs = combinations(ordered, 2) if binding else product(ordered, causes)
    alone = [Group(trigger, theme) for theme in ordered]
    return alone + [Group(trigger, theme, other) for theme, other in pairs if theme != other]


def link_rows(window: Window, links: Iterable[Link]) -> Ints:
    """A row a link: the two words' positions, then LINK_FEATURES."""
    before = [0, *accumulate(word.is_protein for word in window)]
    rows = [
        (
            a.word,
            b.word,
            _TYPE_IDS[a.type],
            _TYPE_IDS[b.type],
            bisect_left(_DISTANCES, b.word - a.word),
            min(
                _MOST_BETWEEN, max(0, before[max(a.word, b.word)] - before[min(a.word, b.word) + 1])
            ),
        )
        for a, b in links
    ]
    return np.array(rows, np.int64).reshape(-1, 2 + len(LINK_FEATURES))


def group_rows(window: Window, groups: Iterable[Group]) -> Ints:
    """Each group as the three sides of its triangle; a lone Theme pairs with the trigger."""
    sides = [
        side
        for trigger, theme, other in groups
        for side in ((trigger, theme), (trigger, other or trigger), (theme, other or trigger))
    ]
    return link_rows(window, sides).reshape(-1, 3, 2 + len(LINK_FEATURES))
