"""The command that shows how a text or a figure was read."""

from pathlib import Path

import click

from chartdesc import api
from chartdesc.cli.reading import content_of
from chartdesc.cli.streams import give, input_argument, naming, output_option
from chartdesc.errors import ChartdescError
from chartdesc.files import IMAGE_ENDINGS, decoded


@click.command()
@input_argument
@click.option(
    "--line", "lines", type=click.IntRange(min=1), multiple=True, metavar="N", help="Only this line; may be repeated."
)
@click.option("--number", "numbers", multiple=True, metavar="N", help="Only this number, as written; may be repeated.")
@click.option("--unread", "only_unread", is_flag=True, help="Only the numbers that were not read.")
@click.option("--all", "in_full", is_flag=True, help="Every candidate for a series or a place, with all its evidence.")
@click.option("--page", type=click.IntRange(min=1), metavar="N", help="The page of a PDF.")
@click.option("--figure", type=click.IntRange(min=1), metavar="N", help="The figure of a PDF.")
@output_option
def explain(
    source: str,
    lines: tuple[int, ...],
    numbers: tuple[str, ...],
    only_unread: bool,
    in_full: bool,
    page: int | None,
    figure: int | None,
    output: str | None,
) -> None:
    """Say what each number of a text was taken for, or draw what was found in a figure.

    Each number of a text is in a row, is not data, or is unread. For a figure, give -o FILE.png.
    """
    from chartdesc import images

    with naming(source):
        content = content_of(source)
        if kind := images.format_of(content):
            explanation: str | bytes = _overlay(content, kind, page, figure, output)
        else:
            from chartdesc.readers.text.explaining import report

            text = _text_in(content, Path(source).suffix)
            explanation = report.explain(text, report.Selection(lines, numbers, only_unread), in_full)
    give(explanation, output, source)


def _overlay(content: bytes, kind: str, page: int | None, figure: int | None, output: str | None) -> bytes:
    from chartdesc.readers.drawings import explain_drawing

    if not (output or "").lower().endswith(".png"):
        raise ChartdescError("it is a figure, whose reading is shown as a picture; give -o overlay.png")
    return explain_drawing(content, kind, page, figure)


def _text_in(content: bytes, ending: str) -> str:
    remedy = "and only a text or a figure can be explained; give a description (.md, .txt) or an image"
    if ending.lower() in IMAGE_ENDINGS:
        raise ChartdescError("it is a damaged or cut-off image; save or download it again")
    text = decoded(content)
    if api.is_json(text, ending):
        raise ChartdescError(f"it is JSON, {remedy}")
    if ending.lower() == ".csv":
        raise ChartdescError(f"it is a table of rows, {remedy}")
    return text
