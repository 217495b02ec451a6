"""Turns a plot's traces into series, and its rulers into axes."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

import numpy as np

from chartdesc.analysis.columns import Floats, as_column
from chartdesc.analysis.sampling import as_decimal
from chartdesc.model import Axis, Category, Date, Number, Point, Position, Samples, Series, Whiskers
from chartdesc.readers.drawings.axes.dates import EPOCH, YEAR, written
from chartdesc.readers.drawings.axes.fitting import fitted
from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.axes.rulers import Ruler, nearest
from chartdesc.readers.drawings.plots import Plot, Trace
from chartdesc.readers.drawings.rounding import rounded

_Type = Literal["number", "category", "date"]


def amounts(ruler: Ruler, levels: Sequence[float | None], bases: Sequence[float | None] | None = None) -> Floats:
    """The values at these levels, less those at their bases. NaN for a gap, and for all where there is no scale."""
    fit = ruler.fit
    if fit is None:
        return np.full(len(levels), np.nan)

    def values(places: Sequence[float | None]) -> Floats:
        linear = fit.slope * np.array(places, dtype=float) + fit.intercept
        return np.asarray(10 ** np.minimum(linear, 300) if fit.is_log else linear, dtype=float)

    tops = values(levels)
    error = abs(fit.slope) * ruler.error
    sizes = tops if bases is None else tops - np.nan_to_num(values(bases))
    return rounded(sizes, np.nan_to_num(tops) * math.log(10) * error if fit.is_log else error, fit.is_log)


def align_labels(plot: Plot, marks: list[float]) -> None:
    """Labels without ticks, slanted ones above all, may all stand a little to one side of their marks."""
    ruler, em, marks = plot.positions, plot.scene.em, sorted(marks)
    if ruler.is_ticked or len(ruler.places) < 3 or not marks or ruler.labels[0][0].angle % 90 == 0:
        return
    for lean in (0.0, 0.25 * ruler.spacing, -0.25 * ruler.spacing):
        offsets = np.array([marks[nearest(marks, place + lean)] - place for place in ruler.places])
        usual = float(np.median(offsets))
        if np.percentile(np.abs(offsets - usual), 75) < 0.25 * em and abs(usual) < min(2 * em, 0.6 * ruler.spacing):
            ruler.shift(usual)
            return


def choose_names(plot: Plot) -> None:
    """The labels are categories where they make no scale, or are mere names with every value at one of them."""
    ruler = plot.positions
    ruler.error = max(ruler.error, 3 * plot.scene.grain)
    places = [spot.place for trace in plot.traces for spot in trace.spots]
    are_at_labels = bool(ruler.places) and all(
        abs(ruler.places[ruler.nearest(at)] - at) <= 2 * plot.scene.slack for at in places
    )
    has_bars = any(trace.kind in ("bar", "box") for trace in plot.traces)
    is_nominal = ruler.known_from not in (None, YEAR) or bool(ruler.fit and ruler.fit.is_log and has_bars)
    is_nominal |= _has_even_months(ruler) or any(name.endswith("*") for name in ruler.names)
    ruler.is_named = ruler.is_named or ruler.fit is None or (are_at_labels and is_nominal)
    ruler.is_named |= has_bars and _are_uneven_numbers(ruler)
    ruler.unit = None if ruler.is_named or (ruler.unit or "").startswith("*") else ruler.unit
    if not are_at_labels and not has_bars:
        _date_years(ruler, places)


def _are_uneven_numbers(ruler: Ruler) -> bool:
    """As 5, 100, 1000 and 2000 are, to which a vote among their readings may still have fitted a scale."""
    values = [amount.value for name in ruler.names if (amount := amount_in(name))]
    if ruler.fit is None or not ruler.is_numeric or len(values) < len(ruler.names) or values != sorted(set(values)):
        return False
    steps, gaps = np.diff(values), np.diff(ruler.places)
    is_uneven = len(steps) > 1 and steps.max() > 3 * steps.min() and np.ptp(gaps) < 0.2 * ruler.spacing
    return bool(is_uneven) and not ruler.fit.is_log


def _has_even_months(ruler: Ruler) -> bool:
    """Months differ in length, so those that stand evenly are categories."""
    if not (ruler.fit and ruler.is_dated and len(ruler.places) > 2 and ruler.fit.reach(0, ruler.spacing) > 27):
        return False
    even = fitted(ruler.places, range(len(ruler.places)))
    return bool(even and even.miss < ruler.fit.miss + 0.3 * ruler.error)


def _date_years(ruler: Ruler, places: list[float]) -> None:
    """An axis of years is one of dates, if its values fall on the firsts of months or on whole days."""
    if not (ruler.is_numeric and ruler.places and all(re.fullmatch(r"(?:19|20)\d\d", name) for name in ruler.names)):
        return
    fit = fitted(ruler.places, [(datetime(int(name), 1, 1) - EPOCH).days for name in ruler.names])
    if fit and len(distinct := sorted(set(places))) > 3:
        error = fit.reach(0, ruler.error)
        moments = written([fit.value(place) for place in distinct], error, YEAR)
        is_monthly = len(moments[0]) == len("2024-03") and error < 12
        if (is_monthly or (len(moments[0]) == len("2024-03-15") and error < 0.3)) and any(
            one[5:7] != "01" for one in moments
        ):
            ruler.fit, ruler.known_from = fit, YEAR


def entries(ruler: Ruler, places: Sequence[float], is_cloud: bool = False) -> tuple[_Type, Any]:
    """What the places stand for, as a column."""
    if ruler.is_named or ruler.fit is None:
        return "category", _names(ruler, places, is_cloud)
    if ruler.known_from is None:
        return "number", as_column(amounts(ruler, places))
    moments = written([ruler.fit.value(place) for place in places], ruler.fit.reach(0, ruler.error), ruler.known_from)
    return "date" if ruler.is_dated else "category", moments


def _names(ruler: Ruler, places: Sequence[float], is_cloud: bool) -> list[str | None]:
    """Where labels were left out for lack of room, only the value nearest to a label has its name."""
    if not ruler.places:
        return [None] * len(places)
    names, slots = ruler.names, [ruler.nearest(place) for place in places]
    misses = [abs(ruler.places[slot] - place) for slot, place in zip(slots, places, strict=True)]
    reach = 0.5 * ruler.spacing
    if is_cloud and sum(miss > 0.42 * ruler.spacing for miss in misses) > 0.05 * len(misses):
        # Points that lie anywhere between the labels do not belong to them.
        reach = 0.02 * ruler.spacing
    if not is_cloud and max(Counter(slot for slot, _ in set(zip(slots, places, strict=True))).values(), default=0) > 1:
        reach = 0.45 * float(np.median(np.diff(sorted(set(places)))))
    return [names[slot] if miss <= reach else None for slot, miss in zip(slots, misses, strict=True)]


def position(ruler: Ruler, place: float) -> Position | None:
    """What one place stands for."""
    x_type, (entry,) = entries(ruler, [place])
    return _as_position(x_type, entry)


def _as_position(x_type: _Type, entry: float | str | None) -> Position | None:
    if isinstance(entry, str):
        return Date(iso=entry) if x_type == "date" else Category(name=entry)
    return None if entry is None else Number(value=as_decimal(entry))


def series_of(trace: Trace, plot: Plot, values: Ruler) -> Series:
    """One with no values where its axis has no scale."""
    style = trace.look.style()
    style.color = style.color if trace.has_one_color else None
    series = Series(name=trace.name, style=style, faint=trace.is_faint, doubt=trace.doubt, cut_short=trace.is_cut_short)
    series.axis = ("y2" if trace.is_on_twin else "y") if plot.twin else None
    fit = None if plot.positions.is_named else plot.positions.fit
    spots = trace.spots[::-1] if fit and fit.slope < 0 and trace.kind in ("line", "area") else trace.spots
    x_type, xs = entries(plot.positions, [spot.place for spot in spots], trace.kind == "scatter")
    bases = None if trace.kind == "heatmap" else [spot.base for spot in spots]
    ys = amounts(values, [spot.level for spot in spots], bases)
    ys = np.array([y if spot.printed is None else spot.printed for spot, y in zip(spots, ys.tolist(), strict=True)])
    ends = amounts(
        values,
        [end for spot in spots for end in (spot.low, spot.high)],
        bases and [base for base in bases for _ in "lh"],
    )
    lows, highs = np.sort(ends.reshape(-1, 2), axis=1).T
    if np.isnan(ys).all() and np.isnan(lows).all():
        return series
    if trace.kind == "box" or any(spot.label or spot.is_cut for spot in spots):
        for spot, x, y, low, high in zip(spots, xs, ys.tolist(), lows.tolist(), highs.tolist(), strict=True):
            point = Point(
                x=_as_position(x_type, x), y=as_decimal(y), approximate=True, unit=values.unit, remark=spot.label
            )
            point.low, point.high = (as_decimal(low), as_decimal(high)) if low == low else (None, None)
            point.bound = ("above" if y > 0 else "below") if spot.is_cut else None
            if spot.whiskers:
                least, most = sorted(map(as_decimal, amounts(values, spot.whiskers).tolist()))
                point.whiskers = Whiskers(
                    low=least, high=most, outliers=sorted(map(as_decimal, amounts(values, spot.outliers).tolist()))
                )
            series.course.append(point)
        return series
    series.samples = Samples(x_type=x_type, x=xs, y=as_column(ys), precision=_precision(trace, values, ys))
    if trace.kind == "histogram":
        _, edges = entries(plot.positions, [edge for spot in spots for edge in (spot.place, spot.end or 0)])
        pairs = [sorted(pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
        series.samples.x, series.samples.x_end = [start for start, _ in pairs], [end for _, end in pairs]
    if not np.isnan(lows).all():
        series.samples.low, series.samples.high = as_column(lows), as_column(highs)
    return series


def _precision(trace: Trace, values: Ruler, ys: Floats) -> float:
    levels = [spot.level for spot in trace.spots if spot.printed is None and spot.level == spot.level]
    if values.fit and (levels or trace.is_band):
        return min(
            values.fit.reach(level, values.error)
            for level in (min(levels, default=values.places[0] if values.places else 0), max(levels, default=0))
        )
    return 1e-9 * (float(np.nanmax(np.abs(ys))) or 1)


def axis_of(ruler: Ruler, span: tuple[float, float], is_framed: bool) -> Axis:
    """`span` is its stretch of the page: that of its frame, or else of its labels and marks."""
    axis = Axis(label=ruler.title and ruler.title.text, unit=ruler.unit)
    if ruler.axis and not is_framed and re.fullmatch("[a-w]", axis.label or ""):
        # In pixels a turned word of two or three thin letters is often read as one.
        axis.label = None
    if ruler.is_named or (ruler.fit is None and not ruler.has_numbers):
        axis.scale, axis.categories = "category" if ruler.labels else None, ruler.names
    elif ruler.fit and ruler.known_from not in (None, YEAR):
        axis.scale = "category"
    elif ruler.fit:
        axis.scale = "date" if ruler.is_dated else "log" if ruler.fit.is_log else "linear"
        axis.inverted = (ruler.fit.slope > 0) == bool(ruler.axis)
        if ruler.places:
            # A little to spare keeps the values at the very ends inside, once both are rounded.
            first, last = sorted(span, key=ruler.fit.value)
            spare = math.copysign(1.01 * ruler.error, last - first)
            axis.start, axis.end = (
                _end(ruler, edge, edge + way * spare, is_framed) for edge, way in ((first, -1), (last, 1))
            )
    return axis


def _end(ruler: Ruler, edge: float, beyond: float, is_framed: bool) -> Position | None:
    """A tick that is at the edge, unless a mark stands just beyond it."""
    tick = ruler.places[ruler.nearest(edge)]
    is_at_tick = abs(tick - edge) <= 2 * ruler.error and (is_framed or (tick - edge) * (beyond - edge) >= 0)
    said = amount_in(ruler.names[ruler.nearest(edge)]) if is_at_tick and ruler.is_numeric else None
    if said and ruler.fit and abs(ruler.fit.place(said.value) - tick) <= 2 * ruler.error:
        # As measured it may be 0.001, which would leave a value at 0 outside.
        return Number(value=as_decimal(said.value))
    return position(ruler, tick if is_at_tick else beyond)
