"""Tests a description against itself, and against the real figure."""

from dataclasses import replace

from chartdesc.checks.facts import not_understood
from chartdesc.checks.rules import ON_FACTS, contradicted
from chartdesc.checks.table import Table
from chartdesc.model import Description, Finding
from chartdesc.model.claims import Claim
from chartdesc.model.spoken import Speech

__all__ = ["findings_in"]


def findings_in(
    description: Description,
    claims: list[Claim],
    truth: Description | None,
    as_written: Description | None = None,
    speech: Speech | None = None,
) -> list[Finding]:
    """Each finding once, in the order of the text.

    Where the description was read again with the figure's axes and legend, `as_written` still has the author's.
    """
    table = Table(description)
    written = table if as_written is None or as_written is description else Table(as_written)
    # A figure cannot contradict itself, though its data may run past its axes.
    found = [one for rule in ON_FACTS if not description.chart.measured for one in rule(table)]
    found = _by_sureness(description, [*found, *contradicted(table, claims)])
    found += not_understood(description)
    if truth is not None:
        from chartdesc.checks.against import against_figure

        found = list(against_figure(table, written, claims, speech or Speech(), truth, found))
    distinct = {(one, one.places[:1]): one for one in found}.values()
    return sorted(distinct, key=lambda one: one.places[0].offset if one.places else -1)


def _by_sureness(description: Description, found: list[Finding]) -> list[Finding]:
    """What rests on an inferred value, or on the one with which the text breaks off, is a warning at most."""
    ends = [flaw.offset + len(flaw.text) for flaw in description.flaws if flaw.code == "cut-off"]
    unsure = {description.sources.get(path) for path in description.inferred}
    unsure |= {place for place in description.sources.values() if place.offset + len(place.text) in ends}
    return [one if unsure.isdisjoint(one.places) else replace(one, severity="warning") for one in found]
