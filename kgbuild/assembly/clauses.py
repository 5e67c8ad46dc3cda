"""Events that the sentence's own structure rules out.

The networks pair arguments too freely across "whereas", and pair every item of one list with every
item of the other despite "respectively".
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from extractor.types import Event, Span

_BRACKETED = re.compile(r"\([^()]*\)")
_CONTRAST = re.compile(r"\bwhereas\b")
_RESPECTIVELY = re.compile(r"(?:[^.;]|\.\d){0,80}?\brespectively\b")


def ruled_out(text: str, events: Sequence[Event]) -> set[Event]:
    return {e for e in events if _spans_a_contrast(text, e)} | set(_mispaired(text, events))


def _spans_a_contrast(text: str, event: Event) -> bool:
    # A Theme may be carried over as a pronoun: "A raises X, whereas B lowers it".
    parts = event.themes if len(event.themes) > 1 else (event.cause or event.trigger,)
    places = [event.trigger, *(p if isinstance(p, Span) else p.trigger for p in parts)]
    return bool(_CONTRAST.search(_BRACKETED.sub("", text[min(places).end : max(places).start])))


def _first_protein(part: Span | Event) -> Span:
    return part if isinstance(part, Span) else _first_protein(part.themes[0])


def _mispaired(text: str, events: Sequence[Event]) -> Iterator[Event]:
    pairs: defaultdict[Span, dict[Event, list[Span]]] = defaultdict(dict)
    for event in events:
        if len(event.arguments) == 2:
            pairs[event.trigger][event] = sorted(map(_first_protein, event.arguments))
    for ends in pairs.values():
        first, second = (sorted({pair[side] for pair in ends.values()}) for side in (0, 1))
        in_order = len(first) == len(second) > 1 and _RESPECTIVELY.match(text, second[-1].end)
        if in_order:
            yield from (e for e, (a, b) in ends.items() if first.index(a) != second.index(b))
