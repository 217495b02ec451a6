"""A Sphinx extension that gives alt text to each plot and image that has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from docutils import nodes
from matplotlib.figure import Figure
from matplotlib.sphinxext.plot_directive import PlotDirective
from sphinx.application import Sphinx
from sphinx.util import logging

from chartdesc import api
from chartdesc.documents.slots import Source
from chartdesc.documents.sources import Describer, beside, source_at
from chartdesc.errors import ChartdescError
from chartdesc.saving import save
from chartdesc.writers.published import texts_for

__all__ = ["setup"]

_LOGGER = logging.getLogger(__name__)
# Sphinx works out where each image is at 500.
_AFTER_IMAGES_ARE_FOUND = 600


@contextmanager
def _saving_with_text() -> Iterator[None]:
    """The plot directive has no hook between running a script and saving its figures."""
    plain = Figure.savefig

    def savefig(figure: Figure, target: Any, **options: Any) -> None:
        save(partial(plain, figure), target, lambda: texts_for(api.from_figure(figure)), options)

    Figure.savefig = savefig  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        Figure.savefig = plain  # type: ignore[method-assign]


class _DescribedPlot(PlotDirective):  # type: ignore[misc, unused-ignore]
    """Saves its figures with their text inside, from where `_fill_in` takes it."""

    def run(self) -> Any:
        with _saving_with_text():
            return super().run()  # type: ignore[no-untyped-call, unused-ignore]


def _take_over_plots(app: Sphinx) -> None:
    if "matplotlib.sphinxext.plot_directive" in app.extensions:
        app.add_directive("plot", _DescribedPlot, override=True)


def _fill_in(app: Sphinx, document: nodes.document) -> None:
    describer = Describer(Path(app.env.doc2path(app.env.docname)), app.config.chartdesc_max_chars)
    for image in document.findall(nodes.image):
        # MyST gives every image an empty alt text, and reStructuredText only those that are marked as decoration.
        if image.get("alt") or ("alt" in image and not str(document.get("source", "")).endswith((".md", ".ipynb"))):
            continue
        candidates: dict[str, str] = image.get("candidates", {})
        files = tuple(Path(app.srcdir, name) for kind, name in candidates.items() if kind != "?")
        for file in (one for path in files for one in beside(path) if one.is_file()):
            app.env.note_dependency(str(file))
        try:
            told = describer.told(Source(image["uri"], files) if files else source_at(image["uri"], Path(app.srcdir)))
        except ChartdescError as error:
            _LOGGER.warning(
                "%s has no alt text: %s", image["uri"][:80], error, location=image, type="chartdesc", subtype="alt"
            )
            continue
        image["alt"] = told.alt
        # No warning, which would stop a build that is run with -W.
        remark = f"; look at it: {told.doubt}" if told.doubt else ""
        _LOGGER.info("alt text of %s: %s%s", image["uri"][:80], told.origin, remark, location=image)


def setup(app: Sphinx) -> dict[str, Any]:
    """Called by Sphinx."""
    app.add_config_value("chartdesc_max_chars", 250, "env")
    app.connect("builder-inited", _take_over_plots)
    app.connect("doctree-read", _fill_in, priority=_AFTER_IMAGES_ARE_FOUND)
    return {"version": version("chartdesc"), "parallel_read_safe": True, "parallel_write_safe": True}
