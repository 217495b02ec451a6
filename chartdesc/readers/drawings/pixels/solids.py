"""Areas of one colour: the ground of a plot, and bars."""

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Box, box_of
from chartdesc.readers.drawings.pixels.blocks import as_bars, is_outlined
from chartdesc.readers.drawings.pixels.masks import (
    Blob,
    Mask,
    blobs_in,
    boldest,
    contrast,
    filled,
    morphed,
    near,
    odd,
    window_of,
)
from chartdesc.readers.drawings.scene import Color, Paint, Pixels, Shape, difference, is_plain

_MOST_COLORS = 40
_PALE = 62
"""How far from the page's colour a plot's ground may be."""


def smoothed(clean: Pixels, em: float) -> Pixels:
    """Without thin lines."""
    return np.asarray(cv2.medianBlur(clean, min(max(odd(0.3 * em), 3), 5)), np.uint8)


def palette_of(smooth: Pixels, allowed: Mask, least: float, slack: int) -> list[Color]:
    """The colours of the flat parts, commonest first."""
    is_flat = (contrast(morphed(smooth, cv2.MORPH_GRADIENT, 3), (0, 0, 0)) <= slack // 2) & allowed
    flat = smooth[::2][is_flat[::2]].astype(np.int32)
    keys = (flat[:, 0] >> 2 << 12) | (flat[:, 1] >> 2 << 6) | (flat[:, 2] >> 2)
    counts = np.bincount(keys, minlength=1)
    sums = [np.bincount(keys, flat[:, channel], minlength=1) for channel in range(3)]
    palette: list[Color] = []
    for key in sorted(np.flatnonzero(2 * counts >= least).tolist(), key=lambda key: -counts[key])[:2000]:
        red, green, blue = (round(total[key] / counts[key]) for total in sums)
        if all(max(abs(red - r), abs(green - g), abs(blue - b)) > slack for r, g, b in palette):
            palette.append((red, green, blue))
    return palette[:_MOST_COLORS]


def grounds_in(smooth: Pixels, is_marked: Mask, page: Color, em: float, noise: int) -> list[Shape]:
    """The pale rectangles on which plots are drawn. They go on behind the marks."""
    grounds: list[Shape] = []
    for color in palette_of(smooth, ~is_marked, 4 * em * em, noise + 4)[:4]:
        apart = int(max(abs(np.subtract(color, page))))
        if apart >= 4 and (difference(color, page) < _PALE or min(color) > 250):
            own = morphed(near(smooth, color, min(apart // 2, 7)), cv2.MORPH_OPEN, 3)
            blobs = blobs_in(morphed(own | is_marked, cv2.MORPH_CLOSE, 0.42 * em), 2 * em * em)
            whole = [one for one in blobs if is_outlined(one) and own[one.window].mean() > 0.05]
            if len(whole) < 3 or all(one.box.width > 6 * em and one.box.height > 4 * em for one in whole):
                grounds += [rectangle(one.box, color) for one in whole if one.box.height > 3 * em]
    return grounds


def bars_in(clean: Pixels, smooth: Pixels, is_bar: Mask, is_area: Mask, em: float, noise: int) -> list[Shape]:
    """The network says where they are, and their colours just where each ends."""
    if not is_bar.any():
        return []
    room = morphed(is_area, cv2.MORPH_DILATE, 3)
    grounds = palette_of(smooth, ~room, 8 * em * em, noise + 4)[:2]
    palette = palette_of(smooth, morphed(is_bar, cv2.MORPH_ERODE, 3), max(0.04 * em * em, 4), noise + 4)
    palette = [one for one in palette if all(difference(one, other) > 6 for other in grounds)]
    is_ground = np.logical_or.reduce([near(clean, one, noise + 3) for one in grounds] or [~room])
    bars: list[Shape] = []
    overlooked: list[Shape] = []
    is_other = np.zeros_like(is_bar)
    for color in palette:
        others = (0.45 * max(abs(np.subtract(color, other))) for other in palette + grounds if other != color)
        exact = near(clean, color, max(int(min([2.2 * noise + 8, *others])), noise // 2 + 2))
        # Grid lines, error bars and hatching cross a bar. The ground between two bars does not.
        own = exact | morphed(exact, cv2.MORPH_CLOSE, max(0.6 * em, 3)) & ~is_ground & ~is_other & room
        is_other |= morphed(exact, cv2.MORPH_OPEN, max(0.3 * em, 3))
        for blob in blobs_in(morphed(own, cv2.MORPH_OPEN, 3), 0.08 * em * em):
            whole = filled(blob.mask, min(3 * em * em, 0.3 * blob.area))
            found = bars if is_bar[blob.window][whole].mean() > 0.2 else overlooked
            found += [rectangle(box, color) for box in as_bars(Blob(blob.box, int(whole.sum()), whole), em)]
    bars += [one for one in overlooked[:300] if any(_is_in_line(one.box, bar.box) for bar in bars[:300])]
    taken = mask_of(bars, is_bar.shape)
    for bar in bars:
        _widen(bar, is_ground, taken)
    return bars + _slivers(clean, ~is_ground & ~morphed(taken, cv2.MORPH_DILATE, 5), bars, grounds)


def _slivers(clean: Pixels, left: Mask, bars: list[Shape], grounds: list[Color]) -> list[Shape]:
    """Bars too short to have a flat colour. They have the hue of some others, and stand in line with them."""
    found = []
    colors = [color for color in dict.fromkeys(bar.color for bar in bars) if not is_plain(color)]
    is_tinted = (
        left & (np.ptp(clean, axis=2) > 18 + max(np.ptp(grounds, axis=1))) if colors and grounds else left & False
    )
    for blob in blobs_in(is_tinted, 4)[:300]:
        if min(blob.box.width, blob.box.height) <= 4 and any(_is_in_line(blob.box, bar.box) for bar in bars[:300]):
            pixels = clean[blob.window][blob.mask]
            seen = boldest(pixels, contrast(pixels[None], grounds[0])[0])
            found.append(rectangle(blob.box, min(colors, key=lambda one: _unlike(one, seen))))
    return found


def _unlike(color: Color, seen: Color) -> float:
    """A sliver is paler or darker than its kind, but of its hue."""
    return float(np.linalg.norm((apart := np.subtract(color, seen)) - 0.7 * apart.mean()))


def _is_in_line(box: Box, bar: Box) -> bool:
    """As thick as a bar, and beside it on one floor."""
    return any(
        abs(box.size(axis) - bar.size(axis)) <= 0.12 * bar.size(axis) + 2
        and min(abs(a - b) for a in box[1 - axis :: 2] for b in bar[1 - axis :: 2]) <= 2.5
        and box.apart(bar, axis) > -2
        for axis in (0, 1)
        if bar.size(1 - axis) > 0.5 * bar.size(axis)
    )


def mask_of(shapes: list[Shape], size: tuple[int, ...]) -> Mask:
    """Their boxes."""
    mask = np.zeros(size, bool)
    for shape in shapes:
        mask[window_of(shape.box)] = True
    return mask


def rectangle(box: Box, color: Color) -> Shape:
    """A filled one."""
    left, top, right, bottom = box
    return Shape([left, right, right, left], [top, top, bottom, bottom], Paint(fill=color), is_closed=True)


def _widen(shape: Shape, is_ground: Mask, is_solid: Mask) -> None:
    """A bar ends in the middle of its outline or of its blurred edge."""
    edges = list(shape.box)
    for side, way in enumerate((-1, -1, 1, 1)):
        for step in range(3):
            start = shape.box[side] + (step if way > 0 else -step - 1)
            window = window_of(box_of(side % 2, (start, start + 1), shape.box.span(1 - side % 2)))
            if not is_ground[window].size or (is_ground[window] | is_solid[window]).mean() > 0.4:
                break
            edges[side] += 0.5 * way
    left, top, right, bottom = shape.box = Box(*edges)
    shape.xs, shape.ys = [left, right, right, left], [top, top, bottom, bottom]
