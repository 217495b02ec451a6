"""Where a scene's legends, colour bars, pies and plots are, and which shapes and texts are whose."""

from dataclasses import replace

from chartdesc.model import Chart
from chartdesc.readers.drawings.axes.candidates import Frame
from chartdesc.readers.drawings.axes.color_bars import take_color_bars
from chartdesc.readers.drawings.axes.frames import frames_in
from chartdesc.readers.drawings.axes.labels import LEFT, TOP, Surroundings
from chartdesc.readers.drawings.geometry import Box, around
from chartdesc.readers.drawings.legends import take_legends
from chartdesc.readers.drawings.looks import with_markers
from chartdesc.readers.drawings.marks.pies import Pie, take_pies
from chartdesc.readers.drawings.plots import Plot
from chartdesc.readers.drawings.samples import Entry
from chartdesc.readers.drawings.scene import Scene
from chartdesc.readers.drawings.titles import Headings, apply_notes


class Layout:
    """Where a scene's legends, colour bars, pies and plots are. `scene` has what is left."""

    def __init__(self, whole: Scene) -> None:
        self.scene = scene = replace(whole, shapes=with_markers(whole), texts=list(whole.texts))
        scene.em = whole.em
        self.color_bars = take_color_bars(scene)
        self.pies = take_pies(scene)
        self.legends = take_legends(scene)
        self.frames = frames_in(scene, Surroundings(scene))
        labels = {text for frame in self.frames for ruler in frame.rulers.values() for text in ruler.texts}
        scene.texts = [text for text in scene.texts if text not in labels]

    @property
    def boxes(self) -> list[Box]:
        """Those of the plots, and then of the pies."""
        return [frame.box for frame in self.frames] + [pie.box for pie in self.pies]


def entries_for(box: Box, layout: Layout) -> list[Entry]:
    """Those of the legends in or beside a plot, else those of all."""
    others = layout.boxes
    own = [one for one in layout.legends if box.distance(one.box) <= min(other.distance(one.box) for other in others)]
    is_each_its_own = len(own) < len(layout.legends) and own
    return [entry for legend in (own if is_each_its_own else layout.legends) for entry in legend.entries]


def give_titles(layout: Layout, plots: list[Plot], chart: Chart) -> Headings:
    """To the legends, the axes, the panels and the figure. The result has the texts that are left."""
    headings = Headings(layout.scene)
    boxes = layout.boxes
    for legend in layout.legends:
        headings.title_legend(legend, (LEFT,) if legend.box.width > 3 * legend.box.height else (TOP,))
    for bar in layout.color_bars:
        apply_notes(layout.scene, bar.box, 2 + (not bar.ruler.axis), bar.ruler)
        headings.title_color_bar(bar.box, bar.ruler)
    headings.title_axes(layout.frames)
    parts: list[Plot | Pie] = [*plots, *layout.pies]
    for part, box in zip(parts, boxes, strict=True) if len(boxes) > 1 else ():
        rulers = part.frame.rulers.values() if isinstance(part, Plot) else ()
        near = [ruler.box for ruler in rulers if ruler.labels and ruler.box.distance(box) < 3 * layout.scene.em]
        part.title = headings.title_panel(box, around([box, *near]), boxes)
    chart.title = headings.title_figure(min((box.top for box in boxes), default=0))
    for legend in layout.legends:
        headings.title_legend(legend, (TOP,) if all(legend.box.top > box.bottom for box in boxes) else ())
    return headings


def reach_of(frame: Frame, scene: Scene) -> Box:
    """Where its marks may be."""
    steps = [
        min(max((one.spacing for one in frame.along(axis) if one.fit), default=0), 8 * scene.em) for axis in (0, 1)
    ]
    return (
        frame.box.grown(*(max(step, 1.2 * scene.em) for step in steps))
        if frame.is_open
        else frame.box.grown(0.5 * scene.em)
    )


def deal_out(layout: Layout, plots: list[Plot]) -> None:
    """Gives each plot the shapes, texts and pictures that are in it."""
    scene = layout.scene
    reaches = {plot: plot.reach for plot in plots}

    def owner(box: Box, spare: float = 0.0) -> Plot | None:
        x, y = box.x, box.y
        near = [
            plot
            for plot, reach in reaches.items()
            if reach.has(x, y) or (spare and reach.grown(spare, 0).has(box.left, y))
        ]
        near = [plot for plot in near if not plot.frame.is_inset or reaches[plot].holds(box)]
        return (
            near[0]
            if len(near) == 1
            else min(
                near, key=lambda plot: (plot.frame.box.distance(Box(x, y, x, y)), plot.frame.box.area), default=None
            )
        )

    for shape in scene.shapes:
        if plot := owner(shape.box.cut(shape.clip)):
            plot.shapes.append(shape)
    for text in scene.texts:
        if plot := owner(text.box, 3 * scene.em):
            plot.texts.append(text)
    for plot in plots:
        plot.background = scene.page
        plot.pictures = [picture for picture in scene.pictures if owner(picture.box) is plot]
