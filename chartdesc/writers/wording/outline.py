"""What a chart is and what it plots, gathered for the sentence that introduces it."""

import re
from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from chartdesc.model import Axis, Chart, Number, Panel, identity
from chartdesc.model.chart import FURTHER_PANELS
from chartdesc.writers.wording.labels import Label, label_of, measures_of

_LINKING_WORDS = frozenset({"a", "against", "and", "by", "in", "of", "on", "over", "per", "the", "to"})


class Outline(NamedTuple):
    """A chart in the terms of its introduction.

    `forms` counts the panels of each form, such as "stacked bar". `x` and `rows` are None unless all the panels agree
    on them, and `length` is the number of steps that the lines run for, if they count from 0. `is_partial` is
    true where the figure has more panels than these.
    """

    forms: list[tuple[str, int]]
    measures: list[str]
    x: Label | None
    rows: str | None
    length: Decimal | None
    series: list[str]
    is_measured: bool
    groups: tuple[str, ...] = ()
    is_partial: bool = False


def outline_of(chart: Chart) -> Outline:
    """Sums up the panels. The measures are left out unless every panel names its own."""
    panels = chart.panels
    measures = measures_of(chart)
    x_labels = {label_of(chart.axis(index)) for index in {panel.x for panel in panels}}
    rows = {label_of(chart.axis(panel.y)).text if panel.kind == "heatmap" else None for panel in panels}
    lengths = {_length(panel, chart.axis(panel.x)) for panel in panels}
    names = [series.name for panel in panels if panel.kind != "heatmap" for series in panel.series]
    return Outline(
        list(Counter(_form(chart, panel) for panel in panels).items()),
        list(dict.fromkeys(text for texts in measures for text in texts)) if all(measures) else [],
        next((label for label in x_labels if label.text), None) if len(x_labels) == 1 else None,
        rows.pop() if len(rows) == 1 else None,
        lengths.pop() if len(lengths) == 1 else None,
        list(dict.fromkeys(name for name in names if name)) if all(names) else [],
        chart.measured,
        tuple(dict.fromkeys(series.group for panel in panels for series in panel.series if series.group)),
        chart.stated_panels is not None or any(FURTHER_PANELS in panel.not_read for panel in panels),
    )


def repeats(phrase: str, other: str) -> bool:
    """Whether two phrases share a word of substance, whatever its case or number."""
    first, second = ({word.removesuffix("s") for word in re.findall(r"\w+", one.lower())} for one in (phrase, other))
    return bool(first & second - _LINKING_WORDS)


def _form(chart: Chart, panel: Panel) -> str:
    """The key under which the templates know the panel's name."""
    if panel.form:
        return panel.form
    if panel.kind in ("line", "bar"):
        marks = {chart.style_of(series).mark or panel.kind for series in panel.series}
        if marks >= {"bar", "line"}:
            return "bar and line"
    if panel.kind in ("bar", "area") and panel.stacked:
        return f"stacked {panel.kind}"
    return "donut" if panel.kind == "pie" and panel.donut else "plot" if panel.kind == "other" else panel.kind


def _length(panel: Panel, axis: Axis) -> Decimal | None:
    start, end = axis.start, axis.end
    if not isinstance(start, Number) or not isinstance(end, Number) or start.value or end.approximate:
        return None
    reached = any(identity(step.x_end or step.x) == end.value for series in panel.series for step in series.course)
    return end.value if reached and end.value > 1 else None
