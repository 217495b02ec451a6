"""The pieces of a text element, placed as a browser would place them but for the widths of the letters."""

import math
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from chartdesc.readers.drawings.geometry import Matrix, moved, zoom_of
from chartdesc.readers.drawings.lettering import Piece, width_of
from chartdesc.readers.drawings.scene import BLACK
from chartdesc.readers.drawings.svg.styles import Cascade, Style, color_of, inherited, length

# How far below the given y the baseline lies, in ems.
_DROPS = {"middle": 0.27, "central": 0.35, "hanging": 0.72, "text-before-edge": 0.9, "text-top": 0.9}
_SHIFTS = {"super": 0.4, "sub": -0.2}


@dataclass
class _Span:
    text: str
    x: float
    y: float
    size: float
    width: float
    style: Style


@dataclass
class _Setter:
    """Each chunk starts at an x of its own, and is anchored as a whole."""

    cascade: Cascade
    x: float = 0.0
    y: float = 0.0
    chunks: list[list[_Span]] = field(default_factory=lambda: [[]])

    def set(self, element: Element, style: Style, shift: float = 0.0) -> None:
        size = length(style.get("font-size"), default=16)
        places = {name: element.get(name, "").replace(",", " ").split()[:1] for name in ("x", "y", "dx", "dy")}
        given = {name: length(place[0], 0, size) for name, place in places.items() if place}
        if "x" in given:
            self.chunks.append([])
        self.x, self.y = given.get("x", self.x) + given.get("dx", 0), given.get("y", self.y) + given.get("dy", 0)
        self._add(element.text, style, size, shift)
        for child in element:
            own = self.cascade.own(child, style)
            if child.tag in ("tspan", "a") and own.get("display") != "none":
                lift = own.get("baseline-shift", "")
                self.set(child, inherited(style, own), shift + length(lift, size, size, size * _SHIFTS.get(lift, 0)))
            self._add(child.tail, style, size, shift)

    def _add(self, text: str | None, style: Style, size: float, shift: float) -> None:
        text = re.sub(r"[ \t\r\n]+", " ", text or "").replace("\u200b", "")
        text = text if self.chunks[-1] else text.lstrip(" ")
        if text:
            drop = _DROPS.get(style.get("dominant-baseline") or style.get("alignment-baseline", ""), 0) * size
            self.chunks[-1].append(_Span(text, self.x, self.y - shift + drop, size, width_of(text) * size, style))
            self.x += self.chunks[-1][-1].width


def pieces_of(element: Element, cascade: Cascade, style: Style, matrix: Matrix, order: int) -> list[Piece]:
    """`style` is the element's own, with what it inherits."""
    setter, zoom, pieces = _Setter(cascade), zoom_of(matrix), []
    setter.set(element, style)
    stretch = math.hypot(matrix[0], matrix[1])
    for chunk in filter(None, setter.chunks) if zoom else ():
        while len(chunk) > 1 and not chunk[-1].text.strip():
            chunk.pop()
        if is_measured := len(chunk) == 1 and "textLength" in element.attrib:
            chunk[0].width = length(element.get("textLength"))
        back = {"middle": 0.5, "end": 1.0}.get(chunk[0].style.get("text-anchor", ""), 0.0)
        back *= chunk[-1].x + chunk[-1].width - chunk[0].x
        for span in chunk:
            fill = span.style.get("fill", "")
            color = color_of(span.style.get("color", "") if fill == "currentColor" else fill)
            pieces.append(
                Piece(
                    span.text,
                    moved(matrix, span.x - back, span.y),
                    (matrix[0] / stretch, matrix[1] / stretch),
                    span.width * stretch,
                    span.size * zoom,
                    color[0] if color else BLACK,
                    order,
                    element,
                    is_measured=is_measured,
                )
            )
    return pieces
