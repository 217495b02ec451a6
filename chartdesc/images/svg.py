"""The title and description of an SVG file."""

import gzip
import re
import zlib

from chartdesc.errors import ChartdescError
from chartdesc.files import MAX_BYTES
from chartdesc.images.texts import Texts, escaped, unescaped

_GZIP = b"\x1f\x8b"
_PROLOG = r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE(?:[^\[>]|\[.*?\]\s*(?=>))*+>)*+"
_ROOT = re.compile(rf"\ufeff?{_PROLOG}<(?:\w+:)?svg\b(?:[^>\"']|\"[^\"]*\"|'[^']*')*+(?=>)", re.S)
_OWN = re.compile(r"(?:\s*<(title|desc)\b[^<>]*>([^<]*)</\1>)(?:\s*<(title|desc)\b[^<>]*>([^<]*)</\3>)?")
_STORED = re.compile(r'<metadata id="chartdesc-[\w-]*">([^<]*)</metadata>')


def source_of(content: bytes, most: int = MAX_BYTES) -> str:
    """The XML of a plain or gzipped file, or its first `most` bytes."""
    content = unpacked(content, most)
    is_wide = content[:2] in (b"\xff\xfe", b"\xfe\xff")
    declared = re.match(rb"<\?xml[^>]*encoding=[\"'](iso-8859-1|windows-1252)", content, re.I)
    return content[:most].decode("utf-16" if is_wide else "cp1252" if declared else "utf-8", "replace")


def unpacked(content: bytes, most: int = MAX_BYTES) -> bytes:
    """The file's bytes, without gzip."""
    try:
        return zlib.decompressobj(31).decompress(content, most) if content.startswith(_GZIP) else content
    except zlib.error:
        raise ChartdescError("it is a damaged gzip file; save the figure again") from None


def is_svg(content: bytes) -> bool:
    """Whether its first element is an svg."""
    return content.lstrip()[:1] in b"<\xef\xff\xfe\x1f" and _ROOT.match(source_of(content, 100_000)) is not None


def write(content: bytes, texts: Texts) -> bytes:
    """The ids depend on the text, so that several figures can stand in one page."""
    source = source_of(content)
    root = _ROOT.match(source)
    if root is None:
        return content
    name = f"chartdesc-{zlib.crc32(ascii(texts).encode()):08x}"
    attributes = f' role="img" aria-labelledby="{name}-title" aria-describedby="{name}-desc"'
    children = (
        f'\n <title id="{name}-title">{escaped(texts.alt or "")}</title>\n <desc '
        f'id="{name}-desc">{escaped(texts.long or "")}</desc>'
    )
    children += f'\n <metadata id="{name}">{escaped(texts.stored)}</metadata>' if texts.stored else ""
    result = f"{source[: root.end()]}{attributes}>{children}{source[root.end() + 1 :]}".encode()
    return gzip.compress(result, mtime=0) if content.startswith(_GZIP) else result


def read(content: bytes) -> Texts:
    """A title counts as alt text only under role="img", since many tools write their own name there."""
    source = source_of(content)
    root, stored = _ROOT.match(source), _STORED.search(source)
    if root and stored and re.search(r"<(?:\w+:)?(?:svg|g)\b", source[root.end() : stored.start()]):
        # It belongs to one part of a composed figure.
        stored = None
    own = _OWN.match(source, root.end() + 1) if root and re.search(r"role=[\"']img", root[0]) else None
    found = {own[1]: unescaped(own[2]), own[3]: unescaped(own[4] or "")} if own else {}
    return Texts(found.get("title") or None, found.get("desc") or None, unescaped(stored[1]) if stored else None)
