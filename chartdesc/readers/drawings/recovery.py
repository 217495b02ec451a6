"""Recovers the chart in a Scene."""

import re

from chartdesc.errors import ChartdescError
from chartdesc.model import Chart, Description, LegendEntry, Panel
from chartdesc.model.colors import name_of
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.geometry import Box, clusters
from chartdesc.readers.drawings.layout import Layout, deal_out, entries_for, give_titles, reach_of
from chartdesc.readers.drawings.legends import Key, take_lone_entries
from chartdesc.readers.drawings.looks import hex_of
from chartdesc.readers.drawings.marks.grids import ColorBar
from chartdesc.readers.drawings.marks.pies import read_pie
from chartdesc.readers.drawings.measuring import axis_of
from chartdesc.readers.drawings.panels import panel_of, read_marks
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.scene import Scene
from chartdesc.readers.drawings.titles import apply_notes

_MOST_NOTES = 8
_MULTIPLIER = re.compile(
    r"(?:1e[-−+]?\d+|[×·] ?10\S+|\d[\d.]* ?[^\W\d]{1,4}(?=\+)|(?=\+\S+e\d))(?:\+\d\S*(?: \w{1,4})?)?"
)


class NoChart(ChartdescError):
    """The drawing has neither a scale with marks nor a pie."""

    def __init__(self) -> None:
        super().__init__(
            "no chart was found in it: it has no plot with a scale or printed values, and no pie; describe it in words"
        )


def recover(whole: Scene) -> Description:
    """Raises NoChart."""
    layout = Layout(whole)
    scene, frames = layout.scene, layout.frames
    sides = [(side, frame) for frame in frames for side in frame.rulers]
    for side, frame in sorted(sides, key=lambda pair: pair[0] % 2):
        ruler = frame.rulers[side]
        if ruler.labels and ruler.box.distance(frame.box) < 5 * scene.em:
            apply_notes(scene, frame.box, side, ruler)
    chart, doubts = Chart(measured=True), list[str]()
    pies = [(pie, *read_pie(pie, scene, entries_for(pie.box, layout))) for pie in layout.pies]
    layout.legends += take_lone_entries(scene, [frame.box for frame in frames]) if frames else []
    plots = [Plot(frame, scene, reach_of(frame, scene), entries_for(frame.box, layout)) for frame in frames]
    headings = give_titles(layout, plots, chart)
    deal_out(layout, plots)
    placed = [(pie.box, panel.model_copy(update={"title": pie.title}), list[str]()) for pie, panel, _ in pies]
    rulers: list[Ruler] = []
    for plot in plots:
        bar = min(layout.color_bars, key=lambda bar: bar.box.distance(plot.frame.box), default=None)
        read_marks(plot, bar, [legend.box for legend in layout.legends])
        for trace in plot.traces if _has_stray_multiplier(plot) else ():
            trace.doubt = "a multiplier is written near it, but it is not clear for which axis"
        if _is_chart(plot):
            panel = panel_of(plot, bar)
            _attach_axes(panel, plot, bar, rulers, chart)
            placed.append((plot.frame.box, panel, plot.doubts))
    if not any(panel.series or panel.not_read for _, panel, _ in placed):
        raise NoChart
    rows = clusters(placed, lambda one: one[0].y, 0.4 * min(box.height for box, _, _ in placed))
    for _, panel, own in (one for row in rows for one in sorted(row, key=lambda one: one[0].left)):
        chart.panels.append(panel)
        own = [
            *own,
            *(
                f'the values of "{one.name}" are left out of the text: {one.doubt}'
                if one.name
                else f"some values are left out of the text: {one.doubt}"
                for one in panel.series
                if one.doubt
            ),
        ]
        doubts += [f"in panel {len(chart.panels)}, {doubt}" if len(placed) > 1 else doubt for doubt in own]
    doubts += ["some of what is drawn lies in no plot that was found"] * _has_lines_elsewhere(
        scene, [box for box, _, _ in placed]
    )
    if len(placed) > 1:
        chart.rows, chart.columns = len(rows), max(map(len, rows))
    outside = {text for plot in plots for text in plot.texts}
    chart.notes = [
        text.text
        for text in headings.left
        if text not in outside and not any(one.reach.has(text.box.x, text.box.y) for one in plots)
    ][:_MOST_NOTES]
    _fill_legend(chart, layout.legends, [entry for _, _, slices in pies for entry in slices])
    return Description(
        chart=chart, doubts=[*dict.fromkeys([*doubts, *whole.doubts]), *_unmatched(chart, layout.legends)]
    )


def _has_stray_multiplier(plot: Plot) -> bool:
    box, em = plot.frame.box, plot.scene.em
    outside = (text.text for text in plot.scene.texts if 0 < box.distance(text.box) < 3 * em)
    return any(_MULTIPLIER.fullmatch(text) for text in outside)


def _has_lines_elsewhere(scene: Scene, boxes: list[Box]) -> bool:
    lines = (
        shape.box.cut(shape.clip)
        for shape in scene.shapes
        if not shape.is_closed and (len(shape.xs) > 5 or scene.tracer)
    )
    least = 0.3 * min(box.area for box in boxes)
    return any(
        line.area > least and all(line.cut(box).area < 0.2 * min(line.area, box.area) for box in boxes)
        for line in lines
    )


def _is_chart(plot: Plot) -> bool:
    """Boxes and words in rows, as in a table or a diagram, have no scale."""
    rulers = plot.values, plot.positions
    if not plot.traces:
        return all(ruler.fit and ruler.is_ticked for ruler in rulers)
    if plot.traces[0].kind == "heatmap":
        has_values = any(
            spot.printed is not None or spot.level == spot.level for one in plot.traces for spot in one.spots
        )
        return all(ruler.labels and (has_values or ruler.is_ticked) for ruler in rulers)
    return any(ruler.fit or (ruler.has_numbers and ruler.is_ticked and len(ruler.labels) > 2) for ruler in rulers)


def _attach_axes(panel: Panel, plot: Plot, bar: ColorBar | None, rulers: list[Ruler], chart: Chart) -> None:
    """Panels with one ruler share an axis."""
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
                chart.axes.append(axis_of(ruler, (min(edges), max(edges))))
            setattr(panel, role, rulers.index(ruler))
    if bar and bar.ruler.fit and panel.color is not None:
        colors = bar.colors[:: 1 if bar.ruler.fit.slope > 0 else -1].astype(int).tolist()
        names = (name_of(hex_of(colors[at])) for at in (1, len(colors) // 2, -2))
        chart.axes[panel.color].colors, chart.axes[panel.color].inverted = list(dict.fromkeys(names)), False


def _ends_of(ruler: Ruler, plot: Plot) -> tuple[float, float]:
    """In pixels a frame's edges are not known well enough, so an axis runs as far as its labels."""
    if plot.scene.tracer and ruler.places:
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
