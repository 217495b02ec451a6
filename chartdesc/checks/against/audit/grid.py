"""A figure that has so few values that a text may speak of each, and where a sentence names its series and places."""

import calendar
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from chartdesc.checks.against.aligning import words_in
from chartdesc.checks.against.truth import Curve
from chartdesc.checks.messages import rounded
from chartdesc.checks.tolerance import rounding
from chartdesc.model import Category, Chart, Panel
from chartdesc.model.colors import name_of
from chartdesc.model.spoken import Spoken

_MOST_SAMPLES, _MOST_SPOTS = 60, 600
_PLAIN_KINDS = ("line", "area", "bar", "scatter", "pie")
_WORD = re.compile(r"[^\W\d_]+\d*|\d+(?:\.\d+)?(?:[^\W\d_]{1,3}\b)?|\+")
_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_UNTELLING = {"the", "of", "and", "in", "to", "with", "on", "at", "for", "or", "by", "per"}
_MULTIPLIERS = {
    r"[Tt]housand|[\d($€£] ?[kK]\b": 3,
    r"[Mm]illion|[\d($€£] ?(?:M|mn)\b": 6,
    r"[Bb]illion|[\d($€£] ?(?:B|bn)\b": 9,
}
_LONGER = {name.lower() for name in (*calendar.month_name, *calendar.day_name)}
TOTAL = "the total"


def power_in(words: str) -> int:
    """The power of ten in which a number's own words or an axis' label count."""
    return next((power for pattern, power in _MULTIPLIERS.items() if re.search(pattern, words)), 0)


@dataclass(frozen=True, slots=True, eq=False)
class Spot:
    """One value. It `needs_no_place` as an extreme, or as the end of a line."""

    series: str | None
    place: str | float
    turn: int
    y: float
    needs_no_place: bool
    curve: Curve
    power: int

    @property
    def name(self) -> str:
        """As in "Ash at 5"."""
        place = self.place if isinstance(self.place, str) else rounded(self.place) if self.place == self.place else None
        return " at ".join(filter(None, (self.series, place))) or "it"

    def miss(self, number: Spoken) -> float:
        """By how many blurs of the axis the number is off, beyond what its digits and the measuring allow."""
        blur = self.curve.ruler.blur(self.y) or 1e-9
        return min(
            (abs(float(value) - self.y) - self.curve.error - _digits(value, blur)) / blur
            for value in self.readings(number)
        )

    def readings(self, number: Spoken) -> set[Decimal]:
        """What it may be in the axis' own unit."""
        value = number.quantity.value
        powers = (0, -self.power, self.power, -2 * (number.quantity.unit == "%" and abs(self.y) <= 1.5))
        return {number.digits, *(value.scaleb(power) for power in powers)}


@dataclass(frozen=True, slots=True)
class Named:
    """Words from `start` to `end` that name any of some series or places."""

    start: int
    end: int
    names: frozenset[Hashable]


class Grid:
    """It `is_whole` where nothing else is drawn of which a number could be."""

    def __init__(self, chart: Chart, panels: list[Panel], curves: dict[int, Curve]) -> None:
        self.spots = [spot for panel in panels for spot in _spots(chart, panel, curves)][:_MOST_SPOTS]
        drawn = [curves[id(one)] for panel in panels for one in panel.series]
        self.is_whole = (
            0 < len(self.spots) < _MOST_SPOTS
            and all(map(_is_few, drawn))
            and not any(curve.series.samples and curve.series.samples.low for curve in drawn)
            and all(one.kind in _PLAIN_KINDS and not one.not_read for one in chart.panels)
            and len(panels) == len(chart.panels)
        )
        self.is_scattered = any(panel.kind == "scatter" for panel in panels)
        self.xs = sorted(
            {spot.place for spot in self.spots if isinstance(spot.place, float) and spot.place == spot.place}
        )
        self._series = _telling_words({spot.series for spot in self.spots if spot.series})
        self._places = _telling_words({spot.place for spot in self.spots if isinstance(spot.place, str)})
        for curve in drawn:
            if curve.series.name in self._series and (color := chart.style_of(curve.series).color):
                self._series[curve.series.name].add(name_of(color).split()[-1])
        self.printed = {Decimal(one.replace(",", "")) for text in _words_of(chart) for one in _NUMBER.findall(text)}
        """The numbers in its titles, names and notes, and at its reference lines."""
        self._x_power = max((power_in(f"({chart.axis(one.x).label})") for one in panels), default=0)
        axes = [chart.axis(one.y) for one in panels]
        is_shared = any(one.kind == "pie" for one in panels) or any(not axis.label for axis in axes)
        self._plotted = " ".join(f"{axis.label} {axis.unit}" for axis in axes).lower().replace("percent", "percent %")
        self._plotted += " %" * (is_shared or all(abs(spot.y) <= 1.5 for spot in self.spots))
        self._plotted += " total" * any(spot.series == TOTAL for spot in self.spots)
        on_x, on_y = (
            {word.removesuffix("s") for axis in own for word in words_in(axis.label or "") if word not in _UNTELLING}
            for own in ([chart.axis(one.x) for one in panels], axes)
        )
        self.x_words = on_x - on_y

    def ends(self, is_last: bool) -> set[Hashable]:
        """The first or the last place of each line."""
        lines = [spot for spot in self.spots if spot.curve.is_joined]
        return set({spot.curve: spot.place for spot in (lines if is_last else lines[::-1])}.values())

    def plots(self, word: str) -> bool:
        """Whether a word such as "gain" or "%" is about the values themselves."""
        return word.lower()[:5] in self._plotted

    def series_in(self, text: str) -> list[Named]:
        """By any word that tells a name from the others, or by colour."""
        return _named(text, self._series)

    def categories_in(self, text: str) -> list[Named]:
        """The same for places that have names."""
        return _named(text, self._places)

    def has_room_for(self, number: Spoken) -> bool:
        """Whether it is of the size of the values."""
        low, high = self.spots[0].curve.ruler.ends or (0, 100)
        return any(low - (high - low) / 5 <= one <= high + (high - low) / 3 for one in self.spots[0].readings(number))

    def spans(self, number: Spoken) -> bool:
        """Whether it lies along the x axis."""
        margin = (self.xs[-1] - self.xs[0]) / 10 if self.xs else 0
        values = (number.quantity.value, number.digits, number.quantity.value.scaleb(-self._x_power))
        return bool(self.xs) and any(self.xs[0] - margin <= one <= self.xs[-1] + margin for one in values)

    def places_of(self, number: Spoken) -> frozenset[Hashable]:
        """With its multiplier or without."""
        return self.places_at(number.quantity.value) | self.places_at(number.digits)

    def places_at(self, value: Decimal) -> frozenset[Hashable]:
        """The places that a number stands for. A drawing gives 4.998 for the place that the text calls 5."""
        if abs(value) > 10 * max(map(abs, self.xs), default=0):
            value = value.scaleb(-self._x_power)
        slack = (
            min((self.xs[-1] - self.xs[0]) / 100, *np.diff(self.xs) / 3, abs(float(value)) / 10 or np.inf)
            if len(self.xs) > 1
            else 0
        )
        return frozenset(x for x in self.xs if abs(x - float(value)) <= slack + 1e-9 * abs(x))


def _is_few(curve: Curve) -> bool:
    return curve.is_whole and 0 < curve.ys.size <= _MOST_SAMPLES and not np.isnan(curve.ys).all()


def _spots(chart: Chart, panel: Panel, curves: dict[int, Curve]) -> Iterator[Spot]:
    few = [curve for one in panel.series if _is_few(curve := curves[id(one)])]
    columns = [(curve.series.name, curve.ys, curve) for curve in few]
    if panel.stacked and len({curve.ys.size for curve in few}) == 1:
        columns.append((TOTAL, np.nansum([curve.ys for curve in few], axis=0), few[0]))
    for name, ys, curve in columns:
        marked = {int(np.nanargmax(ys)), int(np.nanargmin(ys)), *((0, ys.size - 1) if curve.is_joined else ())}
        power = power_in(f"({chart.value_axis(panel, curve.series).label or ''})")
        for turn, (place, y) in enumerate(zip(_places_of(curve), ys.tolist(), strict=False)):
            if y == y:
                yield Spot(name, place, turn, y, turn in marked, curve, power)


def _places_of(curve: Curve) -> list[str | float]:
    samples = curve.series.samples
    if samples:
        return [str(x) for x in samples.x] if samples.x_type != "number" else curve.xs.tolist()
    points = (point for point in curve.series.points if point.bound is None)
    return [one.x.name if isinstance(one.x, Category) else x for one, x in zip(points, curve.xs.tolist(), strict=False)]


def _words_of(chart: Chart) -> Iterator[str]:
    yield from filter(None, (chart.title, *(axis.label for axis in chart.axes)))
    yield from (name for axis in chart.axes for name in axis.categories)
    for panel in chart.panels:
        yield from filter(None, (panel.title, *panel.annotations, *(one.name for one in panel.series)))
        yield from (f"{line.label} {getattr(line.at, 'value', '')}" for line in panel.reference_lines)


def _telling_words(names: set[str]) -> dict[str, set[str]]:
    words = {name: set(_WORD.findall(name.lower().replace(",", ""))) for name in names}
    shared = set.intersection(*words.values()) if len(words) > 1 else set()
    return {name: (own - shared - _UNTELLING) or own for name, own in words.items()}


def _named(text: str, names: dict[str, set[str]]) -> list[Named]:
    """Neighbouring words name together what all of them fit."""
    found: list[Named] = []
    for word in _WORD.finditer(text.lower()) if names else ():
        fitting = frozenset(name for name, own in names.items() if word[0] in own) or frozenset(
            name for name, own in names.items() if any(_is_alike(word[0], one) for one in own)
        )
        if fitting and found and word.start() - found[-1].end < 2 and fitting & found[-1].names:
            found[-1] = Named(found[-1].start, word.end(), fitting & found[-1].names)
        elif fitting:
            found.append(Named(word.start(), word.end(), fitting))
    return found


def _is_alike(word: str, own: str) -> bool:
    """As "January" and "Jan" are, and "production" and "produced"."""
    return word == own or (
        own.isalpha()
        and len(own) > 2
        and word.startswith(own[:5])
        and (len(own) > 4 or word in _LONGER or word == f"{own}s")
    )


def _digits(value: Decimal, blur: float) -> float:
    """The zeros of a round number excuse no more than the eye does."""
    return max(rounding(value, False), min(rounding(value, True), blur / 2))
