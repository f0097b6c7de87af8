"""Drawing a diagram with Plotly traces, in pixels from the top left corner.

A point's entry in `ids`, or a trace's `meta.mark`, names a mark that a scene can fill and light.
`meta.role` picks its look in the player's style sheet.
"""

import html
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from seqviz.figures import theme

Figure = dict[str, Any]
Point = tuple[float, float]


class Spot(NamedTuple):
    """Something centred at (x, y)."""

    x: float
    y: float
    mark: str = ""
    text: str = ""
    colour: str = theme.INK


@dataclass
class Canvas:
    width: float
    height: float
    traces: list[dict[str, Any]] = field(default_factory=list)

    def boxes(
        self, spots: Sequence[Spot], size: tuple[float | list[float], float], role: str, radius: int
    ) -> None:
        width, height = size
        colours = [spot.colour for spot in spots]
        self._add(
            spots,
            {"role": role},
            type="bar",
            y=[height] * len(spots),
            base=[spot.y - height / 2 for spot in spots],
            width=width,
            marker={
                "color": colours,
                "opacity": 0.2,
                "line": {"color": colours, "width": 1},
                "cornerradius": radius,
            },
        )

    def dots(self, spots: Sequence[Spot], size: float, role: str, symbol: str = "circle") -> None:
        colours = [spot.colour for spot in spots]
        marker = {"color": colours, "size": size, "symbol": symbol, "line": {"width": 0}}
        self._add(spots, {"role": role}, type="scatter", mode="markers", marker=marker)

    def texts(
        self,
        spots: Sequence[Spot],
        size: float,
        role: str = "text",
        position: str = "middle center",
        markup: bool = False,
    ) -> None:
        """Write text exactly as given, unless it is our own `markup`."""
        self._add(
            spots,
            {"role": role},
            type="scatter",
            mode="text",
            text=[spot.text if markup else literal(spot.text) for spot in spots],
            textposition=position,
            textfont={"size": size, "color": [spot.colour for spot in spots]},
        )

    def lines(
        self, lines: Iterable[Sequence[Point]], colour: str, width: float, under: bool = True
    ) -> None:
        points = [point for line in lines for point in (*line, (None, None))]
        self.traces.append(
            {
                "type": "scatter",
                "mode": "lines",
                "x": [x for x, _ in points],
                "y": [y for _, y in points],
                "line": {"color": colour, "width": width},
                "zorder": -1 if under else 0,
            }
        )

    def edge(self, points: Sequence[Point], mark: str, directed: bool) -> None:
        sizes = [0] * (len(points) - 1) + [14]
        head = {"symbol": "arrow", "angleref": "previous", "size": sizes, "opacity": 1}
        self.traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers" if directed else "lines",
                "x": [x for x, _ in points],
                "y": [y for _, y in points],
                "line": {"color": theme.INK, "width": 2},
                "marker": {**head, "color": theme.INK, "line": {"width": 0}},
                "meta": {"role": "edge", "mark": mark},
            }
        )

    def figure(self) -> Figure:
        return {
            "data": self.traces,
            "layout": {
                **layout(self.width, self.height, {"l": 0, "r": 0, "t": 0, "b": 0}),
                "barmode": "overlay",
                "xaxis": {"range": [0, self.width], "visible": False},
                "yaxis": {"range": [self.height, 0], "visible": False},
            },
        }

    def _add(self, spots: Sequence[Spot], meta: dict[str, str], **trace: Any) -> None:
        if not spots:
            return
        points: dict[str, Any] = {"x": [s.x for s in spots], "y": [s.y for s in spots]}
        if any(spot.mark for spot in spots):
            points["ids"] = [spot.mark for spot in spots]
        self.traces.append({**points, "meta": meta, **trace})


def layout(width: float, height: float, margin: dict[str, int]) -> dict[str, Any]:
    """What every figure shares. The player scales it from this natural size."""
    return {
        "width": width,
        "height": height,
        "margin": margin,
        "showlegend": False,
        "font": {"family": theme.FONT, "size": 13, "color": theme.MUTED},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
    }


def literal(text: str) -> str:
    """Text that Plotly shows as typed. It would drop `<s>`, and draw nothing to fill for ""."""
    return html.escape(text, quote=False) or " "


def text_width(text: str, size: float) -> float:
    """A generous guess, in pixels."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    capitals = sum(char.isupper() for char in text)
    return size * (0.53 * len(text) + 0.5 * wide + 0.12 * capitals)


def shorten(text: str, length: int = 32) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
