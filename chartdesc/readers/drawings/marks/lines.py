"""Lines."""

import math
from itertools import pairwise

import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.looks import line_look
from chartdesc.readers.drawings.plots import GAP, Plot, Spot, Trace
from chartdesc.readers.drawings.scene import Shape, difference


def read_lines(plot: Plot) -> None:
    """Pieces of one look that follow each other are one line, with gaps."""
    shapes = [shape for shape in plot.shapes if not shape.is_closed and not shape.marker and shape.paint.stroke]
    plot.take(shapes)
    traces: list[Trace] = []
    last: Shape | None = None
    for shape in shapes:
        spots, look = _spots(shape, plot), line_look(shape)
        if not spots:
            plot.unread += ["lines"] * (shape.box.cut(plot.seen(shape)).area > 0)
            continue
        # A line whose colour changes along its way is drawn step by step.
        is_step = (
            last is not None and len(last.xs) == len(shape.xs) == 2 and _touch(traces[-1].spots[-1], spots[0], plot)
        )
        earlier = next((one for one in reversed(traces[-40:]) if one.look == look or is_step), None)
        if earlier and spots[0].place >= earlier.spots[-1].place - plot.scene.slack / 2:
            is_joined = _touch(earlier.spots[-1], spots[0], plot)
            earlier.spots += spots[1:] if is_joined else [Spot(spots[0].place, GAP), *spots]
            earlier.has_one_color &= earlier.look.color == look.color
        else:
            traces.append(Trace("line", look, shape.order, spots))
        last = shape
    plot.traces += _with_pieces_joined(traces, plot)


def _with_pieces_joined(traces: list[Trace], plot: Plot) -> list[Trace]:
    """A line may go on in another dash or weight, as a forecast does. It stays two where the legend has both."""
    joined: list[Trace] = []
    for trace in sorted(traces, key=lambda trace: trace.spots[0].place):
        color = trace.look.color
        is_keyed_twice = sum(difference(entry.look.color, color) < 3 for entry in plot.entries) > 1
        alike = (
            one for one in joined[-60:] if one.look == trace.look or (one.look.color == color and not is_keyed_twice)
        )
        before = [one for one in alike if one.spots[-1].place <= trace.spots[0].place + plot.scene.slack / 2]
        touching = [one for one in before if _touch(one.spots[-1], trace.spots[0], plot)]
        if earlier := next(iter(touching or [one for one in before if one.look == trace.look]), None):
            earlier.spots += trace.spots[1:] if touching else [Spot(trace.spots[0].place, GAP), *trace.spots]
            earlier.look = max(earlier.look, trace.look, key=lambda look: (look.alpha, not look.dashes))
        else:
            joined.append(trace)
    return joined


def _touch(one: Spot, other: Spot, plot: Plot) -> bool:
    return math.hypot(one.place - other.place, one.level - other.level) <= plot.scene.slack / 4


def _spots(shape: Shape, plot: Plot) -> list[Spot]:
    """Its vertices, with a gap for each run of those that are clipped."""
    left, top, right, bottom = plot.seen(shape)
    spots: list[Spot] = []
    for x, y in zip(shape.xs, shape.ys, strict=True):
        place, level = (y, x) if plot.along else (x, y)
        if left <= x <= right and top <= y <= bottom:
            if not spots or place != spots[-1].place or level != spots[-1].level:
                spots.append(Spot(place, level))
        elif spots and spots[-1].level == spots[-1].level:
            spots.append(Spot(spots[-1].place, GAP))
    spots = spots[:-1] if spots and math.isnan(spots[-1].level) else spots
    return spots[::-1] if spots and spots[0].place > spots[-1].place else spots


def is_ordered(trace: Trace, slack: float) -> bool:
    """Whether it never turns back."""
    return all(b.place >= a.place - slack for a, b in pairwise(trace.spots))


def levels_at(trace: Trace, places: list[float], slack: float) -> Floats:
    """Where a line is at these places. NaN beyond its ends, and all along one that turns back."""
    own = [spot.place for spot in trace.spots]
    if not is_ordered(trace, slack):
        return np.full(len(places), np.nan)
    wanted = np.asarray(places, dtype=float)
    levels = np.interp(wanted, own, [spot.level for spot in trace.spots])
    return np.where((wanted < own[0] - slack) | (wanted > own[-1] + slack), np.nan, levels)
