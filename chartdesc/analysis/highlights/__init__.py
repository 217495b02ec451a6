"""What is worth saying about a chart, found in its values and in nothing else."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from chartdesc.analysis.folding import to_tell
from chartdesc.analysis.highlights.categories import (
    bar_highlights,
    heatmap_highlights,
    pie_highlights,
    radar_highlights,
)
from chartdesc.analysis.highlights.caution import cautious, is_tangled
from chartdesc.analysis.highlights.distributions import box_highlights, histogram_highlights, scatter_highlights
from chartdesc.analysis.highlights.findings import (
    Consensus,
    Finding,
    Finish,
    Highlight,
    Listing,
    Name,
    Sweep,
    Values,
    Wins,
)
from chartdesc.analysis.highlights.groups import Group, groups_of
from chartdesc.analysis.highlights.lines import line_highlights
from chartdesc.analysis.highlights.sampled import restlessness
from chartdesc.analysis.highlights.surroundings import surroundings
from chartdesc.analysis.highlights.tracks import direction, track_of
from chartdesc.model import Chart, Kind, Motion, Unread
from chartdesc.model.chart import FURTHER_PANELS

__all__ = ["Highlight", "highlights"]

_FINDERS: dict[Kind, Callable[[Group], Iterator[Highlight]]] = {
    "line": line_highlights,
    "area": line_highlights,
    "bar": bar_highlights,
    "scatter": scatter_highlights,
    "pie": pie_highlights,
    "heatmap": heatmap_highlights,
    "histogram": histogram_highlights,
    "box": box_highlights,
    "violin": box_highlights,
    "radar": radar_highlights,
    "other": line_highlights,
}
_FEW_VALUES = 3
_FEW_PANELS = 3
_MANY_PANELS = 6


def highlights(chart: Chart, unread: Sequence[Unread] = ()) -> list[Highlight]:
    """The chart's highlights, the most salient first. Those that matter equally keep their reading order.

    None of them could be made false by one of the `unread` numbers.
    """
    chart, unread = to_tell(chart), () if chart.measured else unread
    groups = groups_of(chart)
    found = [highlight for group in groups for highlight in _found_in(group, unread)]
    found += surroundings(chart) if chart.measured else ()
    found.sort(key=lambda highlight: -highlight.salience)
    if any(FURTHER_PANELS in panel.not_read for panel in chart.panels):
        # Nothing is known to hold in every panel.
        return found
    sweep = None if unread else _sweep(groups, found, len(chart.panels)) or _consensus(groups, len(chart.panels))
    found = _merged(found, len(chart.panels)) if chart.measured else found
    if sweep is None or found[0].is_in_each:
        return found
    # Once many panels are summed up, a few examples do.
    return [Highlight(sweep, 0.95), *found[: _FEW_PANELS if sweep.total > _MANY_PANELS else None]]


def _found_in(group: Group, unread: Sequence[Unread]) -> list[Highlight]:
    if group.kind in ("line", "area") and is_tangled(group):
        return [group.note(Listing(tuple(group.readings)), 0.5)] if group.readings else []
    found = list(_FINDERS[group.kind](group)) or _bare_values(group)
    return cautious(group, found, unread)


def _bare_values(group: Group) -> list[Highlight]:
    """Values that cannot be compared are still worth telling, if they are few."""
    readings = group.readings
    return [group.note(Values(tuple(readings)), 0.5)] if 0 < len(readings) <= _FEW_VALUES else []


def _merged(found: list[Highlight], panels: int) -> list[Highlight]:
    """What is found alike in every panel is told once."""
    places: dict[str, set[int | None]] = defaultdict(set)
    for highlight in found if panels > 1 else ():
        places[repr(highlight.finding)].add(highlight.panel)
    everywhere = {key for key, own in places.items() if len(own) == panels}
    return (
        [
            one._replace(panel=None, is_in_each=True) if repr(one.finding) in everywhere else one
            for one in found
            if one.panel == 0 or repr(one.finding) not in everywhere
        ]
        if everywhere
        else found
    )


def _sweep(groups: list[Group], found: list[Highlight], panels: int) -> Sweep | None:
    """Counts the panels that each series tops. No value is compared with one of another panel."""
    divided = any(len(group.members) < len(group.panel.series) for group in groups)
    if panels < 2 or divided or any(group.unlisted or group.stacked for group in groups):
        return None
    leads = [lead for highlight in found if (lead := _lead(highlight.finding))]
    if len(leads) < panels:
        return None
    (name, at_end), number = Counter(leads).most_common(1)[0]
    enough = number == panels or (panels > _FEW_PANELS and number * 2 > panels)
    return Sweep(name, number, panels, at_end) if enough and isinstance(name, str) else None


def _consensus(groups: list[Group], panels: int) -> Consensus | None:
    """Counts, among many panels of lines, those whose lines all go one way."""
    if panels <= _MANY_PANELS or len(groups) != panels or any(group.kind != "line" for group in groups):
        return None
    ways: Counter[Motion] = Counter()
    for group in groups:
        tracks = [track_of(member, group.x_axis) for member in group.members]
        own = {
            direction(one.start.y, one.end.y) if one.start and one.end and not restlessness(one.member) else "level"
            for one in tracks
        }
        ways[own.pop() if len(own) == 1 else "level"] += 1
    way, number = ways.most_common(1)[0]
    return Consensus(way, number, panels) if way != "level" and 2 * number > panels else None


def _lead(finding: Finding) -> tuple[Name, bool] | None:
    """If a finding settles who tops a panel: that series or None for nobody, and whether at the end of a line."""
    if isinstance(finding, Finish) and finding.at_end:
        return finding.top[0].series if len(finding.top) == 1 else None, True
    if isinstance(finding, Wins) and finding.among == "group" and not finding.partial:
        return finding.series if finding.number == finding.total else None, False
    return None
