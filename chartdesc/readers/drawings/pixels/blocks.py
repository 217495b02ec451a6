"""Cuts an area of one colour into bars."""

from itertools import pairwise

import numpy as np

from chartdesc.readers.drawings.geometry import Box, box_of
from chartdesc.readers.drawings.pixels.masks import (
    Blob,
)


def is_outlined(blob: Blob) -> bool:
    """Whether it lies along three sides of its box."""
    mask = blob.mask
    sides = mask[:3].any(axis=0), mask[-3:].any(axis=0), mask[:, :3].any(axis=1), mask[:, -3:].any(axis=1)
    return sum(side.mean() > 0.7 for side in sides) >= 3


def as_bars(blob: Blob, em: float) -> list[Box]:
    """One rectangle, or several that touch. Nothing for any other shape."""
    box = blob.box
    is_small = max(box.width, box.height) < 2 * em
    if blob.area >= (0.93 if is_small else 0.88) * box.area and is_outlined(blob):
        rows, columns = (np.flatnonzero(blob.mask.mean(axis=axis) > 0.5).tolist() for axis in (1, 0))
        if is_small or (not _steps(blob, 0)[1:] and not _steps(blob, 1)[1:]):
            return [Box(box.left + columns[0], box.top + rows[0], box.left + columns[-1] + 1, box.top + rows[-1] + 1)]
    if is_small:
        return [box] * (blob.area > 0.75 * box.area)
    fitting = [
        steps
        for axis in (0, 1)
        if (steps := _steps(blob, axis)) and abs(sum(one.area for one in steps) - blob.area) < 0.06 * blob.area
    ]
    return min(fitting, key=_unevenness, default=[])


def _steps(blob: Blob, axis: int) -> list[Box]:
    """The stretches along an axis over which both edges stay level, cut to the usual width of a bar."""
    mask = blob.mask.T if axis else blob.mask
    firsts, lasts = mask.argmax(axis=0), mask.shape[0] - mask[::-1].argmax(axis=0)
    cuts = np.flatnonzero((np.abs(np.diff(firsts)) > 1) | (np.abs(np.diff(lasts)) > 1)) + 1
    stretches = [
        (a, b)
        for a, b in pairwise([0, *cuts.tolist(), len(firsts)])
        if b - a >= 4 and max(np.ptp(firsts[a + 1 : b - 1]), np.ptp(lasts[a + 1 : b - 1])) <= 2
    ]
    if sum(b - a for a, b in stretches) < 0.85 * len(firsts):
        return []
    unit = float(np.median([b - a for a, b in stretches]))
    start, side = blob.box[axis], blob.box[1 - axis]
    return [
        box_of(
            axis,
            (start + left, start + right),
            (side + float(np.median(firsts[a:b])), side + float(np.median(lasts[a:b]))),
        )
        for a, b in stretches
        for left, right in pairwise(np.linspace(a, b, max(round((b - a) / unit), 1) + 1).tolist())
    ]


def _unevenness(boxes: list[Box]) -> float:
    return min(
        float(np.std(sizes) / np.mean(sizes)) for sizes in ([box.size(axis) for box in boxes] for axis in (0, 1))
    ) + 0.02 * len(boxes)
