"""Sorts a plot's thin marks by colour. A pixel at a line's edge is a mixture of its ink and the ground."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from chartdesc.readers.drawings.pixels.masks import Mask, contrast, morphed
from chartdesc.readers.drawings.scene import Color, Pixels

_MOST_INKS = 14
_Vectors = NDArray[np.float32]


@dataclass
class Ink:
    """`is_keyed` where a legend has its colour."""

    color: Color
    mask: Mask
    is_keyed: bool


def inks_in(pixels: Pixels, ground: Pixels, allowed: Mask, keys: list[Color], em: float, noise: int) -> list[Ink]:
    """The legend's colours, and any others of which there is enough."""
    strength = np.where(allowed, contrast(pixels, ground), 0).astype(np.uint8)
    peak = morphed(strength, cv2.MORPH_DILATE, 3)
    ys, xs = np.nonzero((strength > 22 + noise) & (strength >= 0.45 * peak))
    if not len(ys):
        return []
    core_y, core_x = ys, xs
    for _ in range(1 + (em > 20)):
        core_y, core_x = _uphill(strength, core_y, core_x)
    cores, grounds = pixels[core_y, core_x].astype(np.float32), ground[core_y, core_x].astype(np.float32)
    slack = 20 + 1.2 * noise
    colors = list(dict.fromkeys(keys))
    count = len(colors)
    colors += _other_colors(cores, grounds, colors, slack, em)
    if not colors:
        return []
    misfits = np.array([_misfit(cores, grounds, color) for color in colors])
    owners = np.where(misfits.min(axis=0) < 1.8 * slack, misfits.argmin(axis=0), -1)
    inks: list[Ink] = []
    for index, color in enumerate(colors):
        mask = np.zeros(strength.shape, bool)
        mask[ys[owners == index], xs[owners == index]] = True
        ink = Ink(color, mask, index < count)
        if own := next((one for one in inks if not ink.is_keyed and _is_faded(ink, one, em)), None):
            own.mask |= mask
        else:
            inks.append(ink)
    return inks


def _is_faded(ink: Ink, other: Ink, em: float) -> bool:
    """Compression takes more colour from a thin line than from its markers, so that one series seems two inks."""
    first, second = (np.array(one.color) - np.mean(one.color) for one in (ink, other))
    if first @ second < 0.93 * np.linalg.norm(first) * np.linalg.norm(second) or np.linalg.norm(first) < 12:
        return False
    fewer, more = sorted((ink.mask, other.mask), key=np.count_nonzero)
    return bool(fewer.any() and morphed(more, cv2.MORPH_DILATE, 0.9 * em)[fewer].mean() > 0.7)


def _uphill(strength: Pixels, ys: NDArray[np.intp], xs: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The strongest neighbour of each pixel."""
    steps = np.array([(down, across) for down in (0, -1, 1) for across in (0, -1, 1)])
    near_y, near_x = (
        (own + step[:, None]).clip(0, size - 1)
        for own, step, size in zip((ys, xs), steps.T, strength.shape, strict=True)
    )
    best, every = strength[near_y, near_x].argmax(axis=0), np.arange(len(ys))
    return near_y[best, every], near_x[best, every]


def _misfit(cores: _Vectors, grounds: _Vectors, color: Color) -> _Vectors:
    """How far each pixel is from being this ink. Being somewhat paler counts for little."""
    ink, seen = np.array(color, np.float32) - grounds, cores - grounds
    full = np.maximum(np.linalg.norm(ink, axis=1), 1)
    share = (seen * ink).sum(axis=1) / full**2
    aside = np.linalg.norm(seen - share[:, None] * ink, axis=1)
    along = full * (0.08 * np.abs(1 - share) + 0.8 * np.maximum(0.58 - share, 0) + 0.6 * np.maximum(share - 1.2, 0))
    result: _Vectors = aside / np.clip(share, 0.6, 1) + along
    return result


def _other_colors(cores: _Vectors, grounds: _Vectors, known: list[Color], slack: float, em: float) -> list[Color]:
    """Takes the colour that explains most of what is left, again and again."""
    step = len(cores) // 4000 + 1
    cores, grounds = cores[::step], grounds[::step]
    is_left = np.ones(len(cores), bool)
    for color in known:
        is_left &= _misfit(cores, grounds, color) > 1.5 * slack
    found: list[Color] = []
    least = max((0.06 if known else 0.025) * len(cores), 0.8 * em / step)
    while len(found) < _MOST_INKS and is_left.sum() >= least:
        own, under = cores[is_left], grounds[is_left]
        trials: list[Color] = [
            (red, green, blue) for red, green, blue in own[:: len(own) // 24 + 1].astype(int).tolist()
        ]
        best = max(trials, key=lambda color: np.maximum(1 - _misfit(own, under, color) / slack, 0).sum())
        is_own = _misfit(own, under, best) < slack
        if is_own.sum() < least:
            break
        strength = np.linalg.norm(own[is_own] - under[is_own], axis=1)
        red, green, blue = np.median(own[is_own][strength >= np.percentile(strength, 60)], axis=0).astype(int).tolist()
        found.append((red, green, blue))
        is_left &= np.minimum(_misfit(cores, grounds, found[-1]), _misfit(cores, grounds, best)) > 1.3 * slack
    return found
