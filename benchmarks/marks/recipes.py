"""The kinds of chart, each with many of the looks that plotting libraries give it."""

import numpy as np
from matplotlib.patches import Circle, Ellipse, Polygon

from marks.sheet import COLOR_MAPS, Sheet

MARKERS = "oooooo....ss^^vDdx+*Xph<>"
DASHES = ("-", "-", "-", "-", "--", "--", ":", "-.")


def course(sheet: Sheet, count: int) -> np.ndarray:
    """Between about 0 and 1."""
    rng, x = sheet.rng, np.linspace(0, 1, count)
    y = sheet.pick((
        lambda: np.cumsum(rng.normal(size=count)),
        lambda: np.sin(x * rng.uniform(2, 40) + rng.uniform(0, 6)) * np.exp(-x * rng.uniform(0, 3)),
        lambda: np.exp(-x * rng.uniform(1, 30)) * rng.choice((-1, 1)),
        lambda: np.exp(-(((x - rng.random()) / rng.uniform(0.02, 0.3)) ** 2)),
        lambda: x * rng.normal(),
        lambda: np.tanh((x - rng.random()) * rng.uniform(3, 60)),
        lambda: rng.exponential(size=count) ** rng.uniform(1, 3),
        lambda: np.polyval(rng.normal(size=4), 2 * x - 1),
    ))()  # fmt: skip
    y = (y - y.min()) / (np.ptp(y) or 1) + rng.normal(size=count) * sheet.pick((0, 0, 0, 0.01, 0.04, 0.15))
    return y * rng.uniform(0.2, 1) + rng.uniform(0, 0.4)


def lines(sheet: Sheet, most: int = 7) -> None:
    rng, axes = sheet.rng, sheet.axes
    count = sheet.pick((sheet.count(3, 16), sheet.count(3, 16), sheet.count(16, 200), 100, sheet.count(200, 2500)))
    x = np.linspace(0, 1, count) ** sheet.pick((1, 1, 1, 2))
    has_markers, has_bands, has_errors = count < 70 and sheet.maybe(0.55), sheet.maybe(0.22), sheet.maybe(0.2)
    width, size = sheet.pick((None, None, rng.uniform(0.6, 4))), rng.uniform(3, 10)
    base, style = course(sheet, count), sheet.pick(("default",) * 9 + ("steps-post",))
    for _ in range(sheet.count(1, most) * (6 if sheet.maybe(0.03) else 1)):
        y = base + rng.normal(0, 0.08) + 0.15 * course(sheet, count) if sheet.maybe(0.4) else course(sheet, count)
        color = sheet.color()
        look = {"color": color, "lw": width, "ls": sheet.pick(DASHES), "alpha": sheet.pick((1, 1, 1, 1, 0.7, 0.35))}
        if has_markers:
            look |= {"marker": sheet.pick(MARKERS), "ms": size, "mfc": sheet.pick((color, color, color, "w", "none"))}
            look |= {"mec": sheet.pick((color, color, "w", "k")) if look["mfc"] is color else color}
        sheet.add("line", axes.plot(x, y, drawstyle=style, label=sheet.word(), **look))
        spread = rng.uniform(0.02, 0.2) * (0.5 + abs(course(sheet, count)))
        if has_bands:
            fill = {"color": sheet.pick((color, color, "gray")), "alpha": rng.uniform(0.08, 0.5)}
            sheet.add("fill", axes.fill_between(x, y - spread, y + spread, lw=sheet.pick((0, 1)), **fill))
        elif has_errors and count < 60:
            errors(sheet, x, y, sheet.pick((color, color, "k")), yerr=spread)


def errors(sheet: Sheet, x: np.ndarray, y: np.ndarray, color: object, **sizes: np.ndarray) -> None:
    look = {"ecolor": color, "capsize": sheet.pick((0, 0, 2, 3, 5)), "elinewidth": sheet.rng.uniform(0.7, 2.5)}
    _, caps, stems = sheet.axes.errorbar(x, y, fmt="none", **sizes, **look)
    sheet.add("whisker", [*caps, *stems])


def points(sheet: Sheet, most: int = 2000) -> None:
    rng, marker, size = sheet.rng, sheet.pick(MARKERS), np.exp(sheet.rng.uniform(1.3, 4.8))
    count, alpha = sheet.count(3, most), sheet.pick((1, 1, 1, 1, 0.8, 0.5, 0.3))
    edge, has_sizes = sheet.pick(("face", "face", "k", "w", "none")), sheet.maybe(0.12)
    for _ in range(sheet.count(1, 5)):
        marker = sheet.pick(MARKERS) if sheet.maybe(0.25) else marker
        own = max(int(count * rng.uniform(0.3, 1)), 1)
        x, y = sheet.pick((
            lambda n: rng.normal(rng.random((2, 1)), rng.uniform(0.03, 0.25, (2, 1)), (2, n)),
            lambda n: (np.sort(rng.random(n)), course(sheet, n) + rng.normal(0, rng.uniform(0, 0.15), n)),
            lambda n: (np.linspace(0, 1, n), course(sheet, n)),
            lambda n: (rng.integers(0, 6, n) / 5 + rng.normal(0, sheet.pick((0, 0.02)), n), rng.normal(0.5, 0.2, n)),
            lambda n: rng.random((2, n)),
        ))(own)  # fmt: skip
        color = sheet.color()
        look = {"c": rng.random(own), "cmap": sheet.pick(COLOR_MAPS)} if sheet.maybe(0.12) else {"color": color}
        if marker not in "x+":
            is_open = sheet.maybe(0.1)
            look = {"facecolors": "none", "edgecolors": color} if is_open else look | {"edgecolors": edge}
        sizes = size * rng.uniform(0.3, 5, own) if has_sizes else min(size, 20_000 / own + 4)
        look |= {"marker": marker, "alpha": alpha, "linewidths": sheet.pick((None, 0.5, 1)), "label": sheet.word()}
        sheet.add("point", sheet.axes.scatter(x, y, sizes, **look))
        if own < 30 and sheet.maybe(0.25):
            errors(sheet, x, y, color, **{sheet.pick(("yerr", "yerr", "xerr")): rng.uniform(0.02, 0.15, own)})


def fitted(sheet: Sheet) -> None:
    points(sheet, 500)
    x = np.linspace(0, 1, 100)
    for _ in range(sheet.count(1, 3)):
        y, color = np.polyval(sheet.rng.normal(0, 0.4, sheet.pick((2, 2, 4))), x - 0.5) + 0.5, sheet.color()
        sheet.add("line", sheet.axes.plot(x, y, color=color, ls=sheet.pick(DASHES), lw=sheet.rng.uniform(1, 3)))
        if sheet.maybe(0.35):
            spread = 0.03 + 0.3 * (x - 0.5) ** 2
            sheet.add("fill", sheet.axes.fill_between(x, y - spread, y + spread, color=color, alpha=0.2))


def bars(sheet: Sheet) -> None:
    rng, axes = sheet.rng, sheet.axes
    count, series, is_level = sheet.count(2, 30), sheet.count(1, 5), sheet.maybe(0.28)
    is_stacked, room, foot = sheet.maybe(0.3), sheet.pick((0.8, 0.8, 0.5, rng.uniform(0.35, 1))), np.zeros(count)
    look = {"edgecolor": sheet.pick(("none", "none", "k", "w", "0.3")), "alpha": sheet.pick((1, 1, 1, 0.8, 0.5))}
    has_hatches, has_errors, has_labels = sheet.maybe(0.13), sheet.maybe(0.2), sheet.maybe(0.3) and count * series < 40
    shift, power = sheet.pick((0, 0, 0, 0, 0.4)) * (not is_stacked), sheet.pick((0.3, 1, 1, 3))
    for index in range(series):
        values = rng.random(count) ** power - shift
        width = room if is_stacked else room / series
        places = np.arange(count) + (0 if is_stacked else index * width)
        color = [sheet.color() for _ in values] if series == 1 and sheet.maybe(0.35) else sheet.color()
        own = look | {"color": color, "label": sheet.word(), "linewidth": rng.uniform(0.5, 1.5)}
        own |= {"hatch": sheet.pick(("//", "\\\\", "xx", "..", "/", "--", "o", None))} if has_hatches else {}
        drawn = (axes.barh if is_level else axes.bar)(places, values, width * sheet.pick((1, 1, 0.9)), foot, **own)
        sheet.add("bar", drawn)
        if has_errors and not is_stacked:
            spread = {"xerr" if is_level else "yerr": rng.uniform(0.01, 0.12, count)}
            errors(sheet, *((values, places) if is_level else (places, values)), sheet.pick(("k", "0.26")), **spread)
        if has_labels:
            axes.bar_label(drawn, fmt="%.2g", label_type=sheet.pick(("edge", "center")), color=sheet.pick("kkw"))
        foot = foot + values * is_stacked
    if sheet.maybe(0.1) and not is_level:
        sheet.add("line", axes.plot(course(sheet, count), color=sheet.color(), marker=sheet.pick(("o", "", "s"))))


def histograms(sheet: Sheet) -> None:
    rng, bins, series = sheet.rng, sheet.count(6, 120), sheet.count(1, 3)
    form, edge = sheet.pick(("bar", "bar", "bar", "stepfilled", "step")), sheet.pick(("none", "none", "k", "w"))
    for _ in range(series):
        data = sheet.pick((rng.normal, rng.exponential, rng.uniform))(size=sheet.count(40, 5000)) + rng.normal()
        color = sheet.color()
        look = {
            "color": color,
            "alpha": sheet.pick((1, 0.75, 0.5, 0.3)),
            "edgecolor": color if form == "step" else edge,
        }
        heights, edges, drawn = sheet.axes.hist(data, bins, density=True, histtype=form, label=sheet.word(), **look)
        sheet.add("line" if form == "step" else "bar", drawn)
        if sheet.maybe(0.3):
            x = np.linspace(edges[0], edges[-1], 100)
            y = heights.max() * np.exp(-(((x - data.mean()) / data.std()) ** 2) / 2)
            sheet.add("line", sheet.axes.plot(x, y, color=sheet.pick((color, "k", "r")), ls=sheet.pick(DASHES)))


def areas(sheet: Sheet) -> None:
    count, is_stacked = sheet.count(5, 400), sheet.maybe(0.4)
    x, foot, has_edge = np.linspace(0, 1, count), np.zeros(count), sheet.maybe(0.5)
    alpha = sheet.pick((1, 0.8) if is_stacked else (1, 0.5, 0.3, 0.25))
    for _ in range(sheet.count(1, 5)):
        bell = np.exp(-(((x - sheet.rng.random()) / sheet.rng.uniform(0.05, 0.3)) ** 2)) * sheet.rng.random()
        y, color = foot + (bell if sheet.maybe(0.4) else abs(course(sheet, count))), sheet.color()
        sheet.add("fill", sheet.axes.fill_between(x, foot, y, color=color, alpha=alpha, lw=0, label=sheet.word()))
        sheet.add("line", sheet.axes.plot(x, y, color=color, lw=sheet.rng.uniform(0.8, 2)) if has_edge else [])
        foot = y * is_stacked


def _samples(sheet: Sheet) -> list[np.ndarray]:
    rng = sheet.rng
    return [
        rng.normal(rng.normal(), rng.uniform(0.3, 1.5), 60) ** sheet.pick((1, 1, 2)) for _ in range(sheet.count(1, 14))
    ]


def boxes(sheet: Sheet) -> None:
    data, way = _samples(sheet), sheet.pick(("vertical", "vertical", "horizontal"))
    is_filled, ink, color = sheet.maybe(0.7), sheet.pick(("k", "0.26", "b", "C0")), sheet.color()
    look = {"widths": sheet.rng.uniform(0.25, 0.85), "notch": sheet.maybe(0.1), "showcaps": sheet.maybe(0.8)}
    parts = sheet.axes.boxplot(data, orientation=way, patch_artist=True, sym=sheet.pick("ood+."), **look)
    width, has_hues = sheet.rng.uniform(0.8, 2), sheet.maybe(0.5)
    for box in parts["boxes"]:
        face = (sheet.color() if has_hues else color) if is_filled else (1, 1, 1, 0.02)
        box.set(facecolor=face, edgecolor=ink, linewidth=width)
    for line in parts["whiskers"] + parts["caps"] + parts["medians"] * sheet.maybe(0.6):
        line.set(color=ink, linewidth=width)
    sheet.add("box", parts["boxes"])
    sheet.add("whisker", parts["whiskers"] + parts["caps"] + parts["medians"])
    sheet.add("point", parts["fliers"])
    for at, own in enumerate(data if sheet.maybe(0.15) else (), 1):
        spots = at + sheet.rng.normal(0, 0.06, len(own)), own
        sheet.add("point", sheet.axes.scatter(*spots[:: 1 if way == "vertical" else -1], 10, "0.2", zorder=3))


def violins(sheet: Sheet) -> None:
    data, way, is_bare = _samples(sheet), sheet.pick(("vertical", "vertical", "horizontal")), sheet.maybe(0.6)
    look = {"widths": sheet.rng.uniform(0.5, 0.9), "showextrema": not is_bare, "points": 40}
    parts = sheet.axes.violinplot(data, orientation=way, side=sheet.pick(("both",) * 5 + ("low",)), **look)
    for at, (body, own) in enumerate(zip(parts.pop("bodies"), data, strict=True), 1):
        sheet.add("violin", body)
        if is_bare:
            body.set(facecolor=sheet.color(), edgecolor="0.25", alpha=1)
        for shares, width in (((2, 98), 1.5), ((25, 75), 5)) if is_bare else ():
            ends = [at, at], np.percentile(own, shares)
            sheet.add("whisker", sheet.axes.plot(*ends[:: 1 if way == "vertical" else -1], color="0.25", lw=width))
    sheet.add("whisker", parts.values())


def stems(sheet: Sheet) -> None:
    y = course(sheet, sheet.count(5, 60)) - sheet.pick((0, 0.5))
    tips, stalks, _ = sheet.axes.stem(y, basefmt=" ", orientation=sheet.pick(("vertical", "vertical", "horizontal")))
    sheet.add("whisker", stalks)
    sheet.add("point", tips)


def cells(sheet: Sheet) -> None:
    rng, rows = sheet.rng, sheet.count(2, 30)
    values = rng.random((rows, sheet.pick((rows, sheet.count(2, 30))))) ** sheet.pick((1, 1, 4))
    values += np.eye(*values.shape) * sheet.pick((0, 1, 8))
    is_masked = np.triu(np.ones(values.shape, bool)) & sheet.maybe(0.1) & (rows > 3)
    look = {"cmap": sheet.pick(COLOR_MAPS), "edgecolors": sheet.pick(("none", "none", "w")), "linewidth": 0.7}
    sheet.axes.grid(False)
    sheet.add("cells", mesh := sheet.axes.pcolormesh(np.ma.masked_array(values, is_masked), **look))
    for (row, column), value in np.ndenumerate(values) if values.size < 90 and sheet.maybe(0.6) else ():
        sheet.axes.text(column + 0.5, row + 0.5, f"{value:.2f}", ha="center", va="center", color=sheet.pick("kw"))
    color_bar(sheet, mesh)


def color_bar(sheet: Sheet, shown: object) -> None:
    if sheet.maybe(0.5):
        sheet.add("image", sheet.axes.figure.colorbar(shown, ax=sheet.axes, aspect=sheet.pick((10, 20, 30))).solids)


def _field(sheet: Sheet) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, y = np.meshgrid(*[np.linspace(-0.1, 1.1, 70)] * 2)
    bumps = sheet.rng.random((sheet.count(1, 9), 4))
    return x, y, sum((2 * d - 1) * np.exp(-((x - a) ** 2 + (y - b) ** 2) / (0.01 + 0.3 * c)) for a, b, c, d in bumps)


def fields(sheet: Sheet) -> None:
    (x, y, z), axes, way = _field(sheet), sheet.axes, sheet.rng.random()
    look = {"cmap": sheet.pick(COLOR_MAPS), "alpha": sheet.pick((1, 1, 0.8, 0.5, 0.3)), "zorder": 0.9}
    if way < 0.35:
        sheet.add("image", shown := axes.contourf(x, y, z, sheet.count(1, 20), **look))
    elif way < 0.72:
        z = (z + sheet.rng.normal(size=z.shape) * sheet.pick((0, 0, 0.05, 0.4)))[:: sheet.pick((1, 1, 2))]
        look |= {"interpolation": sheet.pick(("nearest", "bilinear")), "aspect": "auto"}
        sheet.add("image", shown := axes.imshow(z, extent=(-0.1, 1.1, -0.1, 1.1), **look))
    elif way < 0.8:
        spots = sheet.rng.normal(0.5, 0.2, (2, 2000))
        sheet.add("image", shown := axes.hexbin(*spots, gridsize=sheet.count(10, 40), cmap=look["cmap"]))
    if way >= 0.8 or sheet.maybe(0.2):
        inks = sheet.pick(({"colors": "k"}, {"cmap": "viridis"}, {"colors": "C0"}))
        sheet.add("other", shown := axes.contour(x, y, z if z.shape == x.shape else x * y, sheet.count(4, 14), **inks))
    else:
        color_bar(sheet, shown)
    if sheet.maybe(0.45):
        points(sheet, 150)


def others(sheet: Sheet) -> None:
    rng, axes, (x, y, z) = sheet.rng, sheet.axes, _field(sheet)
    way, step = rng.random(), sheet.count(3, 8)
    if way < 0.2:
        sheet.add(
            "other", axes.quiver(*(part[::step, ::step] for part in (x, y, *np.gradient(z))), color=sheet.color())
        )
    elif way < 0.35:
        sheet.add("other", axes.triplot(*rng.random((2, sheet.count(8, 200))), color=sheet.color())[:1])
    elif way < 0.65:
        wedges = axes.pie(rng.random(sheet.count(2, 9)) + 0.05, wedgeprops={"width": sheet.pick((1, 1, 0.4))})[0]
        sheet.add("shape", wedges)
    for _ in range(sheet.count(1, 8) if way >= 0.65 else 0):
        spot, look = rng.random(2), {"color": sheet.color(), "alpha": sheet.pick((1, 0.5, 0.3))}
        shape = sheet.pick((
            Circle(spot, rng.uniform(0.08, 0.3), **look),
            Ellipse(spot, *rng.uniform(0.1, 0.7, 2), angle=rng.uniform(0, 180), **look),
            Polygon(spot + rng.normal(0, 0.2, (sheet.count(3, 6), 2)), **look),
        ))  # fmt: skip
        sheet.add("shape", axes.add_patch(shape))
    if way >= 0.65 and sheet.maybe(0.5):
        points(sheet, 300)


RECIPES = {
    lines: 27, points: 14, fitted: 7, bars: 17, histograms: 7, areas: 6, boxes: 5, violins: 3, stems: 1, cells: 4,
    fields: 6, others: 3,
}  # fmt: skip
