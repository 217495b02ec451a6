"""Accounts for every number of the prose by a figure's few values, whether or not the reader could place it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import combinations
from typing import Literal

from chartdesc.checks.against.aligning import words_in
from chartdesc.checks.against.grid import TOTAL, Grid, Named, Spot
from chartdesc.checks.tolerance import rounding
from chartdesc.model import Place
from chartdesc.model.spoken import Sentence, Spoken

Outcome = Literal["borne out", "total", "worked out", "possible", "open", "misplaced", "absent"]
"""A "misplaced" number is a value of the figure, but not of the series or place that its words name."""

_CLOSE, _CLEARLY_OFF, _NEAR_A_BOUND = 0.55, 1.5, 8
"""In blurs of the axis."""
_WORKED_OUT = re.compile(
    r"(?i)\b(?:gaps?|spread|span|slope|gradient|differ|margin|advantage|separat|distance|together|combined|jointly|adds? up|sums?\b"
    r"|averag|mean\b|median|gain|saving|swing|premium|penalty|deficit|effect|change|ratio\b|factor|steps\b|annual range"
    r"|(?:rise|drop|fall|increase|decrease|decline|jump|range|reduction|loss|lead)s? (?:of|over)|extra\b|each extra"
    r"|remainder|rest\b|total)\w*"
)
_BY = re.compile(
    r"(?i)(?<!followed )\b(?:by|within|another|further|every|los(?:es?|ing|t)|sheds?|sheding|adds?|adding|cuts?|saves?)"
    r"\W+(?:[a-z]+ ){0,2}(?:[\d.,]+%? (?:to|and) )?$"
)
_WORKED_OUT_AFTER = re.compile(
    r"(?i)(?: to [\d.,]+)?[^,;:.\d(]{0,16}?\b(?:pp|times|fold|more|less|fewer|higher|lower|\w+er than|ahead|behind|apart"
    r"|above|below|short|separat\w+|each|together|combined|gap|gain|drop|rise|increase|decrease|reduction|decline|range"
    r"|band|mark|line|threshold|target|limit|level|of its|of their)\b|x\b|×|:\d"
)
_LIMIT = re.compile(
    r"(?i)\b(?:than|exceed\w*|cross\w*|past|beyond|tops|clears?|pass|(?:no|none|never|not|neither) [\w ]{0,20}(?:reach|attain|hit)\w*)\W+(?:the )?$"
)
_BREAK = re.compile(r"[,;]|\b(?:and|then|before|while|but|whereas|against|versus|vs|to|from|than)\b")
_LEADS_TO_A_PLACE = re.compile(r"(?i)\b(?:at|in|by|on|for|after|until|with|before|beyond|through|during)\W+(?:\w+ )?$")
_AN_END = re.compile(r"(?i)\b(?:(start|begin|open)|end|finish|clos(?=es|ing))(?:s|es|n?ing)? ((?:[a-z]+ ){0,3})$")
_OF_A_LIST = re.compile(r"(?i)respectiv|correspond")
_WHOLE_BAR = re.compile(r"(?i)\b(?:total|overall|combined|altogether|stack|bar|sum)")


@dataclass(frozen=True, slots=True)
class Account:
    """`expected` is the one value that its words point at. It `is_like_a_value` by its hedge, unit or company."""

    place: Place
    outcome: Outcome
    expected: Spot | None = None
    is_like_a_value: bool = False

    @property
    def is_given(self) -> bool:
        """Whether the figure has the number, and its words do not put it elsewhere."""
        return self.outcome in ("borne out", "total", "possible", "worked out")


class Accounts:
    """The account of each number. They are `is_whole` where the figure has nothing else of which one could be."""

    def __init__(self, sentences: Sequence[Sentence], grid: Grid) -> None:
        audits = (_Audit(sentence, grid) for sentence in (sentences if grid.spots else ()))
        self.all = sorted((one for audit in audits for one in audit.accounts()), key=_start)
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


class _Audit:
    def __init__(self, sentence: Sentence, grid: Grid) -> None:
        self._sentence, self._text, self._grid = sentence, sentence.text, grid
        self._equal = {one: [spot for spot in grid.spots if spot.miss(one) <= _CLOSE] for one in sentence.numbers}
        names = [*grid.series_in(self._text), *grid.categories_in(self._text)]
        self._values = [one for one in sentence.numbers if not self._is_a_name(one, names) and not self._is_on_x(one)]
        self._series = [one for one in grid.series_in(self._text) if not self._is_in_a_value(one)]
        self._places = [one for one in grid.categories_in(self._text) if not self._is_in_a_value(one)]
        self._places += [
            Named(one.start, one.end, grid.places_at(one.quantity.value) | grid.places_at(one.digits))
            for one in sentence.numbers
            if one not in self._values and self._is_on_x(one)
        ]

    def _is_a_name(self, number: Spoken, names: list[Named]) -> bool:
        is_within = any(one.start < number.end and number.start < one.end for one in names)
        return is_within and abs(number.digits) in self._grid.printed and not number.quantity.approximate

    def _is_in_a_value(self, name: Named) -> bool:
        return any(name.start < one.end and one.start < name.end for one in self._values)

    def _is_on_x(self, number: Spoken) -> bool:
        xs, values = self._grid.xs, (number.quantity.value, number.digits)
        if not xs or not any(xs[0] - (xs[-1] - xs[0]) / 10 <= one <= xs[-1] + (xs[-1] - xs[0]) / 10 for one in values):
            return False
        before, after = words_in(self._text[: number.start])[-1:], words_in(self._text[number.end :])[:1]
        beside = {word.removesuffix("s") for word in (*before, *words_in(number.place.text), *after)}
        x_words, y_words = (
            {word.removesuffix("s") for word in own} for own in (self._grid.x_words, self._grid.y_words)
        )
        if beside & (x_words - y_words):
            return True
        if number.quantity.unit and self._grid.plots(number.quantity.unit) and not self._grid.is_scattered:
            return False
        is_a_sample = any(map(self._grid.places_at, values))
        is_led = number.is_a_place or _LEADS_TO_A_PLACE.search(self._text, 0, number.start) is not None
        if self._equal[number]:
            return is_a_sample and number.is_a_place
        return (is_a_sample and (is_led or not number.quantity.approximate)) or number.is_a_place

    def accounts(self) -> Iterator[Account]:
        return map(self._account, self._sentence.numbers)

    def _account(self, number: Spoken) -> Account:
        if number not in self._values or (number.is_a_word and not number.digits):
            # "From zero" is about the axis.
            return Account(number.place, "borne out")
        series, places = self._series_of(number), self._places_of(number)
        meant = [
            spot
            for spot in self._grid.spots
            if (not series or spot.series in series) and (not places or spot.place in places)
        ]
        fitting = [spot for spot in self._equal[number] if spot in meant]
        if any(places or spot.needs_no_place for spot in fitting) or self._is_otherwise_meant(number):
            is_a_total = bool(fitting) and all(spot.series == TOTAL for spot in fitting)
            return Account(number.place, "total" if is_a_total else "borne out")
        if fitting:
            return Account(number.place, "possible")
        if not places and self._is_made_by_its_fellows(number):
            return Account(number.place, "worked out")
        if self._may_be_worked_out(number) or number.quantity.bound or number.is_an_end or number.is_a_word:
            return Account(number.place, "worked out" if self._is_near_enough(number) else "open")
        is_like_a_value = self._is_like_a_value(number)
        expected = meant[0] if len(meant) == 1 else None
        is_between = None in places and any(spot.curve.is_joined for spot in self._grid.spots)
        if is_between or any(spot.miss(number) < _CLEARLY_OFF for spot in meant if places):
            return Account(number.place, "open")
        is_of_x = self._is_of_the_x_axis(number) and (self._grid.is_scattered or not (expected or is_like_a_value))
        is_known = self._equal[number] or is_of_x or (number.digits in self._grid.printed and not expected)
        outcome: Outcome = "misplaced" if self._equal[number] and expected else "open" if is_known else "absent"
        return Account(number.place, outcome, expected, is_like_a_value)

    def _attached(self, number: Spoken, names: list[Named]) -> list[Named]:
        """The names that no comma, "and" or other value parts from it."""

        def is_parted(start: int, end: int) -> bool:
            return _BREAK.search(self._text, start, end) is not None or any(
                start <= one.start and one.end <= end for one in self._values
            )

        return [one for one in names if not is_parted(min(one.end, number.end), max(one.start, number.start))]

    def _series_of(self, number: Spoken) -> set[Hashable]:
        """Those that its words could mean. None are known where it is empty."""
        before = [one for one in self._series if one.end <= number.start]
        named = self._attached(number, self._series)
        if number.turn[1] > 1 or not named or _OF_A_LIST.search(self._text):
            named += before if number.turn[1] > 1 or len(before) > 1 else before[-1:]
        if not named and not self._series and not self._grid.series_in(self._sentence.before):
            named = next(filter(None, map(self._grid.series_in, self._sentence.keys)), [])
        totals = {TOTAL} if named and (_WHOLE_BAR.search(self._text) or not before) else set()
        return {name for one in named for name in one.names} | totals

    def _places_of(self, number: Spoken) -> set[Hashable]:
        named = self._places if _OF_A_LIST.search(self._text) else self._attached(number, self._places)
        if not self._places:
            named = next(filter(None, map(self._places_in_key, self._sentence.keys)), [])
        if (
            not named
            and (end := _AN_END.search(self._text, 0, number.start))
            and not _BREAK.search(end[2].replace("to", ""))
        ):
            return self._grid.ends(is_last=end[1] is None)
        return {name for one in named for name in one.names} or ({None} if named else set())

    def _places_in_key(self, key: str) -> list[Named]:
        if self._grid.series_in(key):
            return []
        numbers = [word for word in words_in(key.replace(",", "")) if word[-1].isdecimal()]
        at = self._grid.places_at(Decimal(numbers[0])) if len(numbers) == 1 else None
        return [Named(0, 0, at)] if at else self._grid.categories_in(key)

    def _is_otherwise_meant(self, number: Spoken) -> bool:
        """Whether it is at another place of its sentence whose value no other number gives, as in a list."""
        series = {name for one in self._attached(number, self._series) or self._series for name in one.names}
        taken = [one for other in self._values if other is not number for one in self._attached(other, self._places)]
        own = self._attached(number, self._places)
        places = {name for one in self._places if not own or one not in taken or one in own for name in one.names}
        given = {spot for other in self._values if other is not number for spot in self._equal[other]}
        is_listed = number.turn[1] > 1 and not self._attached(number, self._places)
        return any(
            (spot.series in series or not series or spot.series == TOTAL)
            and (spot.place in places or (is_listed and any(abs(spot.turn - one.turn) == 1 for one in given)))
            and (spot not in given or (is_listed and not self._attached(number, self._series)))
            for spot in self._equal[number]
        )

    def _is_made_by_its_fellows(self, number: Spoken) -> bool:
        """As the last number of "A has 23% and B 15%, so the two cover 38%" is."""
        earlier = [one.digits for one in self._values if one.end <= number.start and self._equal[one]][-3:]
        return len(earlier) > 1 and number.digits in (sum(earlier), sum(earlier[-2:]))

    def _may_be_worked_out(self, number: Spoken) -> bool:
        before = self._text[: number.start]
        cues = _WORKED_OUT.findall(before)
        cues += [number.quantity.unit] if number.quantity.unit in ("×", "pp", "points") else []
        is_cued = any(not self._grid.plots(cue) for cue in cues) or number.place.text.startswith(("+", "±"))
        is_a_share = number.quantity.unit == "%" and not self._grid.plots("%")
        is_one_more = self._attached(number, self._places) and any(
            self._equal[one] and self._attached(one, self._places) for one in self._values if one is not number
        )
        return not is_one_more and (
            is_cued
            or is_a_share
            or bool(_BY.search(before) or _LIMIT.search(before) or _WORKED_OUT_AFTER.match(self._text, number.end))
        )

    def _is_near_enough(self, number: Spoken) -> bool:
        """Whether it is any value, a round limit near one, or what two of them make."""
        is_a_limit = number.quantity.bound or number.is_an_end or _LIMIT.search(self._text[: number.start])
        if self._equal[number] or (is_a_limit and any(spot.miss(number) < _NEAR_A_BOUND for spot in self._grid.spots)):
            return True
        spot, size = self._grid.spots[0], abs(float(number.digits))
        slack = rounding(number.digits, True) + 2 * spot.curve.error + spot.curve.ruler.blur(size) / 2
        return self._is_of_the_x_axis(number) or any(abs(one - size) <= slack for one in self._worked_out)

    @cached_property
    def _worked_out(self) -> set[float]:
        spots = self._grid.spots[:60]
        pairs = [
            sorted((one.y, other.y))
            for one, other in combinations(spots, 2)
            if one.series == other.series or one.place == other.place
        ]
        found = {result for low, high in pairs for result in (high - low, high + low)}
        found |= {high / low for low, high in pairs if low > 0}
        found |= {
            100 * part / whole for low, high in pairs if low > 0 for part in (high - low, low) for whole in (low, high)
        }
        return found | {sum(spot.y for spot in spots if spot.series == one.series) for one in spots}

    def _is_of_the_x_axis(self, number: Spoken) -> bool:
        return bool(self._grid.places_at(number.quantity.value) or self._grid.places_at(number.digits))

    def _is_like_a_value(self, number: Spoken) -> bool:
        ends = self._grid.spots[0].curve.ruler.ends or (0, 100)
        is_on_y = any(
            ends[0] - (ends[1] - ends[0]) / 5 <= one <= 1.3 * ends[1] for one in self._grid.spots[0].readings(number)
        )
        fellows = [one for one in self._values if one is not number and self._equal[one]]
        has_company = any(one.quantity.unit == number.quantity.unit for one in fellows)
        return is_on_y and (number.quantity.approximate or has_company)
