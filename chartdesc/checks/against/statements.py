"""Tests the text's claims of rank, trend and size on the figure's values."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from chartdesc.checks.against.aligning import Pair
from chartdesc.checks.against.truth import Curve, as_stated
from chartdesc.checks.rules import contradicted
from chartdesc.checks.table import Table
from chartdesc.model import Description, Finding, Number
from chartdesc.model.claims import (
    Arithmetic,
    Claim,
    Comparison,
    Dip,
    Extreme,
    Placing,
    Restatement,
    Share,
    Tally,
    Trend,
    scopes_of,
)

_Place = TypeVar("_Place")


def wrong_claims(table: Table, pairs: list[Pair], curves: dict[int, Curve], claims: list[Claim]) -> Iterator[Finding]:
    """Those that the figure contradicts."""
    dense = [curve for curve in curves.values() if curve.is_drawn and not curve.is_sparse]
    tested = [_in_the_axis_unit(claim, list(curves.values())) for claim in claims if _can_be_tested(claim, dense)]
    if not tested:
        return
    real = Table(Description(chart=as_stated(table.chart, pairs, curves, tested)))
    real.is_measured = any(curve.is_whole for curve in curves.values())
    real.is_dense = bool(dense)
    if real.is_measured:
        tested = [replace(claim, is_sure=claim.is_sure or claim.is_plain) for claim in tested]
    for found in contradicted(real, tested):
        yield replace(found, message=found.message.replace('", but ', '", but in the figure ', 1))


def _can_be_tested(claim: Claim, dense: list[Curve]) -> bool:
    """Among many samples only a place tells which one a number is of, and a cluster's centre need be none."""
    if isinstance(claim, Restatement):
        return not dense or (bool(claim.scope.places) and all(curve.is_joined for curve in dense))
    return isinstance(claim, Comparison | Extreme | Placing | Tally | Trend | Dip | Share) or (
        isinstance(claim, Arithmetic) and not dense
    )


def _in_the_axis_unit(claim: Claim, curves: list[Curve]) -> Claim:
    def own(place: _Place) -> _Place | Number:
        scaled = [curve.in_own_unit(place) for curve in curves] if isinstance(place, Number) else []
        return scaled[0] if scaled and all(one == scaled[0] for one in scaled) else place

    changes: dict[str, Any] = {
        name: replace(
            scope,
            places=tuple(map(own, scope.places)),
            stretch=scope.stretch and (own(scope.stretch[0]), own(scope.stretch[1])),
        )
        for name, scope in scopes_of(claim).items()
    }
    return replace(claim, **changes)
