"""Features of SVG and CSS by which a browser draws one plain bar chart."""

import pytest

import chartdesc

BARS = [(80, 10), (180, 35), (280, 20)]
TRUE = [("north", 10), ("south", 35), ("west", 20)]


def rects(look='fill="steelblue"', places=BARS):
    return "".join(f'<rect x="{x}" y="{250 - 5 * v}" width="60" height="{5 * v}" {look}/>' for x, v in places)


def drawing(folder, marks):
    """Chromium draws every case in this file as the three values of TRUE, under the title Sales."""
    ticks = "".join(
        f'<path d="M45 {250 - 5 * v}H50" stroke="black"/><text x="42" y="{254 - 5 * v}" text-anchor="end">{v}</text>'
        for v in range(0, 41, 10)
    )
    names = "".join(
        f'<text x="{110 + 100 * i}" y="268" text-anchor="middle">{n}</text>' for i, (n, _) in enumerate(TRUE)
    )
    (folder / "a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300" font-size="12">'
        '<text x="220" y="20" text-anchor="middle" font-size="16">Sales</text>'
        f'<path d="M50 50V250H380" fill="none" stroke="black"/>{ticks}{names}{marks}</svg>'
    )
    return chartdesc.load(folder / "a.svg")


def values(description):
    return [(row["x"], row["y"]) for row in chartdesc.to_rows(description)]


def highlighted(look):
    return rects(places=BARS[::2]) + rects(look, BARS[1:2])


def each(template):
    return "".join(template.format(x=x, y=250 - 5 * v, height=5 * v, share=v / 40) for x, v in BARS)


LOW = [(80, 5), (180, 6), (280, 7)]
CASES = {
    "custom property": "<style>:root{--mark:red}</style>" + highlighted('style="fill:var(--mark)"'),
    "oklch": highlighted('fill="oklch(0.6 0.2 30)"'),
    "rebeccapurple": rects('fill="rebeccapurple"'),
    "media rule": "<style>@media screen{.b{fill:blue}}</style>" + rects('class="b" fill="none"'),
    "important": "<style>.h{display:none !important}</style>"
    + rects()
    + rects('class="h" style="display:inline" fill="red"', LOW),
    "switch": "<switch><g>" + rects() + "</g><g>" + rects('fill="red"', LOW) + "</g></switch>",
    "stretched symbol": '<symbol id="b" viewBox="0 0 1 1" preserveAspectRatio="none">'
    '<rect width="1" height="1" fill="blue"/></symbol>'
    + each('<use href="#b" x="{x}" y="{y}" width="60" height="{height}"/>'),
    "aligned viewport": '<svg x="50" y="50" width="330" height="230" viewBox="50 50 330 200" '
    'preserveAspectRatio="xMinYMin">' + rects() + "</svg>",
    "transform-origin": each(
        '<rect x="{x}" y="50" width="60" height="200" fill="blue" '
        'transform-origin="0 250" transform="scale(1 {share})"/>'
    ),
    "translateY": '<g style="transform:translateY(-50px)"><g transform="translate(0 50)">' + rects() + "</g></g>",
    "geometry in CSS": each('<rect x="{x}" width="60" style="y:{y}px;height:{height}px" fill="blue"/>'),
    "markers alone": '<marker id="m" overflow="visible"><circle r="4" fill="blue"/></marker>'
    '<polyline points="110,200 210,75 310,150" '
    'fill="none" marker-start="url(#m)" marker-mid="url(#m)" marker-end="url(#m)"/>',
}


@pytest.mark.parametrize("name", CASES)
def test_the_values_are_those_that_are_drawn(tmp_path, name):
    assert values(drawing(tmp_path, CASES[name])) == TRUE


def test_unpainted_text_is_not_read(tmp_path):
    unseen = (
        '<text x="220" y="35" fill="none" font-size="20">Hidden</text><text x="220" y="120" fill-opacity="0">Tip</text>'
    )
    alt = chartdesc.alt_text(drawing(tmp_path, rects() + unseen))
    assert "Hidden" not in alt and "Tip" not in alt


def test_a_mask_gives_a_doubt(tmp_path):
    assert drawing(tmp_path, f'<g mask="url(#m)">{rects()}</g>').doubts == ["a mask may hide some of what was read"]
