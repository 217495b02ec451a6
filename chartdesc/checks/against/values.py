"""The rule that a stated value is the figure's."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chartdesc.checks.against.aligning import Pair, best_match
from chartdesc.checks.against.audit import Accounts
from chartdesc.checks.against.audit.grid import power_in
from chartdesc.checks.against.truth import Curve
from chartdesc.checks.cells import Cell
from chartdesc.checks.messages import finding, quoted, rounded
from chartdesc.checks.table import Table
from chartdesc.checks.tolerance import rounding
from chartdesc.model import Band, Category, Finding, Point, Series, Severity, Step, magnitude
from chartdesc.model.digits import format_number, format_position

_LEAST_INSIDE = 0.5
_WORD = re.compile(r"\b[a-z]{2,}\b")
_MOST_WORDS_LISTED = 6


def wrong_values(table: Table, pair: Pair, curves: dict[int, Curve], accounts: Accounts) -> Iterator[Finding]:
    """Each stated value and band that the figure contradicts."""
    for index, (series, true) in enumerate(zip(pair.said.series, pair.series, strict=True)):
        label = table.chart.value_axis(pair.said, series).label or ""
        units = Counter(step.unit for step in series.course)
        for at, step in enumerate(series.course):
            curve, placed = (
                _transposed(pair, series, step, curves) if pair.is_transposed else (curves.get(id(true)), step)
            )
            path = f"panels/{pair.index}/series/{index}/course/{at}"
            place = table.place(path)
            if curve is None or np.isnan(curve.ys).all():
                account = accounts.of(place)
                if accounts.is_whole and account and account.outcome == "absent" and isinstance(step, Point):
                    message = f"no series of the figure has {format_number(step.y, step.unit)}"
                    yield finding("wrong-value", "warning", message, place)
            elif isinstance(placed, Band):
                for found in _wrong_band(table, series, placed, curve, path):
                    yield replace(found, severity="warning") if table.is_inferred(path) else found
            elif isinstance(step, Point):
                cell = Cell(pair.index, None, series.name, step, float(step.y), path, curve.ruler)
                factor = 10.0 ** power_in(f"{place.text if place else ''} ({label})")
                has_odd_unit = step.unit is not None and 2 * units[step.unit] < len(series.course)
                for found in _wrong_point(table, cell, _candidates(placed, curve), curve, factor):
                    if severity := _unless_misread(table, cell, found, accounts, has_odd_unit):
                        yield replace(found, severity=severity)


def _unless_misread(
    table: Table, cell: Cell, found: Finding, accounts: Accounts, has_odd_unit: bool
) -> Severity | None:
    """In prose, the reader may have given the wrong series or place to a number that the figure has elsewhere."""
    place = table.place(cell.path)
    is_listed = len(_WORD.findall(table.sentence_at(place) if place else "")) <= _MOST_WORDS_LISTED
    is_unclear = table.is_inferred(cell.path) or has_odd_unit or cell.point.x is None
    account = accounts.of(place)
    if account is None:
        return "warning" if is_unclear else found.severity
    if account.outcome in ("absent", "misplaced"):
        return found.severity if accounts.is_whole or not is_unclear else "warning"
    if account.outcome == "open":
        return "warning" if is_unclear else found.severity
    if is_unclear or account.outcome == "total" or found.severity == "warning":
        return None
    return "error" if is_listed else "warning"


def absent_numbers(accounts: Accounts, told: list[Finding]) -> Iterator[Finding]:
    """The numbers that look like values and are none of the figure's, unless an error has been told of them."""
    errors = {id(accounts.of(place)) for one in told if one.severity == "error" for place in one.places[:1]}
    for account in accounts.all if accounts.is_whole else ():
        if account.is_invented and id(account) not in errors:
            spot = account.expected
            has = f"has {rounded(spot.y)} for {spot.name}" if spot else "has no such value"
            yield finding("wrong-value", "error", f"{quoted(account.place)}, but the figure {has}", account.place)


def _transposed(pair: Pair, series: Series, step: Step, curves: dict[int, Curve]) -> tuple[Curve | None, Step]:
    """The curve that the step's category names, and the step at the category that its series names."""
    by_name = {one.name: curves[id(one)] for one in pair.true.series if one.name}
    name = best_match(format_position(step.x), list(by_name)) if step.x else None
    curve = by_name[name] if name else curves[id(pair.true.series[0])] if len(pair.true.series) == 1 else None
    return curve, step.model_copy(update={"x": Category(name=series.name) if series.name else None})


def _candidates(point: Point, curve: Curve) -> tuple[list[float], bool]:
    """The true values that could be meant, and whether anything between them could be too."""
    known = curve.ys[~np.isnan(curve.ys)]
    start, end = magnitude(point.x), magnitude(point.x_end)
    if point.x is not None and (end is None or not curve.is_joined):
        near = curve.at(point.x, is_hedged=point.approximate and curve.is_joined)
        return near, curve.is_joined and curve.is_drawn
    if not curve.is_drawn:
        return [
            float(other.y)
            for other in curve.series.points
            if point.role in ("start", "end") and other.role == point.role
        ], False
    if end is not None and (near := curve.between(-np.inf if start is None else start, end)):
        return near, True
    if point.role in ("start", "end") and curve.is_joined:
        edge = max(1, round(0.02 * known.size))
        ordered = known if not curve.xs[0] > curve.xs[-1] else known[::-1]
        return (ordered[:edge] if point.role == "start" else ordered[-edge:]).tolist(), True
    return [float(known.min()), float(known.max())], True


def _wrong_point(
    table: Table, cell: Cell, candidates: tuple[list[float], bool], curve: Curve, factor: float
) -> Iterator[Finding]:
    (values, is_range), point = candidates, cell.point
    if not values:
        yield from _misplaced(table, cell, curve)
        return
    readings = [(cell.y, 1.0), (cell.y / factor, factor), (cell.y * factor, 1 / factor)]
    readings += [(cell.y / 100, 100.0)] * (point.unit == "%" and max(map(abs, values)) <= 1.5)
    exact = curve.error + 1e-9 * abs(cell.y)
    severities: list[Severity | None] = []
    for y, scale in readings:
        nearest = min(max(y, min(values)), max(values)) if is_range else min(values, key=lambda value: abs(value - y))
        off = {None: abs(y - nearest), "below": min(values) - y, "above": y - max(values)}[point.bound]
        blur = curve.ruler.blur(y)
        # A round number such as 250 is rounded, though it has no "about".
        digits = max(rounding(point.y, point.approximate) / scale, min(rounding(point.y, True) / scale, blur / 2))
        severities.append(
            None
            if off <= exact + max(digits, blur * point.approximate)
            else "warning"
            if off <= exact + blur
            else "error"
        )
    if all(severities):
        nearest = min(values, key=lambda value: abs(value - cell.y))
        message = f"{cell.said}, but the figure has {rounded(nearest)}"
        yield finding("wrong-value", "warning" if "warning" in severities else "error", message, table.place(cell.path))


def _misplaced(table: Table, cell: Cell, curve: Curve) -> Iterator[Finding]:
    """A value where the figure has none. A figure that is only known from a text may have more than it states."""
    if curve.is_drawn and cell.point.x is not None and not cell.point.bound:
        message = f"{cell.said}, but the figure has no value there"
        yield finding("wrong-value", "warning", message, table.place(cell.path))


def _wrong_band(table: Table, series: Series, band: Band, curve: Curve, path: str) -> Iterator[Finding]:
    start, end = magnitude(band.x), magnitude(band.x_end)
    is_placed = start is not None and end is not None
    values = (
        curve.between(start, end) if start is not None and end is not None else curve.ys[~np.isnan(curve.ys)].tolist()
    )
    low, high = sorted((band.low, band.high))
    slack = curve.error + max(curve.ruler.slack(end, True) for end in (low, high))
    inside = sum(float(low) - slack <= y <= float(high) + slack for y in values)
    is_an_envelope = bool(curve.series.samples and curve.series.samples.low)
    if curve.is_drawn and values and not is_an_envelope and inside < (_LEAST_INSIDE * len(values) if is_placed else 1):
        said = f"{series.name or 'the series'} stays between {format_number(low)} and {format_number(high)}"
        message = f"{said}, but the figure has {rounded(min(values))} to {rounded(max(values))} there"
        yield finding("wrong-value", "error", message, table.place(path))
