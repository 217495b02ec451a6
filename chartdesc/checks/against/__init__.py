"""Tests a description against the real figure, which is any other Description."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chartdesc.checks.against.aligning import Pair, aligned
from chartdesc.checks.against.audit import Accounts
from chartdesc.checks.against.audit.grid import Grid
from chartdesc.checks.against.groups import comparable
from chartdesc.checks.against.parts import wrong_parts
from chartdesc.checks.against.statements import wrong_claims
from chartdesc.checks.against.truth import Curve, values_of
from chartdesc.checks.against.values import absent_numbers, wrong_values
from chartdesc.checks.table import Table
from chartdesc.model import Description, Finding
from chartdesc.model.claims import Claim
from chartdesc.model.spoken import Speech

# The figure's values settle these better than the few that the text gives.
_OF_FACTS = {"outside-axis", "outside-band", "two-values", "share-sum"}
_OF_CLAIMS = {
    "wrong-extreme", "wrong-comparison", "wrong-direction", "misplaced-dip", "restated-value", "wrong-gap",
    "wrong-ratio", "wrong-sum",
}  # fmt: skip


def against_figure(
    table: Table, written: Table, claims: list[Claim], speech: Speech, truth: Description, own: list[Finding]
) -> Iterator[Finding]:
    """The text's `own` findings that still stand, and where it differs from the truth.

    `written` has the author's axes and legend. A truth that is itself in doubt can only give warnings.
    """
    said, true, unknown = comparable(table.chart, truth.chart)
    table, pairs = table.of(said), aligned(said, true)
    curves = {id(one): values_of(true, pair.true, one) for pair in pairs for one in pair.true.series}
    is_compared = _is_compared(pairs, curves)
    parts = written.of(comparable(written.chart, truth.chart)[0])
    accounts = Accounts(speech.sentences, Grid(true, [pair.true for pair in pairs], curves))
    values = [one for pair in pairs for one in wrong_values(table, pair, curves, accounts)]
    found = [
        *wrong_parts(parts, true, aligned(parts.chart, true), table),
        *_with_absent(values, accounts),
        *(one for one in wrong_claims(table, pairs, curves, claims) if not _misreads_a_number(one, accounts)),
    ]
    if accounts.is_whole:
        loose = wrong_claims(Table(Description(chart=true)), aligned(true, true), curves, list(speech.claims))
        found = _with_others(found, list(loose))
    if truth.doubts:
        found = [replace(one, severity="warning") for one in found]
    if unknown:
        groups = ", ".join(f'"{group}"' for group in unknown)
        found = [one for one in found if one.code != "missing-series"]
        found.append(_doubt(f"the figure names no group {groups}, so values were not compared"))
    elif table.cells and not is_compared:
        found.append(_doubt("no series of the figure could be paired with the text's, so no value was compared"))
    is_settled = is_compared and truth.chart.measured and not truth.doubts and not unknown
    if is_settled:
        own = [one for one in own if not _is_settled(one, accounts)]
    errors = {(one.code, one.places[:1]) for one in found if one.severity == "error"}
    own = [one for one in own if one.severity == "error" or (one.code, one.places[:1]) not in errors]
    told = {(one.code, one.places[:1]) for one in own if one.places}
    yield from own
    yield from (one for one in found if (one.code, one.places[:1]) not in told)
    yield from (_doubt(f"in the figure, {doubt}") for doubt in truth.doubts)


def _with_absent(values: list[Finding], accounts: Accounts) -> list[Finding]:
    """One finding for each number."""
    absent = list(absent_numbers(accounts, values))
    told = {id(accounts.of(one.places[0])) for one in absent}
    return [one for one in values if not (one.places and id(accounts.of(one.places[0])) in told)] + absent


def _with_others(found: list[Finding], others: list[Finding]) -> list[Finding]:
    """One finding of a rule for each clause, and of two the error."""
    errors = {_clause(one) for one in found if one.severity == "error"}
    others = [one for one in others if _clause(one) not in errors]
    outdone = set(map(_clause, others))
    return [one for one in found if _clause(one) not in outdone] + others


def _clause(found: Finding) -> tuple[str, int]:
    return found.code, sum(place.offset + len(place.text) for place in found.places[:1])


def _misreads_a_number(found: Finding, accounts: Accounts) -> bool:
    """Whether a doubtful claim takes for a gap, or for another value, what is just where the figure has it."""
    if found.severity == "error" or found.code not in ("restated-value", "wrong-gap", "wrong-ratio"):
        return False
    own = accounts.within(found.places[0])
    return bool(own) and all(one.outcome in ("borne out", "total") for one in own)


def _is_settled(own: Finding, accounts: Accounts) -> bool:
    """Whether the figure answers what the text by itself left in doubt."""
    if own.code == "unread-number":
        account = accounts.of(own.places[0])
        return account is not None and (account.is_given or (account.is_invented and accounts.is_whole))
    # A claim that quotes no value, such as "rises from 5 to 3", is wrong whatever the figure shows.
    return (own.code in _OF_CLAIMS and len(own.places) > 1) or own.code in _OF_FACTS


def _doubt(message: str) -> Finding:
    return Finding("doubtful-reading", "warning", message)


def _is_compared(pairs: list[Pair], curves: dict[int, Curve]) -> bool:
    return any(
        pair.is_transposed or (own.course and true and not np.isnan(curves[id(true)].ys).all())
        for pair in pairs
        for own, true in zip(pair.said.series, pair.series, strict=True)
    )
