"""Reads a plot's marks from the shapes of a vector drawing, each by the reader of its family."""

from chartdesc.readers.drawings.axes.periods import fill_in
from chartdesc.readers.drawings.marks import areas, bars, boxes, errors, grids, lines, points, structure
from chartdesc.readers.drawings.measuring import align_labels
from chartdesc.readers.drawings.plots import Plot

_MOST_STRAYS = 5


class ShapeMarks:
    """Each reader takes its shapes out of the plot, so that what is left was not understood."""

    def read(self, plot: Plot) -> None:
        """Fills its traces and guides."""
        structure.take_structure(plot)
        grids.read_grid(plot)
        if plot.traces:
            return
        bars.orient(plot)
        structure.read_guides(plot)
        boxes.read_boxes(plot)
        areas.take_level_bands(plot)
        bars.read_bars(plot)
        stems = errors.take_stems(plot)
        lines.read_lines(plot)
        areas.read_areas(plot)
        points.read_points(plot)
        marks = bars.places_of_groups(plot) or [spot.place for trace in plot.traces for spot in trace.spots]
        align_labels(plot, marks)
        if not plot.positions.fit:
            fill_in(plot.positions, marks, 0.35 * plot.scene.em)
        errors.attach_stems(plot, stems)

    def judge(self, plot: Plot) -> None:
        """Names what no reader took."""
        room = plot.frame.box.area
        large = [shape for shape in plot.shapes if shape.box.area > 4 * plot.scene.em**2]
        plot.unread += ["further shapes"] * bool(large)
        plot.unread += ["image"] * any(one.box.area > 0.1 * room for one in plot.pictures)
        if sum(shape.box.area for shape in large) > 0.1 * room or len(plot.shapes) > _MOST_STRAYS:
            plot.doubts.append("some of what is drawn could not be read")
