"""Thin grey lines that are level or upright: frames, grids and ticks."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Box, box_of
from chartdesc.readers.drawings.pixels.masks import Mask, blobs_in, boldest, morphed, runs_in
from chartdesc.readers.drawings.scene import Color, Paint, Pixels, Shape, Text

_MOST_CHROMA = 45
_MOST_RUNS = 400


@dataclass
class _Run:
    """A line along the rows, from `first` to before `last`. `weights` say how strong each row is."""

    first: int
    weights: list[float]
    start: int
    end: int

    @property
    def last(self) -> int:
        return self.first + len(self.weights)

    @cached_property
    def at(self) -> float:
        return self.first + 0.5 + float(np.average(range(len(self.weights)), weights=np.square(self.weights)))


def rules_in(clean: Pixels, solid: Mask, texts: list[Text], em: float, noise: int) -> list[Shape]:
    """A line goes on behind the bars that hide it."""
    gray = np.asarray(cv2.cvtColor(clean, cv2.COLOR_RGB2GRAY), np.uint8)
    red, green, blue = cv2.split(clean)
    is_plain = cv2.max(cv2.max(red, green), blue) - cv2.min(cv2.min(red, green), blue) <= _MOST_CHROMA
    hidden = morphed(solid, cv2.MORPH_DILATE, max(0.25 * em, 3))
    long: list[Shape] = []
    short: list[Shape] = []
    for axis in (0, 1):
        pixels, shades = clean.swapaxes(0, axis), np.ascontiguousarray(gray.swapaxes(0, axis))
        plain, covered = is_plain.swapaxes(0, axis), hidden.swapaxes(0, axis)
        ridges = np.asarray(cv2.absdiff(shades, _without_level_lines(shades, max(round(0.22 * em), 3))), np.uint8)
        is_ridge = (ridges > max(noise * 0.6, 5)) & plain & ~covered
        for run in _long_runs(is_ridge, ridges, covered, em):
            row = int(run.at), slice(run.start, run.end)
            is_own = is_ridge[row]
            if is_own.any():
                is_broken = ((ridges[row] > 0.5 * np.percentile(ridges[row][is_own], 80)) | covered[row]).mean() < 0.8
                width = sum(run.weights) / max(run.weights)
                paint = Paint(
                    boldest(pixels[row][is_own], ridges[row][is_own]),
                    width=width,
                    dashes=(3 * width, 3 * width) * int(is_broken),
                )
                long.append(_line(box_of(axis, (run.start, run.end), (run.at, run.at)), paint))
        for blob in blobs_in(morphed((ridges > 18) & plain & ~covered, cv2.MORPH_OPEN, 3, 1), 3)[:3000]:
            if blob.box.width < 1.3 * em and blob.box.height <= max(0.25 * em, 2) and blob.box.width > blob.box.height:
                box = box_of(axis, blob.box[::2], (blob.box.y, blob.box.y))
                short.append(_line(box, Paint(_shade_of(shades[blob.window][blob.mask]))))
    long = _in_few_styles(long)
    return long + _in_few_styles([tick for tick in short if _is_tick(tick.box, long, texts, em)])


def _without_level_lines(shades: Pixels, reach: int) -> Pixels:
    """Each pixel becomes the median of itself and those some way above and below it."""
    padded = cv2.copyMakeBorder(shades, reach, reach, 0, 0, cv2.BORDER_REPLICATE)
    above, below = padded[: -2 * reach], padded[2 * reach :]
    return np.clip(shades, np.minimum(above, below), np.maximum(above, below))


def _shade_of(shades: Pixels) -> Color:
    shade = int(np.median(shades))
    return shade, shade, shade


def _line(box: Box, paint: Paint) -> Shape:
    return Shape(list(box[::2]), list(box[1::2]), paint)


def _long_runs(is_ridge: Mask, ridges: Pixels, covered: Mask, em: float) -> list[_Run]:
    joined = morphed(is_ridge | covered, cv2.MORPH_CLOSE, 0.75 * em, 1)
    joined = morphed(joined, cv2.MORPH_OPEN, 3 * em, 1)
    runs: list[_Run] = []
    for row in np.flatnonzero((joined & is_ridge).sum(axis=1) >= em).tolist():
        for start, end in runs_in(joined[row]):
            seen = np.flatnonzero(is_ridge[row, start:end]) + start
            free = end - start - np.count_nonzero(covered[row, start:end])
            if len(seen) < max(em, 0.33 * free):
                continue
            weight = float(np.median(ridges[row, seen])) * len(seen)
            start, end = int(seen[0]), int(seen[-1]) + 1
            above = next(
                (
                    one
                    for one in runs[-40:]
                    if one.last == row
                    and min(one.end, end) - max(one.start, start) > 0.7 * min(end - start, one.end - one.start)
                ),
                None,
            )
            if above is None:
                runs.append(_Run(row, [weight], start, end))
                continue
            if weight > max(above.weights):
                above.start, above.end = start, end
            above.weights.append(weight)
    # Compression leaves faint echoes beside a strong line.
    runs = [
        one
        for one in runs[:_MOST_RUNS]
        if sum(one.weights) / max(one.weights) <= max(0.35 * em, 3.5) and one.end - one.start >= 2.5 * em
    ]
    return [
        one
        for one in runs
        if not any(
            abs(other.at - one.at) < 0.4 * em
            and max(other.weights) > 2.5 * max(one.weights)
            and other.start < one.end
            and one.start < other.end
            for other in runs
        )
    ]


def _is_tick(box: Box, long: list[Shape], texts: list[Text], em: float) -> bool:
    """It starts at a long line across it, or points at a label."""
    axis = int(box.height > box.width)
    if any(rule.box.size(axis) == 0 and rule.box.distance(box) <= 2.5 for rule in long):
        return not any(rule.box.size(1 - axis) == 0 and rule.box.grown(1).holds(box) for rule in long)
    return (
        any(
            abs(text.box.middle(1 - axis) - box.middle(1 - axis)) < 0.2 * em
            and 0 < text.box.apart(box, axis) < 0.7 * em
            for text in texts
        )
        and box.size(axis) < 0.7 * em
    )


def _in_few_styles(rules: list[Shape]) -> list[Shape]:
    """One grid line falls on a row of pixels and the next between two, so like ones get one paint."""
    styles: list[Paint] = []
    for rule in rules:
        own = rule.paint
        like = (
            one
            for one in styles
            if abs(sum(one.stroke or ()) - sum(own.stroke or ())) < 150 and bool(one.dashes) == bool(own.dashes)
        )
        rule.paint = next(like, own)
        styles += [own] * (rule.paint is own)
    return rules
