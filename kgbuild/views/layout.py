"""Where the page draws things: boxes as on their own map, and edges bent around them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from kgbuild.pathways.comparison import Finding
from kgbuild.pathways.model import Box, Point

_Spot = tuple[Box, Point]

FONT_SIZE = 18
_LETTER_WIDTH = 0.62 * FONT_SIZE
# Room around a label, for its frame and for a short edge to show.
_ROOM = np.array([58, 44])
_FRAME = np.array([22, 24])
_ROUNDS = 300
_BENDS = (0.0, 0.12, -0.12, 0.22, -0.22, 0.34, -0.34, 0.48, -0.48)


@dataclass(frozen=True, slots=True)
class Layout:
    spots: list[_Spot]  # a box that its map draws twice has two
    routes: list[tuple[int, int, float]]  # from spot, to spot, and roundness, clockwise if positive


def lay_out(findings: Sequence[Finding]) -> Layout:
    """A route for each finding. Earlier ones get the straighter ways."""
    ends = _ends(findings)
    numbers = {spot: n for n, spot in enumerate(dict.fromkeys(s for pair in ends for s in pair))}
    sizes = np.array([(len(box.label) * _LETTER_WIDTH, FONT_SIZE) for box, _ in numbers])
    sizes = sizes.reshape(-1, 2)
    at = _move_apart(np.array([point for _, point in numbers], float).reshape(-1, 2), sizes)
    bends: dict[tuple[int, int], float] = {}
    for a, b in ((numbers[source], numbers[target]) for source, target in ends):
        # The way back, bent to its own other side, would lie on top of this one.
        free = [bend for bend in _BENDS if bends.get((b, a)) != -bend]
        bends[a, b] = free[int(_boxes_crossed(at, sizes, a, b, free).argmin())]
    spots = [(box, (round(x), round(y))) for (box, _), (x, y) in zip(numbers, at, strict=True)]
    return Layout([*spots], [(a, b, bend) for (a, b), bend in bends.items()])


def _ends(findings: Sequence[Finding]) -> list[tuple[_Spot, _Spot]]:
    """A reference edge runs where its map draws it; any other between the nearest copies."""
    places = defaultdict(list)
    for edge in (finding.reference for finding in findings if finding.reference):
        places[edge.source].append(edge.ends[0])
        places[edge.target].append(edge.ends[1])
    ends = []
    for finding in findings:
        source, target = finding.source, finding.target
        ways = product(places[source] or [source.place], places[target] or [target.place])
        a, b = (
            finding.reference.ends if finding.reference else min(ways, key=lambda w: math.dist(*w))
        )
        ends.append(((source, a), (target, b)))
    return ends


def _move_apart(at: NDArray[np.float64], sizes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Our labels are larger than KEGG's, so neighbours must give way."""
    needed = (sizes[:, None] + sizes[None]) / 2 + _ROOM
    order = np.sign(np.subtract.outer(np.arange(len(at)), np.arange(len(at))))[..., None]
    for _ in range(_ROUNDS):
        apart = at[:, None] - at[None]
        overlap = needed - np.abs(apart)
        clashing = (overlap > 0).all(-1, keepdims=True) & (order != 0)
        if not clashing.any():
            break
        # Each clashing pair parts along the axis that needs the smaller move.
        axis = np.arange(2) == overlap.argmin(-1)[..., None]
        away = np.where(apart == 0, order, np.sign(apart))
        at = at + (clashing * axis * away * (overlap / 3 + 0.5)).sum(1)
    return at


def _boxes_crossed(
    at: NDArray[np.float64], sizes: NDArray[np.float64], a: int, b: int, bends: Sequence[float]
) -> NDArray[np.int64]:
    """For each bend, how many boxes vis-network's quadratic curve from `a` to `b` would touch."""
    start, end, bend = complex(*at[a]), complex(*at[b]), np.array(bends)[:, None]
    control = start + (end - start) * (1 + np.abs(bend)) / 2 * np.exp(-0.5j * np.pi * bend)
    t = np.linspace(0, 1, 40)
    curve = ((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)[..., None]
    width, height = ((sizes + _FRAME) / 2).T
    inside = (np.abs(curve.real - at[:, 0]) < width) & (np.abs(curve.imag - at[:, 1]) < height)
    crossed: NDArray[np.int64] = inside.any(1).sum(1)
    return crossed
