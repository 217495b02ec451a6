"""A chart's values as cells, which claims select by their scope."""

import copy
import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from decimal import Decimal
from typing import get_args

from chartdesc.analysis.periods import is_timed, year_of
from chartdesc.analysis.sampling import representative
from chartdesc.checks.cells import Cell, grouped
from chartdesc.checks.tolerance import Ruler
from chartdesc.model import (
    Category,
    Chart,
    Description,
    Panel,
    Place,
    Point,
    Position,
    Section,
    Series,
    identity,
    magnitude,
)
from chartdesc.model.claims import Scope, series_name

_SENTENCE_END = re.compile(r"\. |\n")
_LONGEST_SENTENCE = 300


class Table:
    """The values of a description that are no bounds. `is_measured` where they come from a figure."""

    def __init__(self, description: Description) -> None:
        self.chart, self._sources, self._prose = description.chart, description.sources, description.prose
        self.has_unread = bool(description.unread) and not self.chart.measured
        # A text that ends within its analysis may have broken off after a full stop.
        ends_early = description.prose.analysis and not (
            description.prose.observations or description.prose.interpretation
        )
        self.is_incomplete = self.has_unread or bool(description.flaws or ends_early)
        self._ranks: list[dict[str, float]] = []
        self._inferred = set(description.inferred)
        self.cells: list[Cell] = []
        self.rulers: dict[int | None, Ruler] = {}
        self.is_measured = any(series.samples for panel in self.chart.panels for series in panel.series)
        self.is_dense = self.is_measured
        """Whether its lines have so many samples that noise goes both ways."""
        self._timed = [is_timed(self.chart, panel) for panel in self.chart.panels]
        for number in range(len(self.chart.panels)):
            self._add_panel(number)
        self._index()

    def _index(self) -> None:
        self.tracks = grouped(self.cells, lambda cell: cell.track)
        self.by_path = {cell.path: cell for cell in self.cells}
        self._by_series = grouped(self.cells, lambda cell: cell.series)
        self._by_place = grouped(self.cells, lambda cell: cell.x)
        self._turns = {cell: turn for turn, cell in enumerate(self.cells)}
        self._orders = {
            key: sorted(cell.order for cell in track if cell.order is not None) for key, track in self.tracks.items()
        }

    def of(self, chart: Chart) -> "Table":
        """The table of a chart whose series and steps have the paths of this one's, though its legend may differ."""
        if chart is self.chart:
            return self
        sources = {path: place for path, place in self._sources.items() if not path.startswith("legend/")}
        return Table(Description(chart=chart, sources=sources, prose=self._prose, inferred=list(self._inferred)))

    def within(self, group: str) -> "Table":
        """The table without the values of other groups."""
        table = copy.copy(self)
        table.cells = [cell for cell in self.cells if cell.group in (None, group)]
        table._index()
        return table

    def _add_panel(self, number: int) -> None:
        panel = self.chart.panels[number]
        categories = {name: float(rank) for rank, name in enumerate(self.chart.axis(panel.x).categories)}
        self._ranks.append(categories)
        for index, series in enumerate(panel.series):
            axis = value_axis_of(panel, series)
            steps = representative(series.samples) if series.samples else series.course
            points = [(at, step) for at, step in enumerate(steps) if isinstance(step, Point)]
            ruler = Ruler(self.chart.axis(axis), [float(point.y) for _, point in points])
            name = series_name(panel, index)
            cells = [
                Cell(
                    number,
                    axis,
                    name,
                    point,
                    float(point.y),
                    f"panels/{number}/series/{index}/course/{at}",
                    ruler,
                    group=series.group,
                )
                for at, point in points
                if point.bound is None
            ]
            # Among numbers, a name's rank would be taken for one of them.
            has_numbers = any(self.offset(number, cell.point.x) is not None for cell in cells)
            for cell in cells:
                x = cell.point.x
                if isinstance(x, Category) and not has_numbers:
                    cell.order = categories.setdefault(x.name, len(categories))
                else:
                    cell.order = self.offset(number, x)
            _mark_ends(cells)
            self.cells += cells

    def offset(self, panel: int, position: Position | None) -> float | None:
        """Where a number, a date or a period lies along this panel's x axis."""
        return year_of(position) if self._timed[panel] else magnitude(position)

    def place(self, path: str) -> Place | None:
        """Where the fact at this path is stated."""
        return self._sources.get(path)

    def speaks_of(self, name: str) -> bool:
        """Whether the prose has the name's first word."""
        word = re.escape(name.split()[0].lower()) if name.strip() else ""
        return not (word.isdigit() and len(word) < 4) and any(
            re.search(rf"(?<!\w){word}", text.lower()) for text in vars(self._prose).values() if text
        )

    def sentence_at(self, place: Place) -> str:
        """The sentence or the line in which some words stand."""
        for section in get_args(Section):
            origin = self._sources.get(f"prose/{section}")
            if origin and 0 <= (at := place.offset - origin.offset) < len(origin.text):
                before, after = (
                    origin.text[max(at - _LONGEST_SENTENCE, 0) : at],
                    origin.text[at : at + _LONGEST_SENTENCE],
                )
                return _SENTENCE_END.split(before)[-1] + _SENTENCE_END.split(after)[0]
        return place.text

    def is_inferred(self, path: str) -> bool:
        """Whether the text does not outright say whose or where this value is."""
        return path in self._inferred

    def least_sure(self, cells: list[Cell]) -> list[Cell]:
        """One that was inferred, if any was. A finding that rests on many cells quotes it."""
        return [cell for cell in cells if cell.path in self._inferred][:1]

    def order_of(self, panel: int, position: Position) -> float | None:
        """The `order` that a cell at this place would have."""
        offset = self.offset(panel, position)
        if offset is None and isinstance(position, Category):
            is_numbered = position.name.isdecimal() and Decimal(position.name) in self._by_place
            return float(position.name) if is_numbered else self._ranks[panel].get(position.name)
        return offset

    def comes_next(self, before: Cell, cell: Cell) -> bool:
        """Whether no value of their series lies between the two along the x axis."""
        assert before.order is not None and cell.order is not None
        orders = self._orders[cell.track]
        return before.order < cell.order and bisect_right(orders, before.order) == bisect_left(orders, cell.order)

    def select(self, scope: Scope) -> list[Cell]:
        """The cells in a scope."""
        places = {key for place in scope.places for key in _keys(place)}
        index, keys = (self._by_place, places) if places else (self._by_series, set(scope.series))
        named = sorted((cell for key in keys for cell in index.get(key, ())), key=self._turns.__getitem__)
        axes = self._axes_in(scope)
        return [
            cell
            for cell in (named if keys else self.cells)
            if (not scope.series or cell.series in scope.series)
            and (not scope.panels or cell.panel in scope.panels)
            and (not axes or cell.axis in axes)
            and (places or scope.moment is None or (cell.is_end if scope.moment == "end" else cell.is_start))
            and self._is_in_stretch(cell, scope)
        ]

    def _is_in_stretch(self, cell: Cell, scope: Scope) -> bool:
        if scope.stretch is None:
            return True
        first, last = (
            edge if end is None else self.order_of(cell.panel, end)
            for end, edge in zip(scope.stretch, (-math.inf, math.inf), strict=True)
        )
        return first is not None and last is not None and cell.order is not None and first <= cell.order <= last

    def _axes_in(self, scope: Scope) -> set[int | None]:
        """Those of the scope's axes that have values in its panels."""
        heads = (track[0] for track in self.tracks.values()) if scope.axes else ()
        return {
            cell.axis for cell in heads if cell.axis in scope.axes and (not scope.panels or cell.panel in scope.panels)
        }

    def frame(self, scope: Scope) -> list[Cell]:
        """The cells on the scope's panels and axes."""
        cells = [cell for cell in self.cells if not scope.panels or cell.panel in scope.panels]
        return [cell for cell in cells if cell.axis in scope.axes] or cells


def _keys(place: Position) -> list[Hashable]:
    """A year may be a number in one place and a category in another."""
    key = identity(place)
    return [key, str(key)] if isinstance(key, Decimal) else [key]


def _mark_ends(cells: list[Cell]) -> None:
    ordered = sorted((cell for cell in cells if cell.order is not None), key=lambda cell: cell.order or 0)
    for role, outermost in (("start", ordered[:1]), ("end", ordered[-1:])):
        for cell in [cell for cell in cells if cell.point.role == role and cell.point.x is None] or outermost:
            cell.is_start, cell.is_end = cell.is_start or role == "start", cell.is_end or role == "end"


def value_axis_of(panel: Panel, series: Series) -> int | None:
    """The index of the axis against which the series is read."""
    return panel.color if panel.kind == "heatmap" else panel.y2 if series.axis == "y2" else panel.y
