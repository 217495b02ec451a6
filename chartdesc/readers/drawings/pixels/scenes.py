"""An image as a Scene."""

from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Box, box_of
from chartdesc.readers.drawings.pixels.keys import samples_beside
from chartdesc.readers.drawings.pixels.marks import PixelMarks
from chartdesc.readers.drawings.pixels.masks import blobs_in, contrast, morphed, runs_in, usual, window_of
from chartdesc.readers.drawings.pixels.network import Sorted, sort_pixels
from chartdesc.readers.drawings.pixels.settling import settle_areas, without_markers
from chartdesc.readers.drawings.pixels.solids import bars_in, grounds_in, mask_of, rectangle, smoothed
from chartdesc.readers.drawings.pixels.sorts import AREAS
from chartdesc.readers.drawings.pixels.strokes import rules_in
from chartdesc.readers.drawings.pixels.wedges import take_wedges
from chartdesc.readers.drawings.pixels.words import texts_in
from chartdesc.readers.drawings.scene import BLACK, Color, Paint, Picture, Pixels, Scene, Shape, Text

_LONGEST_SIDE = 1600
_SHORTEST_SIDE = 40
# Once the text is read, a large image is measured at a size that is quicker and as good.
_LARGEST_EM, _SMALLEST_REDUCED = 20, 1000
# A photograph has less than this share of its pixels in flat areas.
_LEAST_FLAT = 0.35


def scene_of(pixels: Pixels) -> Scene:
    """An empty one for a photograph."""
    pixels = _resized(pixels, _LONGEST_SIDE)
    roughness = contrast(morphed(pixels, cv2.MORPH_GRADIENT, 3), BLACK)
    if min(pixels.shape[:2]) < _SHORTEST_SIDE or (roughness <= 4).mean() < _LEAST_FLAT:
        return Scene(Box(0, 0, *pixels.shape[1::-1]), image=pixels)
    page, noise = _page_color(pixels), _noise(roughness)
    texts, pixels, clean = _reduced(pixels, *texts_in(pixels, page))
    scene = Scene(Box(0, 0, *pixels.shape[1::-1]), texts=texts, image=pixels)
    em = scene.em
    sorts = sort_pixels(pixels, page, em)
    scene.texts = without_markers(texts, sorts, pixels, clean)
    settle_areas(sorts, contrast(clean, page) > 45, em)
    wedges = take_wedges(clean, page, em, noise, ~sorts.of("cells", "point"))
    smooth, is_area = smoothed(clean, em), sorts.areas > 0
    bars = bars_in(clean, smooth, sorts.of("bar"), is_area, em, noise)
    in_cells = sorts.of("cells")
    samples = samples_beside(clean, [one for one in scene.texts if not in_cells[window_of(one.box.grown(1))].all()], em)
    rimmed = [one for one in samples if (one.paint.stroke and one.box.height < 1.3 * em) or not one.is_closed]
    bars = [one for one in bars if not any(other.box.grown(3, 0.4 * em).holds(one.box) for other in rimmed)]
    samples = [one for one in samples if all(one.box.distance(bar.box) > 0 for bar in bars)]
    sorts.areas[mask_of(bars, is_area.shape)] = AREAS.index("bar")
    keys = [one.box.grown(3) for one in samples if one.box.width > 0.9 * em]
    rules = rules_in(clean, mask_of(bars, is_area.shape) | sorts.of("cells", "image", "box"), scene.texts, em, noise)
    scene.shapes = [
        rectangle(scene.box, page),
        *grounds_in(smooth, is_area | (sorts.strokes > 0), page, em, noise),
        *(one for one in rules if not any(key.holds(one.box) for key in keys)),
        *bars,
        *wedges,
        *samples,
        *_sketches(sorts, em),
    ]
    for order, shape in enumerate(scene.shapes, 10):
        shape.order = order
    scene.pictures = _pictures(clean, sorts, page, em)
    scene.grain, scene.marks = max(0.6, em / 30), PixelMarks(pixels, clean, sorts, set(bars), noise)
    return scene


def _reduced(pixels: Pixels, texts: list[Text], clean: Pixels) -> tuple[list[Text], Pixels, Pixels]:
    if not texts or (zoom := _LARGEST_EM / median(text.size for text in texts)) >= 0.9:
        return texts, pixels, clean
    small, clean = (_resized(one, max(zoom * max(clean.shape), _SMALLEST_REDUCED)) for one in (pixels, clean))
    return [_scaled(text, small.shape[1] / pixels.shape[1]) for text in texts], small, clean


def _pictures(clean: Pixels, sorts: Sorted, page: Color, em: float) -> list[Picture]:
    """Heatmaps, colour bars and coloured grounds."""
    blobs = blobs_in(
        morphed(morphed(sorts.of("cells", "image"), cv2.MORPH_CLOSE, 0.3 * em), cv2.MORPH_OPEN, 3), 2 * em * em
    )
    boxes = (_to_its_ends(one.box, clean, page) for one in blobs)
    return [Picture(box, clean[window_of(box)].copy) for box in boxes]


def _to_its_ends(box: Box, clean: Pixels, page: Color) -> Box:
    """A colour bar goes on as far as its colour changes gently. The network misses its palest and darkest parts."""
    axis = int(box.height > box.width)
    if box.size(axis) < 3 * box.size(1 - axis):
        return box
    strip = clean.swapaxes(0, 1 - axis)[:, int(box.middle(1 - axis))].astype(int)
    is_gentle = (np.abs(np.diff(strip, axis=0)).max(axis=1) < 14) & (np.abs(strip[1:] - page).max(axis=1) > 1)
    runs = [run for run in runs_in(is_gentle) if run[0] < box[axis + 2] - 3 and run[1] > box[axis] + 3]
    return box_of(axis, (runs[0][0], runs[-1][1] + 1), box.span(1 - axis)) if runs else box


def _scaled(text: Text, zoom: float) -> Text:
    head, tail = ((zoom * x, zoom * y) for x, y in (text.head, text.tail))
    return replace(text, head=head, tail=tail, size=zoom * text.size)


def _resized(pixels: Pixels, longest: float) -> Pixels:
    zoom = longest / max(pixels.shape[:2])
    if zoom >= 1:
        return pixels
    size = [max(round(side * zoom), 1) for side in pixels.shape[1::-1]]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def _page_color(pixels: Pixels) -> Color:
    """That of its rim, a little way in from any border."""
    return usual(
        np.concatenate(
            [
                pixels[2:8].reshape(-1, 3),
                pixels[-8:-2].reshape(-1, 3),
                pixels[:, 2:8].reshape(-1, 3),
                pixels[:, -8:-2].reshape(-1, 3),
            ]
        )
    )


def _noise(roughness: Pixels) -> int:
    """How far a pixel of a flat area may be off. Compression leaves many small ripples, and a clean drawing none."""
    ripples = ((roughness > 0) & (roughness <= 4)).sum() / max((roughness > 30).sum(), 1)
    return 12 if ripples > 0.3 else 4


def _sketches(sorts: Sorted, em: float) -> list[Shape]:
    """A diagonal for each long run of ink, which shows where lines are before they are traced."""
    ink = morphed(sorts.of("line", "point"), cv2.MORPH_CLOSE, 0.5 * em)
    boxes = [blob.box for blob in blobs_in(ink, 4 * em) if blob.box.width > 8 * em and blob.box.height > 0.6 * em]
    return [Shape(list(box[::2]), list(box[1::2]), Paint(BLACK)) for box in boxes]
