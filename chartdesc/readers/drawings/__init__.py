"""Reads figure files. Each format becomes a Scene, from which one piece of code recovers the chart."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from chartdesc.errors import ChartdescError
from chartdesc.model import Description
from chartdesc.readers.drawings.bitmaps import decoded
from chartdesc.readers.drawings.geometry import Box, around
from chartdesc.readers.drawings.recovery import NoChart, recover
from chartdesc.readers.drawings.scene import Pixels, Scene
from chartdesc.readers.drawings.survey import Survey, survey_of

__all__ = ["explain_drawing", "picture_of", "read_drawing", "read_scene"]

_PICTURE_WIDTH = 1400


def read_drawing(content: bytes, kind: str, page: int | None = None, figure: int | None = None) -> Description:
    """`kind` is "svg", "pdf", "png" or "jpeg". Only a PDF has pages and figures to choose from."""
    if kind == "pdf":
        from chartdesc.readers.drawings.papers import charts_in, chosen

        return chosen(charts_in(content, read_scene, page), figure).description
    return read_scene(_scene_of(content, kind))


def _scene_of(content: bytes, kind: str) -> Scene:
    if kind == "svg":
        from chartdesc.readers.drawings import svg

        return svg.scene_of(content)
    return _scene_of_pixels(decoded(io.BytesIO(content)))


def _scene_of_pixels(image: Pixels) -> Scene:
    scene: Scene = _pixels("scenes", "it is made of pixels, which").scene_of(image)
    return scene


def _pixels(module: str, cause: str) -> ModuleType:
    if not all(map(find_spec, ("cv2", "onnxruntime", "rapidocr"))):
        raise ChartdescError(
            f'{cause} only the extra raster can read; run pip install ".[raster]" in chartdesc\'s folder'
        )
    return import_module(f"chartdesc.readers.drawings.pixels.{module}")


def read_scene(scene: Scene) -> Description:
    """Raises NoChart."""
    return recover(_surveyed(scene))


def _surveyed(scene: Scene) -> Survey:
    """A vector drawing may have its text as outlines, or be a frame round one image."""
    largest = 0.08 * max(scene.box.width, scene.box.height)
    letters = [one for one in scene.shapes if one.paint.stroke is None and max(one.box.width, one.box.height) < largest]
    if not scene.texts and len({(len(one.xs), round(one.box.width, 1)) for one in letters if one.curve}) > 5:
        scene = _pixels("outlines", "its text is drawn as outlines, which").with_outlines_read(scene, letters)
    survey = survey_of(scene)
    picture = max(scene.pictures, key=lambda picture: picture.box.area, default=None)
    if survey.pies or any(plot.traces or plot.unread for plot in survey.plots) or scene.grain or picture is None:
        return survey
    is_a_frame = picture.box.area > 0.4 * around([picture.box, *(text.box for text in scene.texts)]).area
    return survey_of(_scene_of_pixels(picture.pixels())) if is_a_frame else survey


def explain_drawing(content: bytes, kind: str, page: int | None = None, figure: int | None = None) -> bytes:
    """A PNG of the figure with the frames, ticks, legends and marks that were found in it."""
    from chartdesc.readers.drawings.overlay import overlay_of

    if kind == "pdf":
        with _shown(content, page, figure) as (own, box, pixels):
            survey = _surveyed(own.within(box))
            overlay = overlay_of(survey, None if survey.whole.grain else pixels)
    else:
        overlay = overlay_of(_surveyed(_scene_of(content, kind)))
    overlay.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def picture_of(content: bytes, kind: str, page: int | None = None, figure: int | None = None) -> Pixels:
    """An image, or a chart in a PDF as it is shown."""
    if kind != "pdf":
        return decoded(io.BytesIO(content))
    with _shown(content, page, figure) as (_, _, pixels):
        return pixels


@contextmanager
def _shown(content: bytes, page: int | None, figure: int | None) -> Iterator[tuple[Scene, Box, Pixels]]:
    """A chart's page, its place there, and its pixels. A page on which none is found is shown whole."""
    from chartdesc.images.pdf import opened
    from chartdesc.readers.drawings import pdf
    from chartdesc.readers.drawings.papers import charts_in, chosen

    try:
        found = chosen(charts_in(content, read_scene, page), figure)
    except NoChart:
        found = None
    with opened(content) as document:
        sheet = document[(found.page if found else page or 1) - 1]
        scene = pdf.scene_of(sheet)
        box = (found.box if found else scene.box).cut(scene.box)
        yield scene, box, pdf.rendered(sheet, box, _PICTURE_WIDTH / box.width)
