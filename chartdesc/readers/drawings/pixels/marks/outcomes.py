"""What a plot of pixels has earned: its marks are drawn again, and the ink that they leave lowers its outcome."""

import cv2
import numpy as np

from chartdesc.model import Kind
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.masks import blobs_in, contrast, morphed
from chartdesc.readers.drawings.plots import Plot, Trace

_LEAST = {
    "line": 0.4, "point": 0.15, "whisker": 0.3, "other": 2, "bar": 1, "fill": 3, "box": 1, "violin": 3, "cells": 12,
    "image": 12, "shape": 5,
}  # fmt: skip
"""How many square ems of a sort show that a plot has it."""
_RIVALS = ("bar", "box", "violin", "cells", "image", "shape", "fill")
_SORT_OF: dict[Kind, str] = {
    "line": "line", "scatter": "point", "bar": "bar", "histogram": "bar", "area": "fill", "box": "box",
}  # fmt: skip
_KIND_OF: dict[str, Kind] = {"cells": "heatmap", "box": "box", "violin": "violin"}
_NOT_READ = {"image": "coloured ground", "shape": "further shapes", "other": "further lines"}
_SOME_MISSED, _MUCH_MISSED = 0.1, 0.35
_MOST_UNNAMED = 8
_NOT_UNDERSTOOD = "the marks in the picture were not well understood"


def sorts_in(canvas: Canvas) -> set[str]:
    """Those of which there is enough. An area that is small beside another sort's is taken for a slip."""
    sizes = {sort: canvas.size(sort) for sort in _LEAST}
    largest = max(sizes[sort] for sort in _RIVALS)
    present = {sort for sort, least in _LEAST.items() if sizes[sort] >= least}
    present -= {sort for sort in _RIVALS if sizes[sort] < 0.5 * largest and not (sort == "bar" and "fill" in present)}
    if "cells" in present and (sizes["point"] > 1 or sizes["cells"] < 0.25 * canvas.plot.frame.box.area / canvas.em**2):
        # Regions behind a scatter are no heatmap.
        present = present - {"cells"} | {"image"}
    is_left = canvas.unexplained("other").sum() / canvas.em**2 > max(0.3 * sizes["line"], _LEAST["other"])
    return present if is_left else present - {"other"}


def judge(canvas: Canvas) -> None:
    """Puts in doubt or takes away the series that have not earned their numbers."""
    plot, present = canvas.plot, sorts_in(canvas)
    plot.unread += [words for sort, words in _NOT_READ.items() if sort in present]
    if "image" in present:
        # Over a coloured ground an unnamed line is likelier a contour than a series.
        plot.traces = [one for one in plot.traces if one.kind == "scatter" or (one.kind == "line" and one.name)]
    plot.traces = [one for one in plot.traces if _SORT_OF.get(one.kind, "cells") in present and not _is_stray(one)]
    for sort in sorted(present & set(_SORT_OF.values()) if "cells" not in present else ()):
        _weigh(canvas, sort)
    plot.unread += ["shading"] * _has_unsorted_patches(canvas)
    if not _explains_enough(canvas, present):
        plot.traces, plot.unread = [], [*plot.unread, "further shapes"] if not plot.unread else plot.unread
    is_cluttered = plot.is_incomplete and not present.isdisjoint(("other", "shape"))
    for trace in plot.traces if is_cluttered else ():
        trace.doubt = trace.doubt or (None if trace.name or trace.kind == "bar" else _NOT_UNDERSTOOD)
    for trace in plot.traces if plot.form or not _has_sound_scales(plot) else ():
        trace.doubt = trace.doubt or (_NOT_UNDERSTOOD if plot.form else "its scale could not be read for certain")
    if all(trace.doubt for trace in plot.traces):
        plot.kind = _kind(canvas, present)
        plot.traces = plot.traces if plot.kind != "other" else []
    plot.form = None


def _has_unsorted_patches(canvas: Canvas) -> bool:
    """Solid colour that the network took for the ground, though it runs across the plot in neither direction."""
    frame, em = canvas.plot.frame.box, canvas.em
    is_unsorted = (canvas.sorts.areas == 0) & (canvas.sorts.strokes == 0) & (canvas.drawn == 0) & ~canvas.covered
    is_solid = morphed(is_unsorted & (contrast(canvas.pixels, canvas.plot.background) > 60), cv2.MORPH_OPEN, 0.8 * em)
    boxes = (one.box for one in blobs_in(is_solid, 3 * em * em))
    return any(box.width < 0.9 * frame.width and box.height < 0.9 * frame.height for box in boxes)


def _explains_enough(canvas: Canvas, present: set[str]) -> bool:
    """A few markers among contours, shapes or blotches are likelier parts of those."""
    if any(trace.kind != "scatter" for trace in canvas.plot.traces):
        return (
            sum(trace.kind in ("bar", "histogram") and not trace.name for trace in canvas.plot.traces) <= _MOST_UNNAMED
        )
    has_bars = any(spot.low is not None for trace in canvas.plot.traces for spot in trace.spots)
    is_few = sum(len(trace.spots) for trace in canvas.plot.traces) < 12
    strokes = ("line", "point", "other", *("whisker",) * (is_few and not has_bars))
    left = int(canvas.unexplained(*strokes).sum())
    is_blotchy = "image" in present and canvas.heaped > 0.8 and not canvas.plot.entries
    is_slight = is_few and not present.isdisjoint(("image", "shape", "other", "fill"))
    return not (is_blotchy or is_slight or left > 0.65 * canvas.sorts.of(*strokes).sum())


def _is_stray(trace: Trace) -> bool:
    return trace.kind == "area" and trace.is_band


def _weigh(canvas: Canvas, sort: str) -> None:
    plot, left = canvas.plot, canvas.unexplained(sort)
    share = left.sum() / max(canvas.sorts.of(sort).sum(), 1)
    if share <= _SOME_MISSED or left.sum() < _LEAST[sort] * canvas.em**2:
        return
    plot.unexplained = [*plot.unexplained, *(np.argwhere(left)[:, ::-1] + canvas.box[:2]).tolist()]
    own = [trace for trace in plot.traces if _SORT_OF.get(trace.kind) == sort]
    if sort == "fill" and not own:
        plot.unread.append("shading")
    elif sort == "point" and own:
        plot.unread.append("points hidden by others")
    else:
        plot.set_incomplete()
        for trace in own:
            # A line that no legend names may be put together from the parts of what was missed.
            is_patched = sort == "line" and not trace.name
            span = trace.spots[-1].place - trace.spots[0].place
            trace.is_cut_short |= sort == "line" and span < 0.7 * plot.frame.box.width
            trace.doubt = _NOT_UNDERSTOOD if share > _MUCH_MISSED or is_patched else trace.doubt


def _has_sound_scales(plot: Plot) -> bool:
    """A scale that most labels do not bear out rests on misread digits."""
    is_a_cloud = all(trace.kind == "scatter" for trace in plot.traces)
    is_unscaled = is_a_cloud and any(
        one.fit is None and (one.has_numbers or not one.labels) for one in (plot.positions, plot.values)
    )
    return not is_unscaled and not any(
        one.is_guessed or _is_overreached(one, plot) for one in (plot.positions, plot.values)
    )


def _is_overreached(ruler: Ruler, plot: Plot) -> bool:
    """Marks far beyond an axis's labels belong to a neighbour that was not told apart from this plot."""
    if ruler.fit is None or ruler.fit.is_log or len(ruler.places) < 2:
        return False
    spots = (spot for trace in plot.traces if trace.kind != "heatmap" for spot in trace.spots)
    reach = max(1.6 * ruler.spacing, 2 * plot.scene.em)
    first, last = ruler.places[0] - reach, ruler.places[-1] + reach
    beyond = [
        at < first or at > last for spot in spots for at in [spot.place if ruler is plot.positions else spot.level]
    ]
    return sum(beyond) > 0.3 * len(beyond)


def _kind(canvas: Canvas, present: set[str]) -> Kind:
    """One that the evidence leaves no doubt of, or else "other"."""
    kinds = {trace.kind for trace in canvas.plot.traces}
    line, point = canvas.size("line"), canvas.size("point")
    if present & {"image", "shape", "other"}:
        return "other"
    if kind := next((kind for sort, kind in _KIND_OF.items() if sort in present), None):
        return kind
    if "bar" in present:
        is_sure = (
            canvas.unexplained("bar").sum() < _MUCH_MISSED * canvas.sorts.of("bar").sum() and "line" not in present
        )
        is_sure &= not canvas.plot.form or canvas.plot.is_stacked
        return "other" if not is_sure or not kinds else "histogram" if "histogram" in kinds else "bar"
    if line > max(4 * point, 1) and "line" in kinds:
        return "line"
    return "scatter" if point > max(6 * line, 1) and kinds else "other"
