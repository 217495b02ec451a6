"""Finds the tick labels beside a frame."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from statistics import median, median_low

from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.axes.rulers import Label, Ruler, nearest, ruler_of
from chartdesc.readers.drawings.axes.rules import Rule, rules_of
from chartdesc.readers.drawings.geometry import Box, clusters
from chartdesc.readers.drawings.lettering import width_of
from chartdesc.readers.drawings.paragraphs import is_next_line
from chartdesc.readers.drawings.scene import Scene, Text, difference, is_plain

LEFT, TOP, RIGHT, BOTTOM = range(4)
"""The sides of a frame, which are also indexes into its box."""
_FURTHEST = 4.5


class Surroundings:
    """A scene's lines and texts, from which rulers are read. A text on a bar is no tick's label."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        largest, page = 0.2 * scene.box.area, scene.page
        bars = [
            one.box.cut(one.clip)
            for one in scene.shapes[:2000]
            if one.paint.fill
            and difference(one.color, page) > 70
            and scene.em**2 < one.box.area < largest
            and len(one.xs) == 4
        ]
        self.texts = [
            text for text in scene.texts if not any(bar.grown(0.2 * text.size).holds(text.box) for bar in bars)
        ]
        self.rules = [
            rule
            for shape in scene.shapes
            if not shape.marker and (shape.paint.fill is None or is_plain(shape.color))
            for rule in rules_of(shape, 0.13 * scene.em)
        ]

    def ruler_beside(self, frame: Box, side: int, texts: list[Text]) -> Ruler | None:
        """The nearest row or column of labels outside one side."""
        axis, em = 1 - side % 2, self.scene.em

        def gap(text: Text) -> float:
            return frame[side] - text.box[side + 2] if side < RIGHT else text.box[side - 2] - frame[side]

        outside = sorted((text for text in texts if gap(text) > -0.45 * em and _is_along(text, frame, axis)), key=gap)
        found: list[Ruler] = []
        for seed in outside[:4]:
            if gap(seed) > _FURTHEST * em or any(seed in ruler.texts for ruler in found):
                continue
            row = [text for text in outside if _is_in_line(seed, text, 1 - axis, 0.5 if self.scene.grain else 0.3)]
            labels = (
                _wrapped_down(row)
                if axis
                else _with_second_lines(_parted(row) if self.scene.grain else row, outside, frame)
            )
            anchors = self.anchors(axis, frame, side, gap(seed))
            found.append(ruler_of(axis, labels, anchors, self.scene))
            if len(labels) > 2 or (len(labels) > 1 and found[-1].is_ticked):
                break
        best = max(
            found,
            key=lambda ruler: (
                min(len(ruler.labels), 3) + 1.5 * (len(ruler.labels) > 1) * ruler.is_ticked,
                ruler.is_ticked,
            ),
            default=None,
        )
        return best if best and (len(best.labels) > 1 or (best.is_ticked and side in (LEFT, BOTTOM))) else None

    def anchors(self, axis: int, frame: Box, side: int, gap: float) -> list[float]:
        """The places of the ticks at one side and of the grid lines that reach it."""
        em, slack = self.scene.em, self.scene.slack
        edge = frame[side]
        low, high = (edge - gap - slack, edge + 0.4 * em) if side < RIGHT else (edge - 0.4 * em, edge + gap + slack)
        places = [
            rule.at
            for rule in self.rules
            if rule.axis != axis
            and rule.start <= high
            and rule.end >= low
            and frame[axis] - em <= rule.at <= frame[axis + 2] + em
            and (rule.length < 1.3 * em or (rule.is_plain and rule.length > 0.5 * frame.size(1 - axis)))
        ]
        return [median(group) for group in clusters(places, float, 0.02 * em)]

    def has_ticks(self, frame: Box, side: int, places: list[float]) -> bool:
        """Whether a side has a short tick at each of the places."""
        em, edge = self.scene.em, frame[side]
        ticks = [
            rule.at
            for rule in self.rules
            if rule.axis == side % 2 and max(abs(rule.start - edge), abs(rule.end - edge)) < em
        ]
        return all(any(abs(tick - place) <= self.scene.slack for tick in ticks) for place in places)

    @cached_property
    def free_rulers(self) -> list[Ruler]:
        """Rows and columns of numbers that make a scale, wherever they stand."""
        numbers = [text for text in self.texts if text.angle == 0 and amount_in(text.text)]
        found: list[Ruler] = []
        for axis, edge in ((1, RIGHT), (1, LEFT), (0, BOTTOM)):
            for line in clusters(numbers, lambda text: text.box[edge], 0.25 * self.scene.em):  # noqa: B023
                for run in _runs(line, axis) if 3 <= len(line) <= 150 else ():
                    if not any(run[1] in ruler.texts for ruler in found):
                        anchors = sorted(rule.at for rule in self.rules_near(run, axis))
                        found.append(ruler_of(axis, [[text] for text in run], anchors, self.scene))
        return [ruler for ruler in found if ruler.is_numeric and not ruler.are_values]

    def rules_near(self, labels: list[Text], axis: int) -> list[Rule]:
        """The plain lines that point at these labels."""
        em, first, last = self.scene.em, labels[0].box, labels[-1].box
        return [
            rule
            for rule in self.rules
            if rule.axis != axis
            and rule.is_plain
            and first[axis] - em < rule.at < last[axis + 2] + em
            and min(rule.box.apart(first, 1 - axis), rule.box.apart(last, 1 - axis)) < 3 * em
        ]


def _is_along(text: Text, frame: Box, axis: int) -> bool:
    places = [text.box.middle(axis), *([text.head[axis], text.tail[axis]] if text.angle % 90 else [])]
    before, after = (0.7, 0.5) if axis else (0.9, 0.9)
    return any(frame[axis] - before * text.size <= place <= frame[axis + 2] + after * text.size for place in places)


def _is_in_line(seed: Text, text: Text, across: int, size_slack: float) -> bool:
    has_digit = any(len(one.text) == 1 for one in (seed, text))
    is_alike = (
        abs(seed.angle - text.angle) < 12
        and abs(seed.size - text.size) <= (0.7 if has_digit else size_slack) * seed.size
    )
    edges = (seed.box[across], text.box[across]), (seed.box[across + 2], text.box[across + 2])
    is_flush = any(abs(own - other) < (0.7 if has_digit else 0.5) * seed.size for own, other in edges)
    is_centred = abs(seed.box.middle(across) - text.box.middle(across)) < 0.5 * seed.size
    return is_alike and (is_flush or is_centred)


def _parted(row: list[Text]) -> list[Text]:
    """In pixels, labels that nearly touch are read as one, which is then wider than the step between the others."""
    places = sorted(text.box.x for text in row)
    step = median_low(b - a for a, b in pairwise(places)) if len(row) > 3 else math.inf
    step = step or math.inf
    result = []
    for text in row:
        words, scale = text.text, text.box.width / width_of(text.text)
        spaces = [at for at, letter in enumerate(words) if letter == " "]
        count = min(math.ceil(text.box.width / step - 0.15), len(spaces) + 1)
        if text.angle or count < 2:
            result.append(text)
            continue
        shares = [width_of(words[:at]) / width_of(words) for at in spaces]
        cuts = sorted({spaces[nearest(shares, turn / count)] for turn in range(1, count)})
        for start, end in pairwise([-1, *cuts, len(words)]):
            left, right = (text.box.left + scale * width_of(words[:at]) for at in (start + 1, end))
            result.append(
                Text(
                    words[start + 1 : end],
                    (left, text.head[1]),
                    (right, text.head[1]),
                    text.size,
                    text.color,
                    whole=text,
                )
            )
    return result


def _with_second_lines(row: list[Text], texts: list[Text], frame: Box) -> list[Label]:
    labels = [[text] for text in row]
    others = [text for text in texts if all(text is not (one.whole or one) for one in row)]
    for label in labels if len(row) > 1 and row[0].angle == 0 else ():
        while below := [
            one for one in others if is_next_line(label[-1], one) and abs(one.box.x - label[0].box.x) < 0.3 * one.size
        ]:
            label.append(min(below, key=lambda text: abs(text.box.x - label[0].box.x)))
    longer = [label for label in labels if len(label) > 1]
    if (
        len(longer) == 1
        and not longer[0][1].text[-1].isdigit()
        and (amount_in(row[0].text) or abs(longer[0][1].box.x - frame.x) < 0.3 * row[0].size)
    ):
        # It is the axis's title.
        del longer[0][1:]
    return labels


def _wrapped_down(column: list[Text]) -> list[Label]:
    """A name on two lines has them much closer together than the names are."""
    column = sorted(column, key=lambda text: text.box.y)
    widest = max((b.box.y - a.box.y for a, b in pairwise(column)), default=0)
    labels: list[Label] = []
    for text in column:
        last = labels[-1][-1] if labels else None
        if last and is_next_line(last, text) and text.box.y - last.box.y < 0.8 * widest and not amount_in(last.text):
            labels[-1].append(text)
        else:
            labels.append([text])
    return labels


def _runs(line: list[Text], axis: int) -> Iterator[list[Text]]:
    """Splits a line of numbers where they turn back, as they do from one panel to the next. One misread does not."""
    line = sorted(line, key=lambda text: text.box.middle(axis))
    values = [amount.value if (amount := amount_in(text.text)) else 0 for text in line]
    for at in range(2, len(values) - 1):
        step = values[at - 1] - values[at - 2]
        if step and math.isclose(values[at + 1] - values[at - 1], 2 * step):
            values[at] = values[at - 1] + step
    start = 0
    for at in range(2, len(line) + 1):
        if at == len(line) or (
            at - start > 1 and (values[at] - values[at - 1]) * (values[start + 1] - values[start]) <= 0
        ):
            yield from [line[start:at]] * (at - start > 2)
            start = at if at - start > 2 else at - 1
