"""A few words, letter by letter, so that a scene can light the part that a feature looks at."""

from collections.abc import Sequence

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot

_PITCH, _SPACE, _HEIGHT = 25, 16, 84


def letter_mark(w: int, n: int) -> str:
    return f"letter:{w},{n}"


def letters_figure(words: Sequence[str], asked: int) -> Figure:
    """A question mark stands above the word whose label is `asked` for."""
    spots, x = [], 4.0
    for w, word in enumerate(words):
        xs = [x + _PITCH * (n + 0.5) for n in range(len(word))]
        spots += [Spot(at, 62, letter_mark(w, n), word[n], theme.MUTED) for n, at in enumerate(xs)]
        x += _PITCH * len(word) + _SPACE
        if w == asked:
            middle = (xs[0] + xs[-1]) / 2
    canvas = Canvas(x - _SPACE + 4, _HEIGHT)
    canvas.boxes(spots, (_PITCH - 3, 34), "cell", 4)
    canvas.texts([spot._replace(colour=theme.INK) for spot in spots], 19)
    canvas.lines([[(middle, 30), (middle, 44)]], theme.INK, 2)
    canvas.dots([Spot(middle, 17, "asked")], 28, "hidden")
    canvas.texts([Spot(middle, 17, "", "?")], 17)
    return canvas.figure()
