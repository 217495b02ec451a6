"""The rules that a description's panels, labels, ranges, colours and series are the figure's."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from chartdesc.checks.against.aligning import Pair, best_match, categories_of, likeness, words_in
from chartdesc.checks.messages import extent, finding
from chartdesc.checks.table import Table
from chartdesc.model import Axis, Chart, Finding, Kind, Number, Severity, magnitude
from chartdesc.model.claims import Scope
from chartdesc.model.colors import could_be_same, name_of

_ALIKE: tuple[set[Kind], ...] = (
    {"line", "area"},
    {"bar", "histogram"},
    {"line", "scatter"},
    {"line", "radar"},
    {"box", "violin"},
)
# A text usually gives the outermost ticks, and the axis runs on a little past them.
_RANGE_SLACK = 0.15
_MOST_LISTED = 5
_RATING = re.compile(r"\bon an? (?!linear|log)[\w –-]{0,20}scale|\d[- ](?:point )?scale")
_IS_LABELLED = re.compile(r"(?i)\b(?:label|titl)|:\W*[A-Z][^,]*$")
_UNIT = re.compile(r",? (?:in [\w /%-]+|\([^()]*\))$")


def wrong_parts(table: Table, true: Chart, pairs: list[Pair], reading: Table) -> Iterator[Finding]:
    """Everything but the values. `reading` is the text as it is read with the figure's names."""
    said = table.chart
    if len(said.panels) != len(true.panels) and true.panels and said.panels:
        severity: Severity = "error" if len(said.panels) > len(true.panels) else "warning"
        has = f"{len(said.panels)} panels" if len(said.panels) > 1 else "one panel"
        yield finding("wrong-count", severity, f"the text has {has}, but the figure has {len(true.panels)}")
    titles = [title for title in (true.title, *(panel.title for panel in true.panels)) if title]
    yield from _wrong_label(table, "title", "the title", said.title, titles)
    for pair in pairs:
        yield from _wrong_label(
            table, f"panels/{pair.index}/title", "a panel's title", pair.said.title, titles if pair.true.title else []
        )
        yield from _wrong_kind(table, true, pair)
        yield from _wrong_axes(table, true, pair)
        yield from _wrong_colors(table, true, pair)
        if not pair.is_transposed:
            yield from _wrong_series(table, true, pair, reading)


def _wrong_label(table: Table, path: str, what: str, said: str | None, true: list[str]) -> Iterator[Finding]:
    # "Distance in kilometres" is "Distance (km)".
    best = max(
        (likeness(*pair) for one in true for pair in ((said, one), (_UNIT.sub("", said or ""), _UNIT.sub("", one)))),
        default=1,
    )
    # Letters that were read from pixels may be wrong or missing.
    is_garbled = any(
        len(one) < 3 or SequenceMatcher(None, (said or "").lower(), one.lower()).ratio() > 0.7 for one in true
    )
    # A label that is not quoted may be the author's own words for it.
    place = table.place(path)
    is_quoted = place is None or f'"{(said or "")[:8]}' in table.sentence_at(place).replace("*", "")
    is_paraphrased = not is_quoted and (best > 0 or not _IS_LABELLED.search(table.sentence_at(place) if place else ""))
    if said and words_in(said) and best <= 0.5 and not (is_garbled or is_paraphrased):
        message = f'{what} is given as "{said}", but the figure has "{true[0]}"'
        yield finding("wrong-label", "warning" if best > 0.2 or not is_quoted else "error", message, table.place(path))


def _wrong_kind(table: Table, true: Chart, pair: Pair) -> Iterator[Finding]:
    marks = {"point": "scatter"} | {mark: mark for mark in ("line", "bar", "area")}
    drawn = {pair.true.kind, *(marks.get(true.style_of(one).mark or "") for one in pair.true.series)}
    if not (pair.true.form or pair.said.form == "chart") and not any(
        kind == pair.said.kind or {kind, pair.said.kind} in _ALIKE for kind in drawn
    ):
        kind = "of another kind" if pair.true.kind == "other" else f"a {pair.true.kind} chart"
        message = f"panel {pair.index + 1} is called a {pair.said.kind} chart, but is {kind}"
        yield finding("wrong-kind", "error", message, table.place(f"panels/{pair.index}/kind"))


def _wrong_axes(table: Table, true: Chart, pair: Pair) -> Iterator[Finding]:
    roles = ("x", "y", "y2", "color")
    labels = [label for role in roles if (label := true.axis(getattr(pair.true, role)).label)]
    for role in roles:
        index, real = getattr(pair.said, role), true.axis(getattr(pair.true, role))
        said = table.chart.axis(index)
        is_swapped = said.label and likeness(said.label, real.label) <= 0.5 < max(
            (likeness(said.label, one) for one in labels), default=0
        )
        # Bars on their side and a heatmap's rows are told either way round.
        if is_swapped and (pair.is_transposed or pair.said.horizontal != pair.true.horizontal):
            continue
        yield from _wrong_label(
            table, f"axes/{index}/label", "an axis label", said.label, [real.label] if real.label else []
        )
        # "Titre (log2)" is a logarithm on a linear axis.
        if {said.scale, real.scale} == {"linear", "log"} and not (
            said.scale == "log" and "log" in words_in(real.label or "")
        ):
            yield finding(
                "wrong-range",
                "error",
                f"an axis is called {said.scale}, but is {real.scale}",
                table.place(f"axes/{index}/label"),
            )
        elif (
            not (role == "x" and pair.true.kind == "bar")
            and _is_other_range(said, real)
            and (severity := _range_severity(table, said, f"axes/{index}/start"))
        ):
            yield finding(
                "wrong-range",
                severity,
                f"{extent(said)}, but in the figure {extent(real.model_copy(update={'label': None}))}",
                table.place(f"axes/{index}/start"),
            )


def _range_severity(table: Table, said: Axis, path: str) -> Severity | None:
    """ "On a scale from 0 to 10" tells what was asked, and not how the axis is drawn. So may a bare "1 to 5"."""
    place = table.place(path)
    if place and (_RATING.search(table.sentence_at(place))):
        return None
    may_be_a_rating = (magnitude(said.start), magnitude(said.end)) in ((1, 5), (1, 7), (0, 10), (1, 10))
    return "warning" if may_be_a_rating or not said.label else "error"


def _is_other_range(said: Axis, real: Axis) -> bool:
    ends = [[magnitude(end) for end in (axis.start, axis.end)] for axis in (said, real)]
    ours, theirs = ([end for end in pair if end is not None] for pair in ends)
    if len(ours) < 2 or len(theirs) < 2 or isinstance(said.start, Number) != isinstance(real.start, Number):
        return False
    ticks = [at for tick in real.ticks if (at := magnitude(tick)) is not None] or theirs
    scales = (
        [1.0]
        + [100.0] * (said.unit == "%")
        + [1e3, 1e6, 1e9] * bool((real.label and "llion" in real.label) or "housand" in (real.label or ""))
    )
    return not any(
        _is_near(sorted(end / scale for end in ours), sorted(theirs), ticks, real.scale == "log") for scale in scales
    )


def _is_near(ours: list[float], theirs: list[float], ticks: list[float], is_log: bool) -> bool:
    if is_log and min(*ours, *theirs) > 0:
        return all(0.1 <= own / other <= 10 for own, other in zip(ours, theirs, strict=True))
    slack = max(_RANGE_SLACK * (theirs[1] - theirs[0]), 1e-8 * abs(theirs[0]))
    allowed = zip(ours, theirs, (min(ticks), max(ticks)), strict=True)
    return all(min(end, tick) - slack <= own <= max(end, tick) + slack for own, end, tick in allowed)


def _wrong_colors(table: Table, true: Chart, pair: Pair) -> Iterator[Finding]:
    said = table.chart
    colors = [
        (one.name, said.style_of(one).color, true.style_of(other).color)
        for one, other in zip(pair.said.series, pair.series, strict=True)
        if other
    ]
    if pair.true.kind == "pie":
        slices = {entry.name: entry.style.color for entry in true.legend.entries}
        colors = [
            (entry.name, entry.style.color, slices.get(best_match(entry.name, list(slices)) or ""))
            for entry in said.legend.entries
        ]
    entries = {entry.name: index for index, entry in enumerate(said.legend.entries)}
    for name, own, real in colors:
        if own and real and not could_be_same(own, real):
            message = f"{name or 'the series'} is called {own}, but is {name_of(real)} in the figure"
            yield finding("wrong-color", "error", message, table.place(f"legend/entries/{entries.get(name or '')}"))


def _wrong_series(table: Table, true: Chart, pair: Pair, reading: Table) -> Iterator[Finding]:
    left = [one for one in pair.true.series if not any(one is other for other in pair.series)]
    told = [entry.name for entry in table.chart.legend.entries]
    where = f" of panel {pair.index + 1}" if len(true.panels) > 1 else ""
    others = [line.label for line in pair.true.reference_lines] + [
        true.axis(pair.true.y).label,
        *categories_of(pair.true.series),
    ]
    for index, (one, match) in enumerate(zip(pair.said.series, pair.series, strict=True)):
        is_known = best_match(one.name, [name for name in others if name]) is not None
        is_known = (
            is_known
            or not (one.name in told or reading.select(Scope((one.name or "",))))
            or not re.search(r"[^\W\d]", one.name or "")
        )
        is_known = is_known or (
            one.name not in told and table.is_inferred(f"panels/{pair.index}/series/{index}/course/0")
        )
        # An unnamed series may be the one that the text names.
        if one.name and match is None and not is_known and pair.true.series and all(other.name for other in left):
            place = table.place(f"panels/{pair.index}/series/{index}/course/0")
            yield finding("invented-series", "error", f'"{one.name}" is no series{where or " of the figure"}', place)
    missing = [
        one.name for one in left if one.name and not best_match(one.name, told) and not table.speaks_of(one.name)
    ]
    if missing and all(one.name for one in pair.said.series):
        more = f" and {len(missing) - _MOST_LISTED} more" if len(missing) > _MOST_LISTED else ""
        names = ", ".join(f'"{name}"' for name in missing[:_MOST_LISTED])
        yield finding("missing-series", "warning", f"the text leaves out {names}{more}{where}")
