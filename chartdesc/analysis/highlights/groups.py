"""A panel's series, split into sets whose values may be compared with each other."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from chartdesc.analysis.highlights.findings import Finding, Highlight, Name, Reading
from chartdesc.analysis.periods import is_timed, year_of
from chartdesc.analysis.remarks import label_in
from chartdesc.model import Axis, Band, Category, Chart, Kind, Mark, Panel, Point, Series, magnitude

_KIND_OF_MARK: dict[Mark | None, Kind] = {"line": "line", "area": "line", "bar": "bar"}
# Brackets also hold symbols and remarks, as in "Samples (k)" and "Loss (train/val)", so only sure units count.
_SURE_UNIT = (
    r"[%$€£×]|°[CF]|pp|points|[mµn]?s|sec|seconds|min|minutes|(?<=[Tt]ime \()h|hours|days|tokens"
    r"|[kcm]m|[km]g|[KMGT]B|[kMGT]Wh?|nats|dB"
)
_UNIT_IN_LABEL = re.compile(rf"\s\(({_SURE_UNIT}|(?:{_SURE_UNIT}|[gmt])/[^()\s]+)\)$")


@dataclass(frozen=True)
class Member:
    """A series with its readings. `values` leaves out the bounds, and `bands` holds each band's two edges."""

    name: Name
    series: Series
    readings: list[Reading]
    values: list[Reading]
    bands: list[tuple[Reading, Reading]]
    is_linear: bool = True


@dataclass(frozen=True)
class Group:
    """Series of one panel that share a value axis, a unit and a way of being drawn.

    `unlisted` is whether the legend names something for which nothing is stated, and which may outdo them all.
    """

    chart: Chart
    index: int
    kind: Kind
    side: str | None
    axis: int | None
    members: list[Member]
    unlisted: bool

    @property
    def panel(self) -> Panel:
        """The panel that holds the group."""
        return self.chart.panels[self.index]

    @cached_property
    def x_axis(self) -> Axis:
        """The axis of positions. One that has periods on it is a date axis."""
        axis = self.chart.axis(self.panel.x)
        if not is_timed(self.chart, self.panel):
            return axis
        listed = sorted((Category(name=name) for name in axis.categories), key=lambda place: year_of(place) or 0)
        ends = {"start": listed[0], "end": listed[-1]} if listed else {}
        return axis.model_copy(update={"scale": "date", "categories": [], **ends})

    @property
    def stacked(self) -> bool:
        """Whether the values are the sizes of layers. A line drawn over a stack is no part of it."""
        return self.panel.stacked and self.kind == self.panel.kind and len(self.members) > 1

    @property
    def readings(self) -> list[Reading]:
        """Every value and bound."""
        return [reading for member in self.members for reading in member.readings]

    @property
    def limits(self) -> tuple[Decimal, Decimal]:
        """The lowest stated value and the highest."""
        heights = [reading.y for reading in self.readings] or [Decimal(0)]
        return min(heights), max(heights)

    @property
    def span(self) -> Decimal:
        """The distance between the limits."""
        lowest, highest = self.limits
        return highest - lowest

    def note(self, finding: Finding, salience: float) -> Highlight:
        """A highlight that is true whatever else the panel holds."""
        return Highlight(finding, salience, self.index, self.axis)

    def comparison(self, finding: Finding, salience: float) -> Highlight:
        """A highlight that is true only among this group's series."""
        whole = len(self.members) == len(self.panel.series)
        among = () if whole else tuple(member.name for member in self.members)
        return Highlight(finding, salience, self.index, self.axis, among)


def groups_of(chart: Chart) -> list[Group]:
    """Every panel's groups, in reading order."""
    unlisted = not chart.measured and _legend_names_more(chart)
    lacking = set() if chart.measured else _lacking_a_series(chart)
    return [group for index in range(len(chart.panels)) for group in _split(chart, index, unlisted or index in lacking)]


def unit_of(axis: Axis) -> str | None:
    """The axis's unit, which is often only in its label."""
    in_label = _UNIT_IN_LABEL.search(axis.label or "")
    return axis.unit or (in_label[1] if in_label else None)


def _split(chart: Chart, index: int, unlisted: bool) -> list[Group]:
    panel = chart.panels[index]
    twin = panel.y2 is not None or any(series.axis == "y2" for series in panel.series)
    sets: dict[tuple[Kind, str | None, int | None], list[Member]] = {}
    for number, (name, series) in enumerate(zip(_names(chart, panel), panel.series, strict=True)):
        side = series.axis if twin else "y"
        values = chart.axis(_axis_index(panel, side))
        is_linear = all(axis.scale in ("linear", "date") for axis in (values, chart.axis(panel.x)))
        unit = None if _is_a_share(chart, values) else unit_of(values)
        member = replace(_member(name, series, unit), is_linear=is_linear)
        # A series that may be on either of two axes, or is a ring of its own in a pie, is compared with no other.
        alone = side is None or (panel.kind == "pie" and len(series.course) > 1)
        sets.setdefault((_drawn_as(chart, panel, series), side, number if alone else None), []).append(member)
    return [
        Group(chart, index, kind, side, _axis_index(panel, side), alike, unlisted)
        for (kind, side, _), members in sets.items()
        for alike in _by_unit(members)
    ]


def _is_a_share(chart: Chart, axis: Axis) -> bool:
    """On a described axis "Rate (%)" from 0 to 1, the 0.8 is more likely 80% than 0.8%."""
    return not chart.measured and axis.unit is None and unit_of(axis) == "%" and 0 < (magnitude(axis.end) or 0) <= 1


def _axis_index(panel: Panel, side: str | None) -> int | None:
    if panel.kind == "heatmap":
        return panel.color
    return {"y": panel.y, "y2": panel.y2}.get(side or "")


def _drawn_as(chart: Chart, panel: Panel, series: Series) -> Kind:
    mark = chart.style_of(series).mark
    if chart.measured and panel.kind not in ("heatmap", "radar", "pie") and mark:
        # Whatever was summed up as a course is told as a line.
        if series.samples is not None and series.samples.precision is not None and mark != "area":
            return "line"
        is_its_body = mark == "bar" and panel.kind in ("histogram", "box")
        return "scatter" if mark == "point" else panel.kind if is_its_body else mark
    if panel.kind not in ("line", "area", "bar"):
        return panel.kind
    return panel.kind if mark == panel.kind else _KIND_OF_MARK.get(mark, panel.kind)


def _names(chart: Chart, panel: Panel) -> list[Name]:
    if len(panel.series) == 1:
        return [panel.series[0].name or None]
    uses = Counter(series.name for series in panel.series)
    return [
        _with_article(chart, one) if one.name and uses[one.name] == 1 else number
        for number, one in enumerate(panel.series, 1)
    ]


def _with_article(chart: Chart, series: Series) -> str | None:
    """A series that is called after its look is "the blue line"."""
    color = series.style.color if chart.measured and series.style else None
    return (
        f"the {series.name}"
        if series.name in [f"{color} {noun}" for noun in ("line", "area", "band", "series")]
        else series.name
    )


def _by_unit(members: list[Member]) -> list[list[Member]]:
    """Series in different units are taken one by one, and one that mixes units is left out."""
    if _one_unit(members):
        return [members]
    return [[member] for member in members if _one_unit([member])]


def _one_unit(members: list[Member]) -> bool:
    return len({reading.unit for member in members for reading in member.readings} - {None}) <= 1


def _member(name: Name, series: Series, unit: str | None) -> Member:
    readings = [_reading(name, point, unit) for point in series.points]
    values = [reading for reading in readings if reading.bound is None]
    return Member(name, series, readings, values, [_edges(name, band, unit) for band in series.bands])


def _reading(name: Name, point: Point, unit: str | None) -> Reading:
    place = (point.x, point.x_end, point.after)
    manner = (point.bound, point.role, point.motion)
    return Reading(name, point.y, point.unit or unit, point.approximate, *place, *manner, label_in(point))


def _edges(name: Name, band: Band, unit: str | None) -> tuple[Reading, Reading]:
    low = Reading(name, min(band.low, band.high), band.unit or unit, band.approximate, band.x, band.x_end)
    return low, low._replace(y=max(band.low, band.high))


def _legend_names_more(chart: Chart) -> bool:
    missing = {entry.name for entry in chart.legend.entries}
    for panel in chart.panels:
        missing -= {series.name for series in panel.series}
        missing -= {line.label for line in panel.reference_lines} | {region.label for region in panel.regions}
        if missing:
            missing -= {step.x.name for one in panel.series for step in one.course if isinstance(step.x, Category)}
    return bool(missing)


def _lacking_a_series(chart: Chart) -> set[int]:
    """The panels that have some of the legend's series that another has, but not all. Others have their own set."""
    listed = {entry.name for entry in chart.legend.entries}
    names = [frozenset(one.name for one in panel.series if one.name in listed) for panel in chart.panels]
    distinct = set(names)
    return {index for index, own in enumerate(names) if any(own & other and other - own for other in distinct)}
