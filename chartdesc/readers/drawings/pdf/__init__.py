"""A page of a PDF file as a Scene."""

from collections import Counter
from collections.abc import Callable, Iterator
from ctypes import byref, c_float, c_int, c_uint, c_void_p, cast
from functools import cached_property, partial
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from chartdesc.readers.drawings.geometry import IDENTITY, Box, Matrix, around, moved_box, times, zoom_of
from chartdesc.readers.drawings.lettering import Piece
from chartdesc.readers.drawings.paths import MOST_VERTICES, Painter, Pen, Stroke, shape_of, too_large
from chartdesc.readers.drawings.pdf.glyphs import EM, letter_in
from chartdesc.readers.drawings.pdf.letters import texts_of
from chartdesc.readers.drawings.scene import BLACK, WHITE, Color, Paint, Picture, Pixels, Scene

__all__ = ["rendered", "scene_of"]

# What pdfium gives as the colour of any tiling pattern.
_PATTERN = (191, 191, 191)
_FAINTEST = 0.02
_WIDEST_RENDERING = 2400


def scene_of(page: pypdfium2.PdfPage) -> Scene:
    """In points from the top left of the page as it is shown. Its pictures need the page to stay open.

    A page whose text nearly all lies on its side is turned upright first, as a reader would turn it.
    """
    scene = _as_shown(page)
    letters = Counter[int]()
    for text in scene.texts:
        letters[text.angle % 360] += len(text.text)
    angle = max((90, 180, 270), key=letters.__getitem__)
    numbers = [text.angle % 360 for text in scene.texts if text.text[-1:].isdigit()]
    if letters[angle] <= letters[0] or numbers.count(angle) <= 0.8 * len(numbers):
        return scene
    page.set_rotation((page.get_rotation() + angle) % 360)
    return _as_shown(page)


def _as_shown(page: pypdfium2.PdfPage) -> Scene:
    left, bottom, right, top = page.get_bbox()
    matrix: Matrix = {
        90: (0, 1, 1, 0, -bottom, -left),
        180: (-1, 0, 0, 1, right, -bottom),
        270: (0, -1, -1, 0, top, right),
    }.get(page.get_rotation(), (1, 0, 0, -1, -left, top))
    walk = _Walk(page, Scene(Box(0, 0, *page.get_size())))
    count = pdfium.FPDFPage_CountObjects(page)
    walk.objects((pdfium.FPDFPage_GetObject(page, index) for index in range(count)), matrix, None, 1.0)
    walk.scene.texts = texts_of(page, matrix, walk.orders, walk.letters)
    return walk.scene


def rendered(page: pypdfium2.PdfPage, box: Box, zoom: float) -> Pixels:
    """A part of the page as it is shown."""
    width, height = page.get_size()
    box = box.cut(Box(0, 0, width, height))
    zoom = min(zoom, _WIDEST_RENDERING / max(box.width, box.height, 1))
    if min(box.width, box.height) * zoom < 3:
        return np.zeros((1, 1, 3), np.uint8)
    crop = (box.left, height - box.bottom, width - box.right, box.top)
    bitmap = page.render(scale=zoom, crop=crop, rev_byteorder=True, no_smoothimage=True)
    return np.array(bitmap.to_numpy()[..., :3])


class _Walk:
    """`orders` has each text object's turn, by its address, and `letters` those that were drawn as shapes."""

    def __init__(self, page: pypdfium2.PdfPage, scene: Scene) -> None:
        self.scene, self.orders = scene, dict[int | None, int]()
        self.letters: list[Piece] = []
        self._page, self._painter = page, Painter(scene)
        self._x, self._y, self._matrix = c_float(), c_float(), pdfium.FS_MATRIX()
        self._channels = [c_uint() for _ in range(4)]

    def objects(self, objects: Iterator[Any], outer: Matrix, outer_clip: Box | None, opacity: float) -> None:
        for thing in objects:
            kind = pdfium.FPDFPageObj_GetType(thing)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT:
                if pdfium.FPDFTextObj_GetTextRenderMode(thing) != pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
                    self.orders[cast(thing, c_void_p).value] = self._painter.turn()
                continue
            matrix, clip = times(self._own_matrix(thing), outer), self._clip(thing, outer, outer_clip)
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                self._path(thing, matrix, clip, opacity)
            elif kind == pdfium.FPDF_PAGEOBJ_FORM:
                if self._letter(thing, matrix, self._painter.turn()):
                    continue
                inner = (
                    pdfium.FPDFFormObj_GetObject(thing, at) for at in range(pdfium.FPDFFormObj_CountObjects(thing))
                )
                self.objects(inner, matrix, clip, opacity * self._ink(pdfium.FPDFPageObj_GetFillColor, thing, 1)[1])
            else:
                self._picture(thing, outer, clip)

    def _own_matrix(self, thing: Any) -> Matrix:
        own = self._matrix
        return (own.a, own.b, own.c, own.d, own.e, own.f) if pdfium.FPDFPageObj_GetMatrix(thing, own) else IDENTITY

    def _letter(self, form: Any, matrix: Matrix, order: int) -> bool:
        """Takes a form that holds one outline in a font's units."""
        zoom = zoom_of(matrix)
        if not 2 < zoom * EM < 100 or pdfium.FPDFFormObj_CountObjects(form) != 1:
            return False
        path = pdfium.FPDFFormObj_GetObject(form, 0)
        own = self._own_matrix(path)
        shapes = [shape_of(stroke, own, Paint(BLACK), order, None) for stroke in self._strokes(path)]
        boxes = [shape.box for shape in shapes if shape]
        if not boxes or not Box(-0.2, -0.4, 1.4, 1.2).holds(Box(*(edge / EM for edge in around(boxes)))):
            return False
        letter, width = letter_in(around(boxes))
        color = self._ink(pdfium.FPDFPageObj_GetFillColor, path, 1)[0] or BLACK
        heading = matrix[0] / zoom, matrix[1] / zoom
        self.letters.append(Piece(letter, matrix[4:], heading, width * zoom, zoom * EM, color, order, order))
        return True

    def _clip(self, thing: Any, matrix: Matrix, clip: Box | None) -> Box | None:
        paths = pdfium.FPDFPageObj_GetClipPath(thing)
        for path in range(pdfium.FPDFClipPath_CountPaths(paths)):
            xs, ys = [], []
            for index in range(pdfium.FPDFClipPath_CountPathSegments(paths, path)):
                pdfium.FPDFPathSegment_GetPoint(
                    pdfium.FPDFClipPath_GetPathSegment(paths, path, index), self._x, self._y
                )
                xs.append(self._x.value)
                ys.append(self._y.value)
            clip = moved_box(matrix, Box(min(xs), min(ys), max(xs), max(ys))).cut(clip) if xs else clip
        return clip

    def _ink(self, get: Callable[..., bool], thing: Any, opacity: float) -> tuple[Color | None, float]:
        red, green, blue, alpha = self._channels
        if not get(thing, red, green, blue, alpha):
            return None, 1.0
        # A form's opacity is often set on what it holds as well.
        share = round(min(opacity, alpha.value / 255), 2)
        return (red.value, green.value, blue.value) if share >= _FAINTEST else None, share

    def _path(self, thing: Any, matrix: Matrix, clip: Box | None, opacity: float) -> None:
        is_filled, is_stroked, zoom = c_int(), c_int(), zoom_of(matrix)
        pdfium.FPDFPath_GetDrawMode(thing, is_filled, is_stroked)
        fill, fill_alpha = self._ink(pdfium.FPDFPageObj_GetFillColor, thing, opacity) if is_filled else (None, 1.0)
        paint = Paint(fill=fill, fill_alpha=fill_alpha)
        if is_stroked:
            stroke, alpha = self._ink(pdfium.FPDFPageObj_GetStrokeColor, thing, opacity)
            dashes = (c_float * pdfium.FPDFPageObj_GetDashCount(thing))()
            if len(dashes):
                pdfium.FPDFPageObj_GetDashArray(thing, dashes, len(dashes))
            pdfium.FPDFPageObj_GetStrokeWidth(thing, self._x)
            pattern = tuple(round(part * zoom, 2) for part in dashes)
            paint = Paint(stroke, fill, round(self._x.value * zoom, 3), pattern, alpha, fill_alpha)
        count = len(self.scene.shapes)
        self._painter.paint(self._strokes(thing), matrix, paint, clip)
        for shape in self.scene.shapes[count:] if fill == _PATTERN else ():
            shape.paint = self._patterned(shape.paint, shape.box.cut(clip))
        for box in (shape.box for shape in self.scene.shapes[count:][:1] if fill in (WHITE, BLACK, _PATTERN)):
            # A gradient shows only as one of these colours, and a narrow one may be a colour bar.
            if 4 < min(box.width, box.height) < min(40, max(box.width, box.height) / 2.8):
                self.scene.pictures.append(Picture(box, partial(rendered, self._page, box, 5), self._painter.order))

    def _strokes(self, thing: Any) -> list[Stroke]:
        pen, handles, x, y = Pen(), [], self._x, self._y
        if (count := pdfium.FPDFPath_CountSegments(thing)) > MOST_VERTICES:
            raise too_large()
        for index in range(count):
            segment = pdfium.FPDFPath_GetPathSegment(thing, index)
            pdfium.FPDFPathSegment_GetPoint(segment, byref(x), byref(y))
            kind = pdfium.FPDFPathSegment_GetType(segment)
            if kind == pdfium.FPDF_SEGMENT_LINETO:
                pen.lineTo((x.value, y.value))
            elif kind == pdfium.FPDF_SEGMENT_MOVETO:
                pen.moveTo((x.value, y.value))
            else:
                handles.append((x.value, y.value))
                if len(handles) == 3:
                    pen.curveTo(*handles)
                    handles = []
        # pdfium closes a stroke with a line to its start, which says so by itself.
        return pen.strokes

    @cached_property
    def _shown(self) -> Pixels:
        return rendered(self._page, self.scene.box, 2)

    def _patterned(self, paint: Paint, box: Box) -> Paint:
        """A pattern's colour can only be seen."""
        zoom = self._shown.shape[1] / self.scene.box.width
        left, top, right, bottom = (max(round(zoom * edge), 0) for edge in box.grown(-1))
        if not (inside := self._shown[top:bottom, left:right].reshape(-1, 3)).size:
            return paint
        colors, counts = np.unique(inside[:: len(inside) // 2000 + 1], axis=0, return_counts=True)
        red, green, blue = colors[counts.argmax()].tolist()
        return paint if (red, green, blue) == _PATTERN else paint._replace(fill=(red, green, blue), hatch="pattern")

    def _picture(self, thing: Any, matrix: Matrix, clip: Box | None) -> None:
        edges = [c_float() for _ in range(4)]
        if pdfium.FPDFPageObj_GetBounds(thing, *edges):
            box = moved_box(matrix, Box(*(edge.value for edge in edges))).cut(clip).cut(self.scene.box)
            if box.area:
                self.scene.pictures.append(Picture(box, lambda: rendered(self._page, box, 5), self._painter.turn()))
