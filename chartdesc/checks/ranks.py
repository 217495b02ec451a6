"""Rules for claims of rank. A claim stands if any reading of it is supported, or cannot be decided."""

from collections.abc import Iterator

from chartdesc.checks.cells import Cell, grouped, is_beside
from chartdesc.checks.messages import finding, quoted
from chartdesc.checks.table import Table
from chartdesc.model import Finding, Number
from chartdesc.model.claims import Comparison, Extreme, Placing, Scope, Sense, Tally


def wrong_extreme(table: Table, claim: Extreme) -> Iterator[Finding]:
    """Something called highest, lowest or a peak, which a stated value beats."""
    cells = table.select(claim.scope)
    if not cells or _is_by_position(table, claim):
        return
    subjects = grouped(
        cells,
        lambda cell: (
            cell.series
            if claim.among == "series" or len(claim.scope.series) > 1
            else cell.x
            if len(claim.scope.places) > 1
            else None
        ),
    )
    if (len(subjects) > 1 and claim.among != "places") or (
        len(claim.scope.places) > 1 and not claim.may_be_local and claim.among == "places"
    ):
        # "A and B are the highest" claims the first places for them, and not the very first for each.
        subjects = {None: cells}
    for own in subjects.values():
        beaten = [(cell, _beater(table, claim, cell)) for cell in own]
        faults = [(cell, rival) for cell, rival in beaten if rival]
        is_once_enough = (
            claim.everywhere
            and claim.among == "series"
            and len(claim.scope.series) == 1 == len({cell.scale for cell in own})
        )
        if (is_once_enough and any(not cell.is_start for cell, _ in faults)) or (
            (len(faults) == len(beaten) or (bool(faults) and _never_leads(table, claim, own)))
            and not _holds_in_total(table, claim, own)
        ):
            cell, rival = faults[-1]
            is_local = (
                claim.among == "places"
                and claim.sense != "either"
                and _is_local_extreme(table, cell, claim.sense == "high")
            )
            if not (is_local and claim.may_be_local):
                message = f"{quoted(claim.place)}, but {cell.said} and {rival.said}"
                yield finding("wrong-extreme", "error", message, claim.place, table.place(rival.path))
                return


def wrong_placing(table: Table, claim: Placing) -> Iterator[Finding]:
    """ "The second largest", which has another place among the values of its series, and among those beside it."""
    faults = []
    for cell in (cells := table.select(claim.scope)):
        along = [other for other in table.cells if other.track == cell.track]
        rankings = [along] * bool(claim.scope.places) + [[one for one in table.cells if is_beside(cell, one)]]
        turns = [_turns(cell, rivals, claim.sense) for rivals in rankings if len(rivals) >= claim.turn]
        faults += [(cell, turns[0].start)] if turns and not any(claim.turn in one for one in turns) else []
    if faults and len(faults) == len(cells):
        cell, turn = faults[-1]
        message = f"{quoted(claim.place)}, but {cell.said}, which is in place {turn}"
        yield finding("wrong-extreme", "error", message, claim.place, table.place(cell.path))


def _turns(cell: Cell, rivals: list[Cell], sense: Sense) -> range:
    """The places that it may have, given that close values could be in either order."""
    above, below = sum(one.exceeds(cell) for one in rivals), sum(cell.exceeds(one) for one in rivals)
    ahead, behind = (above, below) if sense == "high" else (below, above)
    return range(ahead + 1, len(rivals) - behind + 1)


def _never_leads(table: Table, claim: Extreme, own: list[Cell]) -> bool:
    """Whether a series is at best level with another, as where all start from one value."""
    if claim.among != "series" or claim.sense == "either" or len(claim.scope.series) > 1:
        return False
    sign = 1 if claim.sense == "high" else -1
    rivals = [
        [other for other in table.cells if other.series != cell.series and is_beside(cell, other)] for cell in own
    ]
    return not any(
        others and all(sign * (cell.y - other.y) > 0 for other in others)
        for cell, others in zip(own, rivals, strict=True)
    )


def _is_by_position(table: Table, claim: Extreme) -> bool:
    """In a scatter plot "the fastest" may be about the x axis, and in a histogram "the largest" about the bins."""
    panels = [
        panel for index, panel in enumerate(table.chart.panels) if not claim.scope.panels or index in claim.scope.panels
    ]
    return any(
        panel.kind == "scatter" and panel.y not in claim.scope.axes and _is_outermost(table, claim) for panel in panels
    ) or any(panel.kind == "histogram" and claim.among != "places" for panel in panels)


def _is_outermost(table: Table, claim: Extreme) -> bool:
    placed = [cell for cell in table.frame(claim.scope) if isinstance(cell.point.x, Number)]
    ends = [
        end(cells, key=lambda cell: cell.order or 0)
        for cells in grouped(placed, lambda cell: cell.panel).values()
        for end in (min, max)
    ]
    return any(cell.series in claim.scope.series for cell in ends) or (not claim.scope.axes and claim.sense == "either")


def _beater(table: Table, claim: Extreme, cell: Cell) -> Cell | None:
    """A cell that denies this one its rank under every reading."""
    is_scatter = table.chart.panels[cell.panel].kind == "scatter"
    stretch = table.select(Scope(stretch=claim.scope.stretch)) if claim.scope.stretch else table.cells
    others = [other for other in stretch if other.scale == cell.scale and other is not cell]
    along = [other for other in others if other.series == cell.series]
    across = [other for other in others if other.series != cell.series and (is_scatter or is_beside(cell, other))]
    readings = {"places": [along], "series": [across], "all": [others], None: [along, across]}[claim.among]
    beaters = [_beater_among(cell, rivals, claim) for rivals in readings if rivals]
    return beaters[0] if beaters and all(beaters) else None


def _beater_among(cell: Cell, rivals: list[Cell], claim: Extreme) -> Cell | None:
    top, bottom = max(rivals, key=lambda other: other.y), min(rivals, key=lambda other: other.y)
    above, below = top if top.exceeds(cell) else None, bottom if cell.exceeds(bottom) else None
    return above if claim.sense == "high" else below if claim.sense == "low" else below and above


def _is_local_extreme(table: Table, cell: Cell, is_high: bool) -> bool:
    course = sorted(
        (other for other in table.cells if other.track == cell.track and other.order is not None),
        key=lambda other: other.order or 0,
    )
    if cell.order is None:
        return True
    index = course.index(cell)
    return not any(
        other.exceeds(cell) if is_high else cell.exceeds(other) for other in course[max(index - 1, 0) : index + 2]
    )


def _holds_in_total(table: Table, claim: Extreme, own: list[Cell]) -> bool:
    """A category may be highest by its whole stack, and a series by its mean or by its one best value."""
    for scale, cells in grouped(own, lambda cell: cell.scale).items():
        groups = grouped(
            (cell for cell in table.cells if cell.scale == scale),
            lambda cell: cell.series if claim.among == "series" else cell.x,
        )
        named = {cell.series if claim.among == "series" else cell.x for cell in cells}
        if (claim.scope.series and claim.scope.places) or claim.scope.moment or claim.scope.stretch:
            continue
        for measure in (sum, max, min):
            sizes = {key: measure([cell.y for cell in group]) for key, group in groups.items()}
            ends = [max(sizes.values())] * (claim.sense != "low") + [min(sizes.values())] * (claim.sense != "high")
            if (measure is sum or (measure is max) == (claim.sense == "high")) and any(
                sizes[key] in ends for key in named
            ):
                return True
    return False


def wrong_comparison(table: Table, claim: Comparison) -> Iterator[Finding]:
    """ "A is higher than B", where it is lower wherever both are stated, or at one of "every" place."""
    is_by_series = claim.higher.series != claim.lower.series
    is_by_place = claim.higher.places != claim.lower.places
    is_by_panel = claim.higher.panels != claim.lower.panels
    pairs = [
        (high, low)
        for high in table.select(claim.higher)
        for low in table.select(claim.lower)
        if (high.scale == low.scale or (is_by_panel and _are_on_like_axes(table, high, low)))
        and high is not low
        and (is_by_series or high.series == low.series)
        and (
            is_by_place
            or is_beside(high, low)
            or (is_by_panel and high.x == low.x is not None)
            or _are_whole_series(table, high, low)
        )
    ]
    if any(
        table.chart.panels[high.panel].kind in ("scatter", "histogram")
        and high.axis not in claim.higher.axes
        and not _is_a_course(table, high)
        for high, _ in pairs
    ) and not _fails_along_x(pairs):
        return
    faults = [(high, low) for high, low in pairs if low.exceeds(high)]
    is_ever_true = any(high.y > low.y for high, low in pairs)
    is_one_scale = len({high.scale for high, _ in pairs}) == 1
    if faults and (not is_ever_true or (claim.everywhere and is_one_scale)):
        high, low = faults[-1]
        message = f"{quoted(claim.place)}, but {high.said} and {low.said}"
        yield finding("wrong-comparison", "error", message, claim.place, table.place(high.path), table.place(low.path))


def _are_whole_series(table: Table, high: Cell, low: Cell) -> bool:
    """Labelled points, and the peaks of two histograms, are compared wherever they lie."""
    kind = table.chart.panels[high.panel].kind
    tops = (
        [max(other.y for other in table.cells if other.track == cell.track) for cell in (high, low)]
        if kind == "histogram"
        else []
    )
    return (kind == "scatter" and not _is_a_course(table, high)) or tops == [high.y, low.y]


def _is_a_course(table: Table, cell: Cell) -> bool:
    """Scattered points that share their places with another series' are compared place by place."""
    others = (
        (other for other in table.select(Scope(places=(cell.point.x,))) if other.track != cell.track)
        if cell.point.x
        else iter(())
    )
    return (
        table.chart.panels[cell.panel].kind == "scatter"
        and len(table.tracks[cell.track]) > 2
        and next(others, None) is not None
    )


def _are_on_like_axes(table: Table, first: Cell, second: Cell) -> bool:
    return table.chart.axis(first.axis).label == table.chart.axis(second.axis).label


def _fails_along_x(pairs: list[tuple[Cell, Cell]]) -> bool:
    return all(high.order is not None and low.order is not None and high.order < low.order for high, low in pairs)


def wrong_tally(table: Table, claim: Tally) -> Iterator[Finding]:
    """ "Five of the nine exceed 50" or "A leads on four of the six", where the values give another number."""
    counts = list(_over_threshold(table, claim) if claim.threshold else _wins(table, claim))
    if counts and not any(low <= claim.number <= high for low, high, _ in counts):
        low, _, cell = counts[0]
        yield finding(
            "wrong-count",
            "error",
            f"{quoted(claim.place)}, but the values give {low}",
            claim.place,
            table.place(cell.path),
        )


def _over_threshold(table: Table, claim: Tally) -> Iterator[tuple[int, int, Cell]]:
    assert claim.threshold is not None
    sign = 1 if claim.threshold.bound == "above" else -1
    cells = table.select(claim.scope)
    if abs(claim.threshold.value) > 100 * max((abs(cell.y) for cell in cells), default=0):
        # The values are counted in thousands or the like.
        return
    is_grid = all(table.chart.panels[cell.panel].kind == "heatmap" for cell in cells)
    groupings = (lambda cell: cell.scale, lambda cell: cell.track, lambda cell: (cell.scale, cell.x))
    for group in (group for key in groupings for group in grouped(cells, key).values()):
        is_complete = (
            len(group) == claim.out_of
            if claim.out_of
            else len({cell.series for cell in cells}) == 1
            and table.chart.panels[group[0].panel].kind in ("bar", "pie", "histogram")
        )
        if is_complete or (is_grid and not claim.out_of):
            margins = [sign * (cell.y - float(claim.threshold.value)) for cell in group]
            yield sum(margin > 0 for margin in margins), sum(margin >= 0 for margin in margins), group[0]


def _wins(table: Table, claim: Tally) -> Iterator[tuple[int, int, Cell]]:
    for own in grouped(table.select(claim.scope), lambda cell: cell.scale).values():
        if len(own) == claim.out_of:
            rivals = [[other for other in table.cells if other is not cell and is_beside(cell, other)] for cell in own]
            pairs = list(zip(own, rivals, strict=True))
            sure = sum(all(cell.exceeds(other) for other in others) for cell, others in pairs)
            yield sure, sum(not any(other.exceeds(cell) for other in others) for cell, others in pairs), own[0]
