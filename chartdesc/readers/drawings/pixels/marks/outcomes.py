"""What a plot of pixels has earned: its marks are drawn again, and the ink that they leave lowers its outcome."""

import numpy as np

from chartdesc.model import Kind
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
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
_KIND_OF: dict[str, Kind] = {"cells": "heatmap", "box": "box", "violin": "violin", "bar": "bar"}
_NOT_READ = {"image": "a coloured ground", "shape": "further shapes", "other": "further lines"}
_SOME_MISSED, _MUCH_MISSED = 0.1, 0.35
_NOT_UNDERSTOOD = "the marks in the picture were not well understood"


def sorts_in(canvas: Canvas) -> set[str]:
    """Those of which there is enough. An area that is small beside another sort's is taken for a slip."""
    sizes = {sort: canvas.size(sort) for sort in _LEAST}
    largest = max(sizes[sort] for sort in _RIVALS)
    present = {sort for sort, least in _LEAST.items() if sizes[sort] >= least}
    present -= {sort for sort in _RIVALS if sizes[sort] < 0.5 * largest and not (sort == "bar" and "fill" in present)}
    return present - ({"other"} if sizes["other"] < 0.3 * sizes["line"] else set())


def judge(canvas: Canvas) -> None:
    """Sets the plot's outcome, and puts in doubt or takes away the series that have not earned their numbers."""
    plot, present = canvas.plot, sorts_in(canvas)
    plot.unread += [words for sort, words in _NOT_READ.items() if sort in present]
    if "image" in present:
        # Over a coloured ground an unnamed line is likelier a contour than a series.
        plot.traces = [one for one in plot.traces if one.kind == "scatter" or (one.kind == "line" and one.name)]
    plot.traces = [
        one for one in plot.traces if _SORT_OF.get(one.kind, "cells") in present and not _is_stray(one, plot)
    ]
    for sort in sorted(present & set(_SORT_OF.values())):
        _weigh(canvas, sort)
    for trace in plot.traces if plot.form or not _has_sound_scales(plot) else ():
        trace.doubt = trace.doubt or (_NOT_UNDERSTOOD if plot.form else "its scale could not be read for certain")
    plot.form = None
    if all(trace.doubt for trace in plot.traces):
        plot.outcome, plot.kind = "named", _kind(canvas, present)
        plot.traces = plot.traces if plot.kind != "other" else []


def _is_stray(trace: Trace, plot: Plot) -> bool:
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
        plot.is_incomplete = True
        plot.doubts.append("some of what is drawn could not be read")
        for trace in own if share > _MUCH_MISSED else ():
            trace.doubt = _NOT_UNDERSTOOD


def _has_sound_scales(plot: Plot) -> bool:
    """A scale that most labels do not bear out rests on misread digits."""
    return not any(ruler.is_guessed for ruler in (plot.positions, plot.values))


def _kind(canvas: Canvas, present: set[str]) -> Kind:
    """One that the evidence leaves no doubt of, or else "other"."""
    if present & {"image", "shape", "other"}:
        return "other"
    if kind := next((kind for sort, kind in _KIND_OF.items() if sort in present), None):
        is_binned = any(trace.kind == "histogram" for trace in canvas.plot.traces)
        return "histogram" if kind == "bar" and is_binned else kind
    line, point = canvas.size("line"), canvas.size("point")
    return "line" if line > max(2 * point, 1) else "scatter" if point > max(4 * line, 1) else "other"
