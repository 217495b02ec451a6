"""Finds legends: texts in a row or a column, each with a small sample beside it."""

from dataclasses import dataclass
from itertools import pairwise

from chartdesc.readers.drawings.axes.numbers import amount_in
from chartdesc.readers.drawings.geometry import Box, around, clusters
from chartdesc.readers.drawings.paragraphs import as_one, paragraphs_of
from chartdesc.readers.drawings.samples import Entry, Samples, is_stroke
from chartdesc.readers.drawings.scene import WHITE, Scene, Shape, Text, is_plain


@dataclass(eq=False)
class Key:
    """One legend."""

    entries: list[Entry]
    title: Text | None = None

    @property
    def box(self) -> Box:
        return around(entry.box for entry in self.entries)


def take_legends(scene: Scene) -> list[Key]:
    """Those with two or more entries. Their texts and samples leave the scene."""
    samples = Samples(scene)
    found = [
        part
        for side in (-1, 1)
        for group in _groups(_entries(scene.texts, samples, side), scene)
        for part in _legends_in(group)
    ]
    legends: list[Key] = []
    for group in sorted(found, key=lambda group: -len(group)):
        taken = {part for legend in legends for entry in legend.entries for part in (entry.key, *entry.lines)}
        if all(taken.isdisjoint((entry.key, *entry.lines)) for entry in group):
            legends.append(Key(group))
    _remove(legends, scene)
    return sorted(legends, key=lambda legend: (legend.entries[0].lines[0].order, legend.box.top))


def take_lone_entries(scene: Scene, frames: list[Box]) -> list[Key]:
    """Legends of one entry, which only stand out once the ticks and their labels are gone."""
    legends: list[Key] = []
    for side in (-1, 1):
        entries = _entries(scene.texts, Samples(scene), side)
        found = [Key([entry]) for entry in entries if _stands_alone(entry, scene, frames)]
        _remove(found, scene)
        legends += found
    return legends


def _stands_alone(entry: Entry, scene: Scene, frames: list[Box]) -> bool:
    box, size = entry.key.box, entry.lines[0].size
    if (
        entry.look.color == WHITE
        or amount_in(entry.name)
        or any(frame.has(box.x, box.y) and _is_at_edge(box, frame, scene.slack) for frame in frames)
    ):
        return False
    if _border_of(entry.box, scene) or not any(frame.grown(size).has(box.x, box.y) for frame in frames):
        return not is_plain(entry.look.color) or (box.width > 1.2 * size and not scene.grain)
    return is_stroke(entry.key) and box.width > 1.2 * size and not is_plain(entry.look.color)


def _is_at_edge(box: Box, frame: Box, slack: float) -> bool:
    return any(abs(own - edge) <= slack for own, edge in zip(box, frame, strict=True))


def _border_of(box: Box, scene: Scene) -> list[Shape]:
    room = box.grown(2.6 * scene.em, 3 * scene.em)
    return [shape for shape in scene.shapes if room.holds(shape.box) and shape.box.grown(0.3 * scene.em).holds(box)]


def _remove(legends: list[Key], scene: Scene) -> None:
    """A marker at the end of a line stays, since its text is a label and the marker is data."""
    if not legends:
        return
    entries = [entry for legend in legends for entry in legend.entries]
    ends = [(shape.xs[-1], shape.ys[-1]) for shape in scene.shapes if not shape.is_closed and len(shape.xs) > 3]
    gone = {
        part
        for one in entries
        if not (one.key.marker and any(one.key.box.has(*end) for end in ends))
        for part in one.shapes
    }
    gone |= {
        shape
        for legend in legends
        for shape in _border_of(legend.box, scene)
        if is_plain(shape.color) and shape.is_closed
    }
    lines = {line for entry in entries for line in entry.lines}
    scene.shapes = [shape for shape in scene.shapes if shape not in gone]
    scene.texts = [text for text in scene.texts if text not in lines]


def _entries(texts: list[Text], samples: Samples, side: int) -> list[Entry]:
    """A line without a sample of its own goes on from the line above."""
    entries: list[Entry] = []
    for lines in paragraphs_of([text for text in texts if text.angle == 0]):
        own = [samples.entry([line], side) for line in lines]
        whole = samples.entry(lines, side) if len(lines) > 1 and sum(map(bool, own)) < 2 and not own[0] else None
        if whole and abs(whole.key.box.y - as_one(lines).box.y) < 0.3 * lines[0].size:
            entries.append(whole)
            continue
        last = None
        for line, entry in zip(lines, own, strict=True):
            if entry:
                entries.append(last := entry)
            elif last:
                last.lines.append(line)
    return entries


def _groups(entries: list[Entry], scene: Scene) -> list[list[Entry]]:
    groups: list[list[Entry]] = []
    for entry in entries:
        joined = [group for group in groups if any(_are_neighbours(entry, other, scene.slack) for other in group)]
        groups = [group for group in groups if group not in joined] + [
            [one for group in joined for one in group] + [entry]
        ]
    return [_in_reading_order(group, scene.em) for group in groups]


def _in_reading_order(entries: list[Entry], em: float) -> list[Entry]:
    """As they were painted, where that is known."""
    rows = clusters(entries, lambda entry: entry.lines[0].box.y, 0.5 * em)
    placed = [entry for row in rows for entry in sorted(row, key=lambda entry: entry.box.left)]
    return sorted(placed, key=lambda entry: entry.lines[0].order)


def _are_neighbours(one: Entry, other: Entry, slack: float) -> bool:
    size, a, b = one.lines[0].size, one.key, other.key
    are_bars = a.is_rectangle and b.is_rectangle and not (a.marker or b.marker)
    if (
        a is b
        or abs(other.lines[0].size - size) > 0.3 * size
        or (are_bars and abs(a.box.width - b.box.width) > 2 * slack)
    ):
        return False
    if abs(a.box.x - b.box.x) < 0.1 * size + slack:
        return one.box.apart(other.box, 1) < 2.4 * size
    is_level = (
        abs(one.lines[0].box.y - other.lines[0].box.y) < 0.03 * size + 2 * slack
        and abs(a.box.y - b.box.y) < 0.25 * size + slack
    )
    return is_level and -slack < one.box.apart(other.box, 0) < (14 if not (a.marker and b.marker) else 8) * size


def _legends_in(entries: list[Entry]) -> list[list[Entry]]:
    """The legends of panels side by side stand in one row. Each starts with the first look again, or after a gap."""
    looks = [entry.look for entry in entries]
    if len(set(looks)) > max(1, len(entries) / 2) or _are_sizes(entries):
        return [entries]
    starts = [at for at, look in enumerate(looks) if look == looks[0]]
    by_look = [entries[start:end] for start, end in pairwise([*starts, len(entries)])]
    by_gap: list[list[Entry]] = []
    for entry in sorted(entries, key=lambda entry: entry.box.left):
        if not by_gap or entry.box.left - max(one.box.right for one in by_gap[-1]) > 2.5 * entry.lines[0].size:
            by_gap.append([])
        by_gap[-1].append(entry)
    # Ticks, and bars or points with their values, all look alike.
    for parts in (by_look, by_gap) if not any(amount_in(entry.name) for entry in entries) else ():
        if all(len({entry.look for entry in part}) == len(part) > 1 for part in parts):
            return parts
    return []


def _are_sizes(entries: list[Entry]) -> bool:
    return (
        all(one.key.marker for one in entries)
        and len({round(one.key.box.width) for one in entries}) == len(entries) > 2
    )
