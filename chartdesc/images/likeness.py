"""A thumbnail of a figure, by which its stored texts are known to be still its own."""

import base64
import io
from typing import Any

_SIDE = 18
_MOST_APART = 7
"""Of 255. Resizing and compressing change a thumbnail by less; another bar or line changes it by more."""
LENGTH = len(base64.b64encode(bytes(_SIDE**2)))


def likeness_of(content: bytes, kind: str) -> str | None:
    """Of a PNG, a JPEG or a PDF of one page. None for a file that shows no one picture."""
    from PIL import Image

    from chartdesc.images.pdf import opened

    picture: Any
    if kind == "pdf":
        with opened(content) as document:
            if len(document) != 1:
                return None
            picture = document[0].render(scale=400 / max(*document[0].get_size(), 1)).to_pil()
    else:
        try:
            picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
            picture.load()
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return None
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    small = picture.convert("L").resize((_SIDE, _SIDE), Image.Resampling.BILINEAR)
    return base64.b64encode(small.tobytes()).decode()


def are_alike(first: str, second: str | None) -> bool:
    """Whether two thumbnails are of one figure."""
    try:
        one, other = base64.b64decode(first), base64.b64decode(second or "")
    except ValueError:
        return False
    return len(one) == len(other) and all(abs(a - b) <= _MOST_APART for a, b in zip(one, other, strict=True))
