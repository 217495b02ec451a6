"""What an image carries, and the XMP packet in which photo formats hold it."""

import html
import re
from dataclasses import dataclass

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PACKET = (
    '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" '
    'xmlns:Iptc4xmpCore="http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/" xmlns:chartdesc="urn:chartdesc:1/">'
    '{}</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="r"?>'
)
_ALT, _LONG, _STORED, _LIKENESS = (
    "Iptc4xmpCore:AltTextAccessibility",
    "Iptc4xmpCore:ExtDescrAccessibility",
    "chartdesc:Description",
    "chartdesc:Likeness",
)


@dataclass(frozen=True)
class Texts:
    """The alt text, the long description, a Description's JSON, and a thumbnail of the figure that they are of."""

    alt: str | None = None
    long: str | None = None
    stored: str | None = None
    likeness: str | None = None


def escaped(text: str) -> str:
    """The text as XML, without the characters that XML forbids."""
    return html.escape(_NOT_IN_XML.sub(" ", text), quote=False)


def unescaped(xml: str) -> str:
    """The text of some XML that has no elements."""
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), xml)


def as_xmp(texts: Texts) -> bytes:
    """IPTC's two accessibility properties, and the JSON if there is any."""
    parts = [
        f'<{name}><rdf:Alt><rdf:li xml:lang="x-default">{escaped(text)}</rdf:li></rdf:Alt></{name}>'
        for name, text in ((_ALT, texts.alt), (_LONG, texts.long))
        if text
    ]
    own = ((_STORED, texts.stored), (_LIKENESS, texts.likeness))
    parts += [f"<{name}>{escaped(text)}</{name}>" for name, text in own if text]
    return _PACKET.format("".join(parts)).encode()


def from_xmp(packet: bytes) -> Texts:
    """The same back, also from a packet that another tool wrote."""
    xml = packet.decode("utf-8", "replace")
    names = (_ALT, _LONG, _STORED, _LIKENESS)
    found = (re.search(rf"<{name}>\s*(?:<rdf:Alt>\s*<rdf:li[^<>]*>)?([^<]*)", xml) for name in names)
    return Texts(*(unescaped(one[1]) or None if one else None for one in found))
