"""The public functions. Each imports what it needs when called, so that reading text never loads matplotlib."""

from __future__ import annotations

import os
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Protocol

from chartdesc.errors import ChartdescError
from chartdesc.files import IMAGE_ENDINGS, decoded, read_bytes
from chartdesc.model import Description, Finding, Section

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Drawable(Protocol):
    """A matplotlib Figure or Axes, or a seaborn grid."""

    @property
    def figure(self) -> Any: ...


def parse(text: str) -> Description:
    """Read a description's text. Numbers that were not understood are in the result's `unread`."""
    from chartdesc.readers.text import read_text

    if not isinstance(text, str):
        raise ChartdescError(f"parse takes a description's text, not a {type(text).__name__}; use load for a file")
    return read_text(text)


def load(
    path: str | os.PathLike[str],
    *,
    page: int | None = None,
    figure: int | None = None,
    model: str | None = None,
    base_url: str | None = None,
    timeout: float = 300,
) -> Description:
    """Read a description's text, a Description's JSON, or a figure's file.

    Where a PDF has several charts, choose one by its `page`, or by the number of its `figure`. With a `model` and the
    `base_url` of its server, the picture is sent there, and the result is what the model says.
    """
    try:
        content = read_bytes(Path(path))
        if model or base_url:
            return from_model(content, page, figure, model, base_url, timeout)
        return from_bytes(content, Path(path).suffix, page, figure)
    except ChartdescError as error:
        raise ChartdescError(f"{os.fspath(path)}: {error}") from None


def from_model(
    content: bytes,
    page: int | None = None,
    figure: int | None = None,
    model: str | None = None,
    base_url: str | None = None,
    timeout: float = 300,
) -> Description:
    """What a vision model says about a picture. Nothing else in chartdesc uses the network."""
    from chartdesc import images
    from chartdesc.readers.drawings import picture_of
    from chartdesc.readers.vision import Server

    if not (model and base_url):
        raise ChartdescError("a vision model needs both its name and its server; give --model and --base-url")
    if (kind := images.format_of(content)) not in ("png", "jpeg", "pdf"):
        raise ChartdescError("a vision model takes a PNG, JPEG or PDF; leave out --model, or save it as one of those")
    answer = Server(model, base_url, timeout).describe(picture_of(content, kind, page, figure))
    description = parse(answer.text)
    if answer.is_cut:
        description.doubts.append("the model's answer was cut off; raise the server's limit on tokens")
    return description


def from_bytes(content: bytes, ending: str = "", page: int | None = None, figure: int | None = None) -> Description:
    """Read a file's content. Images are known by their content, and JSON by its ending or its first character."""
    from chartdesc import images
    from chartdesc.readers.stored import read_json

    kind, is_chosen = images.format_of(content), {page, figure} - {None, 1}
    if is_chosen and kind != "pdf":
        raise ChartdescError("only a PDF has pages and figures to choose from; leave out --page and --figure")
    if kind:
        if not is_chosen and (stored := images.texts_in(content).stored):
            return read_json(stored)
        from chartdesc.readers.drawings import read_drawing

        return read_drawing(content, kind, page, figure)
    if ending.lower() in IMAGE_ENDINGS:
        raise ChartdescError(f"it is empty, damaged or no {ending[1:].upper()} file; save or download it again")
    text = decoded(content)
    return read_json(text) if is_json(text, ending) else parse(text)


def is_json(text: str, ending: str) -> bool:
    """Whether a file with this text and ending is read as JSON."""
    return bool(text.strip()) and (ending.lower() == ".json" or text.lstrip().startswith(('{"', "{\n", "{\r")))


def savefig(
    figure: Drawable,
    path: str | os.PathLike[str] | IO[Any],
    *,
    alt: str | None = None,
    description: Description | None = None,
    embed_data: bool = False,
    **options: Any,
) -> None:
    """Save as `Figure.savefig` does, with alt text and a description inside a PNG, SVG, PDF or JPEG file.

    `alt` and `description` take the place of those read from the figure. The plotted samples go in only with
    `embed_data`. A figure that cannot be described is saved all the same, with a warning.
    """
    from chartdesc.saving import save
    from chartdesc.writers.published import texts_for

    whole = _figure_of(figure)
    save(whole.savefig, path, lambda: texts_for(description or from_figure(whole), alt, embed_data), options)


def from_figure(figure: Drawable) -> Description:
    """Read a matplotlib Figure, one of its Axes or a seaborn grid. The figure is neither drawn nor changed."""
    from matplotlib.axes import Axes

    from chartdesc.readers.artists import read_figure

    return read_figure(_figure_of(figure), only=figure if isinstance(figure, Axes) else None)


def _figure_of(drawn: Drawable) -> Figure:
    from matplotlib.figure import Figure

    whole: Any = drawn
    while not isinstance(whole, Figure):
        if (whole := getattr(whole, "figure", None)) is None:
            raise ChartdescError(
                f"a matplotlib Figure or Axes, or a seaborn grid, is needed, not a {type(drawn).__name__}"
            )
    return whole


def to_rows(description: Description | Drawable) -> list[dict[str, Any]]:
    """One dict for each value that the source gives. Nothing is interpolated or guessed."""
    from chartdesc.writers.rows import rows

    return rows(_described(description).chart)


def to_markdown(
    description: Description | Drawable,
    *,
    prose: bool = True,
    section: Section | None = None,
    template: str | os.PathLike[str] | None = None,
) -> str:
    """The five-section description, or one `section` of it.

    With `prose` the author's words are kept; without, everything is worded afresh from the facts. `template` is a
    jinja2 file that lays out the text in place of the built-in one.
    """
    from chartdesc.writers.markdown import markdown

    description = _described(description)
    if prose and not _prose_tells_the_facts(description):
        stale = {"components": None, "analysis": None}
        description = description.model_copy(update={"prose": description.prose.model_copy(update=stale)})
    return markdown(description, prose, section, None if template is None else Path(template))


def _prose_tells_the_facts(description: Description) -> bool:
    """False once a fact has been edited, when the author's components and analysis would be out of date."""
    from chartdesc.readers.stored import prose_digest_of

    if description.prose.components is None and description.prose.analysis is None:
        return True
    return prose_digest_of(description) == description.chart.digest()


def alt_text(description: Description | Drawable, max_chars: int = 250) -> str:
    """Plain alt text of at most `max_chars` characters: the kind and subject, then the main finding."""
    from chartdesc.writers.alt import alt_text as write

    return write(_described(description), max_chars)


def plot(description: Description | Drawable) -> Figure:
    """Draw the chart on a new matplotlib Figure, without pyplot."""
    from chartdesc.writers.plot import plot as draw

    return draw(_described(description))


def check(description: Description | Drawable, against: Description | Drawable | None = None) -> list[Finding]:
    """Where a description disagrees with itself, and with the real figure if that is given, in the text's order."""
    from chartdesc.checks import findings_in
    from chartdesc.readers.text.claims import read_claims
    from chartdesc.readers.text.claims.spoken import speech_of

    description, truth = _described(description), None if against is None else _described(against)
    reading = _beside(description, truth) if truth else description
    is_heard = truth is not None and truth.chart.measured and _prose_tells_the_facts(description)
    speech = speech_of(description, truth.chart) if truth and is_heard else None
    return findings_in(reading, read_claims(reading), truth, description, speech)


def _beside(description: Description, truth: Description) -> Description:
    """The text as one who sees the figure would read it. What was read in full and for certain stays."""
    from chartdesc.readers.text.rereading import reread

    is_doubtful = description.unread or description.inferred or not description.chart.legend.entries
    is_one_panel = len(truth.chart.panels) == 1 == len(description.chart.panels)
    if not (is_doubtful and is_one_panel and truth.chart.measured and _prose_tells_the_facts(description)):
        return description
    return reread(description, to_markdown(truth, prose=False, section="components"))


def _described(given: Description | Drawable) -> Description:
    if isinstance(given, Description):
        return given
    if hasattr(given, "figure"):
        return from_figure(given)
    raise ChartdescError(
        f"a Description or a figure is needed, not a {type(given).__name__}; make one with parse or load"
    )
