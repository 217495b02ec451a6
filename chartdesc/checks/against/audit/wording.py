"""Which series and places of a figure the words around a number name."""

import re
from collections.abc import Hashable, Iterable
from decimal import Decimal

from chartdesc.checks.against.aligning import words_in
from chartdesc.checks.against.audit.grid import TOTAL, Grid, Named
from chartdesc.model.spoken import Sentence, Spoken

_CLOSE = 0.55
"""In blurs of the axis."""
_BREAK = re.compile(r"[,;]|\b(?:and|then|before|while|but|whereas|against|versus|vs|to|from|than)\b")
_LEADS_TO_A_PLACE = re.compile(r"(?i)\b(?:at|in|by|on|for|after|until|with|before|beyond|through|during)\W+(?:\w+ )?$")
_AN_END = re.compile(r"(?i)\b(?:(start|begin|open)|end|finish|clos(?=es|ing))(?:s|es|n?ing)? ((?:[a-z]+ ){0,3})$")
_OF_A_LIST = re.compile(r"(?i)respectiv|correspond")
_WHOLE_BAR = re.compile(r"(?i)\b(?:total|overall|combined|altogether|stack|bar|sum)")


def names_of(named: Iterable[Named]) -> set[Hashable]:
    """All that they could stand for."""
    return {name for one in named for name in one.names}


class Wording:
    """One sentence. `values` are its numbers that are no name or place, and `equal` the figure's values like each."""

    def __init__(self, sentence: Sentence, grid: Grid) -> None:
        self.sentence, self.text, self.grid = sentence, sentence.text, grid
        self.equal = {one: [spot for spot in grid.spots if spot.miss(one) <= _CLOSE] for one in sentence.numbers}
        series, categories = grid.series_in(self.text), grid.categories_in(self.text)
        on_x = [one for one in sentence.numbers if self._is_on_x(one)]
        self.values = [one for one in sentence.numbers if one not in on_x and not self._is_in(one, series + categories)]
        self.series = [one for one in series if not any(_overlap(one, value) for value in self.values)]
        self.places = [one for one in categories if not any(_overlap(one, value) for value in self.values)]
        self.places += [Named(one.start, one.end, grid.places_of(one)) for one in on_x]

    def _is_in(self, number: Spoken, names: list[Named]) -> bool:
        is_printed = abs(number.digits) in self.grid.printed and not number.quantity.approximate
        return is_printed and any(_overlap(one, number) for one in names)

    def _is_on_x(self, number: Spoken) -> bool:
        grid, unit = self.grid, number.quantity.unit
        if not grid.spans(number):
            return False
        before, after = words_in(self.text[: number.start])[-1:], words_in(self.text[number.end :])[:1]
        if grid.x_words & {word.removesuffix("s") for word in (*before, *words_in(number.place.text), *after)}:
            return True
        if unit and grid.plots(unit) and not grid.is_scattered:
            return False
        is_a_sample = bool(grid.places_of(number))
        if self.equal[number]:
            return is_a_sample and number.is_a_place
        is_led = _LEADS_TO_A_PLACE.search(self.text, 0, number.start) is not None
        return number.is_a_place or (is_a_sample and (is_led or not number.quantity.approximate))

    def attached(self, number: Spoken, names: list[Named]) -> list[Named]:
        """The names that no comma, "and" or other value parts from it."""

        def is_parted(start: int, end: int) -> bool:
            has_a_value = any(start <= one.start and one.end <= end for one in self.values)
            return has_a_value or _BREAK.search(self.text, start, end) is not None

        return [one for one in names if not is_parted(min(one.end, number.end), max(one.start, number.start))]

    def series_of(self, number: Spoken) -> set[Hashable]:
        """Those that its words could mean. None are known where it is empty."""
        before = [one for one in self.series if one.end <= number.start]
        named = self.attached(number, self.series)
        if number.is_listed or not named or _OF_A_LIST.search(self.text):
            named += before
        if not self.series and not self.grid.series_in(self.sentence.before):
            named = next(filter(None, map(self.grid.series_in, self.sentence.keys)), [])
        return names_of(named) | ({TOTAL} if named and (_WHOLE_BAR.search(self.text) or not before) else set())

    def places_of(self, number: Spoken) -> set[Hashable]:
        """The same for its places. None stands for one at which the figure has no sample."""
        named = self.places if _OF_A_LIST.search(self.text) else self.attached(number, self.places)
        if not self.places:
            named = next(filter(None, map(self._places_in_key, self.sentence.keys)), [])
        if named:
            return names_of(named) or {None}
        end = _AN_END.search(self.text, 0, number.start)
        return self.grid.ends(is_last=end[1] is None) if end and not _BREAK.search(end[2].replace("to", "")) else set()

    def _places_in_key(self, key: str) -> list[Named]:
        if self.grid.series_in(key):
            return []
        numbers = [word for word in words_in(key.replace(",", "")) if word[-1].isdecimal()]
        at = self.grid.places_at(Decimal(numbers[0])) if len(numbers) == 1 else None
        return [Named(0, 0, at)] if at else self.grid.categories_in(key)

    def is_otherwise_meant(self, number: Spoken) -> bool:
        """Whether it is at another place of its sentence that no other number takes, or goes on with a list."""
        others = [one for one in self.values if one is not number]
        own_series, own_places = self.attached(number, self.series), self.attached(number, self.places)
        taken = [one for other in others for one in self.attached(other, self.places)] if own_places else []
        series = names_of(own_series or self.series)
        places = names_of(one for one in self.places if one not in taken or one in own_places)
        given = {spot for other in others for spot in self.equal[other]}
        is_listed = number.is_listed and not own_places
        return any(
            (not series or spot.series in (*series, TOTAL))
            and (spot.place in places or (is_listed and any(abs(spot.turn - one.turn) == 1 for one in given)))
            and (spot not in given or (is_listed and not own_series))
            for spot in self.equal[number]
        )


def _overlap(name: Named, number: Spoken) -> bool:
    return name.start < number.end and number.start < name.end
