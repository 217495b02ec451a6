"""Mends the network's slips by what else is known: the texts that were read, and the outlines of areas."""

import re

import cv2
import numpy as np

from chartdesc.readers.drawings.pixels.masks import Blob, Mask, blobs_in, contrast, morphed, window_of
from chartdesc.readers.drawings.pixels.network import Sorted
from chartdesc.readers.drawings.pixels.sorts import AREAS, STROKES
from chartdesc.readers.drawings.scene import Pixels, Text

_LIKE_MARKERS = re.compile(r"[oO0xX×+*8CcQD69●•·°., ]+|.{1,2}")
_MOSTLY = 0.55


def without_markers(texts: list[Text], sorts: Sorted, pixels: Pixels, clean: Pixels) -> list[Text]:
    """Rings, crosses and bits of lines are read as letters, and get their ink back. A real text's ink is no stroke."""
    is_mark, kept = sorts.of("point", "line", "other"), []
    is_erased = contrast(pixels, clean) > 60
    for text in texts:
        window = window_of(text.box.grown(1))
        is_drawn = is_erased[window].any() and is_mark[window][is_erased[window]].mean() > _MOSTLY
        if is_drawn and _LIKE_MARKERS.fullmatch(text.text) and not _is_in_a_row(text, texts):
            clean[window], is_erased[window] = pixels[window], False
        else:
            kept.append(text)
    is_written = morphed(is_erased, cv2.MORPH_DILATE, 5)
    sorts.strokes[is_written] = 0
    columns, rows = sorts.centers.astype(int).T
    sorts.centers = sorts.centers[~is_written[rows.clip(0, len(pixels) - 1), columns.clip(0, pixels.shape[1] - 1)]]
    return kept


def _is_in_a_row(text: Text, texts: list[Text]) -> bool:
    """As a tick's label or a cell's number is, with others that are surely text."""
    sure = [one.box for one in texts if re.search(r"[1-57]|\w{3}", one.text) and one is not text]
    slack = 0.25 * text.size
    is_in_a_table = all(any(abs(box.middle(axis) - text.box.middle(axis)) < slack for box in sure) for axis in (0, 1))
    return (is_in_a_table and text.text.isdigit()) or any(
        sum(abs(box[edge] - text.box[edge]) < slack for box in sure) > 1 for edge in (2, 3)
    )


def settle_areas(sorts: Sorted, is_inked: Mask, em: float) -> None:
    """One patch is of one sort. A small disc is a marker."""
    centers, is_solid = [sorts.centers], morphed(is_inked, cv2.MORPH_OPEN, 0.25 * em)
    for blob in blobs_in(is_solid, 0.45 * em * em)[:2000]:
        if _is_a_disc(blob, em):
            sorts.areas[blob.window][blob.mask] = AREAS.index("shape")
    for blob in blobs_in((sorts.areas > 0) | sorts.of("point"), 0.4 * em * em)[:2000]:
        own = sorts.areas[blob.window]
        counts = np.bincount(own[blob.mask], minlength=len(AREAS))
        if not counts[1:].any():
            continue
        if _is_a_disc(blob, em):
            own[blob.mask], sorts.strokes[blob.window][blob.mask] = 0, STROKES.index("point")
            centers[0] = centers[0][np.abs(centers[0] - (blob.box.x, blob.box.y)).max(axis=1) > blob.box.width / 2]
            centers.append(np.array([(blob.box.x, blob.box.y)]))
        elif counts[1:].max() > _MOSTLY * counts[1:].sum():
            own[blob.mask & (own > 0)] = counts[1:].argmax() + 1
    sorts.centers = np.concatenate(centers)


def _is_a_disc(blob: Blob, em: float) -> bool:
    box = blob.box
    return box.width < 3.5 * em and 0.85 < box.width / box.height < 1.18 and 0.66 < blob.area / box.area < 0.88
