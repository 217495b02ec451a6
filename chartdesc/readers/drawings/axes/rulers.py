"""An axis as it is drawn: its labels, where they stand, and the scale that they make."""

import math
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

from chartdesc.readers.drawings.axes.dates import YEAR, calendars_of
from chartdesc.readers.drawings.axes.fitting import Fit, fitted, voted
from chartdesc.readers.drawings.axes.numbers import CONVENTIONS, Amount, amount_in
from chartdesc.readers.drawings.geometry import Box, around
from chartdesc.readers.drawings.scene import Scene, Text, difference

Label = list[Text]
"""The lines of one tick's label."""


@dataclass(eq=False)
class Ruler:
    """`fit` is None where the labels make no scale, and is in days where `known_from` names a date's first field.

    `error` is how far on the page a reading may be off. `is_named` is set once its labels are used as categories.
    """

    axis: int
    labels: list[Label] = field(default_factory=list)
    places: list[float] = field(default_factory=list)
    is_ticked: bool = False
    fit: Fit | None = None
    known_from: int | None = None
    error: float = 0.0
    unit: str | None = None
    title: Text | None = None
    is_named: bool = False
    is_guessed: bool = False
    """Whether its scale rests on too few labels that were read for certain."""

    @property
    def names(self) -> list[str]:
        names = [" ".join(line.text for line in label) for label in self.labels]
        if sum(len(name) == 1 and name.isupper() for name in names) > 0.7 * len(names):
            # Among capitals, these are misread.
            return [{"1": "I", "l": "I", "0": "O"}.get(name, name) for name in names]
        return names

    @property
    def texts(self) -> list[Text]:
        return [line.whole or line for label in self.labels for line in label]

    @property
    def box(self) -> Box:
        return around(text.box for text in self.texts)

    @property
    def is_numeric(self) -> bool:
        return self.fit is not None and self.known_from is None

    @property
    def is_dated(self) -> bool:
        return self.fit is not None and self.known_from == YEAR

    @property
    def has_numbers(self) -> bool:
        """Whether it looks like a scale, even if it fits none."""
        return self.is_numeric or 0 < 0.7 * len(self.labels) <= sum(bool(amount_in(one[0].text)) for one in self.labels)

    @property
    def are_values(self) -> bool:
        """Whether its labels are values that were printed one above another, since ticks come in even steps."""
        values = sorted(amount.value for name in self.names if (amount := amount_in(name)))
        steps = [b - a for a, b in pairwise(values) if b > a]
        if self.is_ticked or len(values) < len(self.labels) or len(steps) < 2 or (self.fit and self.fit.is_log):
            return False
        is_even = sum(abs(step / median(steps) - round(step / median(steps))) < 0.02 for step in steps) > 0.6 * len(
            steps
        )
        has_hues = any(difference(text.color, self.texts[0].color) > 70 for text in self.texts)
        return not is_even and (has_hues or _unevenness(self.places) > 0.15 * self.spacing)

    @property
    def spacing(self) -> float:
        return median(b - a for a, b in pairwise(self.places)) if len(self.places) > 1 else float("inf")

    def nearest(self, place: float) -> int:
        """The index of the label nearest to a place."""
        return nearest(self.places, place)

    def rescale(self, factor: float, addend: float) -> None:
        """Applies the note at its end."""
        if self.fit and not self.fit.is_log:
            self.fit = replace(self.fit, slope=self.fit.slope * factor, intercept=self.fit.intercept * factor + addend)

    def shift(self, distance: float) -> None:
        """Moves it along the page."""
        self.places = [place + distance for place in self.places]
        if self.fit:
            self.fit = replace(self.fit, intercept=self.fit.intercept - self.fit.slope * distance)


def nearest(places: list[float], place: float) -> int:
    """An index into sorted places."""
    at = bisect(places, place)
    return at - 1 if at == len(places) or (at and place - places[at - 1] <= places[at] - place) else at


def ruler_of(axis: int, labels: list[Label], anchors: list[float], scene: Scene) -> Ruler:
    """`anchors` are the places of the ticks and grid lines that the labels may belong to, in order."""
    labels = sorted(labels, key=lambda label: label[0].box.middle(axis))
    places, ticked = _placed(axis, labels, anchors, scene)
    is_ticked = sum(ticked) >= max(0.6 * len(labels), 1)
    if (
        is_ticked
        and not scene.grain
        and all(amount_in(label[0].text) for label, ok in zip(labels, ticked, strict=True) if ok)
    ):
        # Among numbers, a word without a tick is a stray.
        kept = [at for at, label in enumerate(labels) if ticked[at] or amount_in(label[0].text)]
        labels, places = [labels[at] for at in kept], [places[at] for at in kept]
    ruler = Ruler(axis, labels, places, is_ticked)
    slack = max(0.075 * scene.em, 2.5 * scene.grain) if is_ticked else max(0.3 * scene.em, 3 * scene.grain)
    if len(labels) > 1 and not _fit_numbers(ruler, slack) and not fit_dates(ruler, scene) and scene.grain:
        _outvote(ruler, slack)
    if ruler.known_from is not None and not is_ticked and len(anchors) >= len(labels) and anchors[0] < places[0]:
        # A month's name may stand in the middle of it, between two ticks.
        starts = replace(ruler, places=[anchors[bisect(anchors, place) - 1] for place in places], is_ticked=True)
        is_midway = all(
            0.3 < (place - start) / ruler.spacing < 0.7 for place, start in zip(places, starts.places, strict=True)
        )
        ruler = starts if is_midway and fit_dates(starts, scene) else ruler
    if (
        scene.grain
        and axis
        and ruler.fit
        and not ruler.fit.is_log
        and ruler.fit.slope > 0
        and all(name[0] in "-−" for name in ruler.names)
    ):
        # Ticks that were read as minus signs turn an axis upside down.
        ruler.rescale(-1, 0)
    if ruler.fit:
        least = max(scene.grain, 0.002 * scene.em) if is_ticked else max(scene.grain, 0.06 * scene.em)
        ruler.error = max(least, 1.2 * ruler.fit.miss)
    return ruler


def _placed(axis: int, labels: list[Label], anchors: list[float], scene: Scene) -> tuple[list[float], list[bool]]:
    """Each label's place, and whether it has a tick. Slanted labels hang from their upper end, or by their middle."""
    texts = [label[0] for label in labels]
    choices = [[around(line.box for line in label).middle(1) for label in labels] if axis else [t.box.x for t in texts]]
    if not axis and 10 < abs(texts[0].angle) < 80:
        # In pixels the end is that of the ink, and the label hangs from its corner.
        lean = 0.65 * texts[0].size * math.sin(math.radians(texts[0].angle)) * bool(scene.grain)
        choices.insert(0, [min(text.head, text.tail, key=lambda end: end[1])[0] + lean for text in texts])
        choices.sort(
            key=lambda places: (_unevenness(places) // (0.05 * scene.em + 6 * scene.grain), -_marks_at(places, scene))
        )
    if not anchors:
        return choices[0], [False] * len(labels)
    shifts = [[anchors[nearest(anchors, place)] - place for place in places] for places in choices]
    places, shift = min(zip(choices, shifts, strict=True), key=lambda pair: sum(map(abs, pair[1])))
    size, usual = texts[0].size, median(shift)
    step = median(b - a for a, b in pairwise(places)) if len(places) > 1 else 10 * size
    if abs(usual) > min(1.1 * size, 0.4 * step):
        return choices[0], [False] * len(labels)
    shift = [anchors[nearest(anchors, place + usual)] - place for place in places]
    ticked = [abs(one - usual) <= min(0.35 * size, 0.3 * step) + scene.grain for one in shift]
    for end in (0, -1):
        # The outermost labels may be pushed inwards, to stay flush with the frame.
        ticked[end] |= abs(shift[end]) <= min(texts[end].box.size(axis) * 0.75, 0.45 * step)
    if sum(ticked) < 0.6 * len(labels):
        return choices[0], [False] * len(labels)
    places = [place + (one if ok else usual) for place, one, ok in zip(places, shift, ticked, strict=True)]
    # Programs that draw for a screen move their ticks by half a pixel to keep them sharp, and leave the data.
    is_sharpened = not scene.grain and len(places) > 2 and all(abs(place % 1 - 0.5) < 0.004 for place in places)
    return [place - 0.5 * is_sharpened for place in places], ticked


def _unevenness(places: list[float]) -> float:
    steps = [b - a for a, b in pairwise(places)]
    return max(steps) - min(steps) if steps else 0.0


def _marks_at(places: list[float], scene: Scene) -> int:
    """At how many of the places across the page there is a vertex or the middle of a shape."""
    xs = sorted({x for shape in scene.shapes[:300] for x in (shape.box.x, *shape.xs[:60])}) or [0.0]
    return sum(abs(xs[nearest(xs, place)] - place) < scene.slack for place in places) * 2 // (len(places) + 1)


def _fit_numbers(ruler: Ruler, slack: float) -> bool:
    """The fit must hold at every tick. A label that was rounded may be off by its last digit, within reason."""
    for convention in CONVENTIONS:
        amounts = _with_decades(
            [amount for label in ruler.labels if (amount := amount_in(label[0].text, convention))], ruler.axis
        )
        units = {amount.unit for amount in amounts} - {None}
        is_symlog = any(one.is_power for one in amounts) and any(one.value <= 0 for one in amounts)
        if len(amounts) < len(ruler.labels) or len(units) > 1 or is_symlog:
            continue
        fits = [
            fit for is_log in (False, True) if (fit := fitted(ruler.places, [one.value for one in amounts], is_log))
        ]
        if len(fits) == 2 and _is_log(amounts, fits[0], fits[1], slack):
            fits.reverse()
        if fits and (fits[0].miss <= slack or _is_rounded(fits[0], ruler.places, amounts)):
            ruler.fit, ruler.unit = fits[0], next(iter(units), None)
            return True
    return False


def _with_decades(amounts: list[Amount], axis: int) -> list[Amount]:
    """A log axis may give only the first digit between its powers of ten, as in 10, 2, 5, 100."""
    rising = amounts[::-1] if axis else amounts
    values = [amount.value for amount in rising]
    decades = [value for value in values if value > 0 and math.log10(value) % 1 == 0]
    if (
        not decades
        or values in (sorted(values), sorted(values, reverse=True))
        or any(one not in decades and one not in range(2, 10) for one in values)
    ):
        return amounts
    decade, result = decades[0] / 10, []
    for amount in rising:
        decade = amount.value if amount.value in decades else decade
        result.append(amount._replace(value=amount.value * (1 if amount.value in decades else decade), step=0))
    return result[::-1] if axis else result


def _is_log(amounts: list[Amount], linear: Fit, log: Fit, slack: float) -> bool:
    if len(amounts) > 2:
        return linear.miss > slack / 4 and log.miss < linear.miss / 2
    low, high = sorted(amount.value for amount in amounts)
    return amounts[0].is_power or round(high / low, 6) in (10, 100, 1000)


def _is_rounded(fit: Fit, places: list[float], amounts: list[Amount]) -> bool:
    is_close = len(places) > 3 and fit.miss <= 0.012 * (places[-1] - places[0])
    return is_close and all(
        abs(fit.value(at) - one.value) <= 0.75 * one.step for at, one in zip(places, amounts, strict=True)
    )


def fit_dates(ruler: Ruler, scene: Scene, note: str | None = None) -> bool:
    """Labels that fit equally well as days and as months are left as names."""
    calendars = calendars_of(ruler.names, note)
    fits = [(fit, one.known_from) for one in calendars if (fit := fitted(ruler.places, one.days))]
    fits.sort(key=lambda pair: (round(pair[0].miss, 2), pair[1]))
    if not fits or fits[0][0].miss > max(0.12 * scene.em if ruler.is_ticked else 0.3 * scene.em, 3 * scene.grain):
        return False
    if len(fits) > 1 and fits[1][0].miss < 1.5 * fits[0][0].miss + 0.005:
        return False
    ruler.fit, ruler.known_from = fits[0]
    return True


def _outvote(ruler: Ruler, slack: float) -> None:
    """In pixels some labels are misread, and the rest decide."""
    amounts = [
        [amount for text in (label[0].text, *label[0].others) if (amount := amount_in(text))] for label in ruler.labels
    ]
    if sum(own[0].is_power and own[0].value < 0 for own in amounts if own) > 1:
        # Negative powers would fit a log scale once their signs were voted away.
        return
    found = voted(ruler.places, [[amount.value for amount in own] for own in amounts], slack)
    needed = 2 if len(amounts) == 2 else max(3, 0.66 * len(amounts))
    if found and found[1] >= needed:
        ruler.fit = found[0]
        plain = (own[0].value for own in amounts if own)
        places = (place for place, own in zip(ruler.places, amounts, strict=True) if own)
        exact = sum(abs(found[0].place(value) - place) <= slack for value, place in zip(plain, places, strict=True))
        ruler.is_guessed = exact < 2 and not found[0].is_log
        ruler.unit = Counter(own[0].unit for own in amounts if own).most_common(1)[0][0]
