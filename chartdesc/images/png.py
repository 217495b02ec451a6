"""Text chunks of a PNG file."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace

from chartdesc.errors import ChartdescError
from chartdesc.files import MAX_BYTES
from chartdesc.images.texts import Texts, as_xmp, from_xmp

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_AFTER_HEADER = len(SIGNATURE) + 25
_XMP, _STORED = b"XML:com.adobe.xmp", b"chartdesc"


def write(content: bytes, texts: Texts) -> bytes:
    """A Description chunk that the file has already stays."""
    chunks = [_chunk(_XMP, as_xmp(replace(texts, stored=None)))]
    if texts.alt and b"Description" not in dict(_text_chunks(content)):
        chunks.insert(0, _chunk(b"Description", texts.alt.encode("utf-8", "replace")))
    if texts.stored:
        chunks.append(_chunk(_STORED, texts.stored.encode(), is_packed=True))
    return content[:_AFTER_HEADER] + b"".join(chunks) + content[_AFTER_HEADER:]


def _chunk(keyword: bytes, text: bytes, is_packed: bool = False) -> bytes:
    # Pillow refuses a whole image for one packed chunk that unpacks to over a megabyte.
    is_packed = is_packed and len(text) < 1_000_000
    body = b"iTXt" + keyword + bytes([0, is_packed, 0, 0, 0]) + (zlib.compress(text) if is_packed else text)
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def read(content: bytes) -> Texts:
    """XMP's alt text comes before the Description chunk."""
    chunks = dict(_text_chunks(content))
    texts = from_xmp(chunks.get(_XMP, "").encode())
    return replace(texts, alt=texts.alt or chunks.get(b"Description"), stored=chunks.get(_STORED) or texts.stored)


def _text_chunks(content: bytes) -> Iterator[tuple[bytes, str]]:
    at = len(SIGNATURE)
    while at + 12 <= len(content):
        length, kind = struct.unpack_from(">I4s", content, at)
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            keyword, _, rest = content[at + 8 : at + 8 + length].partition(b"\0")
            if keyword in (_XMP, _STORED, b"Description"):
                yield keyword, _text(kind, rest)
        at += length + 12


def _text(kind: bytes, rest: bytes) -> str:
    if kind != b"iTXt":
        return (_unpacked(rest[1:]) if kind == b"zTXt" else rest).decode("latin-1")
    text = rest[2:].split(b"\0", 2)[-1]
    return (_unpacked(text) if rest[:1] == b"\1" else text).decode("utf-8", "replace")


def _unpacked(packed: bytes) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, MAX_BYTES)
    except zlib.error:
        raise ChartdescError("the text inside it is damaged; save the figure again") from None
