import base64
import io
import json
import re

import numpy as np
import pytest
from click.testing import CliRunner
from matplotlib import cbook, style
from PIL import Image
from pytest import approx

import chartdesc
from chartdesc.api import from_bytes
from chartdesc.cli import main
from tests.readers.drawings import charts
from tests.readers.drawings.charts import DOWN, NAMES, UP, XS, at, read, saved, values


@pytest.mark.parametrize(
    ("ending", "settings", "options"),
    [
        ("png", {}, {}),
        ("png", {}, {"dpi": 70, "transparent": True}),
        ("png", style.library["dark_background"], {"dpi": 600}),
        ("jpeg", style.library["ggplot"], {"pil_kwargs": {"quality": 70}}),
    ],
    ids=["plain", "small and transparent", "large and dark", "jpeg"],
)
def test_lines_that_cross(ending, settings, options):
    found = read(charts.lines, ending, settings, **options)
    assert (at(found, "Ours", XS), at(found, "Base", XS)) == (approx(UP, abs=1.2), approx(DOWN, abs=1.2))
    assert (len(values(found, "y")), found.chart.title, chartdesc.check(found)) == (2, "Progress", [])


@pytest.mark.parametrize("draw", [charts.grouped, charts.stacked_sideways])
def test_bars(draw):
    found = read(draw, "png")
    assert values(found, "x") == {"Ours": NAMES, "Base": NAMES}
    assert values(found, "y") == {"Ours": approx(UP, abs=0.6), "Base": approx(DOWN, abs=0.6)}


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (charts.only_printed, {None: approx(UP)}),
        (charts.logarithmic, {None: approx([0.002, 0.05, 0.3, 40], rel=0.06)}),
        (charts.pie, {None: approx([50, 30, 15, 5], abs=0.3)}),
        (charts.scattered, {"Ours": approx(UP, abs=0.6), "Base": approx(DOWN[:4], abs=0.9)}),
    ],
)
def test_values(draw, expected):
    found = {
        name: sorted(ys, reverse=name == "Base" or draw is charts.pie)
        for name, ys in values(read(draw, "png"), "y").items()
    }
    assert found == expected


@pytest.mark.parametrize(("draw", "name", "factor"), [(charts.twins, "Cost", 100), (charts.end_labels, "Base", 1)])
def test_names_from_the_colour_of_a_text(draw, name, factor):
    assert np.divide(at(read(draw, "png"), name, XS), factor) == approx(DOWN, abs=1)


def test_slanted_labels_and_a_multiplier():
    def draw(axes):
        axes.bar(range(5), np.multiply(UP, 1e6))
        axes.set_xticks(range(5), [f"{name} coast" for name in NAMES], rotation=45, ha="right")

    found = read(draw, "png")
    assert values(found, "x") == {None: [f"{name} coast" for name in NAMES]}
    assert values(found, "y") == {None: approx(np.multiply(UP, 1e6), abs=6e5)}


def test_the_text_is_no_more_exact_than_a_pixel():
    text = chartdesc.alt_text(read(lambda axes: axes.bar(NAMES, [12345, 31234, 44321, 58765, 83456]), "png"))
    assert re.search(r"highest at about 8[34],000\b", text)
    assert "not described" not in text


def test_a_picture_inside_a_pdf():
    Image.open(io.BytesIO(saved(charts.grouped, "png", dpi=150))).convert("RGB").save(
        file := io.BytesIO(), "pdf", resolution=150
    )
    assert values(from_bytes(file.getvalue()), "y")["Ours"] == approx(UP, abs=0.8)


def test_an_old_notebook_is_described_without_running_it(tmp_path):
    output = {
        "output_type": "display_data",
        "metadata": {},
        "data": {"image/png": base64.b64encode(saved(charts.pie, "png")).decode()},
    }
    cell = {"cell_type": "code", "execution_count": 1, "metadata": {}, "source": [], "outputs": [output]}
    (path := tmp_path / "a.ipynb").write_text(
        json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    )
    result = CliRunner().invoke(main, ["annotate", str(path)])
    assert "North" in json.loads(result.stdout)["cells"][0]["outputs"][0]["metadata"]["image/png"]["alt"]


def png_of(image):
    image.save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: cbook.get_sample_data("grace_hopper.jpg", asfileobj=False), "no chart was found"),
        (lambda: saved(charts.diagram, "png"), "no chart was found"),
        (lambda: png_of(Image.new("RGB", (300, 200), "white")), "no chart was found"),
        (lambda: png_of(Image.new("RGB", (1, 1))), "no chart was found"),
        (lambda: saved(charts.lines, "png")[:9000], "cut-off"),
        (lambda: png_of(Image.new("1", (8000, 7000))), "limit of 50 million pixels"),
    ],
    ids=["photograph", "diagram", "blank", "dot", "cut", "large"],
)
def test_refusals(make, cause):
    made = make()
    with pytest.raises(chartdesc.ChartdescError, match=cause):
        from_bytes(made) if isinstance(made, bytes) else chartdesc.load(made)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setattr("chartdesc.readers.drawings.find_spec", lambda name: None)
    with pytest.raises(chartdesc.ChartdescError, match=r'pip install "\.\[raster\]"'):
        read(charts.lines, "png")


def test_marks_that_are_not_understood_give_a_warning_and_no_numbers_in_the_text():
    found = read(lambda axes: axes.tricontourf(UP, [3, 9, 1, 7, 4], DOWN), "png")
    assert "doubtful-reading" in {one.code for one in chartdesc.check(found)}
    assert not re.search(r"highest|about \d", chartdesc.alt_text(found))


def test_bars_that_run_both_ways_keep_their_printed_values():
    def draw(axes):
        for way, name, sizes in ((-1, "Against", DOWN), (1, "For", UP)):
            axes.bar_label(axes.barh(NAMES, np.multiply(sizes, way), label=name), sizes, label_type="center")
        axes.set_xticks([])
        axes.invert_yaxis()
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    assert values(read(draw, "png"), "y") == {"Against": DOWN, "For": UP}
