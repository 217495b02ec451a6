"""Beside a figure of few values, every number and every loosely worded rank or trend is put to the test."""

import re

import pytest
from matplotlib.figure import Figure

import chartdesc

pytestmark = pytest.mark.slow
CHOICE = re.compile(r"\{(.*?)\|(.*?)\}")


def readers():
    figure = Figure()
    axes = figure.subplots()
    axes.plot([2008, 2012, 2016, 2020, 2024], [71, 55, 47, 31, 25], label="Print")
    axes.plot([2008, 2012, 2016, 2020, 2024], [7, 18, 40, 62, 52], label="Online")
    axes.set(xlabel="Year", ylabel="Readers (millions)")
    axes.legend()
    return figure


def harvest():
    figure = Figure()
    axes = figure.subplots()
    axes.bar(["Barley", "Oats", "Rye", "Spelt"], [64, 41, 23, 12])
    axes.set(xlabel="Crop", ylabel="Harvest (kt)")
    return figure


def stacks():
    figure = Figure()
    axes = figure.subplots()
    axes.bar(["Spring", "Summer", "Autumn"], [460, 590, 210], label="Birds")
    axes.bar(["Spring", "Summer", "Autumn"], [250, 300, 130], bottom=[460, 590, 210], label="Mammals")
    axes.set(xlabel="Season", ylabel="Sightings")
    axes.legend()
    return figure


OPENINGS = {
    readers: "This line chart follows Print and Online. Print has 55 million readers in 2012.\n\n",
    harvest: "This bar chart shows four crops. Barley is at 64 kt.\n\n",
    stacks: "This stacked bar chart counts Birds and Mammals. Birds number 590 in Summer.\n\n",
}


def found(draw, sentence):
    return [(one.code, one.severity) for one in chartdesc.check(chartdesc.parse(OPENINGS[draw] + sentence), draw())]


@pytest.mark.parametrize(
    ("draw", "rule", "sentence"),
    [
        (readers, "wrong-value", "Online builds to 18 million in 2012 and {33|40} million in 2016."),
        (readers, "wrong-value", "Web editions then ease back, ending at about {36|52} million."),
        (harvest, "wrong-value", "Oats follow with 41, and the tail is made of rye ({33|23}) and spelt (12)."),
        (stacks, "wrong-value", "Spring: about {810|710} (460 birds, 250 mammals)"),
        (readers, "wrong-extreme", "By 2024, {Print|Online} carries the highest circulation ratio."),
        (harvest, "wrong-extreme", "{Rye|Barley} is the most widely sown."),
        (harvest, "wrong-extreme", "{Rye|Oats} form the second-largest harvest."),
        (harvest, "wrong-comparison", "Growers bring in {less|more} grain from Oats than Rye."),
        (readers, "wrong-direction", "Online peaks at 62 million in 2020, and from there it {climbs|declines}."),
        (readers, "wrong-direction", "Over the last four years Online {keeps rising|slips}."),
        (harvest, "wrong-direction", "The bars become progressively {taller|shorter} from left to right."),
    ],
)
def test_the_false_version_is_an_error_and_the_true_one_passes(draw, rule, sentence):
    false, true = (found(draw, CHOICE.sub(group, sentence)) for group in (r"\1", r"\2"))
    assert (rule, "error") in false
    assert true == []


@pytest.mark.parametrize(
    ("draw", "sentence"),
    [
        (readers, "The gap narrows from about 64 million to roughly 27 million."),
        (readers, "Online shows diminishing returns, and its advantage shrinks by the final year."),
        (harvest, "Oats give 41 kt and Rye 23 kt, so the two cover 64 kt."),
        (harvest, "Of the three minor crops, Oats are the largest."),
        (harvest, "All bars rise from a zero baseline."),
    ],
)
def test_what_is_worked_out_from_the_values_is_no_error(draw, sentence):
    assert "error" not in {severity for _, severity in found(draw, sentence)}


def test_a_number_that_the_figure_lacks_names_the_value_that_it_has():
    text = OPENINGS[readers] + "Online builds to 18 million in 2012 and 33 million in 2016."
    (finding,) = chartdesc.check(chartdesc.parse(text), readers())
    assert "40" in finding.message
    assert finding.places[0].text == "33 million"


def test_a_table_before_the_first_section_is_kept_and_checked():
    table = "| Crop | Rate |\n|---|---|\n| Barley | 64 |\n| Oats | 51 |\n| Rye | 23 |\n"
    description = chartdesc.parse(f"# Harvests\n\nA bar chart.\n\n{table}\n## Interpretation\nSoils differ.")
    assert "| Oats | 51 |" in description.prose.overview
    assert [one.places[0].text for one in chartdesc.check(description, harvest()) if one.severity == "error"] == ["51"]


def test_a_legend_on_one_line_may_open_with_a_colour():
    text = "## Line Chart: Binding\n### Components/Axes\n* X-axis: Hour\n* Blue: Myoglobin; red: Hemoglobin\n"
    entries = chartdesc.parse(text).chart.legend.entries
    assert [(one.name, one.style.color) for one in entries] == [("Myoglobin", "blue"), ("Hemoglobin", "red")]
