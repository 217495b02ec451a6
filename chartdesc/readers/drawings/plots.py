"""One panel while it is being read, in the page's coordinates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from chartdesc.model import Kind
from chartdesc.readers.drawings.axes.candidates import Frame
from chartdesc.readers.drawings.axes.color_bars import ColorBar
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.axes.rules import Rule, rules_of
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.samples import Entry
from chartdesc.readers.drawings.scene import WHITE, Color, Picture, Scene, Shape, Text

GAP = float("nan")


@dataclass(slots=True, eq=False)
class Spot:
    """One value: its `place` among the positions, and its `level` along the values.

    `base` is the level from which a stacked or floating part rises. `printed` is the number written beside it.
    """

    place: float
    level: float
    base: float | None = None
    end: float | None = None
    low: float | None = None
    high: float | None = None
    box: Box | None = None
    printed: float | None = None
    label: str | None = None
    is_cut: bool = False
    whiskers: tuple[float, float] | None = None
    outliers: tuple[float, ...] = ()


@dataclass(eq=False)
class Trace:
    """A series to be. `doubt` says why its numbers are not to be relied on."""

    kind: Kind
    look: Look
    order: int
    spots: list[Spot]
    name: str | None = None
    is_on_twin: bool = False
    is_faint: bool = False
    has_one_color: bool = True
    is_cut_short: bool = False
    doubt: str | None = None

    @property
    def is_band(self) -> bool:
        return self.kind == "area" and self.spots[0].low is not None


@dataclass(eq=False)
class Guide:
    """A shaded stretch of an axis of the page, or a line at one place on it."""

    axis: int
    start: float
    end: float | None
    look: Look
    name: str | None = None


@dataclass(eq=False)
class Plot:
    """`shapes` and `texts` are those in its `reach` that no reader has taken. `along` is the positions' axis."""

    frame: Frame
    scene: Scene
    reach: Box
    entries: list[Entry] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    title: str | None = None
    along: int = 0
    background: Color = WHITE
    traces: list[Trace] = field(default_factory=list)
    guides: list[Guide] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_stacked: bool = False
    form: str | None = None
    color_bar: ColorBar | None = None
    legends: list[Box] = field(default_factory=list)
    kind: Kind | None = None
    """What the evidence says, where the traces do not."""
    is_incomplete: bool = False
    unexplained: Sequence[tuple[int, int]] = ()
    """The pixels of ink that no mark accounts for."""

    def set_incomplete(self) -> None:
        """Marks were missed that could beat those that were read."""
        self.is_incomplete = True
        self.doubts.append("some of what is drawn could not be read")

    @property
    def up(self) -> int:
        """The axis that has the values."""
        return 1 - self.along

    def ruler(self, axis: int) -> Ruler:
        """An empty one where the axis has no labels."""
        return next(iter(self.frame.along(axis)), None) or self._blanks[axis]

    @cached_property
    def _blanks(self) -> tuple[Ruler, Ruler]:
        return Ruler(0), Ruler(1)

    @property
    def positions(self) -> Ruler:
        return self.ruler(self.along)

    @property
    def values(self) -> Ruler:
        return self.ruler(self.up)

    @property
    def twin(self) -> Ruler | None:
        return next(iter(self.frame.along(self.up)[1:]), None)

    @property
    def floor(self) -> float:
        """The level of zero, or of the frame's edge where zero is not shown."""
        low, high, fit = self.frame.box[self.up], self.frame.box[self.up + 2], self.values.fit
        return (high if self.up else low) if fit is None else min(max(fit.place(0), low), high)

    def rules(self) -> list[Rule]:
        """The single straight lines that are left."""
        strokes = (shape for shape in self.shapes if len(shape.xs) == 2 and not shape.marker)
        return [rule for shape in strokes for rule in rules_of(shape)]

    def seen(self, shape: Shape) -> Box:
        """Where a shape is not clipped."""
        return self.scene.box.cut(shape.clip).grown(0.02 * self.scene.em)

    def take(self, shapes: Iterable[Shape]) -> None:
        if gone := set(shapes):
            self.shapes = [shape for shape in self.shapes if shape not in gone]

    def split(self, x: float, y: float) -> tuple[float, float]:
        """A point as a place and a level, and back."""
        return (y, x) if self.along else (x, y)
