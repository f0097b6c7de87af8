"""Row names that stay in view while a wide figure scrolls."""

from collections.abc import Sequence

from seqviz.figures.canvas import Canvas, Figure, Spot


def with_gutter(canvas: Canvas, names: Sequence[Spot], size: float, width: float) -> Figure:
    """The figure, with each name ending at its spot in a strip that covers the left `width`."""
    canvas.texts(names, size, "pinned", "middle left")
    figure = canvas.figure()
    figure["layout"]["meta"] = {"gutter": width}
    return figure
