"""One plot: its marks, each handed to the reader of its family, and then the panel that they make."""

from collections import Counter

from chartdesc.model import Kind, Panel, ReferenceLine, Region, Series
from chartdesc.readers.drawings import naming
from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.looks import hex_of
from chartdesc.readers.drawings.marks import bars
from chartdesc.readers.drawings.marks.printed import read_printed
from chartdesc.readers.drawings.marks.shapes import ShapeMarks
from chartdesc.readers.drawings.measuring import choose_names, entries, position, series_of
from chartdesc.readers.drawings.paragraphs import as_one, paragraphs_of
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.twins import assign_sides

_BY_PROMINENCE: tuple[Kind, ...] = ("heatmap", "box", "histogram", "bar", "area")
_MOST_ANNOTATIONS = 12


def read_marks(plot: Plot) -> None:
    """Fills the plot's traces and guides, names them, and says what was not understood."""
    reader = plot.scene.marks or ShapeMarks()
    reader.read(plot)
    if not any(trace.kind == "heatmap" for trace in plot.traces):
        naming.name_by_legend(plot)
        assign_sides(plot)
        read_printed(plot)
        naming.name_by_labels(plot)
        naming.drop_annotations(plot)
        bars.settle_bars(plot)
    reader.judge(plot)


def panel_of(plot: Plot) -> Panel:
    """The panel without its axes. Adds to the plot's doubts."""
    choose_names(plot)
    plot.traces.sort(key=lambda trace: trace.order)
    panel = Panel(
        kind=plot.kind or _kind(plot),
        title=plot.title,
        horizontal=bool(plot.along),
        stacked=plot.is_stacked,
        form=plot.form,
    )
    panel.inset, panel.not_read = plot.frame.is_inset, list(dict.fromkeys(plot.unread))
    if panel.kind == "heatmap":
        panel.series = _rows(plot)
    else:
        panel.series = [
            series_of(trace, plot, plot.twin if trace.is_on_twin and plot.twin else plot.values)
            for trace in plot.traces
        ]
        _add_guides(plot, panel)
    if panel.kind == "scatter" and plot.positions.is_named and plot.positions.labels:
        panel.form = "dot plot"
    # Outside the frame, what is left of a picture's words is mostly a piece of a title.
    texts = [one for one in plot.texts if not plot.scene.grain or plot.frame.box.has(one.box.x, one.box.y)]
    remarks = (as_one(lines).text for lines in paragraphs_of(texts) if all(one.is_sure for one in lines))
    panel.annotations = [text for text in dict.fromkeys(remarks) if not amount_in(text)][:_MOST_ANNOTATIONS]
    plot.doubts += _doubts(plot, panel)
    has_values = any((one.samples or one.course) and not one.doubt for one in panel.series)
    panel.outcome = "measured" if has_values else "named"
    is_incomplete = plot.is_incomplete or bool(plot.scene.grain and _lacking(plot, panel))
    panel.not_read += ["further marks"] * (is_incomplete and has_values)
    return panel


def _kind(plot: Plot) -> Kind:
    sizes: Counter[Kind] = Counter()
    for trace in plot.traces:
        sizes["line" if trace.is_band and len(plot.traces) > 1 else trace.kind] += len(trace.spots)
    counts = Counter(trace.kind for trace in plot.traces)
    is_scatter = "line" not in sizes or (sizes["scatter"] >= 8 and counts["scatter"] >= counts["line"])
    return next(
        (kind for kind in _BY_PROMINENCE if kind in sizes),
        "other" if not sizes else "scatter" if is_scatter else "line",
    )


def _rows(plot: Plot) -> list[Series]:
    side, bar = plot.values, plot.color_bar
    side.is_named = side.fit is None
    _, names = entries(side, [trace.spots[0].base or 0 for trace in plot.traces])
    series = [series_of(trace, plot, bar.ruler if bar else Ruler(side.axis)) for trace in plot.traces]
    for one, name in zip(series, names, strict=True):
        one.name, one.style, one.axis = f"{name:g}" if isinstance(name, float) else name, None, None
    return series


def _add_guides(plot: Plot, panel: Panel) -> None:
    for guide in plot.guides:
        ruler = plot.ruler(guide.axis)
        start = position(ruler, guide.start)
        if guide.end is not None:
            start, end = (
                position(ruler, edge)
                for edge in sorted((guide.start, guide.end), key=ruler.fit.value if ruler.fit else None)
            )
            region = Region(label=guide.name, start=start, end=end, color=hex_of(guide.look.color))
            panel.regions.append(region.model_copy(update={"axis": "x" if guide.axis == plot.along else "y"}))
        elif start and not (plot.twin and guide.axis == plot.up):
            style = guide.look.style().model_copy(update={"mark": None})
            panel.reference_lines.append(
                ReferenceLine(label=guide.name, axis="x" if guide.axis == plot.along else "y", at=start, style=style)
            )
        else:
            panel.not_read += ["reference lines"] * ("reference lines" not in panel.not_read)


def _doubts(plot: Plot, panel: Panel) -> list[str]:
    if not plot.traces:
        return ["no data were found in it"]
    if not any(series.samples or series.course for series in panel.series):
        has_ticks = plot.values.has_numbers and panel.kind != "heatmap"
        return [
            "the value axis's ticks fit no linear or log scale" if has_ticks else "it shows no scale for its values"
        ]
    places = [
        x for series in panel.series if series.samples and series.samples.x_type == "category" for x in series.samples.x
    ]
    if missing := places.count(None):
        cause = "its positions' ticks fit no scale" if plot.positions.has_numbers else "not every position has a label"
        return [f"{cause}, so {missing} of {len(places)} values have none"]
    if (
        plot.positions.fit is None
        and panel.kind != "bar"
        and sum(bool(amount and amount.is_power) for amount in map(amount_in, plot.positions.names)) > 1
    ):
        return ["its positions' ticks fit no linear or log scale, and are given as names"]
    if sum(name.endswith(("..", "…")) for name in plot.positions.names) > 0.15 * len(plot.positions.names):
        return ["some names of its categories are cut short in the figure"]
    lacking = _lacking(plot, panel) if plot.scene.grain else []
    return [f"no bar was found for {', '.join(lacking)}"] * bool(lacking)


def _lacking(plot: Plot, panel: Panel) -> list[str]:
    """The categories that have no bar."""
    places = {x for series in panel.series if series.samples and panel.kind == "bar" for x in series.samples.x}
    return [name for name in plot.positions.names if name not in places] if plot.positions.is_named and places else []
