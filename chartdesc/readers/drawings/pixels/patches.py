"""Finds the ink of each piece of text, which places it more exactly than the detector's box does."""

import math
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.geometry import Box, Spot, around
from chartdesc.readers.drawings.pixels.masks import Blob, Mask, blobs_in, boldest, contrast, morphed, usual, window_of
from chartdesc.readers.drawings.scene import Color, Pixels


@dataclass(eq=False)
class View:
    """A part of the image, turned so that text at `angle` lies level. `back` takes its places to the image's."""

    pixels: Pixels
    back: Floats
    angle: float

    def place(self, x: float, y: float) -> Spot:
        across, down = self.back @ (x - 0.5, y - 0.5, 1) + 0.5
        return float(across), float(down)


@dataclass(eq=False)
class Patch:
    """One line of text within a view. Its `glyphs` are in order, and are none where it touches other ink."""

    view: View
    box: Box
    glyphs: list[Blob]
    color: Color
    ground: Color
    is_guess: bool = False

    def picture(self) -> Pixels:
        """With a margin of plain ground."""
        inside = self.view.pixels[window_of(self.box.grown(1))]
        high, wide = (round(share * self.box.height) + 1 for share in (0.12, 0.15))
        return np.asarray(
            cv2.copyMakeBorder(inside, high, high, wide, wide, cv2.BORDER_CONSTANT, value=self.ground), np.uint8
        )

    @property
    def corners(self) -> Floats:
        left, top, right, bottom = self.box
        return np.array([self.view.place(*at) for at in ((left, top), (right, top), (right, bottom), (left, bottom))])


def view_of(pixels: Pixels, center: Spot, wide: float, high: float, angle: float) -> View:
    """A level or upright view keeps its pixels as they are."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    size = max(round(wide), 1), max(round(high), 1)
    turn = np.array([[cos, sin], [-sin, cos]])
    shift = np.array(center) - 0.5 - turn @ (np.array(size) - 1) / 2
    back = np.c_[turn, shift] if angle % 90 else np.c_[turn, shift].round()
    turned = cv2.warpAffine(
        pixels, back, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    return View(np.asarray(turned, np.uint8), back, angle)


def patches_in(view: View, inner: Box) -> list[Patch]:
    """The text that the detector saw in a box of the view, split at wide gaps, without a legend's sample or a tick."""
    window = window_of(inner)
    if not view.pixels[window].size:
        return []
    ground = usual(view.pixels[window])
    strength = contrast(view.pixels, ground)
    core = strength[window_of(inner.grown(-0.1 * inner.height, -0.2 * inner.height))]
    if not core.size or (peak := float(np.percentile(core, 97))) < 25:
        return []
    blobs = blobs_in(strength > 0.42 * min(peak, 200))
    room = inner.grown(0.2 * inner.height, 0.12 * inner.height)
    own = sorted(
        (one for one in blobs if room.holds(one.box) and inner.has(one.box.x, one.box.y)), key=lambda one: one.box.left
    )
    own = [one for one in own if not _is_tick(one, own)]
    ink = sum(one.area for one in own)
    is_inked = core > 0.42 * min(peak, 200)
    # A row that is inked throughout is an axis or a grid line.
    if ink < 0.3 * np.count_nonzero(is_inked[is_inked.mean(axis=1) < 0.9]) or not own:
        return [
            Patch(
                view,
                inner.grown(-0.1 * inner.height, -0.17 * inner.height),
                [],
                boldest(view.pixels[window], strength[window]),
                ground,
            )
        ]
    colors = {id(one): boldest(view.pixels[one.window][one.mask], strength[one.window][one.mask]) for one in own}
    patches = []
    for glyphs in _split(own, colors):
        mask = _mask_of(glyphs, strength.shape)
        if glyphs and (box := around(one.box for one in glyphs)).height >= 4:
            patches.append(Patch(view, box, glyphs, boldest(view.pixels[mask], strength[mask]), ground))
    return patches


def _is_tick(blob: Blob, blobs: list[Blob]) -> bool:
    """A narrow stroke above or below all the rest."""
    box, others = blob.box, [one.box for one in blobs if one is not blob and one.area > blob.area]
    return (
        box.height >= 1.5 * box.width
        and bool(others)
        and around(others).apart(box, 1) >= 1
        and box.height > 0.25 * around(others).height
    )


def _mask_of(blobs: list[Blob], shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, bool)
    for blob in blobs:
        mask[blob.window] |= blob.mask
    return mask


def _split(glyphs: list[Blob], colors: dict[int, Color]) -> list[list[Blob]]:
    """At wide gaps, where the colour changes, and at what is no letter: a legend's sample, a marker or a tick."""
    height = float(np.percentile([one.box.height for one in glyphs] or [0], 85))
    words: list[list[Blob]] = []
    reach = -math.inf
    for glyph in glyphs:
        box = glyph.box
        is_dash = box.height <= 0.3 * height and box.width >= max(
            2.5 * box.height, (0.3 if glyph is glyphs[-1] else 1.25) * height
        )
        is_sample = (
            box.width > 1.6 * max(height, box.height)
            and glyph.mask[1:-1].all(axis=1).any()
            and glyph.area < 0.6 * box.area
        )
        is_tick = (
            glyph is glyphs[0]
            and box.width >= 2 * box.height
            and len(glyphs) > 1
            and glyphs[1].box.left - box.right > 0.36 * height
        )
        # A small "e" is as solid as a marker, but stands close to its fellows.
        is_apart = all(box.apart(one.box, 0) > 0.28 * height for one in glyphs if one is not glyph)
        if is_dash or is_tick or is_sample or (is_apart and _is_solid(glyph, height)):
            reach = -math.inf
            continue
        if (
            box.left - reach > 0.85 * height
            or np.linalg.norm(_tint(colors[id(glyph)]) - _tint(colors[id(max(words[-1], key=lambda one: one.area))]))
            > 75
        ):
            words.append([])
        words[-1].append(glyph)
        reach = max(reach, box.right)
    return [word for word in words if max(one.box.height for one in word) > 0.5 * height]


def _tint(color: Color) -> Floats:
    return np.array([part - sum(color) / 3 for part in color])


def _is_solid(glyph: Blob, height: float) -> bool:
    narrowest = min(glyph.box.width, glyph.box.height)
    if narrowest < max(0.5 * height, 5) or glyph.area < 0.6 * glyph.box.area:
        return False
    return bool(cv2.distanceTransform(np.pad(glyph.mask, 1).view(np.uint8), cv2.DIST_L2, 3).max() >= 0.42 * narrowest)


def words_in(view: View, ground: Color, height: float, space: float = 0.85) -> list[Patch]:
    """Rows of blobs of about this height, found without the detector."""
    strength = contrast(view.pixels, ground)
    mask = strength > 0.42 * min(
        float(np.percentile(strength[strength > 20], 90)) if (strength > 20).any() else 255, 200
    )
    blobs = [one for one in blobs_in(mask, 2) if one.box.height < 2.1 * height and one.box.width < 7 * height]
    patches = []
    for word in blobs_in(morphed(_mask_of(blobs, mask.shape), cv2.MORPH_DILATE, space * height, 1)):
        if 0.7 * height <= word.box.height <= 2.1 * height:
            glyphs = sorted((one for one in blobs if word.box.holds(one.box)), key=lambda one: one.box.left)
            ink = _mask_of(glyphs, mask.shape)
            patches.append(
                Patch(view, around(one.box for one in glyphs), glyphs, boldest(view.pixels[ink], strength[ink]), ground)
            )
    return patches


def usual_height(patches: list[Patch]) -> float:
    """That of a digit or a capital."""
    return median(max((one.box.height for one in patch.glyphs), default=patch.box.height) for patch in patches)
