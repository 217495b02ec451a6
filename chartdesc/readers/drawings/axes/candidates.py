"""Boxes that may be plots, as lines, fills, clips, scales and bars suggest them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from chartdesc.readers.drawings.axes.labels import BOTTOM, LEFT, RIGHT, TOP, Surroundings
from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.axes.rules import Rule
from chartdesc.readers.drawings.geometry import Box, around, box_of, clusters
from chartdesc.readers.drawings.scene import WHITE, Scene, Shape, Text, difference, is_plain

_MOST_RULES = 500

_MOST_CANDIDATES = 400


@dataclass(eq=False)
class Frame:
    """A plot's place, and its rulers by side. An `is_open` frame has no drawn edge, so marks may stand outside it.

    Of an `is_bare` one nothing is drawn but its bars.
    """

    box: Box
    is_open: bool = False
    rulers: dict[int, Ruler] = field(default_factory=dict)
    is_inset: bool = False
    is_bare: bool = False

    def along(self, axis: int) -> list[Ruler]:
        """Its rulers that run along an axis, the main one first."""
        return [self.rulers[side] for side in ((LEFT, RIGHT) if axis else (BOTTOM, TOP)) if side in self.rulers]


def candidates_in(scene: Scene, near: Surroundings) -> list[Frame]:
    """The likeliest come first. They have no rulers yet."""
    em = scene.em
    drawn = [
        shape.box
        for shape in scene.shapes
        if shape.box.width > 3 * em and _may_be_ground(shape, scene) and shape.is_rectangle
    ]
    clips = dict.fromkeys(shape.clip for shape in scene.shapes if shape.clip)
    long = sorted(
        (rule for rule in near.rules if rule.is_plain and rule.length > 2.5 * em), key=lambda rule: -rule.length
    )
    closed = [*drawn, *clips, *(picture.box for picture in scene.pictures)]
    opened = [*_lattices(long[:_MOST_RULES], scene.slack, em), *_ruled(near)]
    least = (5 if scene.grain else 3) * em
    frames: list[Frame] = []
    for boxes in (closed, opened, bare := sorted(_bar_groups(scene), key=lambda box: -box.area)):
        for box in boxes[:_MOST_CANDIDATES]:
            if (
                box.width > least
                and box.height > 0.7 * least
                and not any(box.is_like(one.box, 0.1 * em) for one in frames)
            ):
                frames.append(Frame(box, boxes is not closed, is_bare=boxes is bare))
    return frames


def _may_be_ground(shape: Shape, scene: Scene) -> bool:
    """A dark grey rectangle on a light page is a bar, unless it is very large."""
    is_quiet = shape.paint.fill is None or difference(shape.paint.fill, scene.page) < 90
    return is_plain(shape.color) and (is_quiet or shape.box.area > 0.15 * scene.box.area)


def _lattices(rules: list[Rule], slack: float, em: float) -> Iterator[Box]:
    """The boxes of lines that cross or meet, and of two axis lines that stand a little apart."""
    groups = {rule: [rule] for rule in rules}
    uprights, corners = [rule for rule in rules if rule.axis], []
    for level in (rule for rule in rules if not rule.axis):
        for upright in uprights:
            if (
                level.start - slack <= upright.at <= level.end + slack
                and upright.start - slack <= level.at <= upright.end + slack
            ):
                if (group := groups[level]) is not (other := groups[upright]):
                    group += other
                    groups.update(dict.fromkeys(other, group))
            elif 0 < level.start - upright.at < 3 * em and 0 < level.at - upright.end < 3 * em:
                corners.append(around([level.box, upright.box]))
    for group in {id(group): group for group in groups.values() if len(group) > 1}.values():
        yield around(rule.box for rule in group)
    yield from corners


def _ruled(near: Surroundings) -> Iterator[Box]:
    """For each scale, the box of its grid lines, else the room beside it."""
    scene, em = near.scene, near.scene.em
    for ruler in near.free_rulers:
        axis, labels = ruler.axis, ruler.box
        lines = [rule for rule in near.rules_near(ruler.texts, axis) if rule.length > 4 * em]
        if len(lines) > 1:
            longest = max(lines, key=lambda rule: rule.length)
            start, end = longest.start, longest.end
        elif axis and (
            ink := [
                s.box.right
                for s in scene.shapes
                if labels.right < s.box.left and s.box.right < _next_ruler(ruler, near) and s.box.apart(labels, 1) < 0
            ]
        ):
            start, end = labels.right + 0.3 * em, max(ink)
        elif ink := [
            s.box.top
            for s in scene.shapes
            if s.box.bottom < labels.top and s.box.top < labels.top - 4 * em and s.box.apart(labels, 0) < 0
        ]:
            start, end = min(ink), labels.top - 0.3 * em
        elif not axis and (
            ink := [
                s.box.bottom
                for s in scene.shapes
                if s.paint.fill and s.box.top > labels.bottom and s.box.apart(labels, 0) < 0
            ]
        ):
            start, end = labels.bottom + 0.3 * em, max(ink)
        else:
            continue
        if labels.middle(1 - axis) < (start + end) / 2:
            start = max(start, labels[3 - axis])
        else:
            end = min(end, labels[1 - axis])
        box = box_of(axis, (ruler.places[0], ruler.places[-1]), (start, end))
        yield _out_to_labels(box, axis, 1.6 * ruler.spacing, near.texts, em)


def _next_ruler(ruler: Ruler, near: Surroundings) -> float:
    """Where the next upright scale on its right starts."""
    beside = (one.box for one in near.free_rulers if one.axis and one.box.apart(ruler.box, 1) < 0)
    return min((box.left for box in beside if box.left > ruler.box.right), default=math.inf)


def _out_to_labels(box: Box, axis: int, step: float, texts: list[Text], em: float) -> Box:
    """The other axis's labels may stand up to a step beyond the last grid line."""
    if axis:
        below = [
            text.box.top for text in texts if box.has(text.box.x, box.y) and 0 < text.box.top - box.bottom < step + em
        ]
        rows = [row for row in clusters(below, float, 0.3 * em) if len(row) > 1]
        return box._replace(bottom=max(box.bottom, rows[0][0] - 0.6 * em)) if rows else box
    left = [
        text.box.right for text in texts if box.has(box.x, text.box.y) and 0 < box.left - text.box.right < step + em
    ]
    return box._replace(left=min(box.left, max(left) + 0.6 * em)) if len(left) > 1 else box


def _bar_groups(scene: Scene) -> Iterator[Box]:
    """The box of rectangles of one thickness, or of lines, which is all that shows of a plot with no axes."""
    rectangles = [s.box for s in scene.shapes if s.paint.fill not in (None, WHITE) and not s.marker and s.is_rectangle]
    for axis in (0, 1):
        for alike in clusters(rectangles, lambda box: box.size(axis), 1.5 * scene.slack):  # noqa: B023
            if len(alike) > 1:
                box = around(alike).grown(scene.slack)
                yield around(one for one in rectangles if box.distance(one) == 0 and one.area <= box.area)
    lines = [
        shape.box
        for shape in scene.shapes
        if not shape.is_closed and shape.box.width > 8 * scene.em and shape.box.height > 0.5 * scene.em
    ]
    if lines:
        yield _out_to_labels(
            around(lines), 1, 20 * scene.em, [text for text in scene.texts if not amount_in(text.text)], scene.em
        )
