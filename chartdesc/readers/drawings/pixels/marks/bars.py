"""Makes whole bars of the rectangles of a plot, which hatching, printed numbers and legends cut to pieces."""

import numpy as np

from chartdesc.readers.drawings.geometry import around, box_of, clusters
from chartdesc.readers.drawings.marks import bars
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.solids import rectangle
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.scene import Color, Shape, difference

_THINNEST = 0.6
"""As a share of the usual thickness."""


def read_bars(canvas: Canvas) -> None:
    """Of the plot's shapes, which are its rectangles."""
    plot = canvas.plot
    plot.shapes = [one for one in plot.shapes if not any(box.grown(3).holds(one.box) for box in plot.legends)]
    for shape in plot.shapes:
        shape.marker = None
    bars.orient(plot)
    plot.shapes = _standing(plot, _whole(plot)) if plot.shapes else []
    bars.read_bars(plot)
    for box in (spot.box for trace in plot.traces for spot in trace.spots if spot.box):
        canvas.drawn[canvas.window(box.grown(2.5))] = 1
    plot.shapes = []


def _whole(plot: Plot) -> list[Shape]:
    along, shapes = plot.along, plot.shapes
    sizes = np.array([(one.box.size(along), one.box.size(plot.up)) for one in shapes])
    order = np.argsort(sizes[:, 0])
    usual = sizes[order, 0][np.searchsorted(np.cumsum(sizes[order, 1]), sizes[:, 1].sum() / 2)]
    shapes = [one for one in shapes if one.box.size(along) >= _THINNEST * usual]
    # What is flat and wider than the rest is the line that the bars stand on.
    shapes = [one for one in shapes if one.box.size(plot.up) > 4 or one.box.size(along) < 1.4 * usual]
    found: list[Shape] = []
    for stack in clusters(shapes, lambda one: one.box.middle(along), 0.25 * usual):
        parts: dict[Color, list[Shape]] = {}
        for shape in sorted(stack, key=lambda one: -one.box.area):
            parts.setdefault(next((one for one in parts if difference(one, shape.color) < 12), shape.color), []).append(
                shape
            )
        boxes = {color: around(one.box for one in own) for color, own in parts.items()}
        # A bar shows paler through a legend, and a hatched one has patches of a second colour.
        kept = [
            (color, box)
            for color, box in boxes.items()
            if not any(
                other is not box and other.grown(2).holds(box) and other.area > box.area for other in boxes.values()
            )
            and (len(boxes) == 1 or box.size(plot.up) > 3)
        ]
        span = around(box for _, box in kept or boxes.items()).span(along)
        for color, box in kept:
            found.append(rectangle(box_of(along, span, box.span(plot.up)), color))
            found[-1].order = parts[color][0].order
    return found


def _standing(plot: Plot, shapes: list[Shape]) -> list[Shape]:
    """A few that float where the rest stand on one line are a legend's samples. Their ink stays unexplained."""
    ends = [(end, shape) for shape in shapes for end in shape.box.span(plot.up)]
    standing = {shape for _, shape in max(clusters(ends, lambda pair: pair[0], 2), key=len, default=[])}
    loose = [
        shape
        for shape in shapes
        if shape not in standing and not any(_is_on(shape, other, plot) for other in shapes if other is not shape)
    ]
    if not loose or len(standing) < 0.7 * len(shapes) or plot.positions.fit or not plot.values.fit:
        return shapes
    plot.set_incomplete()
    return [shape for shape in shapes if shape not in loose]


def _is_on(shape: Shape, other: Shape, plot: Plot) -> bool:
    return shape.box.distance(other.box) < 3 and abs(shape.box.middle(plot.along) - other.box.middle(plot.along)) < 3


def doubt_hidden_bars(plot: Plot) -> None:
    """A bar that ends at a legend may go on under it, unless its number is printed."""
    em = plot.scene.em
    for trace in (one for one in plot.traces if one.kind in ("bar", "histogram")):
        tips = (plot.split(spot.place, spot.level) for spot in trace.spots if spot.printed is None)
        if any(legend.grown(0.7 * em, 0.6 * em).has(*tip) for tip in tips for legend in plot.legends):
            trace.doubt = trace.doubt or "a bar ends at the legend, and may go on under it"
