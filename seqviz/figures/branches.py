"""A few fixed paths through a lattice, drawn as branches, with a value in each node."""

from collections.abc import Sequence

from seqviz.figures import theme
from seqviz.figures.bars import Series
from seqviz.figures.canvas import Canvas, Figure, Spot
from seqviz.figures.lattice import cell

_PITCH, _TOP, _ROW = 112, 70, 82


def branches_figure(
    words: Sequence[str], branches: Sequence[Sequence[int]], labels: Sequence[Series]
) -> Figure:
    """A node that several branches share sits between them."""
    canvas, rows = (
        Canvas(_PITCH * len(words), _TOP + _ROW * (len(branches) - 1) + 28),
        dict[tuple[int, int], list[int]](),
    )
    for r, branch in enumerate(branches):
        for t, j in enumerate(branch):
            rows.setdefault((t, j), []).append(r)
    spots = [
        Spot(
            _PITCH * (t + 0.5),
            _TOP + _ROW * sum(on) / len(on),
            cell(t, j),
            "",
            theme.label_colour(labels[j].tone),
        )
        for (t, j), on in rows.items()
    ]
    canvas.boxes(spots, (64, 32), "cell", 8)
    canvas.texts([spot._replace(colour=theme.INK) for spot in spots], 16, "value")
    canvas.texts(
        [Spot(s.x, s.y - 26, "", labels[j].name) for s, (_, j) in zip(spots, rows, strict=True)], 14
    )
    heads = [Spot(_PITCH * (t + 0.5), 15, "", word, theme.PAPER) for t, word in enumerate(words)]
    canvas.boxes(
        [h._replace(colour=theme.MUTED, mark=f"word:{t}") for t, h in enumerate(heads)],
        (36, 26),
        "seen",
        13,
    )
    canvas.texts(heads, 18)
    return canvas.figure()
