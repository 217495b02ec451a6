"""Every rule, and which function tests each kind of claim. docs/checks.md has an example of each rule."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from chartdesc.checks import amounts, arithmetic, axes, counts, directions, facts, looks, ranks, trends
from chartdesc.checks.table import Table
from chartdesc.model import Finding, claims

RULES = (
    "outside-axis", "outside-band", "two-values", "share-sum", "box-order", "wrong-extreme", "wrong-comparison",
    "wrong-direction", "misplaced-dip", "restated-value", "wrong-gap", "wrong-ratio", "wrong-sum", "wrong-color",
    "wrong-style", "wrong-count", "restated-axis", "no-description", "cut-off", "unread-number", "doubtful-reading",
    "wrong-value", "wrong-label", "wrong-range", "wrong-kind", "invented-series", "missing-series",
)  # fmt: skip
ON_FACTS = (
    axes.outside_axis,
    axes.uneven_ticks,
    facts.outside_band,
    facts.two_values,
    facts.share_sum,
    facts.box_order,
)
_ON_CLAIMS: dict[type[claims.Claim], Callable[[Table, Any], Iterator[Finding]]] = {
    claims.Restatement: amounts.restated_value,
    claims.Arithmetic: arithmetic.wrong_arithmetic,
    claims.Extreme: ranks.wrong_extreme,
    claims.Placing: ranks.wrong_placing,
    claims.Comparison: ranks.wrong_comparison,
    claims.Tally: ranks.wrong_tally,
    claims.Move: directions.wrong_move,
    claims.Leg: directions.wrong_leg,
    claims.Trend: trends.wrong_trend,
    claims.Dip: trends.misplaced_dip,
    claims.WholeRange: directions.outside_range,
    claims.Coloring: looks.wrong_color,
    claims.Count: counts.wrong_count,
    claims.Recount: counts.wrong_recount,
    claims.Difference: arithmetic.wrong_difference,
    claims.Share: arithmetic.wrong_share,
    claims.Reversal: axes.reversed_scale,
    claims.AxisAgain: axes.axis_again,
    claims.OnAxis: axes.off_its_axis,
}
# These point at values by series and place, and so leave open which group is meant.
_AboutValues = claims.Restatement | claims.Arithmetic | claims.Extreme | claims.Comparison | claims.Tally | claims.Trend
# A value that was not read could make these true.
_AboutAllValues = claims.Arithmetic | claims.Tally | claims.Count


def contradicted(table: Table, stated: Iterable[claims.Claim]) -> Iterator[Finding]:
    """The claims that the table's values contradict. One that may have been misread gives a warning."""
    groups = {group: table.within(group) for group in dict.fromkeys(cell.group for cell in table.cells) if group}
    for claim in stated:
        faults = list(_ON_CLAIMS[type(claim)](table, claim))
        is_sure = claim.is_sure and not (table.has_unread and isinstance(claim, _AboutAllValues))
        if groups and isinstance(claim, _AboutValues):
            faults = _in_groups(groups, claim, faults)
        for found in faults:
            yield found if is_sure or found.severity != "error" else replace(found, severity="warning")


def _in_groups(groups: dict[str, Table], claim: _AboutValues, overall: list[Finding]) -> list[Finding]:
    """A claim stands if it holds overall or in any group. One that names its group and fails there is doubtful."""
    scopes = (claim.higher, claim.lower) if isinstance(claim, claims.Comparison) else (claim.scope,)
    faults = {
        group: list(_ON_CLAIMS[type(claim)](table, claim))
        for group, table in groups.items()
        if all(table.select(scope) for scope in scopes)
    }
    named = [group for group in groups if re.search(rf"(?<!\w){re.escape(group)}(?!\w)", claim.place.text)]
    if overall and all(faults.values()):
        return next((faults[group] for group in (*named, *faults) if group in faults), overall)
    if len(named) == 1 and not isinstance(claim, claims.Arithmetic):
        return [replace(found, severity="warning") for found in faults.get(named[0], [])]
    if not named and isinstance(claim, claims.Comparison) and all(faults.values()):
        # It holds only from one group to another, which its words do not suggest.
        return [replace(found, severity="warning") for found in next(iter(faults.values()), [])]
    return []
