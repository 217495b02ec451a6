"""Chooses how each series of a figure is summed up."""

from chartdesc.analysis.digest.axes import with_plain_axes
from chartdesc.analysis.digest.clouds import cloud_summary, extremes_summary, outermost_rows
from chartdesc.analysis.digest.courses import line_summary
from chartdesc.analysis.digest.digits import Digits, digits_for
from chartdesc.analysis.digest.naming import in_words, name_series, plain_legend
from chartdesc.analysis.digest.visible import View, view_of
from chartdesc.model import Chart, Panel, Series
from chartdesc.model.colors import name_of

_MOST_LISTED_IN_A_LINE = 12
_MOST_CELLS = 400
_MANY_LINES = 12


def summed_up(chart: Chart) -> Chart:
    """The chart with a course for every series."""
    legend, panels = plain_legend(chart), [_panel(chart, panel) for panel in chart.panels]
    for panel in panels:
        name_series(chart, legend, panel, panel.series)
    title = chart.title
    if len(panels) == 1 and title is None:
        title, panels[0].title = panels[0].title, None
    return with_plain_axes(chart.model_copy(update={"title": title, "panels": panels, "legend": legend}))


def _panel(chart: Chart, panel: Panel) -> Panel:
    panel = _without_asides(panel)
    is_large = sum(len(one.samples.x) for one in panel.series if one.samples) > _MOST_CELLS
    chosen = outermost_rows(panel) if panel.kind == "heatmap" and is_large else panel.series
    views = [view_of(chart, panel, series) for series in chosen]
    digits = {
        side: digits_for(chart, panel, [view for view in views if view.series.axis == side])
        for side in {one.axis for one in chosen}
    }
    series = [_series(view, digits[view.series.axis], is_large, len(views)) for view in views]
    places = next(iter(digits.values()), None) or digits_for(chart, panel, [])
    regions = [
        one.model_copy(
            update={
                "color": one.color and name_of(one.color),
                "start": places.mark(one.start),
                "end": places.mark(one.end),
            }
        )
        for one in panel.regions
    ]
    lines = [
        one.model_copy(update={"style": in_words(one.style), "at": places.mark(one.at)})
        for one in panel.reference_lines
    ]
    return panel.model_copy(update={"series": series, "regions": regions, "reference_lines": lines})


def _without_asides(panel: Panel) -> Panel:
    """Faint traces are only mentioned, and so are series whose numbers are in doubt or whose ends are hidden."""
    asides = ["faint traces"] * any(one.faint for one in panel.series)
    asides += ["doubtful values"] * any(one.doubt for one in panel.series)
    asides += ["partly hidden lines"] * any(one.cut_short and not one.doubt for one in panel.series)
    kept = [one for one in panel.series if not (one.faint or one.doubt or one.cut_short)]
    return panel.model_copy(update={"series": kept, "not_read": [*panel.not_read, *asides]}) if asides else panel


def _series(view: View, digits: Digits, is_large: bool, among: int) -> Series:
    series = view.series
    if series.samples is None:
        course, samples = [digits.step(step) for step in series.course], None
    elif (view.count <= _MOST_LISTED_IN_A_LINE and view.kind != "heatmap") or (view.is_counted and not is_large):
        course, samples = view.listed(digits), None
    elif (view.kind in ("line", "area", "histogram") and view.is_ordered) or (
        view.kind == "bar" and view.is_ordered and not view.is_named
    ):
        course, samples = line_summary(view, digits, is_brief=among > _MANY_LINES)
    else:
        course, samples = (extremes_summary if view.is_counted else cloud_summary)(view, digits)
    return series.model_copy(update={"course": course, "samples": samples})
