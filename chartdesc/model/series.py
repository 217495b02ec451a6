"""A series: how it looks, and the values that are stated or were measured for it."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from chartdesc.model.columns import Numbers, Places
from chartdesc.model.values import Model, Position

Dash = Literal["solid", "dashed", "dotted", "dash-dot"]
Marker = Literal["circle", "square", "triangle", "diamond", "star", "cross", "plus", "pentagon", "hexagon"]
Mark = Literal["line", "bar", "area", "point"]
Role = Literal["start", "end", "peak", "low"]
Motion = Literal["rise", "fall", "level"]
Bound = Literal["below", "above"]


class Style(Model):
    """How something is drawn. `color` is kept as it was named ("dark red") or as "#1f77b4"."""

    color: str | None = None
    dash: Dash | None = None
    marker: Marker | None = None
    mark: Mark | None = None
    hatched: bool = False


class Whiskers(Model):
    """What a box shows besides its median and quartiles."""

    low: Decimal | None = None
    high: Decimal | None = None
    mean: Decimal | None = None
    outliers: list[Decimal] = Field(default_factory=list)


class Point(Model):
    """One stated value.

    `x` and `x_end` enclose a bin or a level stretch; `x_end` alone is "until". `after` is where the move to a value
    begins when its own x is not given. `low` and `high` are an error bar or a box's quartiles.
    """

    type: Literal["point"] = "point"
    y: Decimal
    x: Position | None = None
    x_end: Position | None = None
    after: Position | None = None
    low: Decimal | None = None
    high: Decimal | None = None
    whiskers: Whiskers | None = None
    bound: Bound | None = None
    approximate: bool = False
    unit: str | None = None
    role: Role | None = None
    motion: Motion | None = None
    remark: str | None = None


class Band(Model):
    """Values that stay between `low` and `high`, from `x` until `x_end` where those are given."""

    type: Literal["band"] = "band"
    low: Decimal
    high: Decimal
    x: Position | None = None
    x_end: Position | None = None
    approximate: bool = False
    unit: str | None = None
    remark: str | None = None


Step = Annotated[Point | Band, Field(discriminator="type")]


class Samples(Model):
    """Values taken from a figure, as columns. None is a gap. `size` and `color` are what markers encode.

    `precision` is how far a value that was measured from a drawing may be off, and None for the data themselves.
    """

    x_type: Literal["number", "category", "date"] = "number"
    x: Places
    y: Numbers
    x_end: Places | None = None
    low: Numbers | None = None
    high: Numbers | None = None
    size: Numbers | None = None
    color: Numbers | None = None
    precision: float | None = None

    @model_validator(mode="after")
    def _columns_match(self) -> Self:
        if any(
            column is not None and len(column) != len(self.x)
            for column in (self.y, self.x_end, self.low, self.high, self.size, self.color)
        ):
            raise ValueError("the columns of samples differ in length")
        return self


class Series(Model):
    """One line, set of bars, heatmap row or labelled point in one panel.

    `course` is what a text states, in the text's order. `style` is set only where the legend does not give it.
    `group` is a third dimension or an outer category, in which one name may have a series for each of its values.
    A `faint` series is a pale trace behind another. `doubt` says why values that were measured may be wrong.
    One that is `cut_short` runs under a legend or another line, and may go on there.
    """

    name: str | None = None
    axis: Literal["y", "y2"] | None = None
    on_x2: bool = False
    faint: bool = False
    doubt: str | None = None
    style: Style | None = None
    course: list[Step] = Field(default_factory=list)
    samples: Samples | None = None
    group: str | None = None
    cut_short: bool = False

    @property
    def points(self) -> list[Point]:
        """The steps that have a value of their own."""
        return [step for step in self.course if isinstance(step, Point)]

    @property
    def bands(self) -> list[Band]:
        """The steps that are bands."""
        return [step for step in self.course if isinstance(step, Band)]
