"""Abbreviations that a text defines, by the method of Schwartz and Hearst 2003."""

import re
from collections.abc import Iterator

from extractor.spelling import plain
from extractor.types import Span

_BRACKETED = re.compile(r" ?\((?=[^()]{0,14}[A-Z])(\w[^\s(),;]{1,14})(?:\)|[,;] )")
_REACH = 150


def definitions(text: str) -> Iterator[tuple[str, Span]]:
    """Each short form in brackets, with the long form that stands before it."""
    for found in _BRACKETED.finditer(text):
        short, start = found[1], max(0, found.start() - _REACH)
        clause = re.split(r"[.;:] |[()\n]", text[start : found.start()])[-1]
        words = list(re.finditer(r"\S+", clause))[-min(len(short) + 5, 2 * len(short)) :]
        window = clause[words[0].start() :] if words else ""
        length = _long_form_length(short, window)
        if length > len(short):
            yield short, Span(found.start() - length, found.start())


def _long_form_length(short: str, window: str) -> int:
    """Match the short form's characters from the right; its first must start a word."""
    letters = [plain(c).lower()[:1] for c in short if c.isalnum()]
    position = len(window)
    for n, letter in reversed(list(enumerate(letters))):
        position -= 1
        while position >= 0 and (
            plain(window[position]).lower()[:1] != letter
            or (n == 0 and position > 0 and window[position - 1].isalnum())
        ):
            position -= 1
        if position < 0:
            return 0
    return len(window) - position
