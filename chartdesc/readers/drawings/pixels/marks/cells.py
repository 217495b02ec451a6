"""A heatmap's cells: where they are, by its labels or by the edges between them, and whether each is of one colour."""

import numpy as np

from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.marks.grids import read_colors
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.masks import contrast, usual, window_of
from chartdesc.readers.drawings.pixels.sorts import AREAS
from chartdesc.readers.drawings.scene import Color, Pixels

_MOST_ACROSS = 80
_LEAST_EVEN = 0.9


def read_cells(canvas: Canvas, clean: Pixels) -> None:
    """Nothing is read unless the grid cuts it into cells of one colour each."""
    plot, box = canvas.plot, canvas.plot.frame.box
    plot.shapes, plot.pictures, pixels = [], [], clean[window_of(box)]
    columns, rows = (_middles(pixels, box, plot.ruler(axis), axis) for axis in (0, 1))
    if min(len(columns), len(rows)) < 2:
        return
    reach = [0.36 * (own[1] - own[0]) for own in (columns, rows)]
    colors: dict[tuple[int, int], Color] = {}
    even = 0
    for across, x in enumerate(columns):
        for down, y in enumerate(rows):
            cell = clean[window_of(Box(x, y, x, y).grown(*reach))]
            if cell.size:
                colors[across, down] = color = usual(cell)
                even += (contrast(cell, color) <= canvas.noise + 6).mean() > 0.8
    if even >= _LEAST_EVEN * len(columns) * len(rows):
        canvas.sorts.areas[canvas.sorts.areas > 0] = AREAS.index("cells")
        read_colors(
            plot, columns, rows, {at: one for at, one in colors.items() if _is_a_cell(canvas, columns, rows, at)}
        )


def _is_a_cell(canvas: Canvas, columns: list[float], rows: list[float], at: tuple[int, int]) -> bool:
    """As the blank half of a table of correlations is not."""
    spot = np.array([(columns[at[0]], rows[at[1]])]) - canvas.box[:2]
    return (
        bool(canvas.at(canvas.sorts.areas, spot)[0])
        or tuple(canvas.at(canvas.pixels, spot)[0]) != canvas.plot.background
    )


def _middles(pixels: Pixels, box: Box, ruler: Ruler, axis: int) -> list[float]:
    """The fewest cells on whose borders nearly all the change of colour lies."""
    start, size = box[axis], box.size(axis)
    if len(ruler.places) > 1 and abs(len(ruler.places) * ruler.spacing - size) < 0.3 * ruler.spacing:
        return ruler.places
    changes = np.minimum(np.abs(np.diff(pixels.astype(int), axis=1 - axis)).max(axis=2), 20).mean(axis=axis)[3:-3]
    changes, places = np.maximum(changes - np.median(changes), 0), np.arange(len(changes)) + 4
    for count in range(2, min(_MOST_ACROSS, int(size / 6))):
        step = size / count
        if changes[np.abs((places + step / 2) % step - step / 2) <= min(2.5, 0.25 * step)].sum() > 0.85 * changes.sum():
            return [start + (at + 0.5) * step for at in range(count)]
    return []
