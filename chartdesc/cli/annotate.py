"""The `annotate` command."""

from __future__ import annotations

import difflib
from pathlib import Path
from typing import TYPE_CHECKING

import click

from chartdesc.cli.streams import FAULT_FOUND, UNUSABLE, expanded, give, name_of, naming, output_option, tell
from chartdesc.errors import ChartdescError
from chartdesc.files import read_bytes, write_whole

if TYPE_CHECKING:
    from chartdesc.documents import Options


@click.command()
@click.argument("sources", metavar="DOCUMENT...", nargs=-1, required=True)
@output_option
@click.option("--in-place", is_flag=True, help="Change the documents themselves.")
@click.option("--diff", is_flag=True, help="Show what would change.")
@click.option("--check", is_flag=True, help="Only list the figures that have no alt text, and exit 1 if there are any.")
@click.option("--overwrite", is_flag=True, help="Replace alt text that is there.")
@click.option("--long", is_flag=True, help="Also add the full description and a table, where the format allows.")
@click.option("--max-chars", type=click.IntRange(min=1), default=250, show_default=True, help="The longest alt text.")
@click.pass_context
def annotate(
    context: click.Context,
    sources: tuple[str, ...],
    output: str | None,
    in_place: bool,
    diff: bool,
    check: bool,
    overwrite: bool,
    long: bool,
    max_chars: int,
) -> None:
    """Give alt text to the figures of notebooks, Markdown, Quarto, HTML and LaTeX."""
    from chartdesc.documents import ENDINGS, Options

    documents, status, report = expanded(sources, ENDINGS), 0, ""
    if in_place + diff + check > 1 or (in_place and output):
        raise click.UsageError("choose one of --in-place, --diff and --check, and give no -o with --in-place")
    if len(documents) > 1 and not (in_place or diff or check):
        raise click.UsageError("several documents need --in-place, --diff or --check")
    for source in documents:
        try:
            if check:
                report += _missing(source)
            else:
                report += _annotate(source, Options(overwrite, long, max_chars), source if in_place else output, diff)
        except ChartdescError as error:
            tell(f"error: {error}")
            status = UNUSABLE
    if check or diff:
        give(report, output, *documents)
    context.exit(status or (FAULT_FOUND if check and report else 0))


def _missing(source: str) -> str:
    from chartdesc.documents import undescribed

    with naming(source):
        missing = undescribed(read_bytes(Path(source)), Path(source))
    return "".join(f"{name_of(source)}:{line}: {name} has no alt text\n" for line, name in missing)


def _annotate(source: str, options: Options, output: str | None, is_diff: bool) -> str:
    """Writes the new document, or returns the difference."""
    from chartdesc import documents

    with naming(source):
        content = read_bytes(Path(source))
        result = documents.annotate(content, Path(source), options)
    for line, name, told in result.told:
        remark = f"; look at it: {told.doubt}" if told.doubt else ""
        tell(f"{'warning' if told.doubt else 'note'}: {name_of(source)}:{line}: {name}: {told.origin}{remark}")
    for line, name, cause in result.skipped:
        tell(f"warning: {name_of(source)}:{line}: {name} is skipped: {cause}")
    tell(f"{name_of(source)}: {result.described} described, {len(result.skipped)} skipped")
    if is_diff:
        before, after = (
            [f"{line}\n" for line in text.removesuffix("\n").split("\n")] for text in (result.before, result.after)
        )
        return "".join(difflib.unified_diff(before, after, source, source))
    if output != source:
        give(result.content, output, source)
    elif result.content != content:
        write_whole(Path(source), result.content)
    return ""
