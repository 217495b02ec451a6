"""An image as a Scene."""

from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from chartdesc.readers.drawings.geometry import Box
from chartdesc.readers.drawings.pixels.keys import samples_beside
from chartdesc.readers.drawings.pixels.masks import blobs_in, contrast, morphed, usual
from chartdesc.readers.drawings.pixels.solids import rectangle, solids_in
from chartdesc.readers.drawings.pixels.strokes import rules_in
from chartdesc.readers.drawings.pixels.tracing import PixelTracer
from chartdesc.readers.drawings.pixels.wedges import take_wedges
from chartdesc.readers.drawings.pixels.words import texts_in
from chartdesc.readers.drawings.scene import BLACK, Color, Paint, Pixels, Scene, Shape, Text

_LONGEST_SIDE = 1600
_SHORTEST_SIDE = 40
# Once the text is read, a large image is measured at a size that is quicker and as good.
_LARGEST_EM, _SMALLEST_REDUCED = 20, 1000
# A photograph has less than this share of its pixels in flat areas.
_LEAST_FLAT = 0.35


def scene_of(pixels: Pixels) -> Scene:
    """An empty one for a photograph."""
    pixels = _resized(pixels, _LONGEST_SIDE)
    scene = Scene(Box(0, 0, *pixels.shape[1::-1]), image=pixels)
    roughness = contrast(morphed(pixels, cv2.MORPH_GRADIENT, 3), BLACK)
    if min(pixels.shape[:2]) < _SHORTEST_SIDE or (roughness <= 4).mean() < _LEAST_FLAT:
        return scene
    page, noise = _page_color(pixels), _noise(roughness)
    scene.texts, clean = texts_in(pixels, page)
    if scene.texts and (zoom := _LARGEST_EM / median(text.size for text in scene.texts)) < 0.9:
        clean = _resized(clean, max(zoom * max(clean.shape), _SMALLEST_REDUCED))
        zoom = clean.shape[1] / pixels.shape[1]
        scene = Scene(Box(0, 0, *clean.shape[1::-1]), texts=[_scaled(text, zoom) for text in scene.texts], image=pixels)
    em = scene.em
    wedges = take_wedges(clean, page, em, noise)
    solids = solids_in(clean, page, em, noise)
    samples = samples_beside(clean, scene.texts, em)
    rimmed = [one for one in samples if (one.paint.stroke and one.box.height < 1.3 * em) or not one.is_closed]
    blocks = [one for one in solids.shapes if not any(other.box.grown(3, 0.4 * em).holds(one.box) for other in rimmed)]
    samples = [one for one in samples if all(one.box.distance(other.box) > 0 or len(other.xs) > 4 for other in blocks)]
    rules = rules_in(clean, solids.mask, scene.texts, em, noise)
    rules = [
        one
        for one in rules
        if not any(other.box.width > 0.9 * em and other.box.grown(3).holds(one.box) for other in samples)
    ]
    scene.shapes = [
        rectangle(scene.box, page),
        *solids.grounds,
        *rules,
        *blocks,
        *wedges,
        *samples,
        *_sketches(clean, solids.mask, page, em),
    ]
    for order, shape in enumerate(scene.shapes, 10):
        shape.order = order
    scene.grain = max(0.6, em / 30)
    scene.tracer = PixelTracer(clean, solids, em, noise)
    return scene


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


def _sketches(clean: Pixels, solid: np.ndarray, page: Color, em: float) -> list[Shape]:
    """A diagonal for each long run of ink, which shows where lines are before they are traced."""
    ink = morphed((contrast(clean, page) > 60) & ~morphed(solid, cv2.MORPH_DILATE, 5), cv2.MORPH_CLOSE, 0.5 * em)
    boxes = [blob.box for blob in blobs_in(ink, 4 * em) if blob.box.width > 8 * em and blob.box.height > 0.6 * em]
    return [Shape(list(box[::2]), list(box[1::2]), Paint(BLACK)) for box in boxes]
