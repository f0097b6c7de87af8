"""Curves on ordinary axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from seqviz.core.arrays import Floats
from seqviz.figures import theme
from seqviz.figures.canvas import Figure, Point, layout, literal


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    """A quiet axis. `options` are Plotly's own."""
    return {
        "title": {"text": literal(title), "standoff": 6, "font": {"size": 13}},
        "gridcolor": theme.WASH,
        "linecolor": theme.FAINT,
        "showline": True,
        "zeroline": False,
        "exponentformat": "none",
        **options,
    }


@dataclass
class Chart:
    width: float
    height: float
    x_axis: dict[str, Any]
    y_axis: dict[str, Any]
    left: int = 56  # the margin that the y axis needs
    traces: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[dict[str, Any]] = field(default_factory=list)

    def curve(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        colour: str,
        mark: str = "",
        dash: str = "solid",
    ) -> None:
        line = {"color": colour, "width": 2.2, "dash": dash}
        self._add(xs, ys, mode="lines", line=line, meta={"role": "curve", "mark": mark})

    def points(
        self,
        xs: Sequence[float],
        ys: Sequence[float],
        colour: str,
        marks: Sequence[str],
        symbol: str = "circle",
        size: int = 9,
    ) -> None:
        marker = {"color": colour, "size": size, "symbol": symbol}
        self._add(xs, ys, mode="markers", marker=marker, ids=list(marks), meta={"role": "point"})

    def label(
        self, x: float, y: float, text: str, position: str, colour: str, mark: str = ""
    ) -> None:
        look = {"textposition": position, "textfont": {"size": 14, "color": colour}}
        meta = {"role": "legend", "mark": mark}
        self._add([x], [y], mode="text", text=[literal(text)], meta=meta, **look)

    def contours(
        self, xs: Sequence[float], ys: Sequence[float], heights: Floats, depth: float
    ) -> None:
        """heights[y, x], in bands down to `depth` below the highest."""
        top, colours = float(heights.max()), [[0, theme.PAPER], [1, theme.label_colour(0)]]
        bands = {"start": top - depth, "end": top - depth / 40, "size": depth * 39 / 40 / 9}
        self.traces.append(
            {
                "type": "contour",
                "x": list(xs),
                "y": list(ys),
                "z": heights.clip(top - 2 * depth).round(3).tolist(),
                "contours": bands,
                "colorscale": colours,
                "opacity": 0.6,
                "line": {"color": theme.MUTED, "width": 0.6},
                "showscale": False,
            }
        )

    def targets(self, points: Mapping[str, Point], size: float) -> None:
        """Unseen squares, by mark, for the reader to point at."""
        xs, ys = zip(*points.values(), strict=True)
        marker = {"size": size, "symbol": "square", "color": theme.INK}
        self._add(xs, ys, mode="markers", marker=marker, ids=list(points), meta={"role": "target"})

    def words(self, words: Sequence[str], y: float) -> None:
        """Write the observations at positions 1, 2, ... Plotly is slow with this many ticks."""
        font, texts = {"size": 14, "color": theme.INK}, [*map(literal, words)]
        self._add(
            range(1, len(words) + 1), [y] * len(words), mode="text", text=texts, textfont=font
        )

    def band(self, left: float, right: float) -> None:
        """Shade the stretch of the x axis that the reader should look at."""
        extent = {"x0": left, "x1": right, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
        fill = {"fillcolor": theme.FAINT, "opacity": 0.6, "line": {"width": 0}}
        self.shapes.append({"type": "rect", **extent, **fill})

    def figure(self) -> Figure:
        frame = layout(self.width, self.height, {"l": self.left, "r": 12, "t": 8, "b": 42})
        axes = {"xaxis": self.x_axis, "yaxis": self.y_axis, "shapes": self.shapes}
        return {"data": self.traces, "layout": {**frame, **axes}}

    def _add(self, xs: Sequence[float], ys: Sequence[float], **trace: Any) -> None:
        self.traces.append(
            {"type": "scatter", "x": list(xs), "y": list(ys), "cliponaxis": False, **trace}
        )
