"""Curves on ordinary axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from seqviz.figures import theme
from seqviz.figures.canvas import Figure, layout, literal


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


def word_axis(words: Sequence[str]) -> dict[str, Any]:
    """Positions from 1, named by their words. Plotly would merge repeated words used as x."""
    return axis(
        tickvals=list(range(1, len(words) + 1)),
        ticktext=[f"{literal(word)}<br><sub>{t}</sub>" for t, word in enumerate(words, start=1)],
        tickangle=0,
        tickfont={"size": 14, "color": theme.INK},
        range=[0.4, len(words) + 0.6],
        showgrid=False,
    )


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
    ) -> None:
        marker = {"color": colour, "size": 9, "symbol": symbol}
        self._add(xs, ys, mode="markers", marker=marker, ids=list(marks), meta={"role": "point"})

    def label(self, x: float, y: float, text: str, position: str, colour: str) -> None:
        font = {"size": 14, "color": colour}
        self._add([x], [y], mode="text", text=[literal(text)], textposition=position, textfont=font)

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
