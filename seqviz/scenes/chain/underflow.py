"""Why logs: the forward pass run with plain floating-point numbers until they give out."""

import math

import numpy as np

from seqviz.core.arrays import Floats
from seqviz.core.chain import forward_without_logs
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.scenes.chain.view import Chain
from seqviz.scenes.numerals import fixed, from_log, number
from seqviz.scenes.scene import Change, Line, Note, Picture, Scene, Slot, Step, Table, Term

LONGEST_RUN = 3000

_GRID = '"chart note" 1fr "chart list" 1.3fr / 2.7fr 2fr'
_PRECISIONS: dict[int, type[np.floating]] = {32: np.float32, 64: np.float64}
_LOWEST_DRAWN = -400  # a power of ten, comfortably past the smallest 64-bit number
_CHECKPOINTS = 6


def underflow_scene(chain: Chain) -> Scene:
    """The observations are repeated, as far as the model allows, to make a long enough run."""
    long = chain.with_words((list(chain.words) * LONGEST_RUN)[: max(LONGEST_RUN, chain.length)])
    exact = np.logaddexp.reduce(long.lattice.log_alpha[: long.lattice.reach], axis=1)
    exact = exact[: 1 + int((exact > _LOWEST_DRAWN * math.log(10)).sum())]
    scores = long.scores.prefix(len(exact))
    plain = {bits: forward_without_logs(scores, kind) for bits, kind in _PRECISIONS.items()}
    failures = {int(np.argmax(run == 0)): bits for bits, run in plain.items() if run[-1] == 0}
    spaced = np.linspace(0, len(exact) - 1, _CHECKPOINTS).round().astype(int).tolist()
    checkpoints = sorted({*spaced, *failures, min(failures, default=0) // 2})

    marks, steps = [], []
    rows: list[list[Slot]] = []
    for t in checkpoints:
        names = [f"{column}:{t}" for column in ("32", "64", "log", "point")]
        texts = [*(number(run[t], 3) for run in plain.values()), fixed(exact[t], 2)]
        if t in failures:
            caption = chain.text("underflow.fails", t=t + 1, bits=failures[t])
        else:
            lost = sum(run[t] == 0 for run in plain.values())
            caption = chain.text(f"underflow.lost_{lost}", t=t + 1)
        note = Note(caption, _working(chain, exact, t, names), [names[3], names[2]])
        marks.append(Change(names, [*texts, ""], note=[note] * 4, style="pending"))
        steps.append(Step(note, [Change(names, style="")]))
        rows.append([str(t + 1), *map(Term, names[:3])])

    header: list[Slot] = ["t", *(chain.text("underflow.bits", bits=bits) for bits in plain), "ln P"]
    picture = Picture(chain.text("underflow.title"), _chart(chain, exact, checkpoints).figure())
    table = Table(chain.text("underflow.list"), header, rows)
    return Scene({"chart": picture, "list": table}, _GRID, marks, steps)


def _working(chain: Chain, exact: Floats, t: int, names: list[str]) -> list[Line]:
    before = exact[t - 1] if t else 0.0
    factor = exact[t] - before
    return [
        Line(r"P(x_1 \ldots x_t) = P(x_1 \ldots x_{t-1}) \times P(x_t \mid \ldots)", style="rule"),
        Line(
            r"P & {}= # \times # = #", [from_log(v, 3) for v in (before, factor, exact[t])], "row"
        ),
        Line(
            r"\ln P & {}= # + (#) = #", [fixed(before, 2), fixed(factor, 2), Term(names[2])], "row"
        ),
    ]


def _chart(chain: Chain, exact: Floats, checkpoints: list[int]) -> Chart:
    powers = (exact / math.log(10)).round(2)
    ticks = list(range(0, _LOWEST_DRAWN - 1, -100))
    y_axis = axis(
        range=[_LOWEST_DRAWN - 10, 10],
        tickvals=ticks,
        ticktext=[f"10<sup>−{-power}</sup>" if power else "1" for power in ticks],
    )
    end = len(exact) + 1
    chart = Chart(590, 400, axis(chain.text("underflow.length"), range=[0, end]), y_axis)
    for tone, (bits, kind) in enumerate(_PRECISIONS.items(), start=1):
        floor, colour = math.log10(np.finfo(kind).smallest_subnormal), theme.label_colour(tone)
        chart.curve([0, end], [floor, floor], colour, dash="dash")
        name = chain.text("underflow.floor", bits=bits)
        right = bits == 32  # where the falling curve is not
        chart.label(
            end * right, floor + 4, f" {name} ", "top left" if right else "top right", colour
        )
    chart.curve(range(1, end), powers.tolist(), theme.label_colour(0))
    xs, marks = [t + 1 for t in checkpoints], [f"point:{t}" for t in checkpoints]
    chart.points(xs, powers[checkpoints].tolist(), theme.label_colour(0), marks)
    return chart
