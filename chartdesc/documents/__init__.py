"""Puts alt text into documents. Each format finds its figures and says what to insert, and nothing else is touched."""

import codecs
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from chartdesc.documents import html, latex, markdown, notebook
from chartdesc.documents.slots import Edit, Slot, Told
from chartdesc.documents.sources import Describer
from chartdesc.errors import ChartdescError

__all__ = ["ENDINGS", "Annotation", "Options", "annotate", "undescribed"]

_FINDERS: dict[str, Callable[[str, Path], Iterable[Slot]]] = {
    ".ipynb": notebook.slots, ".md": markdown.slots, ".markdown": markdown.slots, ".rmd": markdown.slots,
    ".qmd": markdown.quarto_slots, ".html": html.slots, ".htm": html.slots, ".xhtml": html.slots, ".tex": latex.slots,
}  # fmt: skip
ENDINGS = tuple(_FINDERS)
_WIDE = ((codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be"))


@dataclass(frozen=True)
class Options:
    """What to add, and whether it may replace what is there."""

    overwrite: bool = False
    long: bool = False
    max_chars: int = 250


@dataclass
class Annotation:
    """The new document, as text and as bytes. `skipped` has each figure's line, name and cause.

    `told` has the line and name of each figure that was given alt text, and that text with its origin.
    """

    before: str
    after: str = ""
    content: bytes = b""
    described: int = 0
    skipped: list[tuple[int, str, str]] = field(default_factory=list)
    told: list[tuple[int, str, Told]] = field(default_factory=list)


def annotate(content: bytes, path: Path, options: Options) -> Annotation:
    """Describes each figure that needs it. One that cannot be read is skipped."""
    text, encoding = _decoded(content)
    result, describer = Annotation(text), Describer(path, options.max_chars)
    edits: list[Edit] = []
    for slot in _slots(text, path):
        needs_alt = options.overwrite or not slot.has_alt
        needs_long = options.long and slot.with_long is not None and (options.overwrite or not slot.has_long)
        if not (needs_alt or needs_long):
            continue
        try:
            told = describer.told(slot.source, needs_long)
        except ChartdescError as error:
            result.skipped.append((_line(text, slot), slot.source.name, str(error)))
            continue
        own = slot.with_alt(told) if needs_alt else []
        own += slot.with_long(told, needs_alt) if needs_long and slot.with_long and (told.long or needs_alt) else []
        result.described += any(text[edit.start : edit.end] != edit.text for edit in own)
        result.told += [(_line(text, slot), slot.source.name, told)] * needs_alt
        edits += own
    result.after = _applied(text, edits)
    result.content = result.after.encode(encoding, "surrogatepass" if "16" in encoding else "xmlcharrefreplace")
    return result


def undescribed(content: bytes, path: Path) -> list[tuple[int, str]]:
    """The line and name of each figure that has no alt text."""
    text, _ = _decoded(content)
    return [(_line(text, slot), slot.source.name) for slot in _slots(text, path) if not slot.has_alt]


def _slots(text: str, path: Path) -> list[Slot]:
    find = _FINDERS.get(path.suffix.lower())
    if find is None:
        raise ChartdescError(f"its ending names no document that can be annotated; use {', '.join(ENDINGS)}")
    return sorted(find(text, path), key=lambda slot: slot.offset)


def _decoded(content: bytes) -> tuple[str, str]:
    """Text that gives the very same bytes again. Latin-1 does so for any encoding of one byte."""
    for encoding in (*(name for mark, name in _WIDE if content.startswith(mark)), "utf-8"):
        try:
            return content.decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return content.decode("latin-1"), "latin-1"


def _line(text: str, slot: Slot) -> int:
    return text.count("\n", 0, slot.offset) + 1


def _applied(text: str, edits: list[Edit]) -> str:
    parts, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        parts += [text[done : edit.start], edit.text]
        done = max(done, edit.end)
    return "".join([*parts, text[done:]])
