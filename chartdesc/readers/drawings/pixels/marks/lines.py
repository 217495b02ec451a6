"""The lines of a plot, each followed through the pixels of its ink."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.looks import Look
from chartdesc.readers.drawings.pixels.marks.canvas import Canvas
from chartdesc.readers.drawings.pixels.marks.courses import Course, center_line, courses_in, outline_of, thickness_along
from chartdesc.readers.drawings.pixels.marks.inks import Ink, inks_in
from chartdesc.readers.drawings.pixels.masks import Mask, blobs_in, boldest, contrast, morphed, window_of
from chartdesc.readers.drawings.pixels.sorts import STROKES
from chartdesc.readers.drawings.plots import Guide

_MOST_OF_ONE_INK = 8
_SHORTEST = 0.06
"""As a share of the plot's width."""


@dataclass(eq=False)
class Line:
    """`path` has a place for each column that shows it. It `is_cut_short` where an end of it may be hidden."""

    ink: Ink
    path: Floats
    width: float
    dashes: tuple[float, ...]
    markers: list[int] = field(default_factory=list)
    is_cut_short: bool = False

    def levels(self, columns: Floats) -> Floats:
        """Beyond its ends, those of its ends."""
        return np.asarray(np.interp(columns, *self.path.T), dtype=float)


def take_guides(canvas: Canvas) -> None:
    """Level and upright lines from edge to edge. They are no longer ink of the lines."""
    plot, is_line = canvas.plot, canvas.sorts.of("line")
    hidden = morphed(canvas.sorts.of("line", "point", "whisker") | canvas.covered, cv2.MORPH_DILATE, 3)
    for axis in (0, 1):
        shares = (mask.sum(axis=axis) / plot.frame.box.size(1 - axis) for mask in (is_line, hidden))
        is_spanning = (next(shares) > 0.7) & (next(shares) > 0.965)
        for blob in blobs_in(is_spanning[None]):
            stripe = (slice(None), blob.window[1])[:: -1 if axis else 1]
            beside = [
                is_line.take(at, 1 - axis, mode="clip") for at in (int(blob.box.left) - 3, int(blob.box.right) + 2)
            ]
            if blob.box.width < 0.5 * canvas.em and max(one.mean() for one in beside) < 0.5:
                strength = contrast(canvas.pixels[stripe], canvas.ground[stripe])
                is_dashed = (strength.max(axis=1 - axis) > 0.5 * np.percentile(strength, 90)).mean() < 0.85
                look = Look(boldest(canvas.pixels[stripe], strength), "line", (6, 3) * int(is_dashed), width=1)
                plot.guides.append(Guide(axis, canvas.box[axis] + blob.box.x, None, look))
                wide = (slice(None), slice(max(int(blob.box.left) - 1, 0), int(blob.box.right) + 1))[
                    :: -1 if axis else 1
                ]
                canvas.drawn[wide] = canvas.guided[wide] = True


def lines_in(canvas: Canvas) -> list[Line]:
    """Those of each ink. What is only the blurred edge of another is left out."""
    em, stems = canvas.em, _error_bars(canvas)
    # With nothing to stand on, a "whisker" is a step of a line.
    has_whiskers = stems.any() or canvas.size("point", "bar") > 0.15
    is_line = canvas.sorts.of("line", "other", *() if has_whiskers else ("whisker",)) & ~canvas.guided & ~stems
    if canvas.size("fill") > 3:
        is_line |= _edges_of_fills(canvas)
    if is_line.sum() < 2 * em or canvas.size("line") < 0.3:
        return []
    hiding = (canvas.sorts.strokes > 0) | canvas.covered | is_line
    inks = inks_in(canvas.pixels, canvas.ground, is_line, canvas.keys, em, canvas.noise)
    inked = np.logical_or.reduce([ink.mask for ink in inks] or [is_line])
    gaps = is_line & ~morphed(inked, cv2.MORPH_DILATE, 3)
    near_ink = morphed(hiding, cv2.MORPH_DILATE, 5)
    lines = [line for ink in inks for line in _lines_of(ink, hiding, near_ink, gaps, canvas)]
    return _joined([line for line in lines if not _is_fringe(line, lines, em)], em)


def _joined(lines: list[Line], em: float) -> list[Line]:
    """A line changes colour where a translucent fill lies over it."""
    whole: list[Line] = []
    for line in sorted(lines, key=lambda one: one.path[0, 0]):
        before = [one for one in whole if np.hypot(*(one.path[-1] - line.path[0])) < em and not one.ink.is_keyed]
        if len(before) == 1 and not line.ink.is_keyed and line.path[-1, 0] > before[0].path[-1, 0] + em:
            before[0].path = np.concatenate([before[0].path, line.path[line.path[:, 0] > before[0].path[-1, 0]]])
        else:
            whole.append(line)
    return sorted(whole, key=lines.index)


def _edges_of_fills(canvas: Canvas) -> Mask:
    """The thin coloured outline of an area, where it goes on from a part that was seen to be a line."""
    smooth = np.asarray(cv2.medianBlur(canvas.pixels, 5), np.uint8)
    is_ridge = (contrast(canvas.pixels, smooth) > 28) & (np.ptp(canvas.pixels, axis=2) > 35) & ~canvas.covered
    is_line, found = canvas.sorts.of("line"), np.zeros_like(is_ridge)
    is_ridge &= morphed(canvas.sorts.of("fill"), cv2.MORPH_DILATE, 3 * canvas.em, 0.6 * canvas.em)
    for blob in blobs_in(morphed(is_ridge | is_line, cv2.MORPH_DILATE, 3), canvas.em):
        found[blob.window] |= blob.mask & is_ridge[blob.window] & (is_line[blob.window][blob.mask].mean() > 0.15)
    return np.asarray(found, dtype=bool)


def _error_bars(canvas: Canvas) -> Mask:
    """Upright strokes that a line crosses in the middle. They are set to be whiskers."""
    is_stroke, is_whisker = canvas.sorts.of("line", "whisker"), canvas.sorts.of("whisker")
    found, count = np.zeros_like(is_stroke), 0
    for blob in blobs_in(morphed(is_stroke, cv2.MORPH_OPEN, 1, canvas.em))[:400] if is_whisker.any() else ():
        box = blob.box
        middle = box.grown(0, -0.2 * box.height)
        sides = (is_stroke[window_of(middle._replace(left=x, right=x + 1))] for x in (box.left - 3, box.right + 2))
        if box.width < 0.5 * canvas.em and is_whisker[blob.window].mean() > 0.4 and all(side.any() for side in sides):
            found[window_of(box.grown(1, 0))], count = True, count + 1
    found &= count > 1
    canvas.sorts.strokes[found & is_stroke] = STROKES.index("whisker")
    return found


def turns_back(line: Line, lines: list[Line], em: float) -> bool:
    """Whether it and another of its ink are the two halves of one turn, as those of a loop or a contour are."""
    return any(
        np.hypot(*(line.path[end] - other.path[end])) < 1.5 * em and _is_steep(line, end) and _is_steep(other, end)
        for other in lines
        if other is not line and other.ink is line.ink
        for end in (0, -1)
    )


def _is_steep(line: Line, end: int) -> bool:
    across, down = np.ptp(line.path[:8] if end == 0 else line.path[-8:], axis=0)
    return bool(down > across)


def _lines_of(ink: Ink, hiding: Mask, near_ink: Mask, gaps: Mask, canvas: Canvas) -> Iterator[Line]:
    em, found = canvas.em, list[Line]()
    if not ink.mask.any():
        return
    whole = outline_of(ink.mask, hiding, em)
    for course in [whole] if whole else courses_in(ink.mask, hiding, em, _MOST_OF_ONE_INK):
        is_first = ink.is_keyed and not found
        if course.span < (1 if is_first else 2) * _SHORTEST * canvas.box.width or len(course.columns) < em:
            continue
        width = max(float(np.percentile(thickness_along(course, ink.mask), 40)), 1)
        line = Line(ink, center_line(course, width), width, _dashes(course, gaps))
        is_followed = canvas.at(near_ink, _every_column(line)).mean() > 0.85
        if is_followed and not any(_runs_beside(line, other, 0.35 * em) for other in found):
            found.append(line)
            yield line


def _every_column(line: Line) -> Floats:
    columns = np.arange(line.path[0, 0], line.path[-1, 0] + 0.5)
    return np.column_stack([columns, line.levels(columns)])


def _dashes(course: Course, gaps: Mask) -> tuple[float, ...]:
    """Gaps that no other ink explains."""
    steps = np.diff(course.columns)
    own = [
        int(steps[at])
        for at in np.flatnonzero(steps > 1).tolist()
        if steps[at] < 4 or gaps[max(course.tops[at] - 3, 0) : course.bottoms[at] + 3, course.columns[at] + 2].any()
    ]
    return (len(course.columns) / len(own), float(np.median(own))) if len(own) > max(5, course.span / 40) else ()


def _runs_beside(line: Line, other: Line, reach: float) -> bool:
    columns, levels = line.path.T
    is_beyond = (columns < other.path[0, 0] - reach) | (columns > other.path[-1, 0] + reach)
    return bool(np.percentile(np.abs(other.levels(columns) - levels) + 9 * reach * is_beyond, 65) < reach)


def _is_fringe(line: Line, lines: list[Line], em: float) -> bool:
    """Blurring, compression and overlapping give lines an edge of another colour."""
    stronger = [one for one in lines if one is not line and (one.ink.is_keyed or len(one.path) > len(line.path))]
    if line.ink.is_keyed or not stronger:
        return False
    others = np.logical_or.reduce(
        [one.ink.mask for one in stronger if one.ink is not line.ink] or [line.ink.mask & False]
    )
    spots = line.path.astype(int)
    is_touching = morphed(others, cv2.MORPH_DILATE, 0.3 * em + 2)[spots[:, 1].clip(0, len(others) - 1), spots[:, 0]]
    is_thin = line.ink.mask.sum() < 0.35 * max(one.ink.mask.sum() for one in stronger)
    return bool(is_touching.mean() > (0.6 if is_thin else 0.93))


def follow_hidden_ends(line: Line, lines: list[Line], canvas: Canvas) -> None:
    """A line that ends on another shortly before that one does is under it. One that ends there sooner may be too."""
    em, reach = canvas.em, morphed(canvas.covered, cv2.MORPH_DILATE, canvas.em)
    for end, way in ((0, -1), (-1, 1)):
        x, y = line.path[end]
        line.is_cut_short |= bool(canvas.at(reach, line.path[[end]])[0]) and em < x < canvas.box.width - em
        ahead = Box(x, y, x, y).grown(0.5 * em, em)._replace(left=x + 1.5 * way * em, right=x + 1.5 * way * em + 2)
        line.is_cut_short |= bool(canvas.sorts.of("fill")[window_of(ahead)].any())
        for other in (one for one in lines if one is not line):
            beyond = other.path[(other.path[:, 0] - x) * way > 0]
            if len(beyond) > 2 and abs(other.levels(np.array([x]))[0] - y) < 0.4 * em + other.width:
                if np.ptp(beyond[:, 0]) < 0.12 * np.ptp(other.path[:, 0]):
                    line.path = np.concatenate([line.path, beyond][::way])
                else:
                    line.is_cut_short = True
                break
        else:
            meets = any(np.hypot(*(one.path - (x, y)).T).min() < em for one in lines if one is not line)
            line.is_cut_short |= meets and not line.ink.is_keyed and 0.2 < x / canvas.box.width < 0.8
