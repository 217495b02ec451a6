"""Colour bars, by which a heatmap is read."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.axes.labels import BOTTOM, LEFT, RIGHT, TOP, Surroundings
from chartdesc.readers.drawings.axes.rulers import Ruler, ruler_of
from chartdesc.readers.drawings.geometry import Box, around, clusters
from chartdesc.readers.drawings.scene import Color, Pixels, Scene, Shape

_FEWEST_STRIPS = 12
_NEAREST_COLOR = 22


@dataclass(eq=False)
class ColorBar:
    """Each of its `colors` stands at the same index of `places`."""

    box: Box
    ruler: Ruler
    places: Floats
    colors: Floats

    def place_of(self, color: Color) -> tuple[float, float]:
        """Where a colour stands, and how far off that may be. NaN for one that the bar does not have."""
        apart = np.linalg.norm(self.colors - color, axis=1)
        places = self.places[apart <= apart.min() + 1]
        return (float(places.mean()), float(np.ptp(places)) / 2) if apart.min() < _NEAREST_COLOR else (math.nan, 0.0)


def take_color_bars(scene: Scene) -> list[ColorBar]:
    """Narrow pictures, and rows of narrow strips, with a scale beside them."""
    bars = []
    for box, pixels, parts in _narrow_things(scene):
        axis = int(box.height > box.width)
        if ruler := _scale_beside(box, axis, scene):
            shown = pixels()
            colors = (shown[:, shown.shape[1] // 2] if axis else shown[shown.shape[0] // 2]).astype(float)
            counts = np.unique(colors, axis=0, return_counts=True)[1]
            if len(counts) < _FEWEST_STRIPS or counts.max() > 0.3 * len(colors):
                continue
            places = box[axis] + (np.arange(len(colors)) + 0.5) / len(colors) * box.size(axis)
            is_hidden = np.array(
                [any(abs(place - tick) < 0.12 * scene.em for tick in ruler.places[1:-1]) for place in places]
            )
            colors = np.stack([np.interp(places, places[~is_hidden], part[~is_hidden]) for part in colors.T], -1)
            bars.append(ColorBar(box, ruler, places, colors))
            room = box.grown(0.8 * scene.em)
            scene.shapes = [shape for shape in scene.shapes if shape not in parts and not room.holds(shape.box)]
            scene.pictures = [picture for picture in scene.pictures if not room.holds(picture.box)]
            scene.texts = [text for text in scene.texts if text not in ruler.texts]
    return bars


def _is_narrow(box: Box, em: float) -> bool:
    short, long = sorted((box.width, box.height))
    return 0.25 * em < short < 4 * em and long > max(2.8 * short, 3 * em)


def _narrow_things(scene: Scene) -> list[tuple[Box, Callable[[], Pixels], set[Shape]]]:
    found = [(one.box, one.pixels, set[Shape]()) for one in scene.pictures if _is_narrow(one.box, scene.em)]
    small = [
        s
        for s in scene.shapes
        if s.paint.fill and len(s.xs) == 4 and max(s.box.width, s.box.height) < 4 * scene.em and not s.marker
    ]
    for axis in (0, 1) if len(small) >= _FEWEST_STRIPS else ():
        for strips in clusters(small, lambda shape: shape.box.middle(1 - axis), 0.01 * scene.em):  # noqa: B023
            box = around(shape.box for shape in strips)
            is_whole = sum(shape.box.size(axis) for shape in strips) > 0.95 * box.size(axis)
            is_fine = all(shape.box.size(axis) < 0.6 * shape.box.size(1 - axis) for shape in strips)
            if (
                len({shape.color for shape in strips}) >= _FEWEST_STRIPS
                and is_whole
                and is_fine
                and _is_narrow(box, scene.em)
            ):
                colors = np.array(
                    [shape.color for shape in sorted(strips, key=lambda shape: shape.box[axis])], np.uint8
                )
                found.append((box, (colors[:, None] if axis else colors[None]).copy, set(strips)))
    return found


def _scale_beside(box: Box, axis: int, scene: Scene) -> Ruler | None:
    near = Surroundings(scene)
    for side in (RIGHT, LEFT) if axis else (BOTTOM, TOP):
        ruler = near.ruler_beside(box, side, [text for text in scene.texts if box.distance(text.box) < 2 * scene.em])
        if ruler and not ruler.is_ticked:
            # Labels at the very ends are pushed inwards.
            ends = [
                next((end for end in box[axis::2] if abs(end - place) < 0.6 * label[0].box.size(axis)), place)
                for place, label in zip(ruler.places, ruler.labels, strict=True)
            ]
            flush = ruler_of(axis, ruler.labels, ends, scene)
            if flush.fit and (not ruler.fit or len(ends) == 2 or flush.fit.miss < ruler.fit.miss):
                ruler = flush
        if ruler and ruler.is_numeric:
            return ruler
    return None
