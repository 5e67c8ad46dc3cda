"""Sentence boundaries in biomedical prose.

General splitters expect a capital after a full stop and none before it. Here sentences start
with "p53" or "mTOR" and end with "cytochrome c." or "protein kinase A."
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from extractor.types import Span

_ABBREVIATION = re.compile(
    r"(?<![\w/-])(?:e\.\s?g|i\.\s?e|et al|vs|cf|viz|approx|ca|resp|Drs?|Prof|St|Inc|Ltd"
    r"|[Ff]igs?|[Rr]efs?|Eqs?|Suppl|Nos?|spp?|subsp|i\.[pvm]|s\.c|U\.S)\.$"
)
_STOP = re.compile(
    r"[.!?][\"'\u201d\u2019)\]]{0,3}(?=\s+(\S{1,40}))|(?<=[a-z]{3})\.(?=([A-Z][a-z]))"
)
_PLAIN_WORD = re.compile(r"[a-z]+(?:-[a-z]{2,})*[.,;:)]*(?:\s|$)")
_NAME_START = re.compile(r"(?:alpha|beta|gamma|[a-z])-")
_LINE = re.compile(r"[^\r\n]+")
_WRAPPED_WIDTH = range(45, 133)


def split_sentences(text: str) -> list[Span]:
    """Spans that cover all of the text but the white space between sentences."""
    cuts = sorted({0, len(text), *_stops(text), *_line_breaks(text)})
    sentences = []
    for start, end in pairwise(cuts):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            sentences.append(Span(first, first + len(stripped)))
    return sentences


def _continues(following: str) -> bool:
    """Whether the text starts with an ordinary lower-case word, as in "E. coli"."""
    return bool(_PLAIN_WORD.match(following)) and not _NAME_START.match(following)


def _stops(text: str) -> Iterator[int]:
    for stop in _STOP.finditer(text):
        abbreviated = _ABBREVIATION.search(text, max(0, stop.start() - 8), stop.start() + 1)
        if not abbreviated and not _continues(stop[1] or stop[2]):
            yield stop.end()


def _line_breaks(text: str) -> Iterator[int]:
    """Breaks after titles and paragraphs, but not those of text wrapped to a width."""
    for line, following in pairwise(_LINE.finditer(text)):
        blank = text[line.end() : following.start()] not in ("\n", "\r\n", "\r")
        wrapped = len(line[0]) in _WRAPPED_WIDTH and len(following[0]) < _WRAPPED_WIDTH.stop
        if blank or following[0].isspace() or not (wrapped or _continues(following[0].lstrip())):
            yield line.end()
