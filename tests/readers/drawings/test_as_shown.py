"""What a viewer shows is what is read, whatever a file says of itself."""

import io

import pypdfium2
import pytest
from matplotlib.figure import Figure

import chartdesc


def bars(values=(10, 35, 20), title="Sales"):
    figure = Figure()
    axes = figure.subplots()
    axes.bar(["north", "south", "west"], values)
    axes.set_title(title)
    return figure


def test_a_merged_pdf_is_not_taken_for_its_first_figure(tmp_path):
    chartdesc.savefig(bars((1, 2, 3), "Old"), tmp_path / "old.pdf")
    bars(title="New").savefig(tmp_path / "new.pdf")
    document = pypdfium2.PdfDocument(tmp_path / "old.pdf")
    document.import_pages(pypdfium2.PdfDocument(tmp_path / "new.pdf"))
    document.del_page(0)
    document.save(tmp_path / "a.pdf")
    assert chartdesc.load(tmp_path / "a.pdf", page=1).chart.title == "New"


def test_a_composed_svg_is_not_taken_for_its_first_panel(tmp_path):
    parts = []
    for heights in ((1, 2, 3), (7, 8, 9)):
        chartdesc.savefig(bars(heights), file := io.StringIO(), format="svg")
        parts.append(file.getvalue()[file.getvalue().index("<svg") :])
    (tmp_path / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="1300" height="470">'
        f'{parts[0]}<g transform="translate(640 0)">{parts[1]}</g></svg>',
        "utf-8",
    )
    assert len(chartdesc.to_rows(chartdesc.load(tmp_path / "a.svg"))) == 6


@pytest.mark.parametrize("turn", [90, 270])
def test_a_sideways_chart_is_read_upright(tmp_path, turn):
    figure = Figure()
    axes = figure.subplots()
    axes.plot([1, 2, 3, 4], [10, 30, 20, 50])
    axes.set(title="Sales", xlabel="week", ylabel="units")
    figure.savefig(tmp_path / "upright.pdf")
    document = pypdfium2.PdfDocument(tmp_path / "upright.pdf")
    document[0].set_rotation(turn)
    document.save(tmp_path / "a.pdf")
    read = chartdesc.load(tmp_path / "a.pdf")
    assert [row["y"] for row in chartdesc.to_rows(read)] == [10, 30, 20, 50]


@pytest.mark.parametrize("ending", ["png", "svg"])
def test_negative_powers_keep_their_sign_or_are_doubted(tmp_path, ending):
    figure = Figure()
    axes = figure.subplots()
    axes.plot([-1000, -100, -10, -1], [1, 2, 4, 3], "o-")
    axes.set_xscale("symlog")
    figure.savefig(tmp_path / f"a.{ending}")
    read = chartdesc.load(tmp_path / f"a.{ending}")
    assert read.doubts or all(not isinstance(row["x"], str) and row["x"] < 0 for row in chartdesc.to_rows(read))
