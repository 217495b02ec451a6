"""rapidocr's two models, which come in its wheel: one finds text, and one reads it."""

from functools import cache
from typing import Any

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.pixels.runtime import onnxruntime
from chartdesc.readers.drawings.scene import Pixels

# The size at which text is looked for, in pixels.
_AREA = 460_000
_MOST_ENLARGED = 1.8
_HEIGHT, _NARROW, _WIDE, _SURE = 48, 0.72, 1.15, 0.975


@cache
def _engine() -> Any:
    onnxruntime()
    from rapidocr import RapidOCR

    settings = {
        "Global.log_level": "critical",
        "Global.use_preprocess_img": False,
        "Global.use_vertical_padding": False,
        "Det.limit_side_len": 32,
        "Det.box_thresh": 0.4,
        "Rec.rec_img_shape": [3, _HEIGHT, 32],
        # More threads spend more time waiting than they save, and a batch has a process for each core.
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        "EngineConfig.onnxruntime.inter_op_num_threads": 1,
    }
    return RapidOCR(params=settings)


def find(pixels: Pixels) -> list[Floats]:
    """The four corners of each piece of text, clockwise."""
    zoom = min((_AREA / (pixels.shape[0] * pixels.shape[1])) ** 0.5, _MOST_ENLARGED)
    scaled = cv2.resize(
        pixels[..., ::-1], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    )
    found = _engine()(scaled, use_det=True, use_cls=False, use_rec=False).boxes
    return [] if found is None else [np.asarray(corners, dtype=float) / zoom for corners in found]


def read(lines: list[Pixels]) -> list[tuple[str, float]]:
    """The words in each picture of one level line, and how sure they are, from 0 to 1.

    The time goes with the width, but the model drops letters that stand close. So a line is read narrow, and then
    wide if that left doubt.
    """
    found = [_recognised(line, _NARROW) for line in lines]
    return [
        max(first, _recognised(line, _WIDE), key=lambda one: one[1] + 0.03 * len(one[0]))
        if 0.4 < first[1] < _SURE
        else first
        for line, first in zip(lines, found, strict=True)
    ]


def _recognised(line: Pixels, stretch: float) -> tuple[str, float]:
    size = max(round(_HEIGHT * stretch * line.shape[1] / line.shape[0]), 16), _HEIGHT
    scaled = cv2.resize(line[..., ::-1], size, interpolation=cv2.INTER_AREA if len(line) > _HEIGHT else cv2.INTER_CUBIC)
    found = _engine().recognize_txt([scaled])
    return found.txts[0].strip(), float(found.scores[0])
