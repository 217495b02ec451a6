"""The typed facts of a figure. None means "not stated"; defaults appear only when drawing."""

from decimal import Decimal
from hashlib import sha256
from typing import Literal, Self

from pydantic import Field, model_validator

from chartdesc.model.series import Series, Style
from chartdesc.model.values import Model, Position

Kind = Literal["line", "area", "bar", "scatter", "pie", "heatmap", "histogram", "box", "violin", "radar", "other"]
Outcome = Literal["measured", "named"]
"""Of a "named" panel only the title, axes and legend are told, and its kind if that is certain."""
Scale = Literal["linear", "log", "date", "category"]
LegendPosition = Literal[
    "upper left", "upper center", "upper right",
    "center left", "center", "center right",
    "lower left", "lower center", "lower right",
    "above", "below", "outside left", "outside right",
]  # fmt: skip

FURTHER_PANELS = "further panels"
"""In a panel's `not_read`, where the figure has panels that were not found."""


class Axis(Model):
    """An axis or a colour bar. `start` and `end` are in the order written, which does not invert the axis."""

    label: str | None = None
    scale: Scale | None = None
    start: Position | None = None
    end: Position | None = None
    unit: str | None = None
    inverted: bool = False
    ticks: list[Position] = Field(default_factory=list)
    tick_step: Decimal | None = None
    categories: list[str] = Field(default_factory=list)
    colors: list[str] = Field(default_factory=list, description="A colour bar's colours, from start to end.")


class LegendEntry(Model):
    """A name and its look, which hold in every panel. In a pie the name is a slice's."""

    name: str
    style: Style = Field(default_factory=Style)


class Legend(Model):
    """The figure's legend. `panel` is the index of the panel that holds it."""

    title: str | None = None
    position: LegendPosition | None = None
    panel: int | None = None
    entries: list[LegendEntry] = Field(default_factory=list)


class Region(Model):
    """A shaded stretch of one axis. An end that is None lies at the axis's edge."""

    label: str | None = None
    axis: Literal["x", "y"] = "x"
    start: Position | None = None
    end: Position | None = None
    color: str | None = None


class ReferenceLine(Model):
    """A straight line across the panel at one place on an axis."""

    label: str | None = None
    axis: Literal["x", "y", "y2"] = "y"
    at: Position
    style: Style = Field(default_factory=Style)


class Panel(Model):
    """One plot. `x`, `y`, `y2` and `color` are indexes into the chart's axes.

    `x` carries the positions and `y` the values even when `horizontal` lays the bars on their side. `y2` is a twin
    value axis. In a heatmap `x` has the columns, `y` the rows (one series each) and `color` the values.

    `form` is a more exact name than the kind ("contour plot"), or "chart" where the kind is only presumed. The rest is
    known only of a figure: `x2` is a second axis of positions, and `not_read` names what else is drawn ("arrows"). A
    violin's value is where it is widest. The `outcome` of a panel of a file says how much of it may be told.
    """

    kind: Kind
    title: str | None = None
    x: int | None = None
    y: int | None = None
    y2: int | None = None
    color: int | None = None
    x2: int | None = None
    form: str | None = None
    inset: bool = False
    stacked: bool = False
    horizontal: bool = False
    donut: bool = False
    series: list[Series] = Field(default_factory=list)
    regions: list[Region] = Field(default_factory=list)
    reference_lines: list[ReferenceLine] = Field(default_factory=list)
    annotations: list[str] = Field(default_factory=list)
    not_read: list[str] = Field(default_factory=list)
    outcome: Outcome | None = None


class Chart(Model):
    """A figure. Panels are in reading order, and share an axis by referring to the same one.

    `subject` comes from the description's heading and `title` from the figure itself. A figure that is no chart has
    no panels, and `depicts` says what it is ("Flowchart").
    """

    subject: str | None = None
    title: str | None = None
    caption: str | None = Field(default=None, description="The caption under it in a paper.")
    depicts: str | None = None
    notes: list[str] = Field(default_factory=list, description="Text that stands outside the panels.")
    measured: bool = Field(default=False, description="Whether it was read from the figure, and so has all its values.")
    rows: int | None = Field(default=None, ge=1)
    columns: int | None = Field(default=None, ge=1)
    stated_panels: int | None = Field(
        default=None, ge=2, description="How many panels the text says there are, where it describes fewer."
    )
    axes: list[Axis] = Field(default_factory=list)
    legend: Legend = Field(default_factory=Legend)
    panels: list[Panel] = Field(default_factory=list)

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        for number, panel in enumerate(self.panels, 1):
            for index in (panel.x, panel.y, panel.y2, panel.color, panel.x2):
                if index is not None and not 0 <= index < len(self.axes):
                    raise ValueError(f"panel {number} refers to axis {index}, which does not exist")
        if self.legend.panel is not None and not 0 <= self.legend.panel < len(self.panels):
            raise ValueError(f"the legend is in panel {self.legend.panel}, which does not exist")
        return self

    @property
    def is_merged(self) -> bool:
        """Whether its one panel stands for several that the text does not tell apart."""
        return self.stated_panels is not None and len(self.panels) == 1 and not self.panels[0].title

    def digest(self) -> str:
        """Changes with any fact. Defaults are left out, so that a field of a later release does not change it."""
        return sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]

    def axis(self, index: int | None) -> Axis:
        """The axis with this index; an axis of which nothing is stated for None."""
        return Axis() if index is None else self.axes[index]

    def value_axis(self, panel: Panel, series: Series) -> Axis:
        """The axis against which a series' values are read."""
        if panel.kind == "heatmap":
            return self.axis(panel.color)
        return self.axis(panel.y2 if series.axis == "y2" else panel.y)

    def style_of(self, series: Series) -> Style:
        """The series' own style, else that of its legend entry."""
        if series.style is not None:
            return series.style
        return next((entry.style for entry in self.legend.entries if entry.name == series.name), None) or Style()
