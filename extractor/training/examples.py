"""Annotated documents as sentences with the answers that the networks must give."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from extractor.candidates import Group, Link, Node, Role, possible_groups
from extractor.decoding import Tag
from extractor.encoding import Vocabulary, Window
from extractor.symbols import candidates
from extractor.training.corpora import Labelled
from extractor.types import Event, EventType, Span

TriggerCounts = Counter[tuple[str, EventType]]
_RAREST_CLASS = 8
_USUALLY_MARKED = 0.85


@dataclass(frozen=True, slots=True)
class Example:
    window: Window
    corpus: int


@dataclass(frozen=True, slots=True)
class TagExample(Example):
    tags: tuple[Tag, ...]


@dataclass(frozen=True, slots=True)
class EventExample(Example):
    triggers: tuple[Node, ...]
    roles: Mapping[Link, Role]
    groups: Mapping[Group, tuple[bool, bool, bool]]  # stated, negated, speculated

    def types_by_word(self) -> dict[int, tuple[EventType, ...]]:
        types = defaultdict(list)
        for word, kind in self.triggers:
            if kind:
                types[word].append(kind)
        return {word: tuple(sorted(kinds)) for word, kinds in types.items()}


def tag_examples(document: Labelled, corpus: int, vocabulary: Vocabulary) -> Iterator[TagExample]:
    for window in vocabulary.windows(document.text):
        tags = [Tag.OUTSIDE] * len(window)
        for mention in document.annotation.mentions:
            for k, n in enumerate(_words_in(window, mention)):
                tags[n] = Tag.INSIDE if k else Tag.BEGIN
        yield TagExample(window, corpus, tuple(tags))


def learn_names(documents: Iterable[Labelled]) -> dict[str, float]:
    """Spellings that articles nearly always mark as a protein, with a cautious share of them."""
    marked, unmarked = defaultdict(set), defaultdict(set)
    for document in documents:
        mentions = document.annotation.mentions
        inside = {n for mention in mentions for n in range(mention.start, mention.end)}
        for span in candidates(document.text):
            if span in mentions:
                marked[span.of(document.text)].add(document.article)
            elif span.start not in inside:
                unmarked[span.of(document.text)].add(document.article)
    names = {}
    for name, articles in sorted(marked.items()):
        seen = len(articles | unmarked[name])
        # One article is too little for a plain word, or for letters few enough to mean anything.
        enough = len(articles) > 1 or (len(name) > 3 and not name.islower())
        if enough and len(articles) >= _USUALLY_MARKED * seen:
            names[name] = round(len(articles) / (seen + 1), 3)
    return names


def count_triggers(documents: Iterable[Labelled]) -> TriggerCounts:
    return Counter(
        (event.trigger.of(document.text).lower(), event.type)
        for document in documents
        for event in document.annotation.events
    )


def trigger_classes(examples: Iterable[EventExample]) -> list[tuple[EventType, ...]]:
    """The sets of types that one word can carry: none, each alone, and the usual combinations."""
    seen = Counter(types for example in examples for types in example.types_by_word().values())
    several = sorted(t for t, count in seen.items() if len(t) > 1 and count >= _RAREST_CLASS)
    return [(), *((kind,) for kind in EventType), *several]


def event_examples(
    document: Labelled, corpus: int, vocabulary: Vocabulary, counts: TriggerCounts
) -> Iterator[EventExample]:
    for window in vocabulary.windows(document.text, document.annotation.mentions):
        if any(word.is_protein for word in window):
            nodes = _nodes(document, window, counts)
            events = [event for event in document.annotation.events if event in nodes]
            triggers = tuple(dict.fromkeys(nodes[event] for event in events))
            yield EventExample(window, corpus, triggers, *_answers(events, nodes))


def _words_in(window: Window, span: Span) -> list[int]:
    if span.end <= window[0].span.start or window[-1].span.end <= span.start:
        return []
    return [n for n, word in enumerate(window) if word.span.overlaps(span)]


def _nodes(document: Labelled, window: Window, counts: TriggerCounts) -> dict[Span | Event, Node]:
    """The window's proteins, and its events on the most trigger-like word of their trigger."""
    nodes: dict[Span | Event, Node] = {
        word.span: Node(n) for n, word in enumerate(window) if word.is_protein
    }
    for event in document.annotation.events:
        ranked = [
            (counts[spelling, event.type] * (len(spelling) > 3), len(spelling), n)
            for n in _words_in(window, event.trigger)
            if not window[n].is_protein
            for spelling in [window[n].span.of(document.text).lower()]
        ]
        if ranked:
            nodes[event] = Node(max(ranked)[2], event.type)
    return nodes


def _answers(
    events: Sequence[Event], nodes: Mapping[Span | Event, Node]
) -> tuple[dict[Link, Role], dict[Group, tuple[bool, bool, bool]]]:
    roles: dict[Link, Role] = {}
    stated: dict[Group, tuple[bool, bool, bool]] = {}
    for event in events:
        trigger = nodes[event]
        themes = [nodes[theme] for theme in event.themes if theme in nodes]
        causes = [nodes[event.cause]] if event.cause and event.cause in nodes else []
        roles |= {(trigger, cause): Role.CAUSE for cause in causes}
        roles |= {(trigger, theme): Role.THEME for theme in themes}
        groups = possible_groups(trigger, themes, causes)
        for group in [group for group in groups if group.other] or groups:
            stated[group] = True, event.negated, event.speculated
    unstated = {
        group: (False, False, False)
        for trigger in dict.fromkeys(trigger for trigger, _ in roles)
        for group in possible_groups(
            trigger,
            [node for (t, node), role in roles.items() if t == trigger and role is Role.THEME],
            [node for (t, node), role in roles.items() if t == trigger and role is Role.CAUSE],
        )
    }
    return roles, unstated | stated
