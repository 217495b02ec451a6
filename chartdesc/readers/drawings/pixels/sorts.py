"""The sorts of mark that the network tells apart. A pixel has one of each, since strokes are drawn over areas."""

STROKES = ("", "line", "point", "whisker", "other")
"""A "whisker" is an error bar, a stem or a line of a box; "other" is a contour, a mesh or a field of arrows."""
AREAS = (" ", "bar", "fill", "box", "violin", "cells", "image", "shape")
"""A "fill" is a band or an area under a line, "cells" are a heatmap's, and a "shape" is any other patch."""
