"""Follows lines from left to right through the pixels of one ink."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from chartdesc.analysis.columns import Floats
from chartdesc.readers.drawings.pixels.masks import Mask, morphed

_MOST_PIECES = 900


@dataclass(eq=False)
class Course:
    """For each column that shows it, the rows from `tops` to before `bottoms`."""

    columns: list[int] = field(default_factory=list)
    tops: list[int] = field(default_factory=list)
    bottoms: list[int] = field(default_factory=list)

    @property
    def area(self) -> int:
        return sum(self.bottoms) - sum(self.tops)

    @property
    def span(self) -> int:
        return self.columns[-1] - self.columns[0] + 1

    def level(self, at: int) -> float:
        return (self.tops[at] + self.bottoms[at]) / 2

    def slope(self, end: int) -> float:
        """At its start (0) or its end (-1)."""
        reach = min(len(self.columns) - 1, 8)
        first, last = (0, reach) if end == 0 else (-1 - reach, -1)
        return (self.level(last) - self.level(first)) / reach if reach else 0.0


def courses_in(mask: Mask, others: Mask, em: float, most: int) -> list[Course]:
    """The best ways through the ink, one after another. `others` is where something else may hide it."""
    pieces = sorted(
        sorted(_pieces(mask), key=lambda piece: -piece.area)[:_MOST_PIECES], key=lambda piece: piece.columns[0]
    )
    courses: list[Course] = []
    while pieces and len(courses) < most:
        chain = _best_chain(pieces, others, em)
        course = Course()
        for piece in chain:
            skip = sum(column <= course.columns[-1] for column in piece.columns) if course.columns else 0
            course.columns += piece.columns[skip:]
            course.tops += piece.tops[skip:]
            course.bottoms += piece.bottoms[skip:]
        courses.append(course)
        pieces = [piece for piece in pieces if piece not in chain]
        if len(course.columns) < 0.3 * len(courses[0].columns):
            break
    return courses


def _pieces(mask: Mask) -> list[Course]:
    """Stretches in which each column's run touches just one in the next."""
    edges = np.diff(mask.T, axis=1, prepend=False, append=False)
    columns, rows = (part.tolist() for part in np.nonzero(edges))
    by_column: dict[int, list[tuple[int, int]]] = {}
    for column, top, bottom in zip(columns[::2], rows[::2], rows[1::2], strict=True):
        by_column.setdefault(column, []).append((top, bottom))
    pieces: list[Course] = []
    open_pieces: list[Course] = []
    for column, runs in by_column.items():
        before = [piece for piece in open_pieces if piece.columns[-1] == column - 1]
        touching = [
            [one for one in before if one.tops[-1] <= bottom and top <= one.bottoms[-1]] for top, bottom in runs
        ]
        open_pieces = []
        for (top, bottom), own in zip(runs, touching, strict=True):
            is_only = len(own) == 1 and sum(own[0] in others for others in touching) == 1
            piece = own[0] if is_only else Course()
            pieces += [piece] * (not is_only)
            piece.columns.append(column)
            piece.tops.append(top)
            piece.bottoms.append(bottom)
            open_pieces.append(piece)
    return pieces


def _best_chain(pieces: list[Course], others: Mask, em: float) -> list[Course]:
    """The chain that covers most columns for the least jumping."""
    firsts, lasts, starts, ends, slopes_in, slopes_out, heights_in, heights_out = np.array(
        [
            (
                p.columns[0],
                p.columns[-1],
                p.level(0),
                p.level(-1),
                p.slope(0),
                p.slope(-1),
                p.bottoms[0] - p.tops[0],
                p.bottoms[-1] - p.tops[-1],
            )
            for p in pieces
        ]
    ).T
    scores, links = np.zeros(len(pieces)), np.full(len(pieces), -1)
    for at, piece in enumerate(pieces):
        gaps, rises = firsts[at] - lasts[:at], starts[at] - ends[:at]
        misses = np.minimum(
            np.minimum(np.abs(rises - slopes_out[:at] * gaps), np.abs(rises - slopes_in[at] * gaps)), np.abs(rises)
        )
        misses = np.maximum(misses - (heights_out[:at] + heights_in[at]) / 2, 0)
        gains = scores[:at] - 0.45 * misses - 0.04 * np.abs(gaps) + np.minimum(gaps - 1, 0)
        gains[(gaps < -0.8 * em) | (lasts[:at] >= lasts[at])] = -np.inf
        for other in np.argsort(-gains)[:6].tolist():
            if gains[other] > 0 and (gaps[other] < 2 * em or _is_hidden(pieces[other], piece, others, em)):
                scores[at], links[at] = gains[other], other
                break
        scores[at] += len(piece.columns)
    chain, at = [], int(scores.argmax())
    while at >= 0:
        chain.append(pieces[at])
        at = int(links[at])
    return chain[::-1]


def _is_hidden(before: Course, after: Course, others: Mask, em: float) -> bool:
    """Whether other ink lies along most of the way between two pieces."""
    columns = np.arange(before.columns[-1], after.columns[0])
    levels = np.linspace(before.level(-1), after.level(0), len(columns)).astype(int)
    reach = np.arange(-round(0.6 * em), round(0.6 * em) + 1, 2)[:, None]
    is_covered = others[(levels + reach).clip(0, len(others) - 1), columns].any(axis=0)
    return bool((~is_covered).sum() < max(2 * em, 0.4 * len(columns)))


def thickness_along(course: Course, mask: Mask) -> Floats:
    """The ink's thickness at each of its columns."""
    depth = morphed(
        cv2.distanceTransform(np.pad(mask, 1).view(np.uint8), cv2.DIST_L2, 5)[1:-1, 1:-1], cv2.MORPH_DILATE, 1, 3
    )
    levels = (np.add(course.tops, course.bottoms) - 1) // 2
    return np.asarray(2 * depth[levels, course.columns] - 1, dtype=float)


def outline_of(mask: Mask, hiding: Mask, em: float) -> Course | None:
    """The top and the bottom of the ink in each column, if it is all one line, however noisy."""
    columns = np.flatnonzero(mask.any(axis=0))
    own, rows = mask[:, columns], np.arange(len(mask))[:, None]
    tops, bottoms = own.argmax(axis=0), len(mask) - own[::-1].argmax(axis=0)
    is_between = (rows >= tops) & (rows < bottoms)
    holes = (is_between & ~morphed(hiding | mask, cv2.MORPH_DILATE, 3)[:, columns]).sum(axis=0)
    is_one = (holes <= 0.15 * em) & (own.sum(axis=0) > 0.25 * (bottoms - tops))
    if len(columns) < 3 or is_one.mean() < 0.93 or np.diff(columns, prepend=columns[0]).max() > 2 * em:
        return None
    jumps = np.maximum(tops[1:] - bottoms[:-1], tops[:-1] - bottoms[1:]) > 2 * em
    return None if jumps.mean() > 0.004 else Course(*(part[is_one].tolist() for part in (columns, tops, bottoms)))


def center_line(course: Course, width: float) -> Floats:
    """Its places from left to right. At a sharp turn the ink's middle falls short of the tip, which the rim shows."""
    tops, bottoms, columns = np.array(course.tops, float), np.array(course.bottoms, float), np.add(course.columns, 0.5)
    middles, reach = (tops + bottoms) / 2, round(width) + 1
    turns = []
    for rim, way in ((tops, 1), (bottoms, -1)):
        windows = np.lib.stride_tricks.sliding_window_view(np.pad(way * rim, reach, "edge"), 2 * reach + 1)
        is_turn = (windows.argmin(axis=1) == reach) & (np.minimum(windows[:, 0], windows[:, -1]) > way * rim + 1)
        is_turn[[0, -1]] = bottoms[[0, -1]] - tops[[0, -1]] > 4 * width + 4
        is_turn[[0, -1]] &= (
            way * (middles[[0, -1]] - middles[[min(reach, len(rim) - 1), -min(reach + 1, len(rim))]]) < 0
        )
        turns.append((is_turn, way * np.minimum(way * rim + width / 2, way * middles)))
    is_plain = ~(turns[0][0] | turns[1][0])
    places = np.concatenate([np.c_[columns, levels][own] for own, levels in (*turns, (is_plain, middles))])
    return np.asarray(places[np.argsort(places[:, 0], kind="stable")], dtype=float)


def simplified(path: Floats, slack: float) -> Floats:
    """The fewest vertices that stay near the line. The two corners of a blunt tip are one."""
    vertices = np.asarray(cv2.approxPolyDP(path.astype(np.float32), slack, False)[:, 0], dtype=float)
    is_apart = (np.abs(np.diff(vertices, axis=0, append=[(np.inf, 0)])) > (4, 1)).any(axis=1)
    return np.asarray(vertices[is_apart], dtype=float)
