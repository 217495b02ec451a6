"""Asks marks.onnx which sort of mark each pixel is part of. benchmarks/train_marks.py makes that network."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.pixels.masks import Mask, Window, morphed
from chartdesc.readers.drawings.pixels.runtime import onnxruntime
from chartdesc.readers.drawings.pixels.sorts import AREAS, STROKES
from chartdesc.readers.drawings.scene import Color, Pixels

_BLOCK = 32
_LARGEST_EM = 16
"""It has learnt from charts whose text is seldom more than this many pixels high."""
_LEAST_CENTERED = 0.22


@dataclass
class Sorted:
    """The index of each pixel's stroke and area, and the places of the markers' centres."""

    strokes: NDArray[np.uint8]
    areas: NDArray[np.uint8]
    centers: Floats

    def of(self, *sorts: str) -> Mask:
        """The pixels of any of these."""
        masks = (
            self.strokes == STROKES.index(one) if one in STROKES else self.areas == AREAS.index(one) for one in sorts
        )
        found: Mask = np.logical_or.reduce(list(masks))
        return found

    def within(self, window: Window) -> "Sorted":
        """A copy of one part, with its own origin."""
        strokes, centers = self.strokes[window].copy(), self.centers - (window[1].start, window[0].start)
        is_inside = ((centers >= 0) & (centers < strokes.shape[::-1])).all(axis=1)
        return Sorted(strokes, self.areas[window].copy(), centers[is_inside])


@cache
def _session() -> Any:
    runtime = onnxruntime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return runtime.InferenceSession(Path(__file__).with_name("marks.onnx").read_bytes(), options)


def sort_pixels(pixels: Pixels, page: Color, em: float) -> Sorted:
    """`em` is the size of the picture's text."""
    zoom = min(_LARGEST_EM / em, 1.0)
    small = pixels if zoom > 0.88 else cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    height, width = small.shape[:2]
    padded = np.pad(small, ((0, -height % _BLOCK), (0, -width % _BLOCK), (0, 0)), "edge")
    ink = (padded - np.array(page, np.float32)) * (1 if sum(page) < 3 * 128 else -1)
    found = _session().run(None, {"pixels": ink.transpose(2, 0, 1)[None]})
    strokes, areas, chances = (part[0, :height, :width] for part in found)
    strokes, areas = (
        cv2.resize(one, pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST_EXACT) for one in (strokes, areas)
    )
    return Sorted(strokes, areas, _peaks(chances) * (pixels.shape[1] / width))


def _peaks(chances: NDArray[np.float32]) -> Floats:
    """To a fraction of a pixel."""
    ys, xs = np.nonzero((chances > _LEAST_CENTERED) & (chances == morphed(chances, cv2.MORPH_DILATE, 3)))
    around = np.lib.stride_tricks.sliding_window_view(np.pad(chances, 1), (3, 3))[ys, xs] ** 2
    shifts = [(around.sum(axis=other) @ (-1, 0, 1)) / around.sum(axis=(1, 2)) for other in (1, 2)]
    return np.asarray(np.c_[xs + shifts[0], ys + shifts[1]] + 0.5, dtype=float)
