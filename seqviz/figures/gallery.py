"""Every path as a small tile: its line through a miniature lattice, above its value."""

import math
from collections.abc import Sequence

from seqviz.core.arrays import Ints
from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot

_WIDTH, _MOST_ACROSS = 612, 9


def tile(n: int) -> str:
    return f"path:{n}"


def gallery_figure(paths: Ints, tones: Sequence[int]) -> Figure:
    count, length = paths.shape
    # A whole number of label groups in each row keeps paths with one beginning together.
    labels = len(tones)
    fitting = [labels**power for power in (1, 2, 3) if 7 <= labels**power <= _MOST_ACROSS]
    across = min(count, fitting[0] if fitting else 8)
    width, height = _WIDTH / max(across, 7), 68 if count > 16 else 92
    canvas = Canvas(width * across, height * math.ceil(count / across))

    tiles, lines, dots = [], [], []
    for n, path in enumerate(paths.tolist()):
        x, y = width * (n % across + 0.5), height * (n // across + 0.5)
        line = [
            (x + _spread(t, length) * (width - 24), y - 9 + _spread(j, labels) * (height - 40))
            for t, j in enumerate(path)
        ]
        tiles.append(Spot(x, y, tile(n)))
        lines.append(line)
        dots += [
            Spot(*point, colour=theme.label_colour(tones[j]))
            for point, j in zip(line, path, strict=True)
        ]
    canvas.lines(lines, theme.MUTED, 1.5)
    canvas.dots(dots, 7 if length < 6 else 5, "plain")
    canvas.traces[-1]["zorder"] = -1  # under the tiles, which fade a path by covering it
    canvas.boxes(tiles, (width - 4, height - 4), "tile", 6)
    canvas.texts([spot._replace(y=spot.y + height / 2 - 13) for spot in tiles], 13, "value")
    return canvas.figure()


def _spread(index: int, count: int) -> float:
    """From -1/2 to 1/2."""
    return index / (count - 1) - 0.5 if count > 1 else 0
