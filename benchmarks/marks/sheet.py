"""One random chart while it is drawn, and its labels once it is."""

from collections.abc import Sequence
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.colors import hsv_to_rgb
from matplotlib.lines import Line2D

from chartdesc.readers.drawings.pixels.sorts import AREAS, STROKES

_T = TypeVar("_T")
PALETTES = ("tab10", "Set1", "Set2", "Dark2", "Pastel1", "Paired", "Set3", "tab20")
COLOR_MAPS = (
    "viridis", "viridis", "Blues", "coolwarm", "RdBu", "gray", "Greys", "magma", "jet", "YlGnBu", "Reds", "RdYlGn",
    "Paired", "Pastel1", "cubehelix", "PuOr", "autumn", "YlOrRd",
)  # fmt: skip


class Sheet:
    """Knows the sort of each artist. Whatever has none, such as a grid or a text, is no mark."""

    def __init__(self, axes: Axes, rng: np.random.Generator) -> None:
        self.axes, self.rng = axes, rng
        self.sorts: list[tuple[Artist, str]] = []
        self._turn, self._palette = 0, self._colors()

    def _colors(self) -> list[Any]:
        rng, way = self.rng, self.rng.random()
        if way < 0.45:
            return [one["color"] for one in matplotlib.rcParams["axes.prop_cycle"]]
        if way < 0.65:
            return list(matplotlib.colormaps[self.pick(PALETTES)].colors)
        if way < 0.77:
            return list(rng.permutation(["k", "k", "r", "b", "g", "gray", "navy", "darkorange", "c", "m", "0.7", "y"]))
        if way < 0.85:
            return list(matplotlib.colormaps[self.pick(COLOR_MAPS)](rng.uniform(0.2, 1, 8)))
        return list(hsv_to_rgb(rng.uniform((0, 0.15, 0.4), 1, (8, 3))))

    def color(self) -> Any:
        self._turn += 1
        return self._palette[(self._turn - 1) % len(self._palette)]

    def pick(self, choices: Sequence[_T]) -> _T:
        return choices[self.rng.integers(len(choices))]

    def maybe(self, chance: float) -> bool:
        return bool(self.rng.random() < chance)

    def count(self, least: int, most: int) -> int:
        """Small counts are likelier."""
        return int(np.exp(self.rng.uniform(np.log(least), np.log(most + 1))))

    def word(self) -> str:
        letters = self.rng.choice(list("aeioontsrlcdxmpgy 01"), self.count(1, 16))
        return "".join(letters).strip().capitalize() or "A"

    def add(self, sort: str, artists: Any) -> None:
        is_one = isinstance(artists, Artist)
        self.sorts += [(one, sort) for one in ([artists] if is_one else artists)]

    def rendered(self) -> tuple[np.ndarray, np.ndarray]:
        """The pixels, and for each the index of its stroke, that of its area, and whether a marker is centred on it."""
        canvas = FigureCanvasAgg(self.axes.figure)
        canvas.draw()
        pixels = np.array(canvas.buffer_rgba())[..., :3]
        labels = np.zeros(pixels.shape, np.uint8)
        layers = [(one.get_zorder(), turn, one, sort) for turn, (one, sort) in enumerate(self.sorts)]
        layers = [layer[2:] for layer in sorted(layers, key=lambda layer: layer[:2])]
        for sort, artists in _runs(layers):
            self._label(canvas, labels, sort, artists)
        if legend := self.axes.get_legend():
            labels[_cover(canvas, [legend]) > 0] = 0
        return pixels, labels

    def _label(self, canvas: FigureCanvasAgg, labels: np.ndarray, sort: str, artists: list[Artist]) -> None:
        lines = [one for one in artists if isinstance(one, Line2D)]
        marked = {line: line.get_marker() for line in lines if line.get_marker() not in ("None", "", " ", None)}
        for line in lines:
            # A dashed line is labelled in its gaps too.
            line.set(marker="None", linestyle="None" if line.get_linestyle() == "None" else "-")
        cover = _cover(canvas, artists)
        is_inked = cover > 0.3 * np.percentile(cover[cover > 0], 30) if cover.any() else cover > 0
        if sort in STROKES:
            labels[is_inked, 0] = STROKES.index(sort)
        else:
            labels[is_inked, 1] = AREAS.index(sort)
            labels[cover > 240, 0] = labels[cover > 240, 2] = 0
        for line, marker in marked.items():
            line.set(marker=marker, linestyle="None")
        if marked:
            labels[_cover(canvas, list(marked)) > 25, 0] = STROKES.index("whisker" if sort == "whisker" else "point")
        for one in artists if sort != "whisker" else ():
            if one in marked or isinstance(one, PathCollection):
                self._center(labels, one)

    def _center(self, labels: np.ndarray, artist: Any) -> None:
        points = artist.get_xydata() if isinstance(artist, Line2D) else artist.get_offsets()
        spots = self.axes.transData.transform(np.asarray(points, float))
        box = self.axes.bbox
        spots = spots[((spots > box.min) & (spots < box.max)).all(axis=1)]
        # Markers are snapped to the pixel whose corner is nearest.
        columns, rows = np.floor(spots[:, 0] + 0.25), np.floor(len(labels) - spots[:, 1] + 0.25)
        labels[rows.clip(0, len(labels) - 1).astype(int), columns.clip(0, labels.shape[1] - 1).astype(int), 2] = 1


def _runs(layers: list[tuple[Artist, str]]) -> list[tuple[str, list[Artist]]]:
    runs: list[tuple[str, list[Artist]]] = []
    for artist, sort in layers:
        if not runs or runs[-1][0] != sort:
            runs.append((sort, []))
        runs[-1][1].append(artist)
    return runs


def _cover(canvas: FigureCanvasAgg, artists: list[Artist]) -> np.ndarray:
    """How opaque they make each pixel of an empty page."""
    renderer = canvas.get_renderer()
    renderer.clear()
    for artist in artists:
        artist.draw(renderer)
    return np.array(renderer.buffer_rgba())[..., 3]
