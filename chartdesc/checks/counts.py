"""Rules for claims of how many things there are."""

import re
from collections import Counter
from collections.abc import Iterator

from chartdesc.checks.messages import finding, quoted
from chartdesc.checks.table import Table
from chartdesc.model import Category, Chart, Finding, Panel, Position, identity
from chartdesc.model.claims import Count, Recount


def wrong_recount(table: Table, claim: Recount) -> Iterator[Finding]:
    """A number that its own list, or another count of the same things, belies."""
    if claim.number != claim.counted:
        message = f"{quoted(claim.place)}, but {quoted(claim.other, 60)} makes {claim.counted}"
        yield finding("wrong-count", "error", message, claim.place, claim.other)


def wrong_count(table: Table, claim: Count) -> Iterator[Finding]:
    """A number of panels, series, slices or places that the rest of the text does not have."""
    chart = table.chart
    counts = [count for count in _COUNTS[claim.things](chart) if count]
    if not counts or claim.number in counts or (claim.things == "things" and claim.number > max(2 * max(counts), 12)):
        return
    # A text may leave some out, but cannot describe more than there are.
    is_too_few = claim.number < min(counts)
    if claim.things == "panels":
        if not is_too_few and (table.is_incomplete or (chart.stated_panels and len(chart.panels) == 1)):
            return
        is_sure = is_too_few or chart.measured
    elif claim.things == "slices":
        is_sure = is_too_few or abs(sum(cell.y for cell in table.cells if cell.panel == 0) - 100) < 3
    else:
        is_sure = claim.things == "series" and len(chart.panels) == 1 and counts[0] == len(chart.panels[0].series)
    is_open = claim.things in ("names", "things")
    noun = claim.things if not is_open else "series" if chart.legend.entries else "places"
    has = f"{counts[0]} {noun.removesuffix('s') if counts[0] == 1 and noun != 'series' else noun}"
    yield finding(
        "wrong-count",
        "error" if is_sure else "warning",
        f"{quoted(claim.place)}, but the description has {has}",
        claim.place,
        table.place("legend") if claim.things != "panels" else table.place("panels/0/title"),
    )


def _panels(chart: Chart) -> list[int]:
    kinds = [panel.kind for panel in chart.panels]
    forms = [panel.form or panel.kind for panel in chart.panels]
    return [len(kinds), *map(kinds.count, kinds), *map(forms.count, forms), chart.rows or 0, chart.columns or 0]


def _slices(chart: Chart) -> list[int]:
    pies = [panel for panel in chart.panels if panel.kind == "pie"]
    names = ({step.x for one in pie.series for step in one.course if isinstance(step.x, Category)} for pie in pies)
    return [*map(len, names), len(chart.legend.entries) * bool(pies)]


def _series(chart: Chart) -> list[int]:
    """Only a legend is sure to list them all."""
    if not chart.legend.entries:
        return []
    counts = [
        len(chart.legend.entries),
        *(
            len(panel.series)
            for panel in chart.panels
            if len(chart.panels) > 1 or len(panel.series) > len(chart.legend.entries)
        ),
    ]
    for panel in (panel for panel in chart.panels if any(one.group for one in panel.series)):
        counts += [len({one.name for one in panel.series}), len({one.group for one in panel.series})]
    for part in ("mark", "dash"):
        looks = [getattr(entry.style, part) for entry in chart.legend.entries]
        counts += [looks.count(look) for look in looks if look]
    return counts


def _lines(chart: Chart) -> list[int]:
    """A writer may count the reference lines too."""
    counts, guides = _series(chart), len(chart.panels[0].reference_lines)
    return [*counts, *(count + guides for count in counts)]


def _places(chart: Chart) -> list[int]:
    listed = [len(chart.axis(panel.x).categories) for panel in chart.panels]
    if not any(listed):
        return []
    return listed + [len({identity(step.x) for one in panel.series for step in one.course}) for panel in chart.panels]


def _is_an_item(panel: Panel, place: Position | None) -> bool:
    """A bar's place is one of a few, though it may be a year."""
    return isinstance(place, Category) or (place is not None and panel.kind == "bar")


def _names(chart: Chart) -> list[int]:
    """Every count of things that have names, the likeliest first."""
    points = [len(panel.series) for panel in chart.panels if panel.kind == "scatter" and len(panel.series) > 2]
    rows = [len(axis.categories) for axis in chart.axes]
    named = [
        len({identity(step.x) for one in panel.series for step in one.course if _is_an_item(panel, step.x)})
        for panel in chart.panels
    ]
    is_whole = all(panel.kind == "pie" for panel in chart.panels)
    if not (chart.legend.entries or any(rows) or is_whole or points):
        return []
    sizes = [
        count
        for count in (*_series(chart), *rows, *named, *points, len(chart.panels), chart.stated_panels or 0)
        if count
    ]
    return [*sizes, *(len(panel.series) for panel in chart.panels), *_factors(chart)]


def _factors(chart: Chart) -> list[int]:
    """Six names may be three models in two settings, where they share words."""
    lists = [[entry.name for entry in chart.legend.entries], [panel.title or "" for panel in chart.panels]]
    found: list[int] = []
    for names in (*lists, *(axis.categories for axis in chart.axes)):
        shared = Counter(word for name in names for word in set(re.findall(r"[\w.]+", name)))
        found += [
            part
            for count in shared.values()
            if 1 < count < len(names)
            for part in (count, len(names) - count, len(names) // count)
        ]
    return found


def _anything(chart: Chart) -> list[int]:
    """Every count that a noun of the author's could mean."""
    names, rows = _names(chart), [len(axis.categories) for axis in chart.axes]
    listed = [len(one.course) for panel in chart.panels for one in panel.series]
    cells = [first * second for first in rows for second in (*rows, len(chart.legend.entries))]
    # Along numbers a text gives only some of the places, so nothing says how many there are.
    is_listed = all(
        chart.axis(panel.x).categories or panel.kind not in ("bar", "scatter") or len(panel.series) > 3
        for panel in chart.panels
    )
    return (
        [*names, *listed, *cells, *(len(chart.axis(panel.x).ticks) for panel in chart.panels)]
        if names and is_listed
        else []
    )


_COUNTS = {
    "panels": _panels,
    "slices": _slices,
    "series": _lines,
    "places": _places,
    "names": _names,
    "things": _anything,
}
