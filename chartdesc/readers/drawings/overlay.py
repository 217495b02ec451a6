"""Draws what was found over a figure, so that a wrong reading can be seen."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from chartdesc.readers.drawings.axes.rulers import Ruler
from chartdesc.readers.drawings.geometry import Box, Spot
from chartdesc.readers.drawings.panels import panel_of
from chartdesc.readers.drawings.plots import Plot, Trace
from chartdesc.readers.drawings.scene import Pixels, Scene
from chartdesc.readers.drawings.survey import Survey

_WIDTH = 1400
_PALER = 0.45
_FRAME, _TICK, _LEGEND, _MARK, _DOUBT, _MISSED = "#0057e7", "#007a33", "#8e24aa", "#000000", "#e60000", (255, 150, 0)
_KEY = (
    ("frame", _FRAME), ("tick", _TICK), ("legend", _LEGEND), ("value", _MARK), ("in doubt", _DOUBT),
    ("ink not explained", "#d97b00"),
)  # fmt: skip
_KEY_HEIGHT = 26


def overlay_of(survey: Survey, original: Pixels | None = None) -> Image.Image:
    """Without an `original` the scene's own shapes and texts stand for it."""
    scene = survey.whole
    sheet = _Sheet(scene, scene.image if original is None else original)
    for legend in survey.layout.legends:
        sheet.box(legend.box.grown(0.2 * scene.em), _LEGEND)
    for bar in survey.layout.color_bars:
        sheet.box(bar.box, _LEGEND)
        sheet.ticks(bar.ruler, bar.box, 2 + (not bar.ruler.axis))
    for pie, _, _ in survey.pies:
        sheet.box(pie.box, _FRAME)
    for plot in survey.plots:
        sheet.plot(plot)
    return sheet.image


class _Sheet:
    def __init__(self, scene: Scene, original: Pixels | None) -> None:
        self._page = scene.box if scene.box.width < 1e5 else scene.extent
        self._zoom = _WIDTH / max(self._page.width, self._page.height, 1)
        size = max(round(self._zoom * self._page.width), 1), max(round(self._zoom * self._page.height), 1)
        self.image = Image.new("RGB", (size[0], size[1] + _KEY_HEIGHT), "white")
        self._pen, self._font = ImageDraw.Draw(self.image), ImageFont.load_default(15)
        if original is None:
            self._scene(scene)
        else:
            self.image.paste(Image.fromarray(original).resize(size))
        self.image.paste(Image.blend(self.image, Image.new("RGB", self.image.size, "white"), _PALER))
        left = 8.0
        for words, color in _KEY:
            self._pen.text((left, size[1] + 4), words, color, self._font)
            left += self._pen.textlength(words, self._font) + 18

    def _at(self, x: float, y: float) -> Spot:
        return (x - self._page.left) * self._zoom, (y - self._page.top) * self._zoom

    def _scene(self, scene: Scene) -> None:
        for shape in scene.shapes:
            points = [self._at(x, y) for x, y in zip(*shape.outline, strict=True)]
            if shape.paint.fill and len(points) > 2:
                self._pen.polygon(points, shape.paint.fill)
            if shape.paint.stroke:
                self._pen.line(points + points[:1] * shape.is_closed, shape.paint.stroke, 2)
        for text in scene.texts:
            self._pen.text(self._at(text.box.x, text.box.y), text.text, text.color, self._font, "mm")

    def box(self, box: Box, color: str) -> None:
        left, top, right, bottom = box
        self._line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], color)

    def _line(self, points: Sequence[Spot], color: str) -> None:
        self._pen.line([self._at(x, y) for x, y in points], color, 2)

    def ticks(self, ruler: Ruler, frame: Box, side: int) -> None:
        """Each with what the scale makes of its place, or else with its name."""
        for place, name in zip(ruler.places, ruler.names, strict=True):
            x, y = self._at(*((frame[side], place) if ruler.axis else (place, frame[side])))
            self._pen.line([(x - 7, y), (x + 7, y)] if ruler.axis else [(x, y - 7), (x, y + 7)], _TICK, 3)
            words = f"{ruler.fit.value(place):.3g}" if ruler.fit and ruler.is_numeric else name[:14]
            self._pen.text((x + 4, y - 4), words, _TICK, self._font, "lb")

    def plot(self, plot: Plot) -> None:
        for x, y in np.asarray(plot.unexplained).reshape(-1, 2).tolist():
            self._pen.rectangle([self._at(x, y), self._at(x + 1, y + 1)], _MISSED)
        self.box(plot.frame.box, _FRAME)
        for side, ruler in plot.frame.rulers.items():
            self.ticks(ruler, plot.frame.box, side)
        for trace in plot.traces:
            self._trace(plot, trace)
        names = dict.fromkeys(trace.name or trace.kind for trace in plot.traces)
        caption = f"{panel_of(plot).outcome}: {', '.join(names)[:70]}".removesuffix(": ")
        self._pen.text(self._at(*plot.frame.box[:2]), caption, _FRAME, self._font, "lb")

    def _trace(self, plot: Plot, trace: Trace) -> None:
        color = _DOUBT if trace.doubt else _MARK
        if trace.kind in ("line", "area"):
            for levels in zip(*((spot.level, spot.low, spot.high) for spot in trace.spots), strict=True):
                known = [(one.place, at) for one, at in zip(trace.spots, levels, strict=True) if at and at == at]
                self._line([plot.split(*point) for point in known], color)
            return
        for spot in trace.spots:
            level = (spot.base or 0) if trace.kind == "heatmap" else spot.level
            if spot.box and trace.kind != "scatter":
                self.box(spot.box, color)
            if spot.low is not None and spot.high is not None:
                self._line([plot.split(spot.place, spot.low), plot.split(spot.place, spot.high)], color)
            x, y = self._at(*plot.split(spot.place, level))
            self._pen.ellipse([x - 2.5, y - 2.5, x + 2.5, y + 2.5], color)
