"""Pictures of rows shared among classes: a crowd of squares, blocks, and handwritten digits."""

import math
from collections.abc import Callable, Mapping, Sequence

from seqviz.figures import theme
from seqviz.figures.canvas import Canvas, Figure, Spot, shorten

SIDE = 8  # pixels along each side of a digit

MarkOf = Callable[[int, int], str]


def crowd_figure(groups: Mapping[str, Sequence[str]]) -> Figure:
    """One square for each mark, in blocks under their titles."""
    across, pitch, heading = 26, 12, 22
    squares, titles, top = [], [], 0
    for title, marks in groups.items():
        titles.append(Spot(2, top + 11, "", shorten(title, 44), theme.MUTED))
        top += heading
        squares += [
            Spot(2 + pitch * (n % across + 0.5), top + pitch * (n // across + 0.5), mark)
            for n, mark in enumerate(marks)
        ]
        top += pitch * math.ceil(len(marks) / across)
    canvas = Canvas(across * pitch + 4, top + 2)
    colour = theme.label_colour(0)
    canvas.dots([square._replace(colour=colour) for square in squares], 10, "member", "square")
    canvas.texts(titles, 13, position="middle right")
    return canvas.figure()


def blocks_figure(
    groups: Mapping[str, Mapping[int, int]], classes: Sequence[str], share_mark: MarkOf
) -> Figure:
    """A band for each class. In each group, a row is as wide as the number that it stands for."""
    canvas, pitch, x, gap = Canvas(600, 115), 31, 20.0, 10
    total = sum(sum(rows.values()) for rows in groups.values())
    unit = (canvas.width - x - gap * len(groups)) / total
    titles = []
    for title, rows in groups.items():
        titles.append(Spot(x + unit * sum(rows.values()) / 2, canvas.height - 8, "", title))
        cells, widths = [], []
        for n, copies in rows.items():
            middle, x = x + unit * copies / 2, x + unit * copies
            for c in range(len(classes)):
                colour = theme.label_colour(c)
                cells.append(Spot(middle, 2 + pitch * (c + 0.5), share_mark(n, c), "", colour))
                widths.append(unit * copies)
        # A trace for each group: a row may be in two, and a trace draws each of its marks once.
        canvas.boxes(cells, (widths, pitch - 2), "cell heat", 0)
        x += gap
    names = [Spot(8, 2 + pitch * (c + 0.5), "", name) for c, name in enumerate(classes)]
    canvas.texts([*names, *titles], 13)
    return canvas.figure()


def class_images_figure(
    classes: Sequence[str], pixel_mark: MarkOf, caption_marks: Sequence[str]
) -> Figure:
    """Each class as an image, five to a row, with its name and a caption to fill."""
    pixel, pitch, row_height = 12, 120, 124
    canvas = Canvas(5 * pitch, row_height * math.ceil(len(classes) / 5))
    centres = [(pitch * (c % 5 + 0.5), row_height * (c // 5) + 72) for c in range(len(classes))]
    frames = [Spot(x, y, colour=theme.label_colour(c)) for c, (x, y) in enumerate(centres)]
    canvas.boxes(frames, (SIDE * pixel + 4, SIDE * pixel + 4), "plain", 3)
    pixels = [
        Spot(*_pixel_at(centre, p, pixel), pixel_mark(c, p))
        for c, centre in enumerate(centres)
        for p in range(SIDE * SIDE)
    ]
    canvas.dots(pixels, pixel, "pixel", "square")
    names = [Spot(x - 50, y - 61, "", classes[c]) for c, (x, y) in enumerate(centres)]
    canvas.texts(names, 15, position="middle right")
    captions = [Spot(x + 50, y - 61, caption_marks[c]) for c, (x, y) in enumerate(centres)]
    canvas.texts(captions, 13, "number", "middle left")
    return canvas.figure()


def shares_figure(
    images: Sequence[Sequence[object]], classes: Sequence[str], share_mark: MarkOf
) -> Figure:
    """A few images, each beside its share in every class."""
    pitch, row_height, left, top = 56, 30, 40, 18
    canvas = Canvas(left + pitch * len(classes), top + row_height * len(images))
    xs = [left + pitch * (c + 0.5) for c in range(len(classes))]
    ys = [top + row_height * (n + 0.5) for n in range(len(images))]
    ink = [
        Spot(*_pixel_at((left / 2, y), p, 3.3))
        for y, image in zip(ys, images, strict=True)
        for p, value in enumerate(image)
        if value
    ]
    canvas.dots(ink, 3.6, "plain", "square")
    canvas.texts([Spot(x, 8, "", name) for x, name in zip(xs, classes, strict=True)], 14)
    cells = [
        Spot(x, y, share_mark(n, c), "", theme.label_colour(c))
        for n, y in enumerate(ys)
        for c, x in enumerate(xs)
    ]
    canvas.boxes(cells, (pitch - 3, row_height - 5), "cell", 4)
    canvas.texts([cell._replace(colour=theme.INK) for cell in cells], 14, "value")
    return canvas.figure()


def _pixel_at(centre: tuple[float, float], index: int, size: float) -> tuple[float, float]:
    middle = (SIDE - 1) / 2
    return centre[0] + size * (index % SIDE - middle), centre[1] + size * (index // SIDE - middle)
