"""Takes out of the findings whatever a number or a mark that was not read could make false."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from chartdesc.analysis.highlights.findings import (
    Collapse,
    Extremes,
    Finding,
    Finish,
    Highlight,
    Listing,
    Mode,
    Opposition,
    Overtake,
    Reading,
    Readings,
    Span,
    Stage,
    Stretch,
    Threshold,
    Trend,
    Turn,
    Values,
)
from chartdesc.analysis.highlights.groups import Group, groups_of
from chartdesc.analysis.highlights.ranking import cells
from chartdesc.analysis.highlights.tracks import track_of
from chartdesc.analysis.highlights.unread import Limits, limits_of
from chartdesc.model import Description, Number, Unread, identity

# These tell of stated values, and of nothing beyond them.
_PLAIN = Collapse | Overtake | Stage | Stretch | Values
_RANKINGS = Extremes | Finish | Mode
# Marks of a figure whose values are not told could beat any that are.
_LEFT_OUT = {"doubtful values", "partly hidden lines", "further marks"}
_ANYWHERE = Decimal("-Infinity"), Decimal("Infinity")


def is_patchy(description: Description) -> bool:
    """Whether so much of a text was not read, or was read askew, that its own sentences say more than its values."""
    chart = description.chart
    read = sum(len(series.course) for panel in chart.panels for series in panel.series)
    is_askew = chart.is_merged or any(map(is_tangled, groups_of(chart)))
    return not chart.measured and (2 * len(description.unread) > read or is_askew)


def is_tangled(group: Group) -> bool:
    """Whether a line of a text starts twice, has two values at one place or lacks the name that the others have."""
    if group.chart.measured:
        return False
    is_nameless = {isinstance(member.name, int) for member in group.members} == {True, False}
    for member in group.members if group.kind in ("line", "area") else ():
        moves = [one for one in member.values if (one.x and not one.x_end) or one.role == "start"]
        spots = {
            (identity(one.x or group.x_axis.start), one.y)
            for one in moves
            if one.motion is None or one.role in ("peak", "low")
        }
        if len(spots) > len(dict(spots)):
            return True
    return is_nameless


def cautious(group: Group, found: list[Highlight], unread: Sequence[Unread]) -> list[Highlight]:
    """What still holds, with a few plain values in the place of a ranking that does not."""
    is_complete = _LEFT_OUT.isdisjoint(group.panel.not_read) or group.kind == "scatter"
    if is_complete and not unread:
        return found
    limits = limits_of(unread, group.readings) if is_complete else _ANYWHERE
    kept = [one._replace(finding=safe) for one in found for safe in _safe(one.finding, limits)]
    ranked, still_ranked = (any(isinstance(one.finding, _RANKINGS) for one in own) for own in (found, kept))
    if group.readings and (not kept or (ranked and not still_ranked)):
        kept.append(group.note(Listing(_examples(group)), 0.8))
    return kept


def _examples(group: Group) -> Readings:
    """The last value of each of several lines. Otherwise the values in the order of the text."""
    if group.kind in ("line", "area") and len(group.members) > 1:
        paths = [track_of(member, group.x_axis).path or member.readings for member in group.members]
        return tuple(path[-1] for path in paths if path)
    return tuple(cells(group) if len(group.members) == len(group.panel.series) else group.readings)


def _safe(finding: Finding, limits: Limits) -> Iterator[Finding]:
    def above(readings: Readings) -> Readings:
        return readings if readings and readings[0].y > limits[1] else ()

    def below(readings: Readings) -> Readings:
        return readings if readings and readings[0].y < limits[0] else ()

    match finding:
        case Extremes(of=of, top=top, bottom=bottom) if of not in ("total", "bulge") and len(top) < finding.total:
            if above(top) or below(bottom):
                yield finding._replace(top=above(top), second=(), bottom=below(bottom), partial=True)
        case Finish(total=2, second=(_,)):
            yield finding._replace(slight=False)
        case Finish(top=top) if above(top):
            yield Finish(top, (), (), finding.total + 1, None, False, finding.at_end)
        case Mode(bins=bins) if above(bins):
            yield Mode(bins, None, None, True)
        case Span(low=low, high=high) if below(low) and above(high):
            yield finding
        case Turn(extreme=extreme, at=at):
            yield finding._replace(certain=finding.certain and bool((above if extreme == "peak" else below)(at)))
        case Opposition(peak=peak, low=low):
            yield from _opposed(peak, low, bool(above((peak,))), bool(below((low,))))
        case Trend(first=first, last=last) if finding.direction != "level" or first is last:
            yield finding._replace(steady=False, pace=None)
        case Threshold(side=side, line=line) if isinstance(line.at, Number):
            if (side == "above" and limits[0] > line.at.value) or (side == "below" and limits[1] < line.at.value):
                yield finding
        case _ if isinstance(finding, _PLAIN):
            yield finding


def _opposed(peak: Reading, low: Reading, is_peak: bool, is_low: bool) -> list[Finding]:
    if is_peak and is_low:
        return [Opposition(peak, low)]
    return [Turn("peak", (peak,), is_peak, None, None, False), Turn("low", (low,), is_low, None, None, False)]
