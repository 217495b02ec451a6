"""Numbers that are no values but are worked out from them: gaps, sums, ratios, shares and round limits."""

import re
from collections.abc import Iterator
from itertools import combinations

from chartdesc.checks.against.audit.grid import Spot
from chartdesc.checks.against.audit.wording import Wording, names_of
from chartdesc.checks.tolerance import rounding
from chartdesc.model.spoken import Spoken

_NEAR_A_LIMIT = 8
"""In blurs of the axis."""
_MOST_OPERANDS = 60
_NOUN = re.compile(
    r"(?i)\b(?:gap|spread|span|slope|gradient|differ|margin|advantage|separat|distance|together|combined|jointly"
    r"|adds? up|sums?\b|averag|mean\b|median|gain|saving|swing|premium|penalty|deficit|effect|change|ratio\b|factor"
    r"|steps?\b|annual range|extra\b|remainder|rest\b|total"
    r"|(?:rise|drop|fall|increase|decrease|decline|jump|range|reduction|loss|lead)s? (?:of|over))\w*"
)
_BEFORE = re.compile(
    r"(?i)(?<!followed )\b(?:by|within|another|further|every|los(?:es?|ing|t)|sheds?|adds?|adding|cuts?|saves?)"
    r"\W+(?:[a-z]+ ){0,2}(?:[\d.,]+%? (?:to|and) )?$"
)
_AFTER = re.compile(
    r"(?i)(?: to [\d.,]+)?[^,;:.\d(]{0,16}?\b(?:pp|times|fold|more|less|fewer|higher|lower|\w+er than|ahead|behind"
    r"|apart|above|below|short|separat\w+|each|together|combined|gap|gain|drop|rise|increase|decrease|reduction"
    r"|decline|range|band|mark|line|threshold|target|limit|level|of its|of their)\b|x\b|×|:\d"
)
_LIMIT = re.compile(
    r"(?i)\b(?:than|exceed\w*|cross\w*|past|beyond|tops|clears?|pass"
    r"|(?:no|none|never|not|neither) [\w ]{0,20}(?:reach|attain|hit)\w*)\W+(?:the )?$"
)


def is_a_running_sum(wording: Wording, number: Spoken) -> bool:
    """As the last number of "A has 23% and B 15%, so the two cover 38%" is."""
    earlier = [one.digits for one in wording.values if one.end <= number.start and wording.equal[one]][-3:]
    return len(earlier) > 1 and number.digits in (sum(earlier), sum(earlier[-2:]))


def may_be_worked_out(wording: Wording, number: Spoken) -> bool:
    """By its words, unless it has a place as the values beside it have."""
    if number.quantity.bound or number.is_an_end or number.is_a_word:
        return True
    placed = [one for one in wording.values if wording.attached(one, wording.places)]
    if number in placed and any(wording.equal[one] for one in placed if one is not number):
        return False
    before, unit = wording.text[: number.start], number.quantity.unit
    cues = _NOUN.findall(before) + [unit] * (unit in ("×", "pp", "points", "%"))
    is_signed = number.place.text.startswith(("+", "±"))
    is_worded = _BEFORE.search(before) or _LIMIT.search(before) or _AFTER.match(wording.text, number.end)
    return bool(is_signed or is_worded) or not all(map(wording.grid.plots, cues))


def comes_out(wording: Wording, number: Spoken) -> bool:
    """Whether it is a value, a place, a round limit near a value, or what two values of its sentence make."""
    spots = wording.grid.spots
    is_a_limit = number.quantity.bound or number.is_an_end or _LIMIT.search(wording.text[: number.start])
    if wording.equal[number] or wording.grid.places_of(number):
        return True
    if is_a_limit and any(spot.miss(number) < _NEAR_A_LIMIT for spot in spots):
        return True
    curve, size = spots[0].curve, abs(float(number.digits))
    slack = rounding(number.digits, True) + 2 * curve.error + curve.ruler.blur(size) / 2
    return any(abs(one - size) <= slack for one in _results(_operands(wording), number.quantity.unit))


def _operands(wording: Wording) -> list[Spot]:
    """The values at the places that it names, and those that need no place."""
    places = names_of(wording.places)
    spots = [spot for spot in wording.grid.spots if spot.place in places or spot.needs_no_place]
    # A gap that is "widest" or "at the end" is at a place where only one of its two values stands out.
    marked = {spot.place for spot in spots}
    return [spot for spot in wording.grid.spots if spot.place in marked][:_MOST_OPERANDS]


def _results(spots: list[Spot], unit: str | None) -> Iterator[float]:
    yield from (sum(spot.y for spot in spots if spot.place == one.place) for one in spots)
    for one, other in combinations(spots, 2):
        if one.series == other.series or one.place == other.place:
            low, high = sorted((one.y, other.y))
            yield from (high - low, high + low)
            if low > 0 and unit == "%":
                yield from (100 * part / whole for part, whole in ((high - low, low), (high - low, high), (low, high)))
            elif low > 0:
                yield high / low
