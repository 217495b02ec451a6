"""Accounts for every number of the prose by a figure's few values, whether or not the reader could place it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chartdesc.checks.against.audit.grid import TOTAL, Grid, Spot
from chartdesc.checks.against.audit.wording import Wording
from chartdesc.checks.against.audit.workings import comes_out, is_a_running_sum, may_be_worked_out
from chartdesc.model import Place
from chartdesc.model.spoken import Sentence, Spoken

Outcome = Literal["borne out", "total", "worked out", "possible", "open", "misplaced", "absent"]
"""A "possible" number is a value whose place no word gives, and a "misplaced" one a value of another series or place
than its words name. Of an "open" one the figure cannot tell."""
_CLEARLY_OFF = 1.5
"""In blurs of the axis."""


@dataclass(frozen=True, slots=True)
class Account:
    """`expected` is the one value that its words point at. It `is_like_a_value` by its hedge or its company."""

    place: Place
    outcome: Outcome
    expected: Spot | None = None
    is_like_a_value: bool = False

    @property
    def is_given(self) -> bool:
        """Whether the figure has the number, and its words do not put it elsewhere."""
        return self.outcome in ("borne out", "total", "possible", "worked out")

    @property
    def is_invented(self) -> bool:
        """Whether it reads as a value and the figure has nothing like it."""
        return self.outcome == "absent" and self.is_like_a_value


class Accounts:
    """The account of each number. They are `is_whole` where the figure has nothing else of which one could be."""

    def __init__(self, sentences: Sequence[Sentence], grid: Grid) -> None:
        wordings = (Wording(sentence, grid) for sentence in (sentences if grid.spots else ()))
        self.all = sorted((_account(one, number) for one in wordings for number in one.sentence.numbers), key=_start)
        self.is_whole = grid.is_whole

    def within(self, place: Place) -> list[Account]:
        """Those of the numbers among some words."""
        first = bisect_right(self.all, place.offset, key=lambda one: _start(one) + len(one.place.text))
        return self.all[first : bisect_left(self.all, place.offset + len(place.text), key=_start)]

    def of(self, place: Place | None) -> Account | None:
        """That of the last number among them."""
        return next(reversed(self.within(place)), None) if place else None


def _start(account: Account) -> int:
    return account.place.offset


def _account(wording: Wording, number: Spoken) -> Account:
    grid, equal = wording.grid, wording.equal[number]
    is_of_the_axis = number.is_a_word and not number.digits
    if number not in wording.values or is_of_the_axis:
        return Account(number.place, "borne out")
    series, places = wording.series_of(number), wording.places_of(number)
    meant = [one for one in grid.spots if (not series or one.series in series) and (not places or one.place in places)]
    fitting = [spot for spot in equal if spot in meant]
    if any(places or spot.needs_no_place for spot in fitting) or wording.is_otherwise_meant(number):
        is_a_total = bool(fitting) and all(spot.series == TOTAL for spot in fitting)
        return Account(number.place, "total" if is_a_total else "borne out")
    if fitting:
        return Account(number.place, "possible")
    if not places and is_a_running_sum(wording, number):
        return Account(number.place, "worked out")
    if may_be_worked_out(wording, number):
        return Account(number.place, "worked out" if comes_out(wording, number) else "open")
    is_between_samples = None in places and any(spot.curve.is_joined for spot in grid.spots)
    if is_between_samples or (places and any(spot.miss(number) < _CLEARLY_OFF for spot in meant)):
        return Account(number.place, "open")
    return _unsupported(wording, number, meant[0] if len(meant) == 1 else None)


def _unsupported(wording: Wording, number: Spoken, expected: Spot | None) -> Account:
    grid, equal = wording.grid, wording.equal[number]
    has_company = any(
        wording.equal[one] and one.quantity.unit == number.quantity.unit for one in wording.values if one is not number
    )
    is_like_a_value = grid.has_room_for(number) and (number.quantity.approximate or has_company)
    is_of_x = grid.places_of(number) and (grid.is_scattered or not (expected or is_like_a_value))
    is_known = equal or is_of_x or (number.digits in grid.printed and not expected)
    outcome: Outcome = "misplaced" if equal and expected else "open" if is_known else "absent"
    return Account(number.place, outcome, expected, is_like_a_value)
