"""Pies in an image, found as discs and read by walking round them."""

import math

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Spot
from chartdesc.readers.drawings.pixels.masks import Mask, blobs_in, contrast, morphed, runs_in, usual
from chartdesc.readers.drawings.scene import Color, Paint, Pixels, Shape, difference

_STEPS = 1440


def take_wedges(clean: Pixels, page: Color, em: float, noise: int, allowed: Mask) -> list[Shape]:
    """A shape for each slice. The pies are painted over."""
    ink = morphed(morphed(contrast(clean, page) > noise + 8, cv2.MORPH_OPEN, 0.3 * em + 1), cv2.MORPH_CLOSE, 0.6 * em)
    shapes = []
    for blob in blobs_in(ink, 12 * em * em):
        is_allowed = allowed[blob.window][blob.mask].mean() > 0.5
        if is_allowed and 0.85 < blob.box.width / blob.box.height < 1.18 and (circle := _circle(blob.mask)):
            center, radius = (blob.box.left + circle[0][0], blob.box.top + circle[0][1]), circle[1]
            wedges = _wedges(clean, center, radius, page, noise)
            if any(difference(one.color, wedges[0].color) > 15 for one in wedges):
                shapes += wedges
                cv2.circle(clean, (round(center[0]), round(center[1])), round(radius + 3), page, -1)
    return shapes


def _circle(mask: Mask) -> tuple[Spot, float] | None:
    contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    points = max(contours, key=len)[:, 0].astype(float)
    (x, y), radius = cv2.minEnclosingCircle(points.astype(np.float32))
    for slack in (0.12, 0.04, 0.02):
        on = points[np.abs(np.hypot(*(points - (x, y)).T) - radius) < slack * radius + 1]
        if len(on) < 0.45 * len(points):
            return None
        (x, y, rest), *_ = np.linalg.lstsq(np.c_[2 * on, np.ones(len(on))], (on**2).sum(axis=1), rcond=None)
        radius = math.sqrt(max(rest + x * x + y * y, 1))
    is_whole = len(np.unique((np.arctan2(*(on - (x, y)).T) * 6).astype(int))) > 30
    return ((float(x), float(y)), radius) if is_whole else None


def _wedges(clean: Pixels, center: Spot, radius: float, page: Color, noise: int) -> list[Shape]:
    """The lines between slices are shared out between their neighbours."""
    angles = np.arange(_STEPS) * math.tau / _STEPS

    def ring(share: float) -> Pixels:
        xs, ys = center[0] + share * radius * np.sin(angles), center[1] - share * radius * np.cos(angles)
        found: Pixels = clean[
            ys.round().astype(int).clip(0, clean.shape[0] - 1), xs.round().astype(int).clip(0, clean.shape[1] - 1)
        ]
        return found

    rings = np.array([ring(share) for share in np.linspace(0.8, 0.96, 9)])
    rim = np.median(rings, axis=0)
    if (np.abs(rings - rim).max(axis=2) > noise + 8).mean() > 0.25:
        # A round photograph or map.
        return []
    reach = max(round(_STEPS / math.tau / radius), 1)
    is_even = np.abs(np.roll(rim, reach, 0) - np.roll(rim, -reach, 0)).max(axis=1) <= noise + 4
    start = int(is_even.argmin())
    colors, arcs = np.roll(rim, -start, 0).astype(np.uint8), list[tuple[int, int, Color]]()
    for first, last in runs_in(np.roll(is_even, -start)):
        color = usual(colors[first:last])
        is_line = (difference(color, page) < 40 or max(color) < 70) and last - first < 5 * reach
        if (
            arcs
            and difference(arcs[-1][2], color) < noise + 6
            and contrast(colors[None, arcs[-1][1] : first], color).max(initial=0) < 40
        ):
            arcs[-1] = arcs[-1][0], last, arcs[-1][2]
        elif not is_line and last - first > reach * (1 + noise / 8):
            arcs.append((first, last, color))
    cuts = [
        (before[1] + after[0] + _STEPS * (after[0] < before[1])) / 2
        for before, after in zip(arcs, arcs[1:] + arcs[:1], strict=True)
    ]
    hole = next(
        (
            share
            for share in np.arange(0.75, 0.15, -0.05)
            if (contrast(ring(share)[None], page) < noise + 8).mean() > 0.8
        ),
        0.0,
    )
    shapes = []
    for (_, _, color), since, until in zip(arcs, [cut - _STEPS for cut in cuts[-1:]] + cuts, cuts, strict=False):
        turns = (np.linspace(since, until, max(int(until - since) // 8, 6)) + start) * math.tau / _STEPS
        turns, radii = np.r_[turns, turns[::-1]], np.repeat([radius, hole * radius], len(turns))
        xs, ys = center[0] + 0.5 + radii * np.sin(turns), center[1] + 0.5 - radii * np.cos(turns)
        shapes.append(Shape(xs.tolist(), ys.tolist(), Paint(fill=color), is_closed=True))
    return shapes
