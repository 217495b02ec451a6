"""A picture's text says only what its reading has earned."""

import io
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image
from pytest import approx

import chartdesc
from chartdesc.cli import main
from tests.readers.drawings import charts
from tests.readers.drawings.charts import DOWN, NAMES, UP, XS, at, read, saved, values

pytestmark = pytest.mark.slow
SAMPLES = np.random.default_rng(0).normal([[20], [26], [17]], 5, (3, 80))


def test_the_tallest_bar_is_told_though_it_ends_at_the_top_label():
    assert "South is highest" in chartdesc.alt_text(read(lambda axes: axes.bar(NAMES[:3], [40, 100, 70]), "png"))


def test_a_dense_line_keeps_its_extremes():
    ys = np.sin(np.arange(900) / 40) * 30 + np.random.default_rng(0).normal(0, 4, 900)
    ys[500] = -70
    found = read(lambda axes: axes.plot(ys), "png")
    (own,) = values(found, "y").values()
    assert (found.chart.panels[0].kind, min(own), max(own)) == ("line", approx(-70, abs=4), approx(ys.max(), abs=4))


def test_a_band_belongs_to_its_line():
    def draw(axes):
        axes.plot(XS, UP)
        axes.fill_between(XS, np.subtract(UP, 8), np.add(UP, 6), alpha=0.3)

    (rows,) = values(read(draw, "png"), "x", "y", "y_low", "y_high").values()
    inner = np.array(rows)[1:-1]
    assert len(inner) >= 3
    assert inner[:, 1:] == approx(np.add.outer(np.interp(inner[:, 0], XS, UP), (0, -8, 6)), abs=1.5)


def test_error_bars_belong_to_their_bars():
    (rows,) = values(read(lambda axes: axes.bar(NAMES, UP, yerr=6, capsize=4), "png"), "y", "y_low", "y_high").values()
    assert np.array(rows) == approx(np.add.outer(UP, (0, -6, 6)), abs=1.2)


@pytest.mark.parametrize("is_filled", [False, True])
def test_a_box_plot_gives_its_medians_and_quartiles(is_filled):
    found = read(lambda axes: axes.boxplot(SAMPLES.T, patch_artist=is_filled, widths=0.5), "png")
    (rows,) = values(found, "y", "y_low", "y_high").values()
    assert chartdesc.alt_text(found).startswith("Box plot. The highest median is about 26")
    assert np.array(rows) == approx(np.percentile(SAMPLES, (50, 25, 75), axis=1).T, abs=0.5)


@pytest.mark.parametrize("is_printed", [False, True])
def test_a_heatmap_is_read_by_its_numbers_or_its_colour_bar(is_printed):
    cells = np.array([UP, DOWN, XS])

    def draw(axes):
        shown = axes.imshow(cells, aspect="auto")
        axes.set_xticks(range(5), NAMES)
        axes.set_yticks(range(3), ["Oak", "Ash", "Elm"])
        for (row, column), value in np.ndenumerate(cells) if is_printed else ():
            axes.text(column, row, value, ha="center", va="center", color="k" if value > 50 else "w")
        if not is_printed:
            axes.figure.colorbar(shown)

    found = values(read(draw, "png"), "y")
    assert np.array([found[name] for name in ("Oak", "Ash", "Elm")]) == approx(cells, abs=0 if is_printed else 2)


def test_a_violin_plot_is_named_and_gives_no_number():
    def draw(axes):
        axes.violinplot(SAMPLES.T)
        axes.set(ylabel="Weight", title="Litters")

    found = read(draw, "png")
    assert (found.chart.panels[0].outcome, chartdesc.to_rows(found)) == ("named", [])
    assert chartdesc.alt_text(found).startswith("Violin plot of weight: Litters.")


def test_a_contour_plot_is_called_no_kind_of_chart():
    x, y = np.meshgrid(*[np.linspace(-3, 3, 60)] * 2)
    found = read(lambda axes: axes.contourf(x, y, np.sin(x) * np.cos(y), 12), "png")
    assert [(panel.kind, panel.outcome, panel.series) for panel in found.chart.panels] == [("other", "named", [])]


def test_a_line_that_runs_under_the_legend_is_not_said_to_end():
    def draw(axes):
        axes.plot(XS, [10, 20, 28, 33, 35], label="Ours")
        axes.plot(XS, [40, 55, 70, 83, 86], label="Base")
        axes.legend(loc="upper right", framealpha=1)

    found = read(draw, "png")
    assert at(found, "Ours", XS) == approx([10, 20, 28, 33, 35], abs=1.2)
    assert not re.search(r"Base (?:ends|rises)|highest", chartdesc.alt_text(found))
    assert "partly hidden lines" in chartdesc.alt_text(found)


@pytest.mark.parametrize("ending", ["png", "svg", "pdf"])
def test_explain_draws_the_marks_that_were_found(tmp_path, ending):
    (path := tmp_path / f"a.{ending}").write_bytes(saved(charts.grouped, ending))
    assert CliRunner().invoke(main, ["explain", str(path), "-o", str(tmp_path / "overlay.png")]).exit_code == 0
    colors = {color for _, color in Image.open(tmp_path / "overlay.png").crop((0, 0, 1400, 900)).getcolors(10**6)}
    assert {(0, 87, 231), (0, 122, 51), (142, 36, 170), (0, 0, 0)} <= colors


def test_annotate_says_where_each_text_came_from_and_which_to_look_at(tmp_path):
    (tmp_path / "bars.png").write_bytes(saved(charts.grouped, "png"))
    (tmp_path / "violins.png").write_bytes(saved(lambda axes: axes.violinplot(SAMPLES.T), "png"))
    (tmp_path / "own.alt.txt").write_text("A map.")
    (page := tmp_path / "a.md").write_text("![](bars.png)\n\n![](violins.png)\n\n![](own.png)\n")
    told = CliRunner().invoke(main, ["annotate", str(page)]).stderr.splitlines()
    assert re.fullmatch(r"note: .*:1: bars.png: measured from its pixels", told[0])
    assert re.fullmatch(r"warning: .*:3: violins.png: measured from its pixels; look at it: its values .*", told[1])
    assert re.fullmatch(r"note: .*:5: own.png: taken from own.alt.txt", told[2])


@pytest.mark.parametrize(("chosen", "expected"), [(None, "1"), ("0", "0")])
def test_telemetry_is_off_before_onnxruntime_starts_unless_the_user_chose(tmp_path, monkeypatch, chosen, expected):
    (tmp_path / "a.png").write_bytes(saved(charts.grouped, "png"))
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", chosen) if chosen else monkeypatch.delenv(
        "ORT_DISABLE_TELEMETRY", False
    )
    # The script stops at the import, so onnxruntime never starts.
    script = """
import os, sys, chartdesc
def watch(event, details):
    if event == "exec" and "onnxruntime" in getattr(details[0], "co_filename", ""):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
chartdesc.load("a.png")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == expected


def test_a_picture_that_was_cropped_is_measured_anew(tmp_path):
    from matplotlib.figure import Figure
    from PIL.PngImagePlugin import PngInfo

    figure = Figure(figsize=(10, 4))
    for axes, heights in zip(figure.subplots(1, 2), (UP, DOWN), strict=True):
        axes.bar(NAMES, heights)
    chartdesc.savefig(figure, file := io.BytesIO(), format="png")
    image, info = Image.open(file), PngInfo()
    for key, text in image.text.items():
        info.add_itxt(key, text)
    image.resize((700, 280)).save(tmp_path / "smaller.png", pnginfo=info)
    image.crop((500, 0, 1000, 400)).save(tmp_path / "cropped.png", pnginfo=info)
    assert [row["y"] for row in chartdesc.to_rows(chartdesc.load(tmp_path / "smaller.png"))] == UP + DOWN
    assert [row["y"] for row in chartdesc.to_rows(chartdesc.load(tmp_path / "cropped.png"))] == approx(DOWN, abs=1)


def test_a_line_that_starts_in_the_corner_keeps_its_first_value():
    def draw(axes):
        axes.plot([0, 1], [0, 1], "k--")
        axes.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01))

    start, end = re.search(r"from about (\S+) .*?to ([\d.]*\d)", chartdesc.alt_text(read(draw, "png", dpi=72))).groups()
    assert (float(start), float(end)) == approx((0, 1), abs=0.02)


def test_the_points_of_a_cloud_are_not_counted():
    text = chartdesc.alt_text(read(lambda axes: axes.scatter(SAMPLES[0], SAMPLES[1]), "png"))
    assert "The points lie between" in text


def test_series_that_hide_one_another_are_told_as_one_cloud():
    xs, ys = np.random.default_rng(1).normal(size=(2, 2, 600))

    def draw(axes):
        axes.scatter(xs[0], ys[0], label="Under")
        axes.scatter(xs[1], ys[1], label="Over")
        axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))

    low, high = re.search(
        r"The points lie between about (\S+) and (\S+)", chartdesc.alt_text(read(draw, "png"))
    ).groups()
    assert (float(low), float(high)) == approx((ys.min(), ys.max()), abs=0.15)


def test_uneven_numbers_under_bars_are_names():
    names = ["5", "100", "1000", "2000"]
    found = read(lambda axes: axes.bar(names, UP[:4]), "png")
    assert [str(x) for x in values(found, "x")[None]] == names


def test_panels_are_not_counted_where_one_was_not_found():
    def draw(axes):
        axes.set_visible(False)
        *labelled, bare = axes.figure.subplots(1, 3)
        for one in (*labelled, bare):
            one.bar(NAMES[:2], UP[:2])
        bare.axis("off")

    text = chartdesc.alt_text(read(draw, "png"))
    assert text.startswith("Multi-panel figure with bar charts.")
    assert "each panel" not in text


@pytest.mark.parametrize(("place", "bottom", "height"), [(0.5, 60, 20), (3, 61, 15)])
def test_a_loose_patch_is_mentioned_and_the_bars_keep_their_values(place, bottom, height):
    def draw(axes):
        axes.bar(NAMES, UP)
        axes.bar(place, height, bottom=bottom, color="C1")

    found = read(draw, "png")
    assert list(values(found, "y").values()) == [approx(UP, abs=0.6)]
    assert "not described here" in chartdesc.alt_text(found)


def test_the_overlay_says_that_a_plot_was_only_named(tmp_path, monkeypatch):
    (tmp_path / "a.png").write_bytes(saved(lambda axes: axes.violinplot(SAMPLES.T), "png"))
    written = []
    monkeypatch.setattr("PIL.ImageDraw.ImageDraw.text", lambda pen, place, words, *rest: written.append(words))
    CliRunner().invoke(main, ["explain", str(tmp_path / "a.png"), "-o", str(tmp_path / "b.png")])
    assert [words for words in written if words.startswith(("named", "measured"))] == ["named"]
