"""Reads a plot's marks from its pixels, by the sort that the network gives each."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.axes.periods import fill_in
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.marks.areas import read_areas
from chartdesc.readers.drawings.marks.bars import places_of_groups
from chartdesc.readers.drawings.measuring import align_labels
from chartdesc.readers.drawings.pixels.marks.bars import doubt_hidden_bars, read_bars
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.marks.cells import read_cells
from chartdesc.readers.drawings.pixels.marks.courses import simplified
from chartdesc.readers.drawings.pixels.marks.fills import area_shapes, boxes_in, is_symmetric
from chartdesc.readers.drawings.pixels.marks.lines import Line, follow_hidden_ends, lines_in, take_guides, turns_back
from chartdesc.readers.drawings.pixels.marks.outcomes import judge, sorts_in
from chartdesc.readers.drawings.pixels.marks.points import Dots
from chartdesc.readers.drawings.pixels.marks.ranges import attach_bands, attach_error_bars
from chartdesc.readers.drawings.pixels.marks.sampling import sample_at_labels
from chartdesc.readers.drawings.pixels.masks import blobs_in, morphed, near, window_of
from chartdesc.readers.drawings.pixels.network import Sorted
from chartdesc.readers.drawings.pixels.sorts import AREAS, STROKES
from chartdesc.readers.drawings.plots import Plot, Spot, Trace
from chartdesc.readers.drawings.scene import Pixels, Shape

_DENSE = 0.3


@dataclass
class PixelMarks:
    """`clean` is the image without its texts. `bars` are the shapes found where the network saw bars."""

    image: Pixels
    clean: Pixels
    sorts: Sorted
    bars: set[Shape]
    noise: int
    _canvases: dict[Plot, Canvas] = field(default_factory=dict)

    def read(self, plot: Plot) -> None:
        """Only what the evidence says that the plot has is looked for."""
        canvas = self._canvases[plot] = Canvas(plot, self.image, self.sorts, self.noise)
        plot.shapes = [shape for shape in plot.shapes if shape in self.bars]
        _confirm_violins(canvas)
        _confirm_bars(canvas)
        plot.traces += _confirmed_boxes(canvas)
        present = sorts_in(canvas)
        if "cells" in present:
            read_cells(canvas, self.clean)
            return
        if not plot.traces and "violin" not in present:
            plot.shapes = plot.shapes if "bar" in present else []
            read_bars(canvas)
            _read_strokes(canvas, present)
        marks = places_of_groups(plot) or [spot.place for trace in plot.traces for spot in trace.spots]
        align_labels(plot, marks)
        fill_in(plot.positions, marks, 0.35 * plot.scene.em)
        sample_at_labels(plot)
        attach_error_bars(canvas, [one for one in plot.traces if one.kind != "box" and one.spots[0].low is None])

    def judge(self, plot: Plot) -> None:
        """Once its series have their names."""
        doubt_hidden_bars(plot)
        judge(self._canvases.pop(plot))

    def share_outside(self, boxes: list[Box]) -> float:
        """Of the ink of the marks. Colour bars do not count."""
        is_mark = self.sorts.of("bar", "box", "violin", "line", "point")
        whole = max(int(is_mark.sum()), 1)
        for box in boxes:
            is_mark[window_of(box)] = False
        return int(is_mark.sum()) / whole


def _confirm_violins(canvas: Canvas) -> None:
    """Shapes that are not upright or level and symmetric, each with a stroke inside, are fills."""
    is_violin, is_stroke = canvas.sorts.of("violin"), canvas.sorts.strokes > 0
    bodies = blobs_in(is_violin, canvas.em**2)
    sure = sum(one.area for one in bodies if is_symmetric(one, is_stroke))
    if sure <= 0.6 * is_violin.sum():
        canvas.sorts.areas[is_violin] = AREAS.index("fill")


def _confirm_bars(canvas: Canvas) -> None:
    """The spikes of a dense line run together, and are no bars."""
    if not canvas.size("line") > canvas.size("bar") > 0:
        return
    is_bar, is_by_a_line = canvas.sorts.of("bar"), morphed(canvas.sorts.of("line"), cv2.MORPH_DILATE, 2 * canvas.em)
    if is_by_a_line[is_bar].mean() > 0.75:
        canvas.sorts.strokes[is_bar & ~near(canvas.pixels, canvas.plot.background, 60)] = STROKES.index("line")
        canvas.sorts.areas[is_bar] = 0


def _confirmed_boxes(canvas: Canvas) -> list[Trace]:
    """What has no median and whiskers is only the room between some lines."""
    along = canvas.plot.along
    traces = boxes_in(canvas, Dots(canvas)) if "box" in sorts_in(canvas) else []
    is_box = canvas.sorts.of("box")
    if canvas.drawn[is_box].sum() > 0.5 * is_box.sum():
        return traces
    canvas.sorts.areas[is_box], canvas.drawn[:], canvas.plot.along = 0, 0, along
    return []


def _read_strokes(canvas: Canvas, present: set[str]) -> None:
    plot = canvas.plot
    take_guides(canvas)
    lines, dots = lines_in(canvas) if not plot.along else [], Dots(canvas)
    are_contours = canvas.size("other") > 1.5 * canvas.size("line") or "image" in present
    lines = [one for one in lines if (one.ink.is_keyed or not are_contours) and not turns_back(one, lines, canvas.em)]
    dots.give_to(lines)
    for line in lines:
        line.path = _through_markers(line, dots.places[line.markers], canvas.em)
    for line in lines:
        follow_hidden_ends(line, lines, canvas)
    traces = [_trace(line, dots, canvas) for line in lines]
    with_lines = attach_bands(canvas, traces)
    if "fill" in present and with_lines.sum() < 0.5 * canvas.sorts.of("fill").sum():
        plot.shapes = area_shapes(canvas, canvas.sorts.of("fill"))
        read_areas(plot)
    canvas.drawn |= with_lines
    dots.draw()
    points = dots.traces()
    if sum(len(one.spots) for one in points) > (0 if not (traces or plot.traces) else 3):
        plot.unread += ["points hidden by others"] * (canvas.heaped > _DENSE)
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
