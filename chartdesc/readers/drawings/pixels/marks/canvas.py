"""The pixels of one plot, with the sort of mark at each, and which of them have been accounted for."""

from functools import cached_property

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.pixels.masks import Mask, Window, morphed, odd, window_of
from chartdesc.readers.drawings.pixels.network import Sorted
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.scene import Color, Pixels


class Canvas:
    """Places are counted from the corner of its `box`. What lies under a legend is `covered`."""

    def __init__(self, plot: Plot, image: Pixels, sorts: Sorted, noise: int) -> None:
        self.plot, self.em, self.noise = plot, plot.scene.em, noise
        room = plot.reach if plot.frame.is_open else plot.frame.box.grown(2)
        self.box = Box(*map(round, room.cut(Box(0, 0, *image.shape[1::-1]))))
        self.pixels = np.ascontiguousarray(image[window_of(self.box)])
        self.sorts = sorts.within(window_of(self.box))
        self.covered = np.zeros(self.pixels.shape[:2], bool)
        for legend in plot.legends:
            self.covered[self.window(legend.grown(0.45 * self.em, 0.35 * self.em))] = True
        self.sorts.strokes[self.covered] = self.sorts.areas[self.covered] = 0
        inside = np.zeros_like(self.covered)
        inside[self.window(plot.frame.box.grown(-1.6))] = True
        if not plot.frame.is_open or len(plot.frame.rulers) > 1:
            is_edge = morphed(inside, cv2.MORPH_DILATE, 7) & ~inside & (np.ptp(self.pixels, axis=2) < 25)
            self.sorts.strokes[is_edge & ~self.sorts.of("point")] = 0
        self.sorts.centers = self.sorts.centers[~self.at(self.covered, self.sorts.centers)]
        self.drawn = np.zeros(self.covered.shape, np.uint8)
        """Where a mark that was read would be, if it were drawn again."""
        self.heaped = 0.0
        """The share of the markers' ink that lies in heaps."""
        self.guided = np.zeros_like(self.covered)

    def window(self, box: Box) -> Window:
        """The index of a box of the page."""
        left, top = self.box[:2]
        return window_of(Box(box.left - left, box.top - top, box.right - left, box.bottom - top))

    def at(self, image: np.ndarray, spots: Floats) -> np.ndarray:
        """What an image has at some places."""
        height, width = self.pixels.shape[:2]
        found: np.ndarray = image[
            spots[:, 1].astype(int).clip(0, height - 1), spots[:, 0].astype(int).clip(0, width - 1)
        ]
        return found

    def size(self, *sorts: str) -> float:
        """How much there is of some sorts, in square ems."""
        return int(self.sorts.of(*sorts).sum()) / self.em**2

    @cached_property
    def ground(self) -> Pixels:
        """The pixels without the strokes."""
        is_free = ~morphed(self.sorts.strokes > 0, cv2.MORPH_DILATE, 3)[::2, ::2]
        small = self.pixels[::2, ::2]
        paper = np.median(small[is_free], axis=0) if is_free.any() else np.array(self.plot.background)
        reach = (max(odd(0.6 * self.em), 3),) * 2
        total, count = (cv2.blur(one.astype(np.float32), reach) for one in (small * is_free[..., None], is_free))
        mean = (total + 0.01 * paper) / (count[..., None] + 0.01)
        patched = np.where(is_free[..., None], small, mean).astype(np.uint8)
        return np.asarray(cv2.resize(cv2.medianBlur(patched, 5), self.pixels.shape[1::-1]), np.uint8)

    @cached_property
    def keys(self) -> list[Color]:
        """The colours of the lines and markers in its legend."""
        return [entry.key.paint.stroke or entry.key.color for entry in self.plot.entries if entry.look.mark != "bar"]

    def draw_line(self, points: Floats, width: float) -> None:
        """Accounts for the ink along a path."""
        cv2.polylines(self.drawn, [points.astype(np.int32)], False, 1, max(round(width + 0.35 * self.em), 3))

    def unexplained(self, *sorts: str) -> Mask:
        """The ink of some sorts that no mark accounts for."""
        found: Mask = self.sorts.of(*sorts) & (self.drawn == 0)
        return found
