"""What shows how far a value may be off: bands round lines, and error bars."""

import cv2
import numpy as np

from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.masks import Mask, morphed, runs_in, usual
from chartdesc.readers.drawings.plots import Spot, Trace

_MOST_WITH_BARS = 200


def run_through(row: Mask, at: float) -> tuple[int, int] | None:
    """The stretch that is set round a place."""
    return next(((start, end) for start, end in runs_in(row) if start - 1 <= at <= end + 1), None)


def attach_error_bars(canvas: Canvas, traces: list[Trace]) -> None:
    """Where whiskers go through most values of a series, and through no other series' value."""
    plot, is_whisker = canvas.plot, canvas.sorts.of("whisker")
    spots = [spot for trace in traces for spot in trace.spots if spot.level == spot.level]
    if is_whisker.sum() < canvas.em or len(spots) > _MOST_WITH_BARS:
        return
    is_whisker = is_whisker | _goes_on_in_bars(canvas, is_whisker)
    own, either = (
        morphed(mask.T if plot.along else mask, cv2.MORPH_DILATE, 3, 1)
        for mask in (is_whisker, is_whisker | canvas.sorts.of("point", "line"))
    )
    left, top = plot.split(*canvas.box[:2])
    for trace in traces:
        found: dict[Spot, tuple[float, float]] = {}
        for spot in trace.spots:
            column = min(max(int(spot.place - left), 0), own.shape[1] - 1)
            run = run_through(either[:, column], spot.level - top)
            if run and own[run[0] : run[0] + 2, column].any() and own[run[1] - 2 : run[1], column].any():
                low, high = top + run[0] + 0.5, top + run[1] - 0.5
                shared = sum(abs(one.place - spot.place) < 2 and low <= one.level <= high for one in spots) > 1
                is_a_stalk = min(abs(low - plot.floor), abs(high - plot.floor)) < 3
                is_half_hidden = min(spot.level - low, high - spot.level) < 2 < high - low - 2
                found |= {} if shared or is_a_stalk or is_half_hidden else {spot: (low, high)}
        for spot, ends in found.items() if len(found) >= 0.5 * len(trace.spots) else ():
            spot.low, spot.high = ends


def _goes_on_in_bars(canvas: Canvas, is_whisker: Mask) -> Mask:
    """The network loses a dark whisker against a bar."""
    gray, color = canvas.pixels.max(axis=2), usual(canvas.pixels[is_whisker])
    is_thin = morphed(gray, cv2.MORPH_BLACKHAT, *canvas.plot.split(7, 1)) > 30
    found: Mask = is_thin & morphed(canvas.sorts.areas > 0, cv2.MORPH_DILATE, canvas.em) & (gray < max(color) + 50)
    return found


def attach_bands(canvas: Canvas, lines: list[Trace]) -> Mask:
    """Gives each line the band that it alone runs inside. The result has the fills that go with lines."""
    is_fill = canvas.sorts.of("fill")
    taken, (left, top) = np.zeros_like(is_fill), canvas.box[:2]
    if not lines or canvas.plot.along or canvas.size("fill") < 2:
        return taken
    either, columns = is_fill | canvas.sorts.of("line", "point"), np.arange(is_fill.shape[1])
    paths = [np.array([(spot.place - left, spot.level - top) for spot in line.spots]).T for line in lines]
    levels = np.array([np.interp(columns, xs, ys, left=np.nan, right=np.nan) for xs, ys in paths])
    for line, own in zip(lines, levels, strict=True):
        seen, ends = np.flatnonzero(~np.isnan(own)).tolist(), dict[int, tuple[int, int]]()
        for column in seen:
            run = run_through(either[:, column], own[column])
            if run and is_fill[slice(*run), column].any():
                taken[slice(*run), column] = True
                is_inside = run[0] + 2 < own[column] < run[1] - 2
                is_alone = ((run[0] <= levels[:, column]) & (levels[:, column] <= run[1])).sum() == 1
                ends |= {column: run} if is_inside and is_alone else {}
        if len(ends) > 0.7 * len(seen):
            for spot in line.spots:
                near = min(ends, key=lambda column: abs(column + left - spot.place))
                if abs(near + left - spot.place) < 0.4 * canvas.em:
                    spot.low, spot.high = (top + end for end in ends[near])
    return taken
