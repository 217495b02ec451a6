"""Pairs the panels, series and categories of two charts, allowing for short names."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np

from chartdesc.analysis.columns import as_array
from chartdesc.analysis.digest.naming import distinct_names
from chartdesc.model import Category, Chart, Panel, Series
from chartdesc.model.colors import could_be_same

_T = TypeVar("_T")
_MOST_COMPARED = 200


@dataclass(frozen=True)
class Pair:
    """A panel of the text and its own in the figure. `series` has the figure's for each of the text's, if any.

    It `is_transposed` where one has as its series what the other has as categories.
    """

    index: int
    true_index: int
    said: Panel
    true: Panel
    series: list[Series | None]
    is_transposed: bool


@lru_cache(maxsize=4096)
def words_in(name: str) -> tuple[str, ...]:
    """A name's words and numbers, without case or punctuation."""
    return tuple(re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+|\+", re.sub(r"(?<=\w)-", " ", name.lower().replace("−", "-"))))


def likeness(first: str | None, second: str | None) -> float:
    """1 for one name, over a half for a short form of the other, and less for names that only share words."""
    one, other = sorted((words_in(_plain(first)), words_in(_plain(second))), key=len)
    if first and first == second:
        return 1.1
    if not one:
        return 0
    if "".join(one) == "".join(other):
        return 1
    shared = sum(any(_is_short_for(word, full) or _is_short_for(full, word) for full in other) for word in one)
    is_initials = len(one) == 1 < len(other) and one[0] == "".join(word[0] for word in other)
    return 0.6 if is_initials else 0.5 + 0.4 * shared / len(other) if shared == len(one) else 0.5 * shared / len(other)


def _plain(name: str | None) -> str:
    """Without accents, which a speck can add to a letter that is read from pixels."""
    return "".join(one for one in unicodedata.normalize("NFD", name or "") if not unicodedata.combining(one))


def _is_short_for(word: str, full: str) -> bool:
    # A letter may be lost where a name is read from pixels.
    lacks_one = len(full) == len(word) + 1 > 6 and any(full[:at] + full[at + 1 :] == word for at in range(1, len(full)))
    return word == full or (len(word) > 2 and word.isalpha() and (full.startswith(word) or lacks_one))


def best_match(name: str | None, names: Sequence[str]) -> str | None:
    """The one name that this is, or is short for."""
    if name in names or name is None:
        return name
    scores = sorted(((likeness(name, other), other) for other in names), reverse=True)
    is_alone = len(scores) < 2 or scores[0][0] > scores[1][0]
    return scores[0][1] if scores and scores[0][0] > 0.5 and is_alone else None


def aligned(said: Chart, true: Chart) -> list[Pair]:
    """The pairs of panels, in the text's order."""

    def score(first: tuple[int, Panel], second: tuple[int, Panel]) -> float:
        (index, one), (true_index, other) = first, second
        label = likeness(said.axis(one.y).label, true.axis(other.y).label)
        names = len({series.name for series in one.series} & {series.name for series in other.series} - {None})
        order = 0.7 * (index == true_index) + 0.01
        return 3 * likeness(one.title, other.title) + label + min(names, 1) + (one.kind == other.kind) / 2 + order

    matches = _matched(list(enumerate(said.panels))[:_MOST_COMPARED], list(enumerate(true.panels)), score)
    return [_pair(said, true, index, true_index) for index, true_index in sorted(matches.items())]


def _matched(firsts: Sequence[_T], seconds: Sequence[_T], score: Callable[[_T, _T], float]) -> dict[int, int]:
    """The best pairs go first. One that scores nothing is none."""
    scores = [
        (-score(first, second), at, other) for at, first in enumerate(firsts) for other, second in enumerate(seconds)
    ]
    matches: dict[int, int] = {}
    taken: set[int] = set()
    for value, at, other in sorted(scores):
        if value < 0 and at not in matches and other not in taken:
            matches[at] = other
            taken.add(other)
    return matches


def _pair(said: Chart, true: Chart, index: int, true_index: int) -> Pair:
    one, other = said.panels[index], true.panels[true_index]
    order = {id(series): at for panel in (one, other) for at, series in enumerate(panel.series)}

    def score(first: Series, second: Series) -> float:
        colors = said.style_of(first).color, true.style_of(second).color
        has_color = colors[0] is not None and colors[1] is not None and could_be_same(colors[0], colors[1])
        is_in_place = order[id(first)] == order[id(second)] and len(one.series) == len(other.series)
        if first.name and second.name:
            is_short = (alike := likeness(first.name, second.name)) > 0.5
            return 10 * alike + 0.1 * has_color + 0.2 * is_in_place if is_short else 0
        is_only = len(one.series) == 1 == len(other.series)
        is_contrary = None not in colors and not has_color
        return (
            float(is_only)
            + has_color
            + 1.5 * (is_in_place and not (is_contrary and first.name))
            + 2 * (1 - _misfit(first, second))
        )

    names = [series.name for series in one.series if series.name]
    matches = _by_name(one.series, distinct_names(true, other, other.series)) or _matched(
        one.series[:_MOST_COMPARED], other.series[:_MOST_COMPARED], score
    )
    # The bars of one name in several groups are one series of the figure.
    of_name = {one.series[at].name: match for at, match in matches.items() if one.series[at].group}
    matches = {
        at: of_name[own.name] for at, own in enumerate(one.series) if own.group and own.name in of_name
    } | matches
    named = sum(bool(one.series[at].name and other.series[match].name) for at, match in matches.items())
    categories = categories_of(other.series)
    is_transposed = not named and any(best_match(name, categories) for name in names)
    is_transposed &= not any(best_match(name, categories) for name in categories_of(one.series))
    if not named and not is_transposed:
        true_names = [series.name for series in other.series if series.name]
        is_transposed = (
            any(best_match(name, true_names) for name in categories_of(one.series))
            and categories_of(one.series) != categories
        )
    series = [
        other.series[matches[at]] if at in matches and not is_transposed else None for at in range(len(one.series))
    ]
    return Pair(index, true_index, one, other, series, is_transposed)


def _by_name(said: list[Series], true: list[str | None]) -> dict[int, int]:
    """The pairs, if each name is exactly one of the figure's."""
    indexes = {name: at for at, name in enumerate(true) if name}
    return (
        {at: indexes[one.name] for at, one in enumerate(said) if one.name}
        if all(one.name in indexes for one in said)
        else {}
    )


def _misfit(said: Series, true: Series) -> float:
    """From 0 to 1, how far its stated values are from the other's, which tells unnamed series apart."""
    ys = as_array(true.samples.y) if true.samples else np.array([point.y for point in true.points], dtype=float)
    ys, points = ys[~np.isnan(ys)], said.points[:12]
    if not ys.size or not points:
        return 1.0 if ys.size or points else 0.5
    stated = [float(point.y) for point in points]
    span = float(np.ptp([ys.min(), ys.max(), *stated])) or 1.0
    ends = [
        abs(float(point.y) - ys[0 if point.role == "start" else -1])
        for point in points
        if point.role in ("start", "end")
    ]
    return min(float(np.mean([*(np.abs(ys[:: ys.size // 5000 + 1] - y).min() for y in stated), *ends])) * 5 / span, 1.0)


def categories_of(series: Iterable[Series]) -> list[str]:
    """The names of the places at which the series have values."""
    names: dict[str, None] = {}
    for one in series:
        names |= dict.fromkeys(step.x.name for step in one.course if isinstance(step.x, Category))
        if one.samples and one.samples.x_type == "category":
            names |= dict.fromkeys(x for x in one.samples.x if isinstance(x, str))
    return list(names)
