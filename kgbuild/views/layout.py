"""Where the page draws a pathway's boxes: as on its own map, moved apart to fit larger labels."""

from collections.abc import Iterable

import numpy as np

from kgbuild.pathways.model import Box

FONT_SIZE = 16
_LETTER_WIDTH = 0.62 * FONT_SIZE
# Room around a label, for its frame and for a short edge to show.
_ROOM = np.array([46, 34])
_ROUNDS = 300


def place(boxes: Iterable[Box]) -> dict[Box, tuple[float, float]]:
    unique = list(dict.fromkeys(boxes))
    at = np.array([(box.x, box.y) for box in unique], float).reshape(-1, 2)
    sizes = np.array([(len(box.label) * _LETTER_WIDTH, FONT_SIZE) for box in unique]).reshape(-1, 2)
    needed = (sizes[:, None] + sizes[None]) / 2 + _ROOM
    order = np.sign(np.subtract.outer(*[np.arange(len(unique))] * 2))[..., None]
    for _ in range(_ROUNDS):
        apart = at[:, None] - at[None]
        overlap = needed - np.abs(apart)
        clashing = (overlap > 0).all(-1, keepdims=True) & (order != 0)
        if not clashing.any():
            break
        # Each clashing pair parts along the axis that needs the smaller move.
        axis = np.arange(2) == overlap.argmin(-1)[..., None]
        away = np.where(apart == 0, order, np.sign(apart))
        at += (clashing * axis * away * (overlap / 3 + 0.5)).sum(1)
    return {box: (round(x), round(y)) for box, (x, y) in zip(unique, at.tolist(), strict=True)}
