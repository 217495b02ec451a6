"""Finds a figure's text: in a file beside the image, else inside the image, else by reading it."""

import base64
import binascii
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from chartdesc import api
from chartdesc.documents.slots import Source, Told
from chartdesc.errors import ChartdescError
from chartdesc.files import decoded, read_bytes
from chartdesc.images import format_of, texts_in
from chartdesc.model import Description

_OWN_WORDS, _DESCRIPTIONS = ".alt.txt", (".md", ".txt", ".json")
_STORED = "taken from inside the image"
_REMOTE = re.compile(r"//|[a-zA-Z][\w+.-]+:")


class _Found(NamedTuple):
    """`alt` is text that a person or another program wrote."""

    description: Description | None
    alt: str | None
    origin: str


def source_at(address: str, folder: Path) -> Source:
    """The image at a web address within a document. Nothing is fetched."""
    if address.startswith("data:"):
        head, _, data = address.partition(",")
        try:
            return Source(
                "an inline image",
                content=base64.b64decode(unquote(data)) if head.endswith(";base64") else unquote_to_bytes(data),
            )
        except binascii.Error:
            return Source("an inline image", problem="its data is damaged")
    if _REMOTE.match(address):
        return Source(address, problem="it is on the web, and nothing is fetched; keep a copy beside the document")
    names = dict.fromkeys((unquote(re.split(r"[?#]", address)[0]), address))
    if address.startswith("/"):
        # A site's root is some folder above the page.
        roots = (folder.absolute(), *folder.absolute().parents)
        return Source(address, tuple(root / name.lstrip("/") for root in roots for name in names))
    return Source(address, tuple(folder / name for name in names))


def beside(image: Path) -> list[Path]:
    """The files that may hold an image's text, the first choice first."""
    return (
        [Path(f"{stem}{ending}") for ending in (_OWN_WORDS, *_DESCRIPTIONS) for stem in (image, image.with_suffix(""))]
        if image.name
        else []
    )


class Describer:
    """Reads each image once, however often the document shows it."""

    def __init__(self, document: Path, max_chars: int = 250) -> None:
        self._document, self._max_chars = document, max_chars
        self._known: dict[tuple[Source, bool], Told] = {}

    def told(self, source: Source, is_long: bool = False) -> Told:
        """The texts, or a refusal that says why there are none."""
        if (source, is_long) not in self._known:
            self._known[source, is_long] = self._told(source, is_long)
        return self._known[source, is_long]

    def _told(self, source: Source, is_long: bool) -> Told:
        if source.problem:
            raise ChartdescError(source.problem)
        image = next(filter(os.path.isfile, source.paths), None)
        files = [
            file
            for path in ([image] if image else source.paths)
            for file in beside(path)
            if self._is_another_file(file)
        ]
        own = next((file for file in files if file.name.endswith(_OWN_WORDS)), None)
        written = " ".join(decoded(read_bytes(own)).split()) if own else None
        found = _Found(None, written, f"taken from {own and own.name}")
        try:
            if is_long or not found.alt:
                read = self._read(source, image, [file for file in files if not file.name.endswith(_OWN_WORDS)])
                found = found._replace(description=read.description) if found.alt else read
        except ChartdescError:
            if not found.alt:
                raise
        description = found.description
        doubt = None if found.alt or description is None else _doubt_of(description)
        told = Told(found.alt or self._worded(description), origin=found.origin, doubt=doubt)
        if not (is_long and description):
            return told
        from chartdesc.writers.html import details

        return replace(told, long=api.to_markdown(description), details=details(description))

    def _is_another_file(self, file: Path) -> bool:
        return os.path.isfile(file) and not (self._document.exists() and file.samefile(self._document))  # noqa: PTH113 - is_file can raise

    def _read(self, source: Source, image: Path | None, files: list[Path]) -> _Found:
        for file in files:
            # A file of data or an unrelated page may have the image's name too.
            if (file.suffix != ".json" or b'"format_version"' in read_bytes(file)) and _is_about_a_figure(
                found := api.load(file)
            ):
                return _Found(found, None, f"written from {file.name}")
        if image is None and source.content is None:
            raise ChartdescError("there is no such file")
        content = read_bytes(image) if image else source.content or b""
        if (kind := format_of(content)) is None:
            raise ChartdescError("it is no PNG, JPEG, SVG or PDF; put its description in a .md file of the same name")
        texts = texts_in(content)
        if texts.alt and not texts.stored:
            return _Found(None, " ".join(texts.alt.split()), _STORED)
        measured = "measured from its pixels" if kind in ("png", "jpeg") else "measured from its shapes"
        return _Found(api.from_bytes(content), None, _STORED if texts.stored else measured)

    def _worded(self, description: Description | None) -> str:
        assert description is not None
        chart = description.chart
        has_values = any(series.course or series.samples for panel in chart.panels for series in panel.series)
        is_named = (
            chart.title or any(axis.label for axis in chart.axes) or any(one.kind != "other" for one in chart.panels)
        )
        if description.doubts and not (has_values or is_named):
            raise ChartdescError(description.doubts[0])
        return api.alt_text(description, self._max_chars)


def _doubt_of(description: Description) -> str | None:
    outcomes = {panel.outcome for panel in description.chart.panels}
    if "measured" not in outcomes and "named" in outcomes:
        return "its values could not be read, so the text only names it"
    is_cut_short = any(one.cut_short for panel in description.chart.panels for one in panel.series)
    return next(iter(description.doubts), "an end of a line is hidden" if is_cut_short else None)


def _is_about_a_figure(description: Description) -> bool:
    return bool(
        description.chart.panels
        or description.chart.depicts
        or (description.prose.overview and not description.chart.subject)
    )
