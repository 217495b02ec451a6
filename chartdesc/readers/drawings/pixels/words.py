"""The texts in an image."""

import math
from dataclasses import replace
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.pixels import ocr
from chartdesc.readers.drawings.pixels.masks import contrast, morphed, window_of
from chartdesc.readers.drawings.pixels.patches import Patch, View, patches_in, usual_height, view_of, words_in
from chartdesc.readers.drawings.pixels.spelling import DIGIT_HEIGHT, is_word, parts_of, text_of, tidied
from chartdesc.readers.drawings.scene import Color, Pixels, Text, difference, is_plain

_QUOTABLE = 0.96
_SURE_ENOUGH = 0.6
_MOST_TEXTS = 400


def texts_in(pixels: Pixels, page: Color) -> tuple[list[Text], Pixels]:
    """The texts, and the image without them."""
    found = [(corners, _angle(corners)) for corners in ocr.find(pixels)[:_MOST_TEXTS]]
    slanted = [(corners, angle) for corners, angle in found if angle % 90]
    choices = [ways for corners, angle in found if not angle % 90 for ways in _ways(pixels, corners, angle)]
    height = usual_height([ways[0] for ways in choices]) if choices else 0
    choices = [ways for ways in choices if ways[0].box.height < max(5 * height, 0.1 * len(pixels))]
    if strip := _slanted(pixels, slanted, page, height):
        hull = cv2.convexHull(np.concatenate([patch.corners for patch in strip]).astype(np.float32))
        choices = [
            ways for ways in choices if cv2.pointPolygonTest(hull, tuple(ways[0].corners.mean(axis=0)), False) < 0
        ]
        choices += [[patch] for patch in strip]
    else:
        choices += [ways for corners, angle in slanted for ways in _ways(pixels, corners, angle)]
    clean = pixels.copy()
    texts = _read(choices, clean)
    texts += _read([[patch] for patch in _overlooked(clean, page, texts)], clean)
    texts = _joined([one for one in texts if not any(_is_within(one, other) for other in texts)])
    texts.sort(key=lambda text: (round(text.box.y / text.size), text.box.left))
    return _evened(texts), clean


def _angle(corners: Floats) -> float:
    """Of the longer side. Short texts are taken to be level."""
    sides = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=lambda side: -math.hypot(*side))
    angle = (math.degrees(math.atan2(-sides[0][1], sides[0][0])) + 80) % 180 - 80
    if math.hypot(*sides[0]) < 1.25 * math.hypot(*sides[1]) or abs(angle) < 11:
        return 0
    return 90 if abs(angle) > 79 else angle


def _ways(pixels: Pixels, corners: Floats, angle: float) -> list[list[Patch]]:
    """For each text in a box, the ways in which it may be turned."""

    def patches(turn: float) -> list[Patch]:
        cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        wide, high = np.ptp(corners @ (cos, -sin)), np.ptp(corners @ (sin, cos))
        x, y = corners.mean(axis=0)
        spare = 0.4 * min(wide, high) + 2
        view = view_of(pixels, (x, y), wide + 2 * spare, high + 2 * spare, turn)
        return patches_in(view, Box(spare, spare, spare + wide, spare + high))

    first = patches(angle)
    if angle == 90 and _are_stacked(first):
        return [
            [patch]
            for glyphs in (one.glyphs for one in first)
            for glyph in glyphs
            for patch in _upright(pixels, first[0], glyph.box)
        ]
    if len(first) != 1 or angle % 90:
        return [[patch] for patch in first]
    box = first[0].box
    if angle == 0:
        is_square = (
            0.6 < box.width / box.height < 1.1
            and len(first[0].glyphs) == 2
            and first[0].glyphs[0].box.apart(first[0].glyphs[1].box, 0) < 0
        )
        return [first + (patches(90)[:1] if is_square else [])]
    is_on_right = corners[:, 0].mean() > 0.5 * pixels.shape[1] and corners[:, 1].mean() < 0.8 * pixels.shape[0]
    return [
        (patches(0)[:1] if box.width < 2.6 * box.height else []) + first + (patches(-90)[:1] if is_on_right else [])
    ]


def _are_stacked(patches: list[Patch]) -> bool:
    """Whether what seems a turned word is single letters, one under another, as in a legend."""
    boxes = [glyph.box for patch in patches for glyph in patch.glyphs]
    gaps = [one.apart(other, 0) for one, other in pairwise(boxes)]
    return (
        bool(gaps)
        and min(gaps) >= max(0.45 * max(box.height for box in boxes), 3)
        and all(box.width > 0.8 * box.height for box in boxes)
    )


def _upright(pixels: Pixels, turned: Patch, box: Box) -> list[Patch]:
    """The letter in a box of a turned view, as it stands in the image."""
    view = view_of(pixels, turned.view.place(box.x, box.y), box.height + 12, box.width + 12, 0)
    return patches_in(view, Box(4, 4, box.height + 8, box.width + 8))


def _is_within(text: Text, other: Text) -> bool:
    """The detector's boxes may overlap, so that some words are read twice."""
    is_level = text.angle % 90 == other.angle % 90 == 0
    return is_level and text.box.area < other.box.area and text.box.cut(other.box).area > 0.7 * text.box.area


def _joined(texts: list[Text]) -> list[Text]:
    """The detector often takes the words of a turned title one by one."""
    lines = _joined_level([text for text in texts if abs(text.angle) != 90])
    for text in sorted((text for text in texts if abs(text.angle) == 90), key=lambda text: -text.angle * text.box.y):
        last = next(
            (
                one
                for one in lines
                if one.angle == text.angle
                and abs(one.box.x - text.box.x) < 0.4 * one.size
                and math.dist(one.tail, text.head) < 0.9 * one.size
            ),
            None,
        )
        if last:
            lines.remove(last)
            text = Text(
                f"{last.text} {text.text}",
                last.head,
                (last.head[0], text.tail[1]),
                max(last.size, text.size),
                last.color,
            )
        lines.append(text)
    return lines


def _joined_level(texts: list[Text]) -> list[Text]:
    """Words that stand no more than a space apart."""
    lines: list[Text] = []
    for text in sorted(texts, key=lambda text: text.box.left):
        is_a_word = text.angle == 0 and text.text[:2].isalpha()
        before = (one for one in lines if is_a_word and one.angle == 0 and one.text[-2:].isalpha())
        last = next((one for one in before if math.dist(one.tail, text.head) < 0.42 * text.size), None)
        if last:
            lines.remove(last)
            text = Text(f"{last.text} {text.text}", last.head, (text.tail[0], last.head[1]), last.size, last.color)
        lines.append(text)
    return lines


def _slanted(pixels: Pixels, found: list[tuple[Floats, float]], page: Color, height: float) -> list[Patch]:
    """The detector runs slanted tick labels together, so their strip is turned and split anew."""
    if len(found) < 2 or not height:
        return []
    middle = median(corners[:, 1].min() for corners, _ in found)
    found = [(corners, angle) for corners, angle in found if abs(corners[:, 1].min() - middle) < 3 * height]
    if len(found) < 2:
        return []
    top, bottom = middle - 0.3 * height, max(corners[:, 1].max() for corners, _ in found) + 0.5 * height
    strip = np.full_like(pixels, page)
    window = window_of(Box(0, top, pixels.shape[1], bottom))
    strip[window] = pixels[window]
    guess, wide, high = median(angle for _, angle in found), pixels.shape[1], bottom - top
    best: list[Patch] = []
    for angle in sorted(
        (20, 25, 30, 35, 40, 45, 50, 60, 65, 70, 75), key=lambda known: abs(known - abs(guess)) - 2 * (known % 15 == 0)
    )[:3]:
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        view = view_of(
            strip,
            (wide / 2, (top + bottom) / 2),
            wide * cos + high * sin,
            wide * sin + high * cos,
            math.copysign(angle, guess),
        )
        patches = [
            one
            for one in words_in(view, page, height, 1.5)
            if one.box.width > one.box.height and one.corners[:, 1].min() < top + 2.2 * height
        ]
        if patches and (not best or (len(patches) >= len(best) and _mean_height(patches) < _mean_height(best) - 0.25)):
            best = patches
    return best if len(best) >= len(found) * 0.7 else []


def _mean_height(patches: list[Patch]) -> float:
    return sum(patch.box.height for patch in patches) / len(patches)


def _overlooked(clean: Pixels, page: Color, texts: list[Text]) -> list[Patch]:
    """The detector misses short labels such as "5". Blobs of the texts' height and colour are read as guesses."""
    if not texts:
        return []
    height = DIGIT_HEIGHT * median(text.size for text in texts)
    patches = words_in(View(clean, np.eye(2, 3), 0), page, height)
    alone = ~morphed(contrast(clean, page) > 60, cv2.MORPH_OPEN, 0.6 * height)
    kept = []
    for patch in patches if len(patches) < 150 else ():
        box = patch.box
        is_in_line = any(
            min(
                abs(box.right - one.box.right),
                abs(box.left - one.box.left),
                abs(box.y - one.box.y),
                abs(box.x - one.box.x),
            )
            < 0.4 * height
            and max(abs(a - b) for a, b in zip(one.color, patch.color, strict=True)) < 70
            for one in texts
        )
        if is_in_line and box.width < 5 * height and box.height < 1.5 * height and alone[window_of(box)].all():
            patch.is_guess = True
            kept.append(patch)
    return kept[:40]


def _read(choices: list[list[Patch]], clean: Pixels) -> list[Text]:
    """Paints over what it reads."""
    readings = iter(ocr.read([patch.picture() for ways in choices for patch in ways]))
    found = []
    for ways in choices:
        scored = [(*next(readings), patch) for patch in ways]
        words, score, patch = max(
            scored, key=lambda one: one[1] + 0.04 * min(len(one[0]), 4) + 0.05 * (one[2].view.angle == 0)
        )
        if score > (0.85 if patch.is_guess else _SURE_ENOUGH) and is_word(words := tidied(words, patch), patch):
            found.append((words, patch, score))
    inks = [patch.color for words, patch, _ in found if len(words) > 1]
    has_cjk = sum(max(words) > "\u2e80" for words, *_ in found) > 2
    texts = []
    for words, patch, score in found:
        # A lone sign in a colour that no other text has is a marker.
        is_marker = len(words) == 1 and (
            not patch.glyphs
            or (
                not is_plain(patch.color)
                and (words.islower() or all(difference(patch.color, ink) > 50 for ink in inks))
            )
        )
        if not is_marker and (has_cjk or len(words) > 3 or max(words) < "\u2e80"):
            # A few small letters are mostly the end of a word that was split.
            is_sure = score > _QUOTABLE and not (len(words) < 4 and words.islower())
            texts += [replace(text_of(*part), is_sure=is_sure) for part in parts_of(words, patch)]
            _erase(patch, clean)
    return texts


def _erase(patch: Patch, clean: Pixels) -> None:
    """Only its glyphs go, so that a line that runs through its box stays whole."""
    corners = patch.corners
    box = Box(*corners.min(axis=0), *corners.max(axis=0)).grown(2).cut(Box(0, 0, clean.shape[1], clean.shape[0]))
    window, ink = window_of(box), np.zeros(patch.view.pixels.shape[:2], np.uint8)
    part = clean[window]
    if not part.size:
        return
    for glyph in patch.glyphs:
        ink[glyph.window] |= glyph.mask
    if not patch.glyphs:
        ink[window_of(patch.box)] = contrast(patch.view.pixels[window_of(patch.box)], patch.color) < 60
    back = patch.view.back - [[0, 0, window[1].start], [0, 0, window[0].start]]
    mask = cv2.warpAffine(ink, back, part.shape[1::-1], flags=cv2.INTER_NEAREST) > 0
    part[morphed(mask, cv2.MORPH_DILATE, 5)] = patch.ground


def _evened(texts: list[Text]) -> list[Text]:
    """Sizes that differ by a pixel's worth are one size."""
    sizes = np.array([text.size for text in texts])
    evened = [float(np.median(sizes[np.abs(sizes - size) <= 0.1 * size + 1])) for size in sizes]
    return [
        Text(one.text, one.head, one.tail, size, one.color, 0, one.others, is_sure=one.is_sure)
        for one, size in zip(texts, evened, strict=True)
    ]
