"""Finds and measures everything in a Scene, in the page's coordinates."""

import re
from dataclasses import dataclass

from chartdesc.model import Chart, LegendEntry, Panel
from chartdesc.readers.drawings.layout import Layout, deal_out, entries_for, give_titles, reach_of
from chartdesc.readers.drawings.legends import take_lone_entries
from chartdesc.readers.drawings.marks.pies import Pie, read_pie
from chartdesc.readers.drawings.panels import read_marks
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.scene import Scene
from chartdesc.readers.drawings.titles import apply_notes

_MOST_NOTES = 8
_NEAR_ITS_FRAME = 5
_MULTIPLIER = re.compile(
    r"(?:1e[-−+]?\d+|[×·] ?10\S+|\d[\d.]* ?[^\W\d]{1,4}(?=\+)|(?=\+\S+e\d))(?:\+\d\S*(?: \w{1,4})?)?"
)


@dataclass
class Survey:
    """`plots` are those that are charts. `chart` has only the figure's title and notes."""

    whole: Scene
    layout: Layout
    plots: list[Plot]
    pies: list[tuple[Pie, Panel, list[LegendEntry]]]
    chart: Chart


def survey_of(whole: Scene) -> Survey:
    """Each phase takes what it has understood out of the scene, and leaves the rest to the next."""
    layout, chart = Layout(whole), Chart(measured=True)
    scene, frames = layout.scene, layout.frames
    _scale_by_notes(layout)
    pies = [(pie, *read_pie(pie, scene, entries_for(pie.box, layout))) for pie in layout.pies]
    layout.legends += take_lone_entries(scene, [frame.box for frame in frames]) if frames else []
    plots = [Plot(frame, scene, reach_of(frame, scene), entries_for(frame.box, layout)) for frame in frames]
    headings = give_titles(layout, plots, chart)
    deal_out(layout, plots)
    for plot in plots:
        _measure(plot, layout)
    inside = {text for plot in plots for text in plot.texts}
    notes = (one for one in headings.left if one.is_sure and one not in inside)
    chart.notes = [one.text for one in notes if not any(plot.reach.has(one.box.x, one.box.y) for plot in plots)]
    del chart.notes[_MOST_NOTES:]
    return Survey(whole, layout, [plot for plot in plots if _is_chart(plot)], pies, chart)


def _scale_by_notes(layout: Layout) -> None:
    sides = [(side, frame) for frame in layout.frames for side in frame.rulers]
    for side, frame in sorted(sides, key=lambda pair: pair[0] % 2):
        ruler = frame.rulers[side]
        if ruler.labels and ruler.box.distance(frame.box) < _NEAR_ITS_FRAME * layout.scene.em:
            apply_notes(layout.scene, frame.box, side, ruler)


def _measure(plot: Plot, layout: Layout) -> None:
    box, em = plot.frame.box, plot.scene.em
    plot.color_bar = min(layout.color_bars, key=lambda bar: bar.box.distance(box), default=None)
    plot.legends = [legend.box for legend in layout.legends]
    read_marks(plot)
    outside = (text.text for text in plot.scene.texts if 0 < box.distance(text.box) < 3 * em)
    for trace in plot.traces if any(map(_MULTIPLIER.fullmatch, outside)) else ():
        trace.doubt = "a multiplier is written near it, but it is not clear for which axis"


def _is_chart(plot: Plot) -> bool:
    """Boxes and words in rows, as in a table or a diagram, have no scale."""
    rulers = plot.values, plot.positions
    if not plot.traces:
        is_of_a_kind = plot.kind not in (None, "other") and any(ruler.fit or ruler.is_ticked for ruler in rulers)
        return is_of_a_kind or all(ruler.fit and (ruler.is_ticked or plot.unread) for ruler in rulers)
    if plot.traces[0].kind == "heatmap":
        has_values = any(
            spot.printed is not None or spot.level == spot.level for one in plot.traces for spot in one.spots
        )
        return all(ruler.labels and (has_values or ruler.is_ticked) for ruler in rulers)
    if plot.scene.grain and all(ruler.is_ticked and len(ruler.labels) > 2 for ruler in rulers):
        return True
    return any(ruler.fit or (ruler.has_numbers and ruler.is_ticked and len(ruler.labels) > 2) for ruler in rulers)
