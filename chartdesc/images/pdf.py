"""The document information of a PDF file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from chartdesc.errors import ChartdescError
from chartdesc.images.likeness import LENGTH
from chartdesc.images.texts import Texts

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument

_KEYS = ("AltText", "LongDescription", "ChartDescription", "ChartLikeness")
_BLANK = "A" * LENGTH


def information(texts: Texts) -> dict[str, str]:
    """The entries to make it with. Viewers show Subject, and keep the others."""
    entries = zip(("Subject", *_KEYS), (texts.alt, texts.alt, texts.long, texts.stored, _BLANK), strict=True)
    return {key: text.encode("utf-8", "replace").decode() for key, text in entries if text}


def write(content: bytes, texts: Texts) -> bytes:
    """Fills in the thumbnail, for which `information` left room of just its length."""
    return content.replace(f"({_BLANK})".encode(), f"({texts.likeness or _BLANK})".encode(), 1)


def opened(content: bytes) -> PdfDocument:
    """The document, or a refusal that says why not."""
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise ChartdescError("it is an encrypted PDF; save a copy without the password") from None
        raise ChartdescError("it is a damaged or cut-off PDF; save or download it again") from None


def read(content: bytes) -> Texts:
    """Only our own entries count, since a Subject may be about anything. They are of a document of one page."""
    with opened(content) as document:
        return Texts(*(document.get_metadata_value(key) or None for key in _KEYS if len(document) == 1))
