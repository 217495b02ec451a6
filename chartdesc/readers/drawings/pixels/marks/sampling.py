"""Where a traced line is read."""

import numpy as np

from chartdesc.readers.drawings.marks.lines import levels_at
from chartdesc.readers.drawings.plots import Plot, Spot, Trace


def sample_at_labels(plot: Plot) -> None:
    """A line traced from pixels has no vertices of its own, so it is read at the labels if it turns only there."""
    ruler, em = plot.positions, plot.scene.em
    reach = min(max(0.45 * em, 0.12 * ruler.spacing), em)
    for trace in plot.traces if len(ruler.places) > 1 else ():
        places = [at for at in ruler.places if trace.spots[0].place - reach <= at <= trace.spots[-1].place + reach]
        is_denser = trace.look.marker is not None and len(trace.spots) > 1.4 * len(places)
        if trace.kind not in ("line", "area") or trace.is_band or not places:
            continue
        again = Trace("line", trace.look, 0, [_spot_at(trace, place, reach) for place in places])
        between = [spot for spot in trace.spots if abs(ruler.places[ruler.nearest(spot.place)] - spot.place) > reach]
        misses = np.abs(levels_at(again, [spot.place for spot in between], reach) - [spot.level for spot in between])
        slack = 0.12 if is_denser else 1.5 if ruler.fit is None or ruler.known_from else 0.3
        if not (misses >= slack * em).any() and (ruler.fit is None or not np.isnan(misses).any()):
            trace.spots = again.spots


def _spot_at(trace: Trace, place: float, reach: float) -> Spot:
    """A corner near the place is taken to be at it: the one that stands out most from the line to either side."""
    places, levels = [spot.place for spot in trace.spots], [spot.level for spot in trace.spots]
    base = (
        None
        if trace.spots[0].base is None
        else float(np.interp(place, places, [spot.base or 0 for spot in trace.spots]))
    )
    level, before, after = np.interp([place, place - 2 * reach, place + 2 * reach], places, levels).tolist()
    corners = [spot.level for spot in trace.spots if abs(spot.place - place) <= reach]
    is_turn = (level - before) * (level - after) > 0 or not places[0] + reach < place < places[-1] - reach
    if trace.look.marker and corners:
        level = min(trace.spots, key=lambda spot: abs(spot.place - place)).level
    elif is_turn:
        level = max([level, *corners], key=lambda one: abs(2 * one - before - after))
    ranges = [(spot.place, spot.low, spot.high) for spot in trace.spots if spot.low is not None]
    if not ranges or not ranges[0][0] - reach <= place <= ranges[-1][0] + reach:
        return Spot(place, level, base)
    known, *ends = np.array(ranges, float).T
    low, high = (float(np.interp(place, known, end)) for end in ends)
    return Spot(place, level, base, low=low, high=high)
