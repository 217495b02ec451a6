"""Text inside image files. This package only moves strings in and out of their bytes."""

from collections.abc import Callable
from dataclasses import replace

from chartdesc.images import jpeg, pdf, png, svg
from chartdesc.images.likeness import are_alike, likeness_of
from chartdesc.images.texts import Texts

__all__ = ["Texts", "format_of", "pdf", "svg", "texts_in", "with_texts"]

_READERS: dict[str, Callable[[bytes], Texts]] = {"png": png.read, "jpeg": jpeg.read, "svg": svg.read, "pdf": pdf.read}
_WRITERS: dict[str, Callable[[bytes, Texts], bytes]] = {
    "png": png.write, "jpeg": jpeg.write, "svg": svg.write, "pdf": pdf.write,
}  # fmt: skip


def format_of(content: bytes) -> str | None:
    """ "png", "jpeg", "svg" or "pdf", by the content and not by a name."""
    if content.startswith(png.SIGNATURE):
        return "png"
    if content.startswith(jpeg.SIGNATURE):
        return "jpeg"
    return "pdf" if content.lstrip()[:5] == b"%PDF-" else "svg" if svg.is_svg(content) else None


def texts_in(content: bytes) -> Texts:
    """Whatever texts an image carries, unless it has been cropped or redrawn since they were written."""
    kind = format_of(content)
    texts = _READERS[kind](content) if kind else Texts()
    is_stale = kind and texts.likeness and not are_alike(texts.likeness, likeness_of(content, kind))
    return Texts() if is_stale else texts


def with_texts(content: bytes, texts: Texts) -> bytes:
    """The image with the texts inside. A PDF gets them as it is made, from `pdf.information`."""
    if (kind := format_of(content)) is None:
        return content
    return _WRITERS[kind](content, texts if kind == "svg" else replace(texts, likeness=likeness_of(content, kind)))
