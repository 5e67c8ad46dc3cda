"""Sentences as the arrays that the networks read, the same in training and in use."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from extractor.sentences import split_sentences
from extractor.spelling import plain
from extractor.types import Span

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

WINDOW_PIECES = 254
_WORD_PIECES = 12
# Every punctuation mark splits, so that "dependent" in "p53-dependent" can be a trigger.
_WORD = re.compile(r"[^\W_]+|\S")
_SHAPES = [
    re.compile(pattern)
    for pattern in (
        r"[a-z]+",
        r"[A-Z]",
        r"[A-Z][a-z]+",
        r"[A-Z]+",
        r"[A-Z]{2,}s",
        r"\d+",
        r"[A-Z]+\d+[A-Z]*",
        r"[A-Z][a-z]+\d\w*",
        r"[a-z]+\d+[a-z]*",
        r"[a-z]+[A-Z]\w*",
        r"[A-Za-z]+",
        r"\w+",
        r"(?s).*",
    )
]
_PROTEIN_SHAPE = len(_SHAPES)
# Each shape comes with and without a space before it; 0 pads.
SHAPE_COUNT = 2 * (_PROTEIN_SHAPE + 1) + 1
# Those with a capital, as a gene symbol has.
SYMBOL_SHAPES = [
    1 + 2 * n + spaced
    for n, shape in enumerate(_SHAPES)
    for spaced in (0, 1)
    if "A-Z" in shape.pattern
]


@dataclass(frozen=True, slots=True)
class Word:
    span: Span
    pieces: tuple[int, ...]
    shape: int  # gives back the case and spacing that an uncased tokenizer drops
    is_protein: bool


Window = tuple[Word, ...]


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._spell = lru_cache(maxsize=1 << 16)(self._spell_afresh)

    def _spell_afresh(self, word: str) -> tuple[tuple[int, ...], int]:
        word = plain(word)
        pieces = self._tokenizer.encode(word, add_special_tokens=False).ids[:_WORD_PIECES]
        return tuple(pieces), next(n for n, shape in enumerate(_SHAPES) if shape.fullmatch(word))

    def windows(self, text: str, proteins: Iterable[Span] = ()) -> Iterator[Window]:
        """The text's sentences, cut where one outgrows the encoder.

        Each of `proteins` becomes one anonymous word, so that no event rests on a name.
        """
        hidden = _disjoint(proteins)
        position = 0
        for sentence in split_sentences(text):
            position = max(position, sentence.start)
            inside = hidden[_first_from(hidden, position) : _first_from(hidden, sentence.end)]
            words: list[Word] = []
            for protein in inside:
                words += self._words(text, position, protein.start)
                pieces, _ = self._spell("protein")
                words.append(Word(protein, pieces, _spaced(_PROTEIN_SHAPE, text, protein), True))
                position = protein.end
            yield from _cut([*words, *self._words(text, position, sentence.end)])

    def _words(self, text: str, start: int, end: int) -> Iterator[Word]:
        for match in _WORD.finditer(text, start, end):
            pieces, shape = self._spell(match[0])
            if pieces:
                span = Span(*match.span())
                yield Word(span, pieces, _spaced(shape, text, span), False)

    def arrays(self, windows: Sequence[Window]) -> dict[str, Ints]:
        """A padded batch, under the names of the encoder's inputs."""
        by_piece = (len(windows), max(map(piece_count, windows)) + 2)
        by_word = (len(windows), max(map(len, windows)))
        pieces, shapes, mask = (np.zeros(by_piece, np.int64) for _ in range(3))
        first, last = (np.zeros(by_word, np.int64) for _ in range(2))
        reverse = np.tile(np.arange(by_word[1], dtype=np.int64), (len(windows), 1))
        for row, words in enumerate(windows):
            sizes = np.array([len(word.pieces) for word in words])
            ids = [self._opening, *(p for word in words for p in word.pieces), self._closing]
            pieces[row, : len(ids)] = ids
            mask[row, : len(ids)] = 1
            shapes[row, 1 : len(ids) - 1] = np.repeat([word.shape for word in words], sizes)
            last[row, : len(words)] = sizes.cumsum()
            first[row, : len(words)] = sizes.cumsum() - sizes + 1
            reverse[row, : len(words)] = np.arange(len(words))[::-1]
        return {
            "pieces": pieces,
            "shapes": shapes,
            "mask": mask,
            "first": first,
            "last": last,
            "reverse": reverse,
        }


def piece_count(window: Window) -> int:
    return sum(len(word.pieces) for word in window)


def _spaced(shape: int, text: str, span: Span) -> int:
    return 1 + 2 * shape + (span.start == 0 or text[span.start - 1].isspace())


def _first_from(spans: Sequence[Span], position: int) -> int:
    return bisect_left(spans, position, key=lambda span: span.start)


def _disjoint(spans: Iterable[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
    return kept


def _cut(words: Sequence[Word]) -> Iterator[Window]:
    start = size = 0
    for n, word in enumerate(words):
        if size + len(word.pieces) > WINDOW_PIECES:
            yield tuple(words[start:n])
            start, size = n, 0
        size += len(word.pieces)
    if words:
        yield tuple(words[start:])
