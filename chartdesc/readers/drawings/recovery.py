"""Turns what was found in a Scene into a chart."""

from collections.abc import Iterator
from typing import NamedTuple

from chartdesc.errors import ChartdescError
from chartdesc.model import Chart, Description, LegendEntry, Panel
from chartdesc.model.chart import FURTHER_PANELS
from chartdesc.model.colors import name_of
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.geometry import Box, clusters
from chartdesc.readers.drawings.legends import Key
from chartdesc.readers.drawings.looks import hex_of
from chartdesc.readers.drawings.measuring import axis_of
from chartdesc.readers.drawings.panels import panel_of
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.scene import Scene
from chartdesc.readers.drawings.survey import Survey

_ELSEWHERE = "some of what is drawn lies in no plot that was found"


class NoChart(ChartdescError):
    """The drawing has neither a scale with marks nor a pie."""

    def __init__(self) -> None:
        super().__init__(
            "no chart was found in it: it has no plot with a scale or printed values, and no pie; describe it in words"
        )


class _Placed(NamedTuple):
    box: Box
    panel: Panel
    doubts: list[str]


def recover(survey: Survey) -> Description:
    """Raises NoChart."""
    chart, layout = survey.chart.model_copy(deep=True), survey.layout
    placed = _panels(survey, chart)
    if not any(one.panel.series or one.panel.not_read or one.panel.kind != "other" for one in placed):
        raise NoChart
    rows = clusters(placed, lambda one: one.box.y, 0.4 * min(one.box.height for one in placed))
    placed = [one for row in rows for one in sorted(row, key=lambda one: one.box.left)]
    chart.panels = [one.panel for one in placed]
    if len(placed) > 1:
        chart.rows, chart.columns = len(rows), max(map(len, rows))
    _fill_legend(chart, layout.legends, [entry for _, _, slices in survey.pies for entry in slices])
    doubts = [*_doubts(placed, layout.scene), *survey.whole.doubts, *_unmatched(chart, layout.legends)]
    if _lacks_panels(survey, placed):
        chart.panels[-1].not_read.append(FURTHER_PANELS)
        doubts.append(_ELSEWHERE)
    return Description(chart=chart, doubts=list(dict.fromkeys(doubts)))


def _panels(survey: Survey, chart: Chart) -> list[_Placed]:
    """Adds their axes to the chart."""
    placed = [_Placed(pie.box, panel.model_copy(update={"title": pie.title}), []) for pie, panel, _ in survey.pies]
    rulers: list[Ruler] = []
    for plot in survey.plots:
        panel = panel_of(plot)
        _attach_axes(panel, plot, rulers, chart)
        placed.append(_Placed(plot.frame.box, panel, plot.doubts))
    return placed


def _doubts(placed: list[_Placed], scene: Scene) -> Iterator[str]:
    for number, (_, panel, doubts) in enumerate(placed, 1):
        left_out = [
            f'the values of "{one.name}" are left out of the text: {one.doubt}'
            if one.name
            else f"some values are left out of the text: {one.doubt}"
            for one in panel.series
            if one.doubt
        ]
        yield from (f"in panel {number}, {doubt}" if len(placed) > 1 else doubt for doubt in (*doubts, *left_out))
    if _has_lines_elsewhere(scene, [one.box for one in placed]):
        yield _ELSEWHERE


def _lacks_panels(survey: Survey, placed: list[_Placed]) -> bool:
    """Whether a picture has about a panel's worth of marks outside the panels that were found."""
    scene = survey.layout.scene
    boxes = [one.box for one in placed] + [key.box for key in survey.layout.legends]
    boxes = [box.grown(1.5 * scene.em) for box in boxes + [bar.box for bar in survey.layout.color_bars]]
    has_marks = any(one.panel.series and one.panel.kind not in ("heatmap", "pie") for one in placed)
    return has_marks and scene.marks is not None and scene.marks.share_outside(boxes) > 0.4 / (len(placed) + 1)


def _has_lines_elsewhere(scene: Scene, boxes: list[Box]) -> bool:
    lines = (
        shape.box.cut(shape.clip)
        for shape in scene.shapes
        if not shape.is_closed and (len(shape.xs) > 5 or scene.grain)
    )
    least = 0.3 * min(box.area for box in boxes)
    return any(
        line.area > least and all(line.cut(box).area < 0.2 * min(line.area, box.area) for box in boxes)
        for line in lines
    )


def _attach_axes(panel: Panel, plot: Plot, rulers: list[Ruler], chart: Chart) -> None:
    """Panels with one ruler share an axis."""
    bar = plot.color_bar
    spots = [spot for trace in plot.traces if trace.kind != "heatmap" for spot in trace.spots]
    marks = {
        plot.along: [spot.place for spot in spots],
        plot.up: [spot.level for spot in spots if spot.level == spot.level],
    }
    roles = {
        "x": plot.positions,
        "y": plot.values,
        "y2": plot.twin,
        "color": bar.ruler if bar and panel.kind == "heatmap" else None,
    }
    for role, ruler in roles.items():
        if ruler and (ruler.labels or ruler.fit):
            if ruler not in rulers:
                edges = (
                    bar.box[ruler.axis :: 2]
                    if bar and role == "color"
                    else [*_ends_of(ruler, plot), *marks[ruler.axis]]
                )
                rulers.append(ruler)
                chart.axes.append(axis_of(ruler, (min(edges), max(edges)), not plot.scene.grain))
            setattr(panel, role, rulers.index(ruler))
    if bar and bar.ruler.fit and panel.color is not None:
        colors = bar.colors[:: 1 if bar.ruler.fit.slope > 0 else -1].astype(int).tolist()
        names = (name_of(hex_of(colors[at])) for at in (1, len(colors) // 2, -2))
        chart.axes[panel.color].colors, chart.axes[panel.color].inverted = list(dict.fromkeys(names)), False


def _ends_of(ruler: Ruler, plot: Plot) -> tuple[float, float]:
    """Where a frame's edges are not known well enough, an axis runs as far as its labels."""
    if plot.scene.grain and ruler.places:
        return ruler.places[0], ruler.places[-1]
    return plot.frame.box.span(ruler.axis)


def _fill_legend(chart: Chart, legends: list[Key], slices: list[LegendEntry]) -> None:
    """An entry takes the look of its series, which then needs none of its own."""
    every = [series for panel in chart.panels for series in panel.series]
    styles = {entry.name: entry.look.style() for legend in legends for entry in legend.entries}
    styles |= {
        series.name: series.style
        for series in reversed(every)
        if series.name in styles and series.name and series.style
    }
    styles |= {entry.name: entry.style for entry in slices}
    chart.legend.entries = [LegendEntry(name=name, style=style) for name, style in styles.items()]
    chart.legend.title = next((legend.title.text for legend in legends if legend.title), None)
    for series in every:
        series.style = None if series.name and series.style == styles.get(series.name) else series.style


def _unmatched(chart: Chart, legends: list[Key]) -> list[str]:
    """Entries that name nothing, where the legend is one of series."""
    names = [one.name for panel in chart.panels for one in panel.series]
    names += [one.label for panel in chart.panels for one in panel.regions]
    names += [one.label for panel in chart.panels for one in panel.reference_lines]
    names += [name for axis in chart.axes for name in axis.categories]
    names += [getattr(step.x, "name", None) for panel in chart.panels for one in panel.series for step in one.course]
    told = " | ".join(filter(None, names))
    is_band = [bool(one.samples and one.samples.low) for panel in chart.panels for one in panel.series]
    lost = [
        e.name
        for legend in legends
        for e in legend.entries
        if e.name not in told and not (any(is_band) and e.look.mark == "bar")
    ]
    return [f'nothing was found for "{name}" in the legend' for name in dict.fromkeys(lost)]
