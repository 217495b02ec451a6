"""The cascade: attributes, style sheets and inline styles, and the values in them."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2 import color4

from chartdesc.readers.drawings.geometry import IDENTITY, Matrix, times
from chartdesc.readers.drawings.scene import Color

Style = dict[str, str]
INHERITED = frozenset((
    "fill", "stroke", "color", "stroke-width", "stroke-dasharray", "fill-opacity", "stroke-opacity", "font-size",
    "text-anchor", "visibility", "dominant-baseline", "alignment-baseline", "marker", "marker-start", "marker-mid",
    "marker-end",
))  # fmt: skip
_OWN = frozenset((
    "opacity", "display", "clip-path", "transform", "vector-effect", "baseline-shift", "stop-color", "stop-opacity",
    "transform-origin", "transform-box", "mask",
))  # fmt: skip
_WANTED = INHERITED | _OWN | {"font"}
GEOMETRY = frozenset(("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"))
"""Attributes that a style may set too."""
_IMPORTANT = "!"
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*(?:\([^()]*\))?[^()]*))?\)")
_OTHER_MEDIA = re.compile(r"(?i)(?<!not )\bprint\b|\bdark\b|\bspeech\b|max-width|forced-colors")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_UNITS = {"pt": 4 / 3, "pc": 16.0, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96.0, "rem": 16.0}
_BY_XYZ = ("lab", "lch", "oklab", "oklch")
_FROM_XYZ = ((3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570))
_FONT_SIZE = re.compile(r"[\d.]+(?:px|pt|em|%)")


class Cascade:
    """Gives each element's own properties. A property whose name opens with "!" is an important one."""

    def __init__(self, root: Element) -> None:
        self._ruled: dict[Element, Style] = {}
        sheets = "\n".join("".join(sheet.itertext()) for sheet in root.iter("style"))
        matcher, is_needed = cssselect2.Matcher(), False
        for rule in _rules(tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True)):
            if declared := _declared(tinycss2.serialize(rule.content)):
                try:
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declared)
                        is_needed = True
                except cssselect2.SelectorError:
                    continue
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree() if is_needed else ():
            matches = matcher.match(wrapper)
            self._ruled[wrapper.etree_element] = {
                name: value for *_, pseudo, declared in matches if not pseudo for name, value in declared.items()
            }

    def own(self, element: Element, parent: Style | None = None) -> Style:
        """Inline style wins over a sheet, and a sheet over an attribute. `parent` has the variables."""
        style = {name: value for name, value in element.attrib.items() if name in _WANTED}
        style |= self._ruled.get(element, {})
        if inline := element.get("style"):
            style |= _declared(inline)
        style |= {name[1:]: value for name, value in style.items() if name[0] == _IMPORTANT}
        return {
            name: _resolved(value, (parent or {}) | style) if "var(" in value else value
            for name, value in style.items()
            if value != "inherit"
        }


def _rules(sheet: list[Any]) -> Iterator[Any]:
    """Those that hold on a light screen."""
    for rule in sheet:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer", "supports") and rule.content:
            is_elsewhere = _OTHER_MEDIA.search(tinycss2.serialize(rule.prelude))
            yield from () if is_elsewhere else _rules(tinycss2.parse_rule_list(rule.content, True, True))


def _resolved(value: str, variables: Style) -> str:
    """A variable may stand for another, a few times over."""
    for _ in range(4):
        value = _VARIABLE.sub(lambda found: variables.get(found[1], found[2] or "").strip()[:200], value[:1000])
    return value


@lru_cache(maxsize=4096)
def _declared(css: str) -> Style:
    style = {
        _IMPORTANT * one.important + (one.name if one.name.startswith("--") else one.lower_name): (
            tinycss2.serialize(one.value).strip()
        )
        for one in tinycss2.parse_declaration_list(css, skip_comments=True, skip_whitespace=True)
        if one.type == "declaration"
        and (one.lower_name in _WANTED or one.lower_name in GEOMETRY or one.name[:2] == "--")
    }
    size = _FONT_SIZE.search(style.get("font", ""))
    return {"font-size": size[0]} | style if size else style


def inherited(parent: Style, own: Style) -> Style:
    """What an element hands down, with the font's size worked out."""
    handed = {name: value for name, value in own.items() if name in INHERITED or name.startswith("--")}
    if not handed:
        return parent
    style = parent | handed
    if "font-size" in own:
        outer = length(parent.get("font-size"), default=16)
        style["font-size"] = str(length(own["font-size"], outer, outer, outer))
    return style


def numbers(text: str | None) -> list[float]:
    """Every number in a list."""
    return [float(number) for number in _NUMBER.findall(text or "")]


def length(text: str | None, whole: float = 1.0, em: float = 16.0, default: float = 0.0) -> float:
    """In user units. A percentage is of `whole`."""
    found = _NUMBER.match(text.strip()) if text else None
    if not (text and found):
        return default
    unit = text.strip()[found.end() :]
    scale = whole / 100 if unit == "%" else em if unit == "em" else em / 2 if unit == "ex" else _UNITS.get(unit, 1.0)
    return float(found[0]) * scale


@lru_cache(maxsize=4096)
def color_of(text: str) -> tuple[Color, float] | None:
    """A colour and its opacity; None for "none"."""
    parsed = (102, 51, 153) if text.lower() == "rebeccapurple" else color4.parse_color(text)
    if isinstance(parsed, tuple) or not isinstance(parsed, color4.Color):
        return (parsed, 1.0) if isinstance(parsed, tuple) else None
    if parsed.space in ("srgb", "hsl", "hwb"):
        parts = parsed.to("srgb").coordinates
    else:
        # tinycss2 takes the other spaces only as far as XYZ.
        own = (
            parsed.to("xyz-d50" if parsed.space in ("lab", "lch") else "xyz-d65") if parsed.space in _BY_XYZ else parsed
        )
        values = [part or 0 for part in own.coordinates]
        linear = (sum(a * b for a, b in zip(row, values, strict=True)) for row in _FROM_XYZ)
        parts = values if own is parsed else [max(part, 0) ** (1 / 2.2) for part in linear]
    red, green, blue = (round(255 * min(max(part or 0, 0), 1)) for part in parts)
    return (red, green, blue), parsed.alpha


def transform_of(text: str) -> Matrix:
    """The matrix of a transform attribute."""
    matrix = IDENTITY
    for name, inside in re.findall(r"(\w+)\s*\(([^)]*)\)", text):
        if values := numbers(inside):
            matrix = times(_step(name, values), matrix)
    return matrix


def _step(name: str, values: list[float]) -> Matrix:
    first, second, third, *_ = (*values, 0, 0)
    if name[-1] in "XY" and name[:-1] in ("translate", "scale"):
        other = float(name[:-1] == "scale")
        return _step(name[:-1], [first, other] if name[-1] == "X" else [other, first])
    if name in ("translate", "translate3d"):
        return 1, 0, 0, 1, first, second
    if name == "scale":
        return first, 0, 0, second if len(values) > 1 else first, 0, 0
    if name == "matrix" and len(values) == 6:
        return first, second, third, values[3], values[4], values[5]
    cos, sin = math.cos(math.radians(first)), math.sin(math.radians(first))
    if name == "rotate":
        return cos, sin, -sin, cos, second * (1 - cos) + third * sin, third * (1 - cos) - second * sin
    skew = math.tan(math.radians(first))
    return 1, skew * (name == "skewY"), skew * (name == "skewX"), 1, 0, 0
