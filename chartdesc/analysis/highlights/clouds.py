"""Highlights of many points: their extent, their clusters and their correlation."""

from collections.abc import Iterator

import numpy as np

from chartdesc.analysis.columns import Floats, as_array
from chartdesc.analysis.digest.digits import scale_for
from chartdesc.analysis.highlights.findings import Association, Cloud, Clusters, Encoding, Highlight
from chartdesc.analysis.highlights.groups import Group, Member
from chartdesc.model import Number

_MOST_EXAMINED = 2000
_MOST_DESCRIBED = 4


def find_in_clouds(group: Group, members: list[Member]) -> Iterator[Highlight]:
    """For series whose course is a summary of points in no order."""
    if _are_mingled(group, members):
        yield from _as_one(group, members)
        return
    for rank, member in enumerate(members[:_MOST_DESCRIBED]):
        samples, fade = member.series.samples, 0.02 * rank
        if samples is None or samples.x_type == "category" or not member.bands:
            continue
        is_line = group.chart.style_of(member.series).mark in ("line", "area")
        cloud = Cloud(*member.bands[0], None if is_line else len(samples.x), group.panel.outcome is None)
        yield group.note(cloud, 0.74 - fade)
        if is_line or group.x_axis.unit == "°":
            continue
        stride = -(-len(samples.x) // _MOST_EXAMINED)
        xs, ys = as_array(samples.x)[::stride], as_array(samples.y)[::stride]  # type: ignore[arg-type]
        if not (np.ptp(xs) and np.ptp(ys)):
            continue
        is_alone = len(members) == 1
        centers = _clusters(group, xs, ys) if group.x_axis.scale != "date" else ()
        if len(centers) > 1:
            yield group.note(Clusters(member.name, centers), 0.84 if is_alone else 0.6)
        elif strength := _association(xs, ys):
            salience = 0.52 if strength[0] == "level" else 0.82 if is_alone else 0.78 - fade
            yield group.note(Association(member.name, *strength), salience)  # type: ignore[arg-type]
        if samples.size or samples.color:
            label = group.chart.axis(group.panel.color).label
            yield group.note(Encoding(bool(samples.size), bool(samples.color), label), 0.6)


def _are_mingled(group: Group, members: list[Member]) -> bool:
    """In a drawing that was not wholly read, a marker may be hidden by another series' or be taken for one of it."""
    return group.kind == "scatter" and len(members) > 1 and bool(group.panel.outcome and group.panel.not_read)


def _as_one(group: Group, members: list[Member]) -> Iterator[Highlight]:
    """The extent of all the values, whichever series they are of."""
    readings = [
        one for member in members for one in (*member.readings, *(end for band in member.bands for end in band))
    ]
    if readings:
        low, high = (end(readings, key=lambda one: one.y)._replace(series=None, x=None) for end in (min, max))
        yield group.comparison(Cloud(low, high, len(readings), False), 0.74)


def _ranks(values: Floats) -> Floats:
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - counts / 2)[which]
    return ranks


def _association(xs: Floats, ys: Floats) -> tuple[str, bool] | None:
    """The direction of the rank correlation and whether it is strong, or that there is no pattern at all."""
    across, along = _ranks(xs), _ranks(ys)
    agreement, chance = float(np.corrcoef(across, along)[0, 1]), 3 / xs.size**0.5
    if abs(agreement) > max(0.3, min(chance, 0.7)):
        return "rise" if agreement > 0 else "fall", abs(agreement) > 0.8
    # A curve such as an arch has no correlation, but the parts of the axis differ in their values.
    parts = np.array_split(along[np.argsort(across)], min(max(xs.size // 10, 2), 8))
    is_even = np.std([part.mean() for part in parts]) < 0.45 * along.std()
    return ("level", False) if abs(agreement) < 0.2 and is_even and xs.size >= 30 else None


def _clusters(group: Group, xs: Floats, ys: Floats) -> tuple[tuple[Number, Number], ...]:
    """The middles of groups that empty space divides, each with a fair share of the points."""
    axes = group.x_axis, group.chart.axis(group.axis)
    drawn = np.column_stack(
        [
            np.log10(part) if axis.scale == "log" and part.min() > 0 else part
            for axis, part in zip(axes, (xs, ys), strict=True)
        ]
    )
    # Rows of whole numbers are no clusters.
    if xs.size < 30 or min(np.unique(xs).size, np.unique(ys).size) < 15:
        return ()
    groups = _divided((drawn - drawn.min(axis=0)) / np.ptp(drawn, axis=0), np.arange(xs.size), xs.size // 10)
    scales = [
        scale_for(float(np.ptp(part)), 12, axis.scale == "log", 1e-300)
        for axis, part in zip(axes, (xs, ys), strict=True)
    ]
    middles = sorted((float(np.median(xs[own])), float(np.median(ys[own]))) for own in groups)
    return tuple((Number(value=scales[0].rounded(x)[0]), Number(value=scales[1].rounded(y)[0])) for x, y in middles)


def _divided(points: Floats, own: np.ndarray, fewest: int) -> list[np.ndarray]:
    """Cuts along the direction with the widest stretch that has almost no points, for as long as there is one."""
    angles = np.linspace(0, np.pi, 8, endpoint=False)
    shadows = points[own] @ np.array([np.cos(angles), np.sin(angles)])
    ordered, strays = np.sort(shadows, axis=0), own.size // 80 + 1
    if own.size <= 2 * fewest + strays:
        return [own]
    gaps = (ordered[strays:] - ordered[:-strays])[fewest : own.size - fewest - strays]
    at, way = np.unravel_index(gaps.argmax(), gaps.shape)
    is_low = shadows[:, way] <= ordered[fewest + at + strays // 2, way]
    spread = max(shadows[is_low, way].std(), shadows[~is_low, way].std()) if 0 < is_low.sum() < own.size else np.inf
    is_clear = gaps[at, way] > max(0.1, 0.8 * spread, 14 * strays / own.size * np.ptp(ordered[:, way]) * 0.6)
    return [part for side in (is_low, ~is_low) for part in _divided(points, own[side], fewest)] if is_clear else [own]
