"""What can be said about a chart, as typed records with no words in them."""

from decimal import Decimal
from typing import Literal, NamedTuple

from chartdesc.model import Bound, Motion, Number, Position, ReferenceLine, Region, Role

# A series' name; its number in the panel where no name tells it from the others; None where it needs neither.
Name = str | int | None
Extreme = Literal["peak", "low"]


class Reading(NamedTuple):
    """A stated value with its series, and the unit of its axis if it has none of its own."""

    series: Name
    y: Decimal
    unit: str | None = None
    approximate: bool = False
    x: Position | None = None
    x_end: Position | None = None
    after: Position | None = None
    bound: Bound | None = None
    role: Role | None = None
    motion: Motion | None = None
    label: str | None = None


Readings = tuple[Reading, ...]


class Trend(NamedTuple):
    """A line from its first stated value to its last. It is `steady` if no stated value goes the other way.

    `pace` is the half of the way in which nearly all of the change happens, if there is one.
    """

    first: Reading
    last: Reading
    direction: Motion
    steady: bool
    whole: bool
    pace: Literal["early", "late"] | None = None


class Turn(NamedTuple):
    """A line's peak or low, wherever it is reached. Unless `certain`, the line may go further unstated."""

    extreme: Extreme
    at: Readings
    certain: bool
    start: Reading | None
    then: Reading | None
    ends: bool


class Collapse(NamedTuple):
    """A line that loses most of a height that it had held, and does not regain it."""

    high: Reading
    low: Reading


class Stretch(NamedTuple):
    """A band. It is `passing` if it has no stated end and the line has values outside it."""

    low: Reading
    high: Reading
    passing: bool


class Opposition(NamedTuple):
    """One line's peak at the very place of another's low."""

    peak: Reading
    low: Reading


class Finish(NamedTuple):
    """The lines ranked at their ends or, unless `at_end`, at the last place where all of them have a value.

    If all are `falling`, the lowest has gone furthest, and is the one to name when there is room for only one.
    """

    top: Readings
    second: Readings
    bottom: Readings
    total: int
    gap: Reading | None
    slight: bool
    at_end: bool
    falling: bool = False


class Drift(NamedTuple):
    """How many of many lines end above, or below, their start."""

    direction: Motion
    number: int
    total: int


class Overtake(NamedTuple):
    """A line that is below `other` at one place and above it at a later one."""

    before: Reading
    after: Reading
    other: Name


class Stage(NamedTuple):
    """A line from one edge of a named region to the other."""

    label: str
    first: Reading
    last: Reading
    direction: Motion


class Threshold(NamedTuple):
    """Of `total` series, bars or points, those with a stated value above a reference line."""

    line: ReferenceLine
    unit: str | None
    above: Readings
    total: int
    side: Literal["above", "below", "both"]


class Extremes(NamedTuple):
    """The highest and lowest of a set of values, with ties. An end that a bound leaves in doubt is empty."""

    of: Literal["bar", "total", "slice", "cell", "median", "bulge", "point"]
    top: Readings
    second: Readings
    bottom: Readings
    total: int
    partial: bool


class Wins(NamedTuple):
    """The series that is alone on top in the most groups. `upsets` are the other groups' outright winners."""

    among: Literal["group", "stack", "spoke", "column"]
    series: Name
    number: int
    ties: int
    total: int
    upsets: Readings
    rival: Name
    partial: bool


class Gap(NamedTuple):
    """The one group in which two series are furthest apart."""

    high: Reading
    low: Reading


class Span(NamedTuple):
    """The lowest and highest value of one series over all the categories."""

    low: Readings
    high: Readings


class Signs(NamedTuple):
    """How many bars lie on each side of zero."""

    negative: int
    positive: int
    total: int


class Diagonal(NamedTuple):
    """In how many rows of a square matrix the diagonal cell is the highest."""

    number: int
    total: int


class Mode(NamedTuple):
    """A histogram's tallest bins, a lesser peak apart from them, and the side with the longer tail."""

    bins: Readings
    second: Reading | None
    tail: Literal["low", "high"] | None
    partial: bool


class Spread(NamedTuple):
    """The quartiles of the one widest box."""

    low: Reading
    high: Reading


class Correlation(NamedTuple):
    """The way in which y goes as x grows, over the stated points."""

    series: Name
    direction: Motion
    total: int


class Reach(NamedTuple):
    """The leftmost and rightmost of a scatter plot's labelled points."""

    left: Reading
    right: Reading


class Sweep(NamedTuple):
    """A series that is on top in most panels: at the end of its line, or else in every group."""

    series: str
    number: int
    total: int
    at_end: bool


class Values(NamedTuple):
    """A few values that support no comparison."""

    readings: Readings


class Listing(NamedTuple):
    """Values to give as examples, where a ranking of them could be false."""

    readings: Readings


class Wave(NamedTuple):
    """A line that goes up and down at an even pace. `swings` says whether they grow, fade or stay."""

    low: Reading
    high: Reading
    swings: Motion


class Plunge(NamedTuple):
    """A large and sudden fall, and the value at which the line has made up most of it."""

    high: Reading
    low: Reading
    back: Reading | None


class Crossing(NamedTuple):
    """The one place at which a line passes another for good."""

    series: Name
    other: Name
    x: Position


class Divergence(NamedTuple):
    """Where a line is furthest above another or, unless `is_widest`, begins to leave it."""

    series: Name
    other: Name
    x: Position
    is_widest: bool


class Cloud(NamedTuple):
    """The extent of so many points, or with no count of a line that doubles back."""

    low: Reading
    high: Reading
    points: int | None
    is_counted: bool = True
    """False where markers that were measured in a drawing may hide one another."""


class Association(NamedTuple):
    """The way in which y goes as x grows, over all the points. "level" is for no pattern."""

    series: Name
    direction: Motion
    is_strong: bool


class Clusters(NamedTuple):
    """The middles of groups of points that lie apart."""

    series: Name
    centers: tuple[tuple[Number, Number], ...]


class Encoding(NamedTuple):
    """Markers that show further values. `label` is their colour bar's."""

    size: bool
    color: bool
    label: str | None


class Outlier(NamedTuple):
    """A bar that is more than twice as long as any other."""

    reading: Reading


class Consensus(NamedTuple):
    """In how many of many panels all the lines go one way."""

    direction: Motion
    number: int
    total: int


class Stages(NamedTuple):
    """The named regions of the x axis."""

    regions: tuple[Region, ...]


class NotRead(NamedTuple):
    """What is drawn, but has given no values."""

    names: tuple[str, ...]
    is_beside_more: bool


class Writing(NamedTuple):
    """The texts within a panel."""

    texts: tuple[str, ...]


class Extent(NamedTuple):
    """The ranges of a panel's axes."""

    x: tuple[Number, Number] | None
    y: tuple[Number, Number] | None
    color: tuple[Number, Number] | None


Finding = (
    Trend | Turn | Collapse | Stretch | Opposition | Finish | Drift | Overtake | Stage | Threshold | Extremes | Wins
    | Gap | Span | Signs | Diagonal | Mode | Spread | Correlation | Reach | Sweep | Values | Listing
    | Wave | Plunge | Crossing | Divergence | Cloud | Association | Clusters | Encoding | Outlier | Consensus
    | Stages | NotRead | Writing | Extent
)  # fmt: skip


class Highlight(NamedTuple):
    """A finding, how much it matters from 0 to 1, and where it holds.

    `panel` is None for one about the whole figure. `axis` is the index of the value axis. `among` names the series
    that were compared, if the panel has others and the finding does not name them itself. One that
    `is_in_each` holds alike in all the panels.
    """

    finding: Finding
    salience: float
    panel: int | None = None
    axis: int | None = None
    among: tuple[Name, ...] = ()
    is_in_each: bool = False
