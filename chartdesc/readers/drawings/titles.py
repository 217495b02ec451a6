"""Gives the texts round the plots to their axes, their legends and the figure."""

from chartdesc.readers.drawings.axes.candidates import Frame
from chartdesc.readers.drawings.axes.dates import YEAR, fields_in
from chartdesc.readers.drawings.axes.labels import BOTTOM, LEFT, RIGHT, TOP
from chartdesc.readers.drawings.axes.numbers import amount_in, offset_in
from chartdesc.readers.drawings.axes.rulers import Ruler, fit_dates
from chartdesc.readers.drawings.geometry import Box, around, box_of
from chartdesc.readers.drawings.legends import Key
from chartdesc.readers.drawings.paragraphs import as_one, paragraphs_of
from chartdesc.readers.drawings.scene import Scene, Text


class Headings:
    """The scene's texts as paragraphs, each of which can be taken once."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._em = scene, scene.em
        self._lines = {as_one(lines): lines for lines in paragraphs_of(scene.texts)}

    @property
    def left(self) -> list[Text]:
        free = set(self._scene.texts)
        return [text for text, lines in self._lines.items() if lines[0] in free]

    def take(self, text: Text | None) -> Text | None:
        if text:
            self._scene.texts = [other for other in self._scene.texts if other not in self._lines[text]]
        return text

    def beyond(self, box: Box, side: int, reach: float, frames: list[Box]) -> list[Text]:
        """Those that lie along one side of a box and outside every frame, nearest first."""
        axis = side % 2

        def gap(text: Text) -> float:
            return box[side] - text.box[side + 2] if side < RIGHT else text.box[side - 2] - box[side]

        found = (
            text
            for text in self.left
            if -0.5 * self._em < gap(text) < reach * self._em and box.apart(text.box, 1 - axis) < 0
        )
        return sorted(
            (text for text in found if not any(frame.has(text.box.x, text.box.y) for frame in frames)), key=gap
        )

    def title_legend(self, legend: Key, sides: tuple[int, ...]) -> None:
        """A row's title may stand at its left."""
        box = legend.box
        for side in sides:
            for text in self.beyond(box, side, 2.2 if side == LEFT else 1.3, [])[:1] if legend.title is None else ():
                is_aligned = abs(text.box.left - box.left) < 1.5 * self._em or abs(text.box.x - box.x) < 2 * self._em
                is_fit = (
                    is_aligned and text.size < 1.4 * legend.entries[0].lines[0].size
                    if side == TOP
                    else box.width > 3 * box.height
                )
                if is_fit and text.angle == 0 and len(text.text) < 40:
                    legend.title = self.take(text)

    def title_axes(self, frames: list[Frame]) -> None:
        """A title that stands by a whole row or column of plots serves them all."""
        boxes = [frame.box for frame in frames if not frame.is_inset]
        for frame in frames:
            for side, ruler in frame.rulers.items():
                if ruler.title is None and ruler.labels and ruler.box.distance(frame.box) < 5 * self._em:
                    ruler.title = self.take(self._title_at(around([frame.box, ruler.box]), frame.box, side, boxes))
        for side in (LEFT, BOTTOM):
            rulers = [frame.rulers[side] for frame in frames if side in frame.rulers and not frame.is_inset]
            if len(boxes) > 1 and rulers and not any(ruler.title for ruler in rulers):
                title = self.take(
                    self._title_at(around([*boxes, *(one.box for one in rulers)]), around(boxes), side, boxes)
                )
            else:
                titles = {ruler.title for ruler in rulers} - {None}
                title = titles.pop() if len(titles) == 1 else None
            for ruler in rulers:
                ruler.title = ruler.title or title

    def _title_at(self, outer: Box, frame: Box, side: int, boxes: list[Box]) -> Text | None:
        axis = 1 - side % 2
        for text in self.beyond(outer, side, 6.5, boxes):
            is_centred = abs(text.box.middle(axis) - frame.middle(axis)) < max(0.1 * frame.size(axis), 1.5 * self._em)
            is_at_end = abs(text.box[2 - axis] - frame[2 - axis]) < 0.5 * self._em and len(text.text) < 30
            is_turned = abs(text.angle) > 45
            others = (box for box in boxes if box != frame and not frame.holds(box))
            if any(box.distance(text.box) < outer.distance(text.box) - 0.3 * self._em for box in others if not axis):
                return None
            if (is_centred or is_at_end) and (
                is_turned == bool(axis) or (axis and len(text.text) < 12 and side == LEFT)
            ):
                return text
        return None

    def title_color_bar(self, box: Box, ruler: Ruler) -> None:
        """Beside its labels, or above it."""
        outer = around([box, ruler.box])
        near = [
            text
            for side in (RIGHT, TOP, BOTTOM)
            for text in self.beyond(outer, side, 2, [])[:1]
            if len(text.text) < 45 and not amount_in(text.text)
        ]
        ruler.title = self.take(next(iter(near), None))

    def title_panel(self, frame: Box, outer: Box, boxes: list[Box]) -> str | None:
        """What stands just above it, and a turned strip on its right. `outer` has its labels too."""
        above = [
            text
            for text in self.beyond(frame._replace(top=outer.top), TOP, 3.2, boxes)
            if text.angle == 0
            and outer.grown(self._em).left <= text.box.left + 0.15 * frame.width
            and text.box.right <= frame.right + 0.15 * frame.width + self._em
        ]
        above = [
            text
            for text in above
            if min(abs(text.box.x - frame.x), abs(text.box.left - frame.left), abs(text.box.left - outer.left))
            < 2.5 * self._em
        ]
        right = [text for text in self.beyond(frame, RIGHT, 1.5, boxes) if text.angle < -45]
        return ", ".join(text.text for found in (above, right) if (text := self.take(next(iter(found), None)))) or None

    def title_figure(self, top: float) -> str | None:
        """The largest text above the plots."""
        above = [text for text in self.left if text.box.y < top and text.angle == 0 and not amount_in(text.text)]
        title = max(above, key=lambda text: (round(text.size / self._em, 1), -text.box.top), default=None)
        return title.text if title and self.take(title) else None


def apply_notes(scene: Scene, frame: Box, side: int, ruler: Ruler) -> None:
    """A multiplier or a date at the far end of an axis."""
    em, axis = scene.em, ruler.axis
    if not ruler.labels:
        return
    if axis:
        top = min(frame.top, ruler.box.top - min(ruler.spacing, 8 * em) * bool(scene.grain))
        corner = box_of(1, (top - 2.2 * em, frame.top + 0.5 * em), (frame[side] - 3 * em, frame[side] + 3 * em))
    else:
        corner = Box(frame.right - 4 * em, frame[side] - 0.5 * em, frame.right + 2.5 * em, ruler.box.bottom + 2.2 * em)
    for text in [text for text in scene.texts if corner.has(text.box.x, text.box.y) and text not in ruler.texts]:
        if ruler.is_numeric and (offset := offset_in(text.text)):
            ruler.rescale(*offset)
        elif (
            axis or ruler.is_dated or YEAR not in (fields_in(text.text) or {}) or not fit_dates(ruler, scene, text.text)
        ):
            continue
        scene.texts.remove(text)
        return
