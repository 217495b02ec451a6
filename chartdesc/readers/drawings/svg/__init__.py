"""An SVG file as a Scene."""

import html
import math
import re
from dataclasses import dataclass, replace
from itertools import islice
from xml.etree.ElementTree import Element

from chartdesc.errors import ChartdescError
from chartdesc.readers.drawings.geometry import IDENTITY, Box, Matrix, around, moved, moved_box, times, zoom_of
from chartdesc.readers.drawings.lettering import Piece, line_at, lines_of
from chartdesc.readers.drawings.paths import MOST_SHAPES, Painter, shape_of, too_large
from chartdesc.readers.drawings.scene import BLACK, WHITE, Color, Paint, Picture, Scene
from chartdesc.readers.drawings.svg.document import link_of, root_of
from chartdesc.readers.drawings.svg.images import gradient_pixels, image_pixels
from chartdesc.readers.drawings.svg.outlines import SHAPES, rectangle_of, strokes_of
from chartdesc.readers.drawings.svg.styles import (
    GEOMETRY,
    Cascade,
    Style,
    color_of,
    inherited,
    length,
    numbers,
    transform_of,
)
from chartdesc.readers.drawings.svg.words import pieces_of
from chartdesc.readers.mathtext import speakable

__all__ = ["scene_of"]

_GROUPS = ("g", "a", "svg", "switch")
_DRAWN = {*SHAPES, *_GROUPS, "use", "text", "image"}
_ORIGINS = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_FAINTEST = 0.02
# matplotlib draws its glyphs at this size, and scales them.
_GLYPH_SIZE = 100


@dataclass(frozen=True, slots=True)
class _State:
    matrix: Matrix
    style: Style
    clip: Box | None = None
    opacity: float = 1.0


def scene_of(content: bytes) -> Scene:
    """What the file draws."""
    root = root_of(content)
    view = numbers(root.get("viewBox"))
    width, height = (length(root.get(name), 0) or 1e5 for name in ("width", "height"))
    page = Box(view[0], view[1], view[0] + view[2], view[1] + view[3]) if len(view) == 4 else Box(0, 0, width, height)
    try:
        walk = _Walk(root, Scene(page))
        if walk.size_of(root, {}) > 3 * MOST_SHAPES:
            raise too_large()
        walk.children(root, _State(IDENTITY, inherited({}, walk.cascade.own(root))))
    except RecursionError:
        raise ChartdescError("its elements are nested without end; save the figure again") from None
    walk.scene.texts += lines_of(walk.pieces)
    return walk.scene


def _is_chosen(element: Element) -> bool:
    """Whether it is a branch of a switch that a browser would draw."""
    return "requiredExtensions" not in element.attrib and "en" in element.get("systemLanguage", "en")


class _Walk:
    def __init__(self, root: Element, scene: Scene) -> None:
        self.scene, self.cascade, self.pieces = scene, Cascade(root), list[Piece]()
        self._painter = Painter(scene)
        self._named = {name: element for element in root.iter() if (name := element.get("id"))}

    def size_of(self, element: Element, known: dict[Element, int]) -> int:
        """How many elements it stands for, since a few that use each other can stand for billions."""
        if element not in known:
            used = self._target(link_of(element)) if element.tag == "use" else None
            parts = [child for child in element if child.tag in _DRAWN] if used is None else [used]
            known[element] = 1 + sum(self.size_of(part, known) for part in parts)
        return known[element]

    def children(self, parent: Element, state: _State) -> None:
        comment = None
        for element in parent:
            if element.tag in _DRAWN:
                self._element(element, state, comment)
            if element.tag != "defs":
                comment = element.text if element.tag == "#comment" else None

    def _element(self, element: Element, outer: _State, comment: str | None = None) -> None:
        own, tag = self.cascade.own(element, outer.style), element.tag
        if tag in SHAPES and not GEOMETRY.isdisjoint(own):
            element = Element(tag, element.attrib | {name: own[name] for name in GEOMETRY if name in own})
        matrix = times(self._transform(element, own), outer.matrix) if "transform" in own else outer.matrix
        clip = self._clip(own["clip-path"], matrix, outer.clip) if "clip-path" in own else outer.clip
        state = _State(matrix, inherited(outer.style, own), clip, outer.opacity * length(own.get("opacity"), default=1))
        is_hidden = tag not in _GROUPS and state.style.get("visibility") in ("hidden", "collapse")
        if own.get("display") == "none" or state.opacity < _FAINTEST or is_hidden:
            return
        if own.get("mask", "none") != "none":
            self.scene.doubts.append("a mask may hide some of what was read")
        if tag in SHAPES:
            self._shape(element, state, own)
            self._markers(element, state)
        elif tag == "text":
            is_painted = len(element) or self._ink("fill", state)[0] or self._ink("stroke", state)[0]
            turn = self._painter.turn()
            self.pieces += pieces_of(element, self.cascade, state.style, matrix, turn) if is_painted else []
        elif tag == "switch":
            chosen = (one for one in element if one.tag in _DRAWN and _is_chosen(one))
            for child in islice(chosen, 1):
                self._element(child, state)
        elif tag == "image":
            self._image(element, state)
        elif tag == "use":
            self._use(element, state)
        elif not (comment and self._spelled(element, state, comment)):
            self.children(element, self._viewport(element, element, state) if tag == "svg" else state)

    def _transform(self, element: Element, own: Style) -> Matrix:
        """About its origin, which is a place on the page or in the element's own box."""
        matrix, box = transform_of(own["transform"]), Box(0, 0, self.scene.box.width, self.scene.box.height)
        if own.get("transform-box") == "fill-box":
            bare = Element(element.tag, {name: value for name, value in element.attrib.items() if name != "transform"})
            if (extent := self._extent(bare, IDENTITY)) is None:
                self.scene.doubts.append("a group is turned or scaled about its own box, which is not supported")
            box = extent or box
        words = own.get("transform-origin", "0 0").split()[:2]
        words = [*words, "center"][:2]
        words = words[::-1] if words[0] in ("top", "bottom") or words[1] in ("left", "right") else words
        x, y = (box[axis] + length(_ORIGINS.get(word, word), box.size(axis)) for axis, word in enumerate(words))
        return times(times((1, 0, 0, 1, -x, -y), matrix), (1, 0, 0, 1, x, y))

    def _markers(self, element: Element, state: _State) -> None:
        """Those at a line's vertices. One that turns with the line is an arrowhead, and no value."""
        references = [
            state.style.get(f"marker-{role}") or state.style.get("marker") for role in ("start", "mid", "end")
        ]
        if not any(references) or element.tag in ("rect", "circle", "ellipse"):
            return
        points = [point for stroke in strokes_of(element, self.scene.box) for point in stroke.vertices]
        for reference, own in zip(references, (points[:1], points[1:-1], points[-1:]), strict=True):
            marker = self._target(reference or "")
            for x, y in own if marker is not None and not marker.get("orient", "").startswith("auto") else ():
                assert marker is not None
                view = numbers(marker.get("viewBox"))
                is_scaled = marker.get("markerUnits") != "userSpaceOnUse"
                zoom = length(state.style.get("stroke-width"), default=1) if is_scaled else 1.0
                zoom *= length(marker.get("markerWidth"), default=3) / view[2] if len(view) == 4 and view[2] else 1
                left, top = (at - zoom * length(marker.get(name)) for at, name in ((x, "refX"), (y, "refY")))
                matrix = times((zoom, 0, 0, zoom, left, top), state.matrix)
                self.children(marker, _State(matrix, inherited({}, self.cascade.own(marker)), state.clip))

    def _target(self, reference: str) -> Element | None:
        found = re.match(r"""(?:url\(\s*["']?)?#([^"')]+)""", reference)
        return self._named.get(found[1]) if found else None

    def _use(self, element: Element, state: _State) -> None:
        if (target := self._target(link_of(element))) is None:
            return
        if target.tag == "symbol":
            self.children(target, self._viewport(element, target, state))
        elif target.tag in _DRAWN:
            self._element(target, self._viewport(element, element, state))

    def _viewport(self, placed: Element, viewed: Element, state: _State) -> _State:
        box, view = rectangle_of(placed, self.scene.box), numbers(viewed.get("viewBox"))
        inner: Matrix = (1, 0, 0, 1, box.left, box.top)
        if len(view) == 4 and box.area and min(view[2:]) > 0:
            ratio = viewed.get("preserveAspectRatio", "xMidYMid")
            zooms = [box.width / view[2], box.height / view[3]]
            zooms = zooms if "none" in ratio else [(max if "slice" in ratio else min)(zooms)] * 2
            shares = [0.0 if f"{axis}Min" in ratio else 1.0 if f"{axis}Max" in ratio else 0.5 for axis in "xY"]
            left, top = (
                box[at] + shares[at] * (box.size(at) - zooms[at] * view[at + 2]) - zooms[at] * view[at] for at in (0, 1)
            )
            inner = (zooms[0], 0, 0, zooms[1], left, top)
        return state if inner == IDENTITY else replace(state, matrix=times(inner, state.matrix))

    def _clip(self, reference: str, matrix: Matrix, outer: Box | None) -> Box | None:
        path = self._target(reference)
        if path is None or path.get("clipPathUnits") == "objectBoundingBox":
            return outer
        matrix = times(transform_of(path.get("transform", "")), matrix)
        boxes = [box for part in path if (box := self._extent(part, matrix))]
        return around(boxes).cut(outer) if boxes else outer

    def _extent(self, element: Element, matrix: Matrix) -> Box | None:
        """The box of a shape, or of one that is used."""
        matrix = times(transform_of(element.get("transform", "")), matrix)
        if element.tag == "use" and (target := self._target(link_of(element))) is not None:
            return self._extent(target, times((1, 0, 0, 1, length(element.get("x")), length(element.get("y"))), matrix))
        strokes = strokes_of(element, self.scene.box) if element.tag in SHAPES else []
        boxes = [shape.box for stroke in strokes if (shape := shape_of(stroke, matrix, Paint(BLACK), 0, None))]
        return around(boxes) if boxes else None

    def _shape(self, element: Element, state: _State, own: Style) -> None:
        style = state.style
        server = self._target(style["fill"]) if style.get("fill", "").startswith("url") else None
        if server is not None and server.tag == "linearGradient" and self._gradient(element, server, state):
            return
        (stroke, stroke_alpha), (fill, fill_alpha) = self._ink("stroke", state), self._ink("fill", state)
        zoom = 1.0 if own.get("vector-effect") == "non-scaling-stroke" else zoom_of(state.matrix)
        width = round(length(style.get("stroke-width"), default=1) * zoom, 3)
        dashes = tuple(round(part * zoom, 2) for part in numbers(style.get("stroke-dasharray")))
        hatch = None if server is None or server.tag != "pattern" else self._pattern(server)
        paint = Paint(stroke if width > 0 else None, fill, width, dashes, stroke_alpha, fill_alpha, hatch)
        if paint.stroke or paint.fill:
            self._painter.paint(strokes_of(element, self.scene.box), state.matrix, paint, state.clip)

    def _pattern(self, pattern: Element) -> str:
        return "".join(part.get("d", "")[:80] for part in pattern.iter("path")) or "pattern"

    def _ink(self, role: str, state: _State) -> tuple[Color | None, float]:
        value = state.style.get(role, "black" if role == "fill" else "none")
        if value.startswith("url") and (server := self._target(value)) is not None:
            inks = (self.cascade.own(part) for part in server.iter())
            colors = (color_of(ink.get(name, "")) for ink in inks for name in ("fill", "stop-color", "stroke"))
            found = next((color for color in colors if color and color[1] and color[0] != WHITE), (WHITE, 1.0))
        elif (parsed := color_of(state.style.get("color", "black") if value == "currentColor" else value)) is None:
            return None, 1.0
        else:
            found = parsed
        alpha = found[1] * state.opacity * length(state.style.get(f"{role}-opacity"), default=1)
        return (found[0], round(alpha, 2)) if alpha >= _FAINTEST else (None, 1.0)

    def _gradient(self, element: Element, gradient: Element, state: _State) -> bool:
        """A bar with a gradient stays a shape too, so only a colour bar's many hues make a picture alone."""
        linked = self._target(link_of(gradient))
        stops = list(gradient.iter("stop")) or (list(linked.iter("stop")) if linked is not None else [])
        bare = Element(element.tag, {name: value for name, value in element.attrib.items() if name != "transform"})
        if stops and element.tag in ("rect", "path") and (box := self._extent(bare, state.matrix)):
            pixels = gradient_pixels(gradient, stops, self.cascade, state.matrix)
            self.scene.pictures.append(Picture(box, pixels, self._painter.turn()))
        return len(stops) > 3

    def _image(self, element: Element, state: _State) -> None:
        if (address := link_of(element)).startswith(("data:image/png", "data:image/jp")):
            box = moved_box(state.matrix, rectangle_of(element, self.scene.box))
            self.scene.pictures.append(Picture(box, image_pixels(address, state.matrix), self._painter.turn()))

    def _spelled(self, group: Element, state: _State, comment: str) -> bool:
        """Takes a group of glyph outlines as the text in the comment before it, which is how matplotlib writes."""
        glyphs = [child for child in group if child.tag != "defs"]
        stretch = math.hypot(*state.matrix[:2])
        is_flipped = state.matrix[0] * state.matrix[3] < state.matrix[1] * state.matrix[2]
        if not (glyphs and is_flipped and all(glyph.tag == "use" for glyph in glyphs)):
            return False
        ends = [box.right for glyph in glyphs[-3:] if (box := self._extent(glyph, IDENTITY))]
        line = line_at(
            speakable(html.unescape(comment.strip()).replace("- -", "--")),
            moved(state.matrix, 0, 0),
            (state.matrix[0] / stretch, state.matrix[1] / stretch),
            (max(ends, default=0) + 5) * stretch,
            _GLYPH_SIZE * stretch,
            self._ink("fill", state)[0] or BLACK,
            self._painter.turn(),
        )
        self.scene.texts += [line] if line else []
        return True
