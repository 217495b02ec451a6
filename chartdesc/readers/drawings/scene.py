"""What a file draws, whatever its format: shapes, texts and pictures."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from chartdesc.model.series import Marker
from chartdesc.readers.drawings.geometry import Box, Spot, around

Color = tuple[int, int, int]
Pixels = NDArray[np.uint8]
WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)


class Paint(NamedTuple):
    """How a shape is stroked and filled. `hatch` tells one pattern from another."""

    stroke: Color | None = None
    fill: Color | None = None
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    stroke_alpha: float = 1.0
    fill_alpha: float = 1.0
    hatch: str | None = None


@dataclass(eq=False, slots=True)
class Shape:
    """One unbroken path. `xs` and `ys` are its vertices, and `curve` has points between them too, if it bends.

    `order` is its turn in painting, which the parts of one path share. `origin` is the place that it was drawn about.
    `marker` is set on one that is small and compact enough to be a marker.
    """

    xs: Sequence[float]
    ys: Sequence[float]
    paint: Paint
    order: int = 0
    is_closed: bool = False
    curve: tuple[Sequence[float], Sequence[float]] | None = None
    clip: Box | None = None
    origin: Spot | None = None
    marker: Marker | None = None
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        xs, ys = self.outline
        self.box = Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def outline(self) -> tuple[Sequence[float], Sequence[float]]:
        return self.curve or (self.xs, self.ys)

    @property
    def color(self) -> Color:
        """The colour that it is known by."""
        paint = self.paint
        return (paint.stroke or WHITE) if paint.fill in (None, WHITE) else paint.fill or WHITE

    @property
    def area(self) -> float:
        xs, ys = self.outline
        return abs(sum(xs[at - 1] * ys[at] - xs[at] * ys[at - 1] for at in range(len(xs)))) / 2

    @property
    def is_rectangle(self) -> bool:
        """Upright, perhaps with rounded corners or no height."""
        if not self.is_closed or len(self.xs) > 60:
            return False
        box = self.box
        if self.curve is None and len(self.xs) <= 5:
            slack = 0.002 * max(box.width, box.height) + 0.011
            steps = zip(self.xs, self.ys, (*self.xs[1:], self.xs[0]), (*self.ys[1:], self.ys[0]), strict=True)
            return all(abs(x - to_x) <= slack or abs(y - to_y) <= slack for x, y, to_x, to_y in steps)
        return self.area >= (0.88 if self.curve else 0.995) * box.area > 0 and len(self.xs) <= 12


@dataclass(eq=False, slots=True)
class Text:
    """One line. It runs from `head` to `tail` at half the height of its digits. `angle` is in degrees, anticlockwise.

    `others` are further ways to read a text recognised from pixels. `whole` is the text that this is a part of.
    """

    text: str
    head: Spot
    tail: Spot
    size: float
    color: Color = BLACK
    order: int = 0
    others: tuple[str, ...] = ()
    whole: "Text | None" = None
    is_sure: bool = True
    """Whether it was recognised well enough to be quoted."""
    angle: int = field(init=False)
    box: Box = field(init=False)

    def __post_init__(self) -> None:
        (x, y), (to_x, to_y) = self.head, self.tail
        turn = math.atan2(y - to_y, to_x - x)
        self.angle = round(math.degrees(turn))
        box = Box(min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y))
        self.box = box.grown(abs(math.sin(turn)) * self.size / 2, abs(math.cos(turn)) * self.size / 2)


@dataclass(eq=False)
class Picture:
    """An image or a gradient. `pixels` gives its rows of red, green and blue, from the top left of its box."""

    box: Box
    pixels: Callable[[], Pixels]
    order: int = 0


class MarkReader(Protocol):
    """Finds a plot's marks in what the file is made of."""

    def read(self, plot: Any) -> None:
        """Fills its traces and guides."""

    def judge(self, plot: Any) -> None:
        """Says what was not understood, once the traces have their names."""

    def share_outside(self, boxes: list[Box]) -> float:
        """How much of the ink of all the marks lies in none of these."""


@dataclass(eq=False)
class Scene:
    """`grain` is how far a place may be off.

    Pixels show their lines and markers only once a plot's place and its legend are known, and so have `marks`.
    """

    box: Box
    shapes: list[Shape] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    grain: float = 0.0
    marks: MarkReader | None = None
    image: Pixels | None = None
    """The pixels, where it was made from them."""
    doubts: list[str] = field(default_factory=list)
    """What the file draws in a way that is not supported."""

    @cached_property
    def em(self) -> float:
        """The usual size of its text, which is the unit of every tolerance."""
        return median(text.size for text in self.texts) if self.texts else max(self.box.width, self.box.height) / 60

    @property
    def extent(self) -> Box:
        """Of all that it draws."""
        return around([one.box for part in (self.shapes, self.texts) for one in part] or [Box(0, 0, 1, 1)])

    @property
    def slack(self) -> float:
        """How far apart two things may be and be meant to touch."""
        return max(0.08 * self.em, 2.2 * self.grain)

    @property
    def page(self) -> Color:
        """The colour behind everything."""
        fills = (shape.paint.fill for shape in self.shapes[:3] if shape.box.area > 0.9 * self.box.area)
        return next(filter(None, fills), WHITE)

    def within(self, box: Box) -> "Scene":
        """The part that lies in a box."""
        return replace(
            self,
            box=box,
            shapes=[shape for shape in self.shapes if box.holds(shape.box.cut(shape.clip))],
            texts=[text for text in self.texts if box.has(text.box.x, text.box.y)],
            pictures=[picture for picture in self.pictures if box.has(picture.box.x, picture.box.y)],
        )


def difference(first: Color, second: Color) -> float:
    """From 0 for the same colour to 441 for black and white."""
    return math.dist(first, second)


def is_plain(color: Color) -> bool:
    """Whether it is near enough to grey to be a frame's or a grid's."""
    return max(color) - min(color) <= 48
