"""Names that need no context: those that training always saw as proteins, and a text's own.

The tagger goes by context, so in a terse sentence it can pass over a name as plain as XIAP.
"""

import re
from collections.abc import Iterator, Mapping

from extractor.types import Span

_SURE = 0.97
_WORD = re.compile(r"\w+(?=(-\w+)?)")


def candidates(text: str) -> Iterator[Span]:
    """Each word with its hyphenated successor, if it has one, and then alone."""
    for word in _WORD.finditer(text):
        if word[1]:
            yield Span(word.start(), word.end() + len(word[1]))
        if len(word[0]) > 2:
            yield Span(*word.span())


def with_known_names(
    text: str, mentions: Mapping[Span, float], learnt: Mapping[str, float]
) -> dict[Span, float]:
    """Add the `learnt` names, and each symbol that the tagger is sure of elsewhere in the text."""
    own = {
        name: sure
        for mention, sure in mentions.items()
        if sure >= _SURE and not (name := mention.of(text)).islower()
    }
    taken = {n for mention in mentions for n in range(mention.start, mention.end)}
    found = dict(mentions)
    for span in candidates(text):
        sure = own.get(span.of(text)) or learnt.get(span.of(text))
        if sure and taken.isdisjoint(range(span.start, span.end)):
            found[span] = sure
            taken.update(range(span.start, span.end))
    return dict(sorted(found.items()))
