"""Which of the five sections each block belongs to, and the author's words as tidy markdown."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import cast

from chartdesc.model import Place, Prose, Section
from chartdesc.readers.text.layout.blocks import Block
from chartdesc.readers.text.layout.source import Source
from chartdesc.readers.text.phrases.lexicon import lexicon

_NUMBERING = re.compile(r"^\W*(?:(?:section |part )?(?:\d+(?:\.\d+)*|[ivx]+|[a-e])[.):]? +)?")
_RUN_IN_TITLE = re.compile(r" *([A-Za-z /&]{4,40}?) *(?::|$) *")
_LONGEST_TITLE = 80
_FIVE_TITLES = {"overview", "components/axes", "detailed analysis", "key observations", "interpretation"}


@dataclass(slots=True)
class Sections:
    """A description's heading, and its blocks by section. Text outside any section is `loose`."""

    heading: Block | None = None
    loose: list[Block] = field(default_factory=list)
    sections: dict[Section, list[Block]] = field(default_factory=dict)
    openings: list[tuple[int, Section]] = field(default_factory=list)
    is_standard: bool = False
    """Whether it has the "Detailed Analysis" of the five-section format, after which values are only restated."""

    def section_of(self, block: Block) -> str:
        """The section in which a block stands; "loose" before the first."""
        index = bisect_right(self.openings, block.start, key=itemgetter(0))
        return self.openings[index - 1][1] if index else "loose"


def read_sections(source: Source, blocks: list[Block]) -> Sections:
    """Sorts the blocks into sections."""
    parts = Sections()
    titled = [(block, _heading_title(source, block) if block.form == "heading" else "") for block in blocks]
    if lexicon().section_titles.keys().isdisjoint(title for _, title in titled):
        titled = [(block, title or _run_in_title(source, block)) for block, title in titled]
    level = _section_level(titled)
    current = parts.loose
    for block, title in titled:
        section = title and _section(block, title, level, is_first=not parts.sections and parts.heading is None)
        if section == "interpretation" and not parts.sections and not (parts.heading and parts.loose):
            section = "overview"
        if section:
            current = parts.sections.setdefault(section, [])
            current += _rest_of_title(source, block, title)
            parts.openings.append((block.start, section))
            parts.is_standard |= title.startswith(("detailed analysis", "content details"))
        elif block.form == "heading" and parts.heading is None and not parts.sections:
            parts.heading = block
        else:
            is_early = parts.sections and not parts.sections.get("observations")
            if block.form == "heading" and block.rank == level and is_early:
                current = parts.sections.setdefault("analysis", [])
                parts.openings.append((block.start, "analysis"))
            current.append(block)
    if parts.heading is None and parts.sections and parts.loose and _is_headline(source, parts.loose[-1]):
        parts.heading = parts.loose.pop()
    if parts.heading and parts.sections:
        # A chatty preamble says nothing of the figure.
        parts.loose = [block for block in parts.loose if block.start > parts.heading.start]
    return parts


def _heading_title(source: Source, block: Block) -> str:
    return _NUMBERING.sub("", " ".join(source.bare[block.start : block.end].lower().split())).rstrip(" :")


def _run_in_title(source: Source, block: Block) -> str:
    found = block.form not in ("heading", "table") and _RUN_IN_TITLE.match(source.bare, block.start, block.end)
    return found[1].lower() if found else ""


def _section_level(titled: list[tuple[Block, str]]) -> int:
    """The rank at which sections are headed: 1 to 6 for hashes, more for bold or numbered lines."""
    titles = lexicon().section_titles
    ranks = [block.rank for block, title in titled if title in titles and block.form == "heading"]
    if ranks:
        return min(ranks, key=lambda rank: (-ranks.count(rank), rank))
    run_in = [(block.rank, title) for block, title in titled if title in titles]
    is_telling = any(title in _FIVE_TITLES or "key" in title for _, title in run_in)
    if is_telling and len({titles[title] for _, title in run_in}) > 1:
        return min(rank for rank, _ in run_in)
    headings = [block.rank for block, _ in titled if block.form == "heading"]
    return min(headings[1:], default=0)


def _section(block: Block, title: str, level: int, is_first: bool) -> Section | None:
    words = lexicon()
    if block.form != "heading":
        is_weak = title not in _FIVE_TITLES and " " not in title and title not in ("summary", "conclusion", "axes")
        return cast("Section | None", words.section_titles.get(title)) if block.rank == level and not is_weak else None
    if title in _FIVE_TITLES or (title in words.section_titles and block.rank <= level):
        return cast("Section", words.section_titles[title])
    if block.rank > level or (is_first and (block.rank < level or ":" in title)):
        return None
    held = {words.section_words.get(word) for word in re.findall(r"[a-z]+", title.split(":")[0])}
    if "analysis" in held and "data" in title:
        return "analysis"
    order: tuple[Section, ...] = ("overview", "interpretation", "observations", "components", "analysis")
    return next((section for section in order if section in held), None)


def _rest_of_title(source: Source, block: Block, title: str) -> list[Block]:
    """What follows a run-in title, or a heading that says more than which section it opens."""
    if block.form == "heading":
        if len(title) > _LONGEST_TITLE or title.endswith("."):
            return [replace(block, form="paragraph")]
        says_more = title not in lexicon().section_titles and (":" in title or "legend" in title or "axis" in title)
        return [replace(block, depth=block.depth + 1)] if says_more or title == "legend" else []
    found = _RUN_IN_TITLE.match(source.bare, block.start, block.end)
    if found is None or found.end() >= block.end:
        return []
    start = found.end() - 2 * (source.text[found.end() - 3 : found.end()] == " **")
    return [Block("paragraph", start, block.end)]


def _is_headline(source: Source, block: Block) -> bool:
    words = source.bare[block.start : block.end].strip()
    return block.form == "paragraph" and len(words) < 150 and not words.endswith((".", ":", "!"))


def read_prose(source: Source, parts: Sections) -> Prose:
    """The author's words. A text with no sections is all overview; a chatty preamble to sections is not kept."""
    return Prose(**{name: _markdown(source, blocks) or None for name, blocks in _kept(parts).items()})


def prose_sources(source: Source, parts: Sections) -> dict[str, Place]:
    """Each section, as it stands in the text."""
    return {
        f"prose/{name}": source.place(blocks[0].marker_start(source.text), blocks[-1].end)
        for name, blocks in _kept(parts).items()
        if blocks
    }


def _kept(parts: Sections) -> dict[Section, list[Block]]:
    sections = dict(parts.sections)
    if "overview" not in sections and (not sections or parts.heading is not None):
        sections["overview"] = parts.loose
    return sections


def _markdown(source: Source, blocks: list[Block]) -> str:
    lines: list[str] = []
    indents: list[tuple[int, int]] = []
    top = min((block.depth for block in blocks if block.form == "heading"), default=4)
    for block in blocks:
        words = " ".join(source.text[block.start : block.end].split())
        is_item = block.form in ("bullet", "numbered")
        if lines and not (is_item and indents):
            lines.append("")
        if is_item:
            while indents and indents[-1][0] >= block.depth:
                indents.pop()
            marker = "*" if block.form == "bullet" else block.marker
            lead = f"{' ' * indents[-1][1] if indents else ''}{marker} "
            lines.append(f"{lead}{words}".rstrip())
            indents.append((block.depth, len(lead)))
            continue
        indents.clear()
        if block.form == "table":
            lines += _table_lines(source, block)
        else:
            lines.append(f"{'#' * min(block.depth - top + 4, 6)} {words}" if block.form == "heading" else words)
    return "\n".join(lines).strip("\n")


def _table_lines(source: Source, table: Block) -> list[str]:
    rows = [[" ".join(source.text[start:end].split()) for start, end in row] for row in table.rows]
    if rows:
        rows.insert(1, ["---"] * len(rows[0]))
    return [f"| {' | '.join(row)} |" for row in rows]
