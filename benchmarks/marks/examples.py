"""A chart in a random style and size, with notes on it, as blurred and compressed as pictures come."""

import io
import warnings

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from marks.recipes import DASHES, RECIPES, Sheet

PLOTLY = {
    "axes.facecolor": "#e5ecf6",
    "axes.grid": True,
    "grid.color": "w",
    "axes.linewidth": 0,
    "axes.axisbelow": True,
}
STYLES = (
    *["default"] * 9, "ggplot", "ggplot", "seaborn-v0_8", "seaborn-v0_8-darkgrid", "seaborn-v0_8-whitegrid",
    "seaborn-v0_8-whitegrid", "seaborn-v0_8-white", "seaborn-v0_8-ticks", "bmh", "fivethirtyeight", "classic",
    "classic",
    "grayscale", "dark_background", "Solarize_Light2", PLOTLY,
)  # fmt: skip


def example(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Its pixels and their labels."""
    rng = np.random.default_rng(seed)
    fonts = {"font.size": rng.uniform(7, 13), "font.family": rng.choice(["DejaVu Sans", "DejaVu Sans", "STIXGeneral"])}
    style = ["default", STYLES[rng.integers(len(STYLES))], fonts | {"axes.xmargin": rng.choice([0.05, 0.05, 0])}]
    with matplotlib.style.context(style), warnings.catch_warnings(action="ignore"):
        dpi = rng.choice([72, 72, 100, 100, 100, 120, 150])
        figure = Figure(figsize=rng.uniform((260, 200), (680, 480)) / dpi, dpi=dpi, facecolor=None)
        figure.subplots_adjust(rng.uniform(0.1, 0.25), rng.uniform(0.1, 0.25), 0.96, 0.9)
        sheet = Sheet(figure.subplots(), rng)
        chances = np.array(list(RECIPES.values()))
        list(RECIPES)[rng.choice(len(RECIPES), p=chances / chances.sum())](sheet)
        _furnish(sheet)
        pixels, labels = sheet.rendered()
    return _worn(pixels, rng), labels


def _furnish(sheet: Sheet) -> None:
    axes, rng = sheet.axes, sheet.rng
    axes.set(title=sheet.word(), xlabel=sheet.word(), ylabel=sheet.word())
    if sheet.maybe(0.3):
        axes.minorticks_on() if sheet.maybe(0.15) else None
        look = {
            "ls": sheet.pick(DASHES),
            "color": sheet.pick(("0.69", "0.69", "0.85", "0.5")),
            "lw": rng.uniform(0.4, 1),
        }
        axes.grid(True, "both", sheet.pick(("both", "both", "y")), **look)
    for side in ("top", "right", "left")[: sheet.pick((0, 0, 0, 2, 3))]:
        axes.spines[side].set_visible(False)
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    for _ in range(sheet.count(1, 2) * sheet.maybe(0.15)):
        look = {"color": sheet.pick(("k", "r", "gray", "C2")), "ls": sheet.pick(DASHES[3:]), "lw": rng.uniform(1, 2)}
        is_level = sheet.maybe(0.6)
        draw, ends = (axes.axhline, (bottom, top)) if is_level else (axes.axvline, (left, right))
        sheet.add("line", draw(rng.uniform(*sorted(ends)), **look))
    if sheet.maybe(0.04):
        sheet.add("fill", axes.axvspan(*rng.uniform(left, right, 2), color=sheet.color(), alpha=0.2, zorder=0.5))
    for _ in range(sheet.count(1, 8) * sheet.maybe(0.3)):
        spot, look = rng.uniform(0.05, 0.9, 2), {"color": sheet.pick(("k", "k", sheet.color()))}
        look |= {"arrowprops": {"arrowstyle": sheet.pick(("->", "-|>", "simple"))}} if sheet.maybe(0.25) else {}
        look |= {"bbox": {"boxstyle": "round", "fc": sheet.pick(("w", "wheat"))}} if sheet.maybe(0.15) else {}
        words = sheet.pick((sheet.word(), f"{rng.uniform(0, 100):.1f}"))
        axes.annotate(words, spot + rng.normal(0, 0.1, 2), spot, "axes fraction", **look)
    if sheet.maybe(0.5) and 0 < len(axes.get_legend_handles_labels()[0]) < 9:
        axes.legend(loc=int(rng.integers(1, 10)), frameon=sheet.maybe(0.8), ncols=sheet.pick((1, 1, 1, 2)))


def _worn(pixels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    image = Image.fromarray(pixels)
    if rng.random() < 0.25:
        other = [round(side * rng.choice([0.75, 0.9, 1.3])) for side in image.size]
        image = image.resize(other, Image.Resampling.BICUBIC).resize(image.size, Image.Resampling.BICUBIC)
    if rng.random() < 0.15:
        image.save(file := io.BytesIO(), "JPEG", quality=int(rng.integers(60, 95)))
        image = Image.open(file)
    return np.asarray(image)
