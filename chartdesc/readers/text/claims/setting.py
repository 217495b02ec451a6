"""What is known of a chart before its prose is read: its names, and what its axes measure."""

import re
from functools import cache, cached_property

from chartdesc.analysis.sampling import representative
from chartdesc.model import Category, Chart, Description, Number, Position, Style
from chartdesc.model.claims import Scope, clash
from chartdesc.readers.text.claims.vocabulary import Vocabulary, content_words
from chartdesc.readers.text.components.extents import extent_of
from chartdesc.readers.text.components.figure import Figure, Plot
from chartdesc.readers.text.layout.source import Source
from chartdesc.readers.text.mentions.frame import Frame
from chartdesc.readers.text.phrases.lexicon import read_word_lists

_LOW_IS_GOOD = re.compile(r"\b(?:lower|smaller|less|shorter)(?: \w+)? (?:is|are|means?|indicates?) better|↓")
_SAME_UNITS = ({"s", "sec", "second"}, {"min", "minute"}, {"h", "hr", "hour"}, {"°", "°c", "degree"})
_MOST_LOOKS = 60
_UNTELLING = {"per", "in", "on", "to", "at", "mean", "average", "number", "total"}
_PER_SECOND = re.compile(r"(?: per |/)(?:s\b|sec|min)")


class Setting:
    """What is known of a chart before its prose is read."""

    def __init__(self, description: Description) -> None:
        self.chart = chart = description.chart
        self._prose, self.unread = description.prose, description.unread
        self.series = list(dict.fromkeys(one.name for panel in chart.panels for one in panel.series if one.name))
        self._labels = [(axis.label or "").lower() for axis in chart.axes]
        self.label_words = {
            index: content_words(axis.label) - _UNTELLING for index, axis in enumerate(chart.axes) if axis.label
        }
        self.value_axes = {
            index
            for panel in chart.panels
            for index in ((panel.color,) if panel.kind == "heatmap" else (panel.y, panel.y2))
            if index is not None
        }
        for panel in chart.panels:
            if panel.title and panel.y is not None and sum(other.y == panel.y for other in chart.panels) == 1:
                self.label_words[panel.y] = self.label_words.get(panel.y, frozenset()) | content_words(panel.title)
        # Series such as "0.4" or "--", which prose cannot be seen to name.
        self.wordless = [name for name in self.series[:50] if not re.search(r"[^\W\d]|^(?:19|20)\d\d$", name)]
        figure = _figure_of(chart)
        # One frame for all the panels, since prose moves freely between them.
        self.frame = frame = Frame(figure, [])
        self.vocabulary = Vocabulary(chart, self.series, figure, frame)
        self.kind = frame.kind
        self.needs_category = frame.family in ("category", "grid") or frame.x_state == "named"
        self.shows_change = bool(frame.y_words & _metrics()["change"])
        self.shows_ratio = bool(frame.y_words & _metrics()["ratio"]) or "×" in frame.y_words
        self.counts_points = not frame.y_words.isdisjoint(("pp", "pt", "point"))
        self.may_be_negative = any((extent := extent_of(chart.axes[at])) and extent.low < 0 for at in self.value_axes)

    def axis_of_unit(self, unit: str) -> str | None:
        """The one axis that is counted in it."""
        stem = unit.lower().removesuffix("s") or unit
        spellings = next((same for same in _SAME_UNITS if stem in same), {stem})
        on_x, on_y = bool(spellings & self.frame.x_words), bool(spellings & self.frame.y_words)
        if on_x and not on_y and self.kind != "pie" and self.frame.x_state != "named":
            return "x"
        return "y" if not on_x and (on_y or unit in "%$€£") else None

    def placed(self, position: Position) -> Position:
        """The listed category that a number stands for, else the position itself."""
        name = self.frame.numbered.get(position.value) if isinstance(position, Number) else None
        return Category(name=name) if name else position

    def drawn_in(self, style: Style) -> Scope | None:
        """The one series or slice whose entry has this look."""
        entries = [one for one in self.chart.legend.entries[:_MOST_LOOKS] if not clash(one.style, style)]
        if len(entries) > 1:
            entries = [one for one in entries if one.style.color in (None, style.color)]
        if len(entries) != 1 or entries[0].style.color is None:
            return None
        name = entries[0].name
        return Scope(places=(Category(name=name),)) if self.kind == "pie" else Scope(series=(name,))

    def is_high_good(self, axes: tuple[int, ...], unless_told: bool | None = None) -> bool | None:
        """None where the labels tell of both. `unless_told` is the answer for a label that does not tell."""
        if len(self.value_axes) == 1 and self._says_low_is_good:
            return False
        told = [self._is_high_good(index) for index in axes or self.value_axes] or [None]
        verdicts = {unless_told if verdict is None else verdict for verdict in told}
        return verdicts.pop() if len(verdicts) == 1 else None

    def _is_high_good(self, index: int) -> bool | None:
        words, metrics = self.label_words.get(index, frozenset()), _metrics()
        if _PER_SECOND.search(self._labels[index]) or "speed" in words:
            return True
        return False if words & (metrics["low"] | metrics["duration"]) else True if words & metrics["high"] else None

    def axes_of(self, scope: Scope) -> tuple[int, ...]:
        """The value axes that the scope names, else those of its series."""
        used = (
            panel.y2 if one.axis == "y2" else panel.y
            for index, panel in enumerate(self.chart.panels)
            for one in panel.series
            if (one.name in scope.series or not scope.series) and (index in scope.panels or not scope.panels)
        )
        return tuple(axis for axis in scope.axes or used if axis in self.value_axes)

    def measures_speed(self, axes: tuple[int, ...]) -> bool:
        """Whether "faster" can be read off these axes."""
        words = _metrics()["speed"] | _metrics()["duration"]
        return all(self.label_words.get(index, frozenset()) & words for index in axes or self.value_axes)

    @cached_property
    def places(self) -> list[Position]:
        """Those of the first series that is measured."""
        series = next((one for panel in self.chart.panels for one in panel.series if one.samples), None)
        return [step.x for step in representative(series.samples) if step.x] if series and series.samples else []

    @cached_property
    def value_words(self) -> frozenset[str]:
        """The words by which the figure names what it shows."""
        titles = (self.chart.title, self.chart.subject, *(panel.title for panel in self.chart.panels))
        labels = (self.chart.axes[index].label for index in self.value_axes)
        return content_words(" ".join(filter(None, (*titles, *labels))))

    @cached_property
    def _says_low_is_good(self) -> bool:
        return any(_LOW_IS_GOOD.search(text.lower()) for text in vars(self._prose).values() if text)


def _figure_of(chart: Chart) -> Figure:
    """The chart's panels and axes, in the form that the value reader takes."""
    figure = Figure(Source(""))
    for panel in chart.panels:
        roles = {"x": panel.x, "y": panel.y, "y2": panel.y2, "color": panel.color}
        axes = {role: chart.axes[index] for role, index in roles.items() if index is not None}
        figure.panels.append(Plot(panel.kind, axes=axes))
    return figure


@cache
def _metrics() -> dict[str, frozenset[str]]:
    return {way: content_words(" ".join(words)) for way, words in read_word_lists("claim-words", "metric").items()}
