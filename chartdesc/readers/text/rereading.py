"""Reads a description again with its figure's axes and legend, which name what its own words only hint at."""

from dataclasses import dataclass
from typing import TypeVar, get_args

from chartdesc.model import Description, Place, Section
from chartdesc.readers.text import described, judged
from chartdesc.readers.text.layout.source import MAX_CHARACTERS
from chartdesc.readers.text.reading import outlined
from chartdesc.readers.text.values.weights import fitted_weights

_Quoted = TypeVar("_Quoted", bound=Place)


@dataclass(frozen=True, slots=True)
class _Pasted:
    """A section of the author's, and the offset and line at which it stands in the new text."""

    origin: Place
    offset: int
    line: int

    def restored(self, place: _Quoted) -> _Quoted:
        line = place.line - self.line
        column = place.column + (self.origin.column - 1 if line == 0 else 0)
        offset = place.offset - self.offset + self.origin.offset
        return place.model_copy(update={"line": self.origin.line + line, "column": column, "offset": offset})


def reread(description: Description, components: str) -> Description:
    """With the likeliest reading of every number, since the figure can bear it out. Places are still the author's.

    `components` is that section of the figure's own description.
    """
    text, pasted = f"### Components/Axes\n{components}\n\n### Detailed Analysis\n", []
    for origin in _with_values(description):
        pasted.append(_Pasted(origin, len(text), text.count("\n") + 1))
        text += f"{origin.text}\n\n"
    if not pasted or len(text) > MAX_CHARACTERS:
        return description
    outline = outlined(text)
    again = described(outline, *judged(outline, fitted_weights(), is_eager=True))

    def restored(place: _Quoted) -> list[_Quoted]:
        return [one.restored(place) for one in pasted if 0 <= place.offset - one.offset < len(one.origin.text)]

    sources = {path: place for path, place in description.sources.items() if path.startswith("prose/")}
    sources |= {path: own for path, place in again.sources.items() if "/course/" in path for own in restored(place)}
    unread = [own for place in again.unread for own in restored(place)]
    return description.model_copy(
        update={"chart": again.chart, "sources": sources, "unread": unread, "inferred": again.inferred}
    )


def _with_values(description: Description) -> list[Place]:
    """The sections in which the first reading found values or unread numbers; none if some stand outside them."""
    offsets = [place.offset for path, place in description.sources.items() if "/course/" in path]
    offsets += [place.offset for place in description.unread]
    origins = (description.sources.get(f"prose/{section}") for section in get_args(Section))
    counts = {one: sum(0 <= at - one.offset < len(one.text) for at in offsets) for one in origins if one}
    return [one for one, count in counts.items() if count] if sum(counts.values()) >= len(offsets) else []
