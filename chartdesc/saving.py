"""Saves a figure as matplotlib does, with its texts inside."""

from __future__ import annotations

import io
import os
import warnings
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from chartdesc.files import write_whole
from chartdesc.images import Texts, pdf, with_texts

if TYPE_CHECKING:
    from collections.abc import Callable

Target = str | os.PathLike[str] | IO[Any]
_HOLDING_TEXT = ("png", "svg", "svgz", "pdf", "jpg", "jpeg")


def save(draw: Callable[..., object], target: Target, describe: Callable[[], Texts], options: dict[str, Any]) -> None:
    """`draw` is the figure's own savefig. A figure that cannot be described is saved all the same, with a warning."""
    path, kind = _destination(target, options.get("format"))
    texts = None
    if kind not in _HOLDING_TEXT or not (path or hasattr(target, "write")):
        warnings.warn(
            f"chartdesc: the figure is saved without its text, which only a {', '.join(_HOLDING_TEXT)} file "
            "of its own can hold",
            stacklevel=3,
        )
    else:
        try:
            texts = describe()
        except Exception as error:
            warnings.warn(
                f"chartdesc: the figure is saved without its text ({type(error).__name__}: {error})", stacklevel=3
            )
    if texts is None:
        draw(target, **options)
    elif path:
        write_whole(path, rendered(draw, kind, texts, options))
    else:
        stream: Any = target
        content = rendered(draw, kind, texts, options)
        stream.write(content.decode() if isinstance(target, io.TextIOBase) else content)


def _destination(target: Target, given: str | None) -> tuple[Path | None, str]:
    """The file and its format. As in matplotlib, a name with no ending gets the default one."""
    import matplotlib

    default = str(matplotlib.rcParams["savefig.format"])
    if not isinstance(target, str | os.PathLike):
        return None, (given or default).lower()
    path = Path(target)
    if given or path.suffix:
        return path, (given or path.suffix[1:]).lower()
    return Path(f"{str(path).rstrip('.')}.{default}"), default


def rendered(draw: Callable[..., object], kind: str, texts: Texts | None, options: dict[str, Any]) -> bytes:
    """The file's bytes. The caller's own metadata wins over ours."""
    file, options = io.BytesIO(), options | {"format": kind}
    if texts and kind == "pdf":
        options["metadata"] = pdf.information(texts) | (options.get("metadata") or {})
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Unknown infodict keyword: '(AltText|LongDescription|ChartDescription|ChartLikeness)'"
        )
        draw(file, **options)
    return with_texts(file.getvalue(), texts) if texts else file.getvalue()
