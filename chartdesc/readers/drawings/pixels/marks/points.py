"""Markers: their colours, the lines that they belong to, and the series that the others make."""

from collections import defaultdict

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.model.series import Marker
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.marks.lines import Line
from chartdesc.readers.drawings.pixels.masks import blobs_in, morphed
from chartdesc.readers.drawings.plots import Spot, Trace
from chartdesc.readers.drawings.scene import Color

_MOST_COLORS = 10
_SAME_HUE = 38


class Dots:
    """`places` are their centres. `inks` are how each differs from the ground under it."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas, is_point = canvas, canvas.sorts.of("point")
        places = canvas.sorts.centers
        places = places[canvas.at(morphed(is_point, cv2.MORPH_DILATE, 0.6 * canvas.em), places)]
        self._blobs = blobs_in(is_point, 4)
        lone = [one.box.width for one in self._blobs if 0.75 < one.box.width / one.box.height < 1.33]
        self.radius = float(np.median(lone)) / 2 if lone else 0.3 * canvas.em
        self.places = self._one_in_each_lone_marker(places)
        self.colors = self._colors()
        self.inks = self.colors - canvas.at(canvas.ground, self.places)
        self.is_free = np.ones(len(self.places), bool)

    def _one_in_each_lone_marker(self, places: Floats) -> Floats:
        """A triangle may be given two centres."""
        is_kept, places = np.ones(len(places), bool), places.copy()
        for box in (one.box for one in self._blobs[:500] if max(one.box.width, one.box.height) <= 2 * self.radius + 1):
            own = np.flatnonzero(((places >= box[:2]) & (places <= box[2:])).all(axis=1))
            if len(own) > 1:
                places[own[0]], is_kept[own[1:]] = places[own].mean(axis=0), False
        return places[is_kept]

    def _colors(self) -> Floats:
        """That at its middle; of an open marker, that of its rim."""
        canvas, turns = self._canvas, np.linspace(0, 2 * np.pi, 8, endpoint=False)
        rings = [share * self.radius * np.c_[np.cos(turns), np.sin(turns)] for share in (0.25, 0.55, 0.7, 0.85)]
        seen = np.array([[canvas.at(canvas.pixels, self.places + step) for step in ring] for ring in rings], float)
        seen = seen.reshape(len(rings), len(turns), -1, 3)
        middle, ground = np.median(seen[0], axis=0), canvas.at(canvas.ground, self.places)
        around = seen[1:].reshape(3 * len(turns), -1, 3)
        rim = around[np.abs(around - ground).max(axis=2).argmax(axis=0), np.arange(len(ground))]
        is_open = np.abs(middle - ground).max(axis=1) < np.minimum(0.25 * np.abs(rim - ground).max(axis=1), 25)
        return np.where(is_open[:, None], rim, middle)

    def unlike(self, color: Color) -> Floats:
        """How far each is from being of a colour. Being paler or bolder, as overlapping makes it, counts for little."""
        own = np.array(color, float) - (self.colors - self.inks)
        full = np.maximum(np.linalg.norm(own, axis=1), 1)
        share = (own * self.inks).sum(axis=1) / full**2
        aside = np.linalg.norm(self.inks - share[:, None] * own, axis=1) / np.clip(share, 0.6, 1.5)
        return np.asarray(aside + np.minimum(0.15 * full * np.abs(1 - share), 30) + 200 * (share < 0.15), dtype=float)

    def give_to(self, lines: list[Line]) -> None:
        """A line has the markers of its colour, if most of those lie on lines."""
        if not (lines and len(self.places)):
            return
        reach = self.radius + 0.5 * self._canvas.em
        apart = np.array([_distances(self.places, line, reach) for line in lines])
        unlike = np.array([self.unlike(line.ink.color) for line in lines])
        is_on = apart < 0.6 * self.radius + 2
        owners = np.where(is_on.any(axis=0), np.where(is_on, unlike + 3 * apart, np.inf).argmin(axis=0), -1)
        for index, line in enumerate(lines):
            own, is_alike = owners == index, unlike[index] < 1.5 * _SAME_HUE
            fellows = owners[is_alike] if (own & is_alike).sum() > 0.5 * own.sum() else owners
            if own.any() and (fellows >= 0).mean() > 0.6:
                line.markers = sorted(np.flatnonzero(own).tolist(), key=lambda at: self.places[at, 0])
                self.is_free &= ~own
        if self._canvas.size("point") < 0.25 * self._canvas.size("line"):
            # The knots of a noisy line.
            self.is_free &= apart.min(axis=0) > self.radius + 3

    def traces(self) -> list[Trace]:
        """One for each colour of the legend and each other common one; one for all where colour is a scale."""
        free = np.flatnonzero(self.is_free)
        if not free.size:
            return []
        keys = list(dict.fromkeys(self._canvas.keys))
        colors = keys + self._other_colors(free, keys)
        groups: dict[int, list[int]] = defaultdict(list)
        unlike = np.array([self.unlike(color)[free] - 8 * (color in keys) for color in colors])
        for dot, owner in zip(free.tolist(), unlike.argmin(axis=0).tolist(), strict=True):
            groups[owner].append(dot)
        # Overlapping and outlines give a few markers of one series another shade.
        is_one = not keys and max(map(len, groups.values())) > 0.85 * len(free) > 20
        is_each_its_own = is_one or (not keys and len(groups) > max(3, 0.5 * len(free)))
        if (
            is_each_its_own
            or len(groups) > max(_MOST_COLORS, len(keys))
            or (unlike.min(axis=0) > 1.5 * _SAME_HUE).mean() > 0.25
        ):
            return [self._trace(free.tolist(), colors[0], has_one_color=False)]
        return [self._trace(own, colors[owner], has_one_color=True) for owner, own in sorted(groups.items())]

    def _other_colors(self, free: np.ndarray, known: list[Color]) -> list[Color]:
        is_left, found = np.ones(len(free), bool), list[Color]()
        for color in known:
            is_left &= self.unlike(color)[free] > 1.5 * _SAME_HUE
        while is_left.sum() >= max((0.15 if known else 0.03) * len(free), 1) and len(found) <= _MOST_COLORS:
            trials = self.colors[free][is_left][:: int(is_left.sum()) // 12 + 1].astype(int).tolist()
            likes = [is_left & (self.unlike(tuple(one))[free] < _SAME_HUE) for one in trials]
            best = max(likes, key=np.count_nonzero)
            if not best.any() or (len(found + known) > 0 and best.sum() < 0.03 * len(free)):
                break
            red, green, blue = np.median(self.colors[free][best], axis=0).astype(int).tolist()
            found.append((red, green, blue))
            is_left &= ~best & (self.unlike(found[-1])[free] > 1.3 * _SAME_HUE)
        return found or [(0, 0, 0)] * (not known)

    def _trace(self, own: list[int], color: Color, has_one_color: bool) -> Trace:
        plot, places = self._canvas.plot, (self.places[own] + self._canvas.box[:2]).tolist()
        spots = [Spot(*plot.split(x, y), box=Box(x, y, x, y).grown(self.radius)) for x, y in sorted(places)]
        return Trace("scatter", Look(color, "point", marker=self.marker(own)), 0, spots, has_one_color=has_one_color)

    def marker(self, own: list[int]) -> Marker:
        """By how much of its box a lone one fills, and where."""
        lone = [blob for blob in self._blobs[:200] if 6 < blob.box.width < 2.6 * self.radius > blob.box.height > 6]
        masks = [blob.mask for blob in lone if any(blob.box.has(x, y) for x, y in self.places[own[:40]].tolist())]
        if not masks:
            return "circle"
        lean = np.median([abs(mask[: len(mask) // 2].mean() - mask[-(len(mask) // 2) :].mean()) for mask in masks])
        return "triangle" if lean > 0.25 else "square" if np.median([one.mean() for one in masks]) > 0.93 else "circle"

    def draw(self) -> None:
        """Accounts for their ink."""
        canvas = self._canvas
        discs = np.zeros_like(canvas.drawn)
        depth = cv2.distanceTransform(canvas.sorts.of("point").view(np.uint8), cv2.DIST_L2, 3)
        for (x, y), own in zip(self.places.tolist(), canvas.at(depth, self.places).tolist(), strict=True):
            cv2.circle(discs, (int(x), int(y)), round(1.45 * min(max(self.radius, own), 3 * self.radius) + 1), 1, -1)
        canvas.drawn |= discs
        heaped = sum(one.area for one in self._blobs if one.area > 6 * np.pi * self.radius**2)
        canvas.heaped = heaped / max(sum(one.area for one in self._blobs), 1)


def _distances(places: Floats, line: Line, reach: float) -> Floats:
    """From the line, which may go on a little at either end."""
    (first, _), (last, _) = line.path[[0, -1]]
    columns = np.arange(first, last + 0.25, 0.5)
    steps = np.linspace(-reach, reach, 9)[:, None]
    near = (places[:, 0] + steps).clip(columns[0], columns[-1])
    apart = np.hypot(near - places[:, 0], line.levels(near) - places[:, 1]).min(axis=0)
    low, high = np.sort([line.levels(places[:, 0] + side) for side in (-1.5, 1.5)], axis=0)
    is_crossed = (low <= places[:, 1]) & (places[:, 1] <= high) & (places[:, 0] > first) & (places[:, 0] < last)
    to_ends = np.hypot(*(places[:, None] - line.path[[0, -1]]).T).min(axis=0)
    return np.asarray(np.where(is_crossed, 0, np.minimum(apart, np.maximum(to_ends - reach, 0) + 1)), dtype=float)
