"""Heatmaps."""

import numpy as np

from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.geometry import clusters
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.plots import GAP, Plot, Spot, Trace
from chartdesc.readers.drawings.scene import BLACK, Color, Picture

_MOST_CELLS = 40_000


def read_grid(plot: Plot) -> None:
    """A trace for each row. A cell's level is a place on the colour bar."""
    if grid := _tiles(plot) or _cells_of_picture(plot):
        read_colors(plot, *grid)


def read_colors(plot: Plot, columns: list[float], rows: list[float], colors: dict[tuple[int, int], Color]) -> None:
    """`colors` are those of the cells, by their column and row."""
    bar = plot.color_bar
    printed = {
        (int(np.abs(np.array(columns) - text.box.x).argmin()), int(np.abs(np.array(rows) - text.box.y).argmin())): (
            text,
            amount,
        )
        for text in plot.texts
        if plot.frame.box.has(text.box.x, text.box.y) and (amount := amount_in(text.text.split("±")[0].strip()))
    }
    plot.texts = [text for text in plot.texts if all(text is not other for other, _ in printed.values())]
    plot.along, plot.shapes, errors = 0, [], [0.0]
    for down, row in enumerate(rows):
        spots = []
        for across, column in enumerate(columns):
            color = colors.get((across, down))
            level, error = bar.place_of(color) if bar and color else (GAP, 0.0)
            spots.append(
                Spot(
                    column,
                    level,
                    base=row,
                    printed=printed[across, down][1].value if (across, down) in printed else None,
                )
            )
            errors.append(error if spots[-1].printed is None else 0)
        plot.traces.append(Trace("heatmap", Look(BLACK, "area"), down, spots))
    known = sum(spot.printed is not None or spot.level == spot.level for trace in plot.traces for spot in trace.spots)
    if known < 0.9 * len(colors):
        plot.doubts.append(f"the colours of {len(colors) - known} cells are on no colour bar")
    if bar:
        bar.ruler.error = max(bar.ruler.error, float(np.percentile(errors, 90)), bar.box.size(bar.ruler.axis) / 400)


_Grid = tuple[list[float], list[float], dict[tuple[int, int], Color]]


def _tiles(plot: Plot) -> _Grid | None:
    slack = 2 * plot.scene.slack
    cells = [shape for shape in plot.shapes if shape.paint.fill and len(shape.xs) == 4 and shape.is_rectangle]
    if len(cells) < 4:
        return None
    width, height = (float(np.median([cell.box.size(axis) for cell in cells])) for axis in (0, 1))
    tiles = [cell for cell in cells if abs(cell.box.width - width) <= slack and abs(cell.box.height - height) <= slack]
    columns, rows = (
        clusters(tiles, lambda cell: cell.box.x, width / 3),
        clusters(tiles, lambda cell: cell.box.y, height / 3),
    )
    if (
        len(tiles) < max(0.8 * len(cells), 0.4 * len(columns) * len(rows))
        or min(len(columns), len(rows)) < 2
        or len(tiles) * width * height < 0.3 * plot.frame.box.area
    ):
        return None
    across = {cell: at for at, column in enumerate(columns) for cell in column}
    colors = {(across[cell], down): cell.paint.fill or cell.color for down, row in enumerate(rows) for cell in row}
    return [column[0].box.x for column in columns], [row[0].box.y for row in rows], colors


def _cells_of_picture(plot: Plot) -> _Grid | None:
    picture = next((one for one in plot.pictures if one.box.cut(plot.frame.box).area > 0.5 * plot.frame.box.area), None)
    if picture is None:
        return None
    plot.pictures.remove(picture)
    pixels = picture.pixels().astype(int)
    columns, rows = (_middles(picture, pixels, plot.ruler(axis), axis) for axis in (0, 1))
    if not columns or not rows or len(columns) * len(rows) > _MOST_CELLS:
        plot.unread.append("image")
        return None

    def color(x: float, y: float) -> Color:
        # The most common colour round the middle, where a number may be written.
        spans = [
            slice(
                max(int((at - reach - picture.box[axis]) * scale), 0), int((at + reach - picture.box[axis]) * scale) + 1
            )
            for axis, at, count in ((1, y, len(rows)), (0, x, len(columns)))
            for reach, scale in [
                (0.35 * picture.box.size(axis) / count, pixels.shape[1 - axis] / picture.box.size(axis))
            ]
        ]
        red, green, blue = np.median(pixels[tuple(spans)].reshape(-1, 3), axis=0).astype(int).tolist()
        return red, green, blue

    return (
        columns,
        rows,
        {(across, down): color(x, y) for across, x in enumerate(columns) for down, y in enumerate(rows)},
    )


def _middles(picture: Picture, pixels: np.ndarray, ruler: Ruler, axis: int) -> list[float]:
    """Of the cells along an axis: one at each label, or as many as the changes of colour show."""
    start, size = picture.box[axis], picture.box.size(axis)
    if abs(len(ruler.places) * ruler.spacing - size) < 0.3 * ruler.spacing:
        return ruler.places
    changes = (np.abs(np.diff(pixels, axis=1 - axis)).max(axis=2) > 0).mean(axis=axis) > 0.5
    count = len(clusters(np.flatnonzero(changes).tolist(), float, 1.5 if changes.mean() < 0.6 else 0)) + 1
    return [start + (at + 0.5) * size / count for at in range(count)] if count > 1 else []
