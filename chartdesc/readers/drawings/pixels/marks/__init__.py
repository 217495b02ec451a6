"""Reads a plot's marks from its pixels, by the sort that the network gives each."""

from dataclasses import dataclass, field

import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.axes.periods import fill_in
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.marks import areas, bars, grids
from chartdesc.readers.drawings.measuring import align_labels
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.marks.courses import simplified
from chartdesc.readers.drawings.pixels.marks.fills import area_shapes, boxes_in
from chartdesc.readers.drawings.pixels.marks.lines import Line, follow_hidden_ends, lines_in, take_guides
from chartdesc.readers.drawings.pixels.marks.outcomes import judge, sorts_in
from chartdesc.readers.drawings.pixels.marks.points import Dots
from chartdesc.readers.drawings.pixels.marks.ranges import attach_bands, attach_error_bars
from chartdesc.readers.drawings.pixels.marks.sampling import sample_at_labels
from chartdesc.readers.drawings.pixels.network import Sorted
from chartdesc.readers.drawings.plots import Plot, Spot, Trace
from chartdesc.readers.drawings.scene import Pixels, Shape


@dataclass
class PixelMarks:
    """`bars` are those shapes of the scene that were found where the network saw bars."""

    image: Pixels
    sorts: Sorted
    bars: set[Shape]
    noise: int
    _canvases: dict[Plot, Canvas] = field(default_factory=dict)

    def read(self, plot: Plot) -> None:
        """Only what the evidence says that the plot has is looked for."""
        canvas = self._canvases[plot] = Canvas(plot, self.image, self.sorts, self.noise)
        plot.shapes = [shape for shape in plot.shapes if shape in self.bars]
        present = sorts_in(canvas)
        if "cells" in present:
            plot.shapes = []
            grids.read_grid(plot)
        elif "box" in present:
            plot.traces += boxes_in(canvas, Dots(canvas))
        elif "violin" not in present:
            self._read_bars(canvas, "bar" in present)
            _read_strokes(canvas, present)
        marks = bars.places_of_groups(plot) or [spot.place for trace in plot.traces for spot in trace.spots]
        if "cells" not in present:
            align_labels(plot, marks)
            fill_in(plot.positions, marks, 0.35 * plot.scene.em)
            sample_at_labels(plot)
            attach_error_bars(canvas, [one for one in plot.traces if one.kind != "box" and one.spots[0].low is None])

    def _read_bars(self, canvas: Canvas, has_bars: bool) -> None:
        plot = canvas.plot
        plot.shapes = plot.shapes if has_bars else []
        for shape in plot.shapes:
            shape.marker = None
        bars.orient(plot)
        bars.read_bars(plot)
        for box in (spot.box for trace in plot.traces for spot in trace.spots if spot.box):
            canvas.drawn[canvas.window(box.grown(2.5))] = 1
        plot.shapes = []

    def judge(self, plot: Plot) -> None:
        """Once its series have their names."""
        judge(self._canvases.pop(plot))


def _read_strokes(canvas: Canvas, present: set[str]) -> None:
    plot = canvas.plot
    take_guides(canvas)
    lines, dots = lines_in(canvas) if "other" not in present and not plot.along else [], Dots(canvas)
    dots.give_to(lines)
    for line in lines:
        line.path = _through_markers(line, dots.places[line.markers], canvas.em)
    for line in lines:
        follow_hidden_ends(line, lines, canvas)
    traces = [_trace(line, dots, canvas) for line in lines]
    with_lines = attach_bands(canvas, traces)
    if "fill" in present and with_lines.sum() < 0.5 * canvas.sorts.of("fill").sum():
        plot.shapes = area_shapes(canvas, canvas.sorts.of("fill"))
        areas.read_areas(plot)
    canvas.drawn |= with_lines
    is_countable = dots.draw()
    points = dots.traces()
    if sum(len(one.spots) for one in points) > (0 if not (traces or plot.traces) else 3):
        plot.unread += [] if is_countable else ["points hidden by others"]
        traces += points
    plot.traces += traces


def _through_markers(line: Line, markers: Floats, em: float) -> Floats:
    """Its path, with its markers in it."""
    if not len(markers):
        return line.path
    is_apart = np.abs(line.path[:, :1] - markers[:, 0]).min(axis=1) > 0.3 * em
    path = np.concatenate([line.path[is_apart], markers])
    return np.asarray(path[np.argsort(path[:, 0], kind="stable")], dtype=float)


def _trace(line: Line, dots: Dots, canvas: Canvas) -> Trace:
    """Its markers are its vertices, if it runs straight between them."""
    em, markers = canvas.em, dots.places[line.markers]
    vertices, marker = simplified(line.path, max(0.9, 0.06 * em)), None
    if len(markers) > 1:
        ends = [end for end in line.path[[0, -1]] if np.abs(markers[:, 0] - end[0]).min() > 0.9 * em]
        own = np.array(sorted([*markers.tolist(), *(end.tolist() for end in ends)]))
        columns, levels = line.path.T
        misses = np.min([np.abs(np.interp(columns + side, *own.T) - levels) for side in (-1.5, 0, 1.5)], axis=0)
        marker = dots.marker(line.markers)
        vertices = own if np.percentile(misses, 95) < 0.2 * em + 1 else vertices
    canvas.draw_line(line.path, line.width)
    look = Look(line.ink.color, "line", line.dashes, marker, width=line.width)
    spots = [Spot(x, y) for x, y in (vertices + canvas.box[:2]).tolist()]
    return Trace("line", look, int(spots[-1].level), spots, is_cut_short=line.is_cut_short)
