"""Filled areas that have no line of their own, and box plots."""

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Box, box_of
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.marks.points import Dots
from chartdesc.readers.drawings.pixels.marks.ranges import run_through
from chartdesc.readers.drawings.pixels.masks import Blob, Mask, blobs_in, contrast, morphed, near, runs_in, usual
from chartdesc.readers.drawings.pixels.solids import palette_of, smoothed
from chartdesc.readers.drawings.pixels.sorts import AREAS
from chartdesc.readers.drawings.plots import Spot, Trace
from chartdesc.readers.drawings.scene import Paint, Shape, difference

_SAME_FILL = 14


def area_shapes(canvas: Canvas, is_free: Mask) -> list[Shape]:
    """An outline for each colour that has one stretch in nearly every column."""
    em, smooth, shapes = canvas.em, smoothed(canvas.pixels, canvas.em), []
    for color in palette_of(smooth, is_free, 2 * em * em, canvas.noise + 8)[:12]:
        own = morphed(
            morphed(near(smooth, color, canvas.noise + 8) & is_free, cv2.MORPH_CLOSE, 5), cv2.MORPH_OPEN, 1, 3
        )
        columns = np.flatnonzero(own.any(axis=0))
        tops, bottoms = own.argmax(axis=0)[columns] - 0.25, len(own) - own[::-1].argmax(axis=0)[columns] + 0.25
        if len(columns) > 3 * em and own.sum() > 0.8 * (bottoms - tops).sum() and np.diff(columns).max() < 6 * em:
            xs, ys = np.r_[columns, columns[::-1]] + 0.5, np.r_[tops, bottoms[::-1]]
            shapes.append(
                Shape((xs + canvas.box.left).tolist(), (ys + canvas.box.top).tolist(), Paint(fill=color), 0, True)
            )
            canvas.drawn |= morphed(own, cv2.MORPH_DILATE, 5)
    return shapes


def boxes_in(canvas: Canvas, dots: Dots) -> list[Trace]:
    """A trace for each colour. The markers in line with a box and beyond its whiskers are its outliers."""
    plot, is_whisker = canvas.plot, contrast(canvas.pixels, usual(canvas.pixels[canvas.sorts.areas == 0])) > 95
    is_whisker |= canvas.sorts.of("whisker")
    bodies = blobs_in(morphed(_insides(canvas), cv2.MORPH_OPEN, 3), 0.3 * canvas.em**2)
    bodies = [part for body in bodies for part in _side_by_side(canvas, body)]
    stems = [sum(_stem(is_whisker, one.box, along) is not None for one in bodies) for along in (0, 1)]
    plot.along = int(stems[1] > stems[0])
    traces: list[Trace] = []
    for body in sorted(bodies, key=lambda one: one.box.middle(plot.along)):
        if spot := _box(canvas, body, is_whisker, dots):
            color = usual(canvas.pixels[body.window][body.mask])
            own = next((one for one in traces if difference(one.look.color, color) < _SAME_FILL), None)
            if own is None:
                traces.append(own := Trace("box", Look(color, "bar"), 0, []))
            own.spots.append(spot)
            # Its whiskers and outliers are in line with it.
            (canvas.drawn.T if plot.along else canvas.drawn)[:, body.window[1 - plot.along]] = 1
    return traces


def _insides(canvas: Canvas) -> Mask:
    """An empty box is the room that its outline closes in, of which the network sees only a part."""
    is_box, apart = canvas.sorts.of("box"), contrast(canvas.pixels, usual(canvas.pixels[canvas.sorts.areas == 0]))
    if (apart[is_box] > canvas.noise + 6).mean() < 0.4:
        is_room = np.zeros_like(is_box)
        for room in blobs_in(~morphed(apart > 95, cv2.MORPH_CLOSE, 3), 12):
            if room.area > 0.9 * room.box.area and is_box[room.window].mean() > 0.25:
                is_room[room.window] = True
        is_box = morphed(morphed(is_room, cv2.MORPH_CLOSE, 5), cv2.MORPH_DILATE, 3)
        canvas.sorts.areas[canvas.sorts.of("box")] = 0
        canvas.sorts.areas[is_box] = AREAS.index("box")
    return is_box


def _side_by_side(canvas: Canvas, body: Blob) -> list[Blob]:
    """The boxes of a group touch, and differ in colour."""
    smooth = smoothed(canvas.pixels[body.window], canvas.em)
    colors = palette_of(smooth, body.mask, 0.08 * body.area, canvas.noise + 8)
    masks = (morphed(near(smooth, one, canvas.noise + 8) & body.mask, cv2.MORPH_CLOSE, 7) for one in colors)
    parts = [
        part for mask in masks for part in blobs_in(morphed(mask, cv2.MORPH_DILATE, 3), 0.08 * body.area, body.box[:2])
    ]
    return parts if len(colors) > 1 and len(parts) > 1 else [body]


def _stem(is_whisker: Mask, box: Box, along: int) -> tuple[int, int] | None:
    """The ends of the whiskers through a box's middle."""
    middle, (first, last) = int(box.middle(along)), map(int, box.span(1 - along))
    row = (is_whisker.T if along else is_whisker)[:, max(middle - 2, 0) : middle + 3].sum(axis=1) > 0
    row[max(first - 2, 0) : last + 2] = True
    run = run_through(morphed(row[None], cv2.MORPH_CLOSE, 3, 1)[0], (first + last) / 2)
    return run if run and run[1] - run[0] > last - first + 7 else None


def _box(canvas: Canvas, body: Blob, is_whisker: Mask, dots: Dots) -> Spot | None:
    along, box = canvas.plot.along, body.box
    inside = canvas.pixels[body.window].swapaxes(0, along)
    across = np.median(contrast(inside, usual(inside))[:, 2:-2], axis=1) if min(inside.shape[:2]) > 4 else np.zeros(0)
    whiskers = _stem(is_whisker, box, along)
    if body.area < 0.8 * box.area or not whiskers or across.size < 5:
        return None
    if whiskers[1] - whiskers[0] > 0.97 * canvas.plot.frame.box.size(1 - along):
        # What runs from edge to edge is a line of the grid.
        return None
    (left, top), (first, last) = canvas.plot.split(*canvas.box[:2]), box.span(1 - along)
    weights = across
    # The box's own edges are as bold as its median.
    inner = [run for run in runs_in(weights > 20) if run[0] > 2 and run[1] < len(weights) - 2]
    if not inner:
        return None
    median = first + sum(max(inner, key=lambda run: weights[slice(*run)].max())) / 2
    is_in_line = np.abs(dots.places[:, along] - box.middle(along)) < 3
    levels = dots.places[is_in_line, 1 - along].tolist()
    outliers = tuple(top + level for level in levels if not whiskers[0] <= level <= whiskers[1])
    start, end = box.span(along)
    whole = box_of(along, (left + start, left + end), (top + first, top + last))
    ends = top + whiskers[0] + 1, top + whiskers[1] - 1
    low, high = top + first + 0.5, top + last - 0.5
    return Spot(whole.middle(along), top + median, low=low, high=high, box=whole, whiskers=ends, outliers=outliers)


def is_symmetric(body: Blob, is_stroke: Mask) -> bool:
    """As a violin is about the stroke along its middle. It is neither a disc nor a rectangle."""
    for mask, strokes in ((body.mask, is_stroke[body.window]), (body.mask.T, is_stroke[body.window].T)):
        middle, widths = mask.shape[1] // 2, mask.sum(axis=1)
        has_spine = strokes[:, max(middle - 3, 0) : middle + 4].any(axis=1).mean() > 0.3
        if has_spine and (mask & mask[:, ::-1]).sum() > 0.82 * body.area and widths.mean() < 0.72 * widths.max():
            return True
    return False
