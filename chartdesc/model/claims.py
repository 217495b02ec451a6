"""What prose says about a chart. Claims are tested on the facts, and never add to them."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Literal

from chartdesc.model.chart import Axis, Panel
from chartdesc.model.colors import could_be_same
from chartdesc.model.series import Bound, Style
from chartdesc.model.sources import Place
from chartdesc.model.values import Position

Sense = Literal["high", "low", "either"]
Among = Literal["series", "places", "all"]
Moment = Literal["start", "end"]
Things = Literal["panels", "series", "slices", "places", "names", "things"]


@dataclass(frozen=True, slots=True)
class Scope:
    """The values that some words point at. A part that is empty allows any. `axes` are indexes of the chart's axes.

    `stretch` has the first and the last place of a part of the x axis; None is the axis' own end.
    """

    series: tuple[str, ...] = ()
    places: tuple[Position, ...] = ()
    panels: tuple[int, ...] = ()
    axes: tuple[int, ...] = ()
    moment: Moment | None = None
    stretch: tuple[Position | None, Position | None] | None = None


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number as prose gives it."""

    value: Decimal
    approximate: bool = False
    bound: Bound | None = None
    unit: str | None = None


@dataclass(frozen=True, slots=True)
class Claim:
    """Any statement. `place` quotes it. It `is_sure` unless words that were not understood could change its sense."""

    place: Place
    is_sure: bool = field(default=True, kw_only=True)
    is_plain: bool = field(default=False, kw_only=True)
    """Whether its sense is clear enough for a figure's own values to refute it, though a text's few may not."""


@dataclass(frozen=True, slots=True)
class Restatement(Claim):
    """ "A tops out at 30.9". `context` has every name in the sentence, of which the number could also be."""

    scope: Scope
    context: Scope
    quantity: Quantity
    extreme: Sense | None


@dataclass(frozen=True, slots=True)
class Extreme(Claim):
    """ "A is highest at step 5": among the series there, or along its own course. `among` allows only one reading."""

    scope: Scope
    sense: Sense
    among: Among | None
    may_be_local: bool = False
    everywhere: bool = False


@dataclass(frozen=True, slots=True)
class Placing(Claim):
    """ "A is the second largest": the `turn` of one value among its series' or its place's."""

    scope: Scope
    sense: Sense
    turn: int


@dataclass(frozen=True, slots=True)
class Comparison(Claim):
    """ "A is higher than B"."""

    higher: Scope
    lower: Scope
    everywhere: bool


@dataclass(frozen=True, slots=True)
class Trend(Claim):
    """ "A rises", with no numbers. It is `monotonic` "at every step", and `is_steady` where no word allows a setback.

    One that `is_partial` is one of several moves. With `of_each`, every series in the scope is said to do so.
    """

    scope: Scope
    rises: bool
    monotonic: bool
    is_steady: bool = False
    is_partial: bool = False
    of_each: bool = False
    of: Literal["gap", "total"] | None = None
    """What is said to move, if not the series themselves."""


@dataclass(frozen=True, slots=True)
class Dip(Claim):
    """ "A dips at step 8", at the scope's place."""

    scope: Scope


@dataclass(frozen=True, slots=True)
class Move(Claim):
    """ "... then climbs to 5". `after` is that value's path, and `before` that of the one it is said to come from."""

    before: str | None
    after: str
    rises: bool


@dataclass(frozen=True, slots=True)
class Leg(Claim):
    """ "Rises from 3 to 5", with both numbers in the claim."""

    start: Decimal
    end: Decimal
    rises: bool


@dataclass(frozen=True, slots=True)
class WholeRange(Claim):
    """ "Ranges from 5 to 10": the band at this path holds the values at the others."""

    band: str
    points: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Arithmetic(Claim):
    """A gap, a ratio or a sum of the values in scope. `is_span` where it is that of the highest and the lowest, and
    `of_top` where it is that of so many highest.
    `rises` is set where the gap is a change in one thing."""

    operation: Literal["gap", "ratio", "sum"]
    scope: Scope
    quantity: Quantity
    is_span: bool = False
    of_top: int | None = None
    rises: bool | None = None


@dataclass(frozen=True, slots=True)
class Difference(Claim):
    """ "From 45 to 62, a gain of 17", with all three numbers in the claim."""

    first: Quantity
    second: Quantity
    gap: Quantity


@dataclass(frozen=True, slots=True)
class Share(Claim):
    """ "About a quarter of the pie", in percent."""

    scope: Scope
    percent: Decimal


@dataclass(frozen=True, slots=True)
class Count(Claim):
    """ "Three lines". "Names" are series or categories, and a noun of the author's counts any "things"."""

    things: Things
    number: int


@dataclass(frozen=True, slots=True)
class Recount(Claim):
    """ "Four kits: A, B and C". The words at `other` make it `counted` of them."""

    number: int
    counted: int
    other: Place


@dataclass(frozen=True, slots=True)
class Tally(Claim):
    """ "Five of the nine exceed 50", or with no threshold "A is highest on four of the six"."""

    scope: Scope
    number: int
    out_of: int | None
    threshold: Quantity | None


@dataclass(frozen=True, slots=True)
class Coloring(Claim):
    """ "The green A line", or "A (dashed, squares)". With no name, that some series has this colour.

    `before` is where the text gave that name another look, and what it was, unless the legend did.
    """

    name: str | None
    style: Style
    before: tuple[Place, Style] | None = None


@dataclass(frozen=True, slots=True)
class AxisAgain(Claim):
    """What a second passage says of an axis. `role` is the panel's field for it."""

    role: Literal["x", "y", "y2"]
    axis: Axis


def series_name(panel: Panel, index: int) -> str | None:
    """What a scope calls a series. One with no name has its number, if it has fellows."""
    series = panel.series[index]
    is_alone = series.name is None and sum(other.group == series.group for other in panel.series) == 1
    return series.name or (None if is_alone else f"series {index + 1}")


def clash(first: Style, second: Style) -> Literal["color", "dash", "marker"] | None:
    """The first part of two looks that no writer could mean alike. Broken lines are easily taken for one another."""
    if first.color and second.color and not could_be_same(first.color, second.color):
        return "color"
    if first.dash and second.dash and (first.dash == "solid") != (second.dash == "solid"):
        return "dash"
    return "marker" if first.marker and second.marker and first.marker != second.marker else None


@dataclass(frozen=True, slots=True)
class Reversal(Claim):
    """ "Darker means higher", where the words at `other` put that colour at the other end of its scale."""

    other: Place


@dataclass(frozen=True, slots=True)
class OnAxis(Claim):
    """ "Levels off at step 900": a number that gave no row, and whose words say which axis it is on."""

    role: Literal["x", "y"]
    value: Decimal
    panels: tuple[int, ...]


def scopes_of(claim: Claim) -> dict[str, Scope]:
    """By the names of their fields."""
    return {one.name: scope for one in fields(claim) if isinstance(scope := getattr(claim, one.name), Scope)}
