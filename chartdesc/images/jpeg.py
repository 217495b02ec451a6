"""The XMP segment of a JPEG file."""

import struct
from dataclasses import replace

from chartdesc.images.texts import Texts, as_xmp, from_xmp

SIGNATURE = b"\xff\xd8\xff"
_XMP = b"http://ns.adobe.com/xap/1.0/\0"
_LONGEST_SEGMENT = 65_533


def write(content: bytes, texts: Texts) -> bytes:
    """A segment is short, so the JSON and then the long description are left out where they do not fit."""
    choices = (texts, replace(texts, stored=None), replace(texts, stored=None, long=None), Texts())
    body = next(body for choice in choices if len(body := _XMP + as_xmp(choice)) <= _LONGEST_SEGMENT)
    at = 4 + struct.unpack_from(">H", content, 4)[0] if content[3] == 0xE0 else 2
    return content[:at] + b"\xff\xe1" + struct.pack(">H", len(body) + 2) + body + content[at:]


def read(content: bytes) -> Texts:
    """The texts of the first XMP segment."""
    start = content.find(_XMP)
    return (
        Texts() if start < 2 else from_xmp(content[start : start + struct.unpack_from(">H", content, start - 2)[0] - 2])
    )
