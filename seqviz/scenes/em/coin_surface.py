"""Two coins, whose likelihood is a surface that can be drawn: why counting fails, and EM's path."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from seqviz.core import coins
from seqviz.core.arrays import Floats
from seqviz.core.em import until_converged
from seqviz.data.samples import CoinExample, coin_example
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.climbs import ending, likelihood_text
from seqviz.scenes.em.coin_notes import CoinNotes
from seqviz.scenes.numerals import number
from seqviz.scenes.scene import (
    Change,
    Line,
    Link,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Term,
    draw,
)

# The starts that a click can choose, by mark.
STARTS = {f"start:{a},{b}": (a / 20, b / 20) for a, b in product(range(1, 20), repeat=2)}

_AXIS = np.linspace(0.01, 0.99, 50)
_ITERATIONS = 20
_DEPTH = 4.5  # how far below its top a surface is shaded


def coins_scene(name: str, biases: tuple[float, float], text: Text) -> Scene:
    example = coin_example(name)
    start = coins.coins(example.start[0], *biases)
    rounds = until_converged(coins.learn(start, example.rows, _ITERATIONS, example.hold_weight))
    notes = CoinNotes(example.rows, example.hold_weight, text)
    steps = [Step(notes.point(0)._replace(caption=text("coins.start")), notes.guess(rounds[0]))]
    for step in rounds:
        i = step.iteration
        if i:
            arrow = draw(f"move:{i}", [Link(f"point:{i - 1}", f"point:{i}", "curve")])
            note = Note(text("coins.m_step", round=i), notes.m_lines(), [f"point:{i}"])
            steps.append(Step(note, [*notes.m_changes(step), arrow]))
        caption = text("coins.e_step", round=i + 1, likelihood=likelihood_text(step))
        steps.append(Step(notes.share(0, 0)._replace(caption=caption), notes.e_changes(step)))
    alike = np.allclose(*rounds[-1].model.table)
    key = "coins.ridge" if not example.hold_weight else "coins.saddle" if alike else "coins.peak"
    last = notes.point(rounds[-1].iteration)
    steps.append(Step(last._replace(caption=text.joined(ending(rounds, text), text(key)))))

    weight = float(rounds[-1].model.prior[0])
    chart = _surface(_likelihood(example.rows, weight), 400, text)
    if example.hold_weight:
        _mirror(chart, example.rows)
    chart.targets(STARTS, 16)
    xs, ys = np.array([step.model.table[:, 0] for step in rounds]).T.tolist()
    points = [f"point:{step.iteration}" for step in rounds]
    chart.points(xs, ys, theme.INK, points)
    panels: dict[str, Panel] = {
        "surface": Picture(text("coins.surface", weight=number(weight, 3)), chart.figure()),
        "rows": notes.counts_table(),
        "coins": notes.coins_table(),
    }
    grid = '"surface rows" auto "surface coins" auto "surface note" 1fr / 2fr 2.9fr'
    return Scene(panels, grid, [Change(points, style="gone")], steps, list(STARTS))


def log_sum_scene(guess: tuple[float, float], text: Text) -> Scene:
    """One data set, three surfaces: with its labels, without them, and with an E step's shares."""
    example = coin_example("two")
    first, second = coins.learn(coins.coins(0.5, *guess), example.rows, 1, hold_weight=True)
    known = np.eye(2)[["AB".index(coin) for coin in example.truth]]
    joint = coins.log_joint(example.rows, 0.5, _AXIS[None, :], _AXIS[:, None])
    tallies = coins.tallies(example.rows, known)
    counted = (tallies[:, 0] / tallies.sum(axis=1)).tolist()
    improved = second.model.table[:, 0].tolist()
    surfaces = {
        "known": (coins.lower_bound(joint, known).q, {"counted": counted}),
        "hidden": (coins.log_likelihood(joint), {"guess": guess, "improved": improved}),
        "shared": (coins.lower_bound(joint, first.expected.shares).q, {"improved": improved}),
    }
    panels: dict[str, Panel] = {}
    for name, (heights, points) in surfaces.items():
        chart = _surface(heights, 290, text)
        if name == "hidden":
            _mirror(chart, example.rows)
            chart.targets(STARTS, 11)
        xs, ys = zip(*points.values(), strict=True)
        chart.points(xs, ys, theme.INK, list(points))
        panels[name] = Picture(text(f"log_sum.{name}"), chart.figure())

    notes = CoinNotes(example.rows, True, text)
    rise = Line(r"\ell:\; # \to #", [likelihood_text(first), likelihood_text(second)])
    steps = [
        Step(
            Note(
                text("log_sum.splits"), [_split(r"\ell", [[*map(number, row)] for row in tallies])]
            )
        ),
        _counted_step(example, tallies, text),
        Step(Note(text("log_sum.tangled"), [Line(_TANGLED)])),
        Step(
            Note(text("log_sum.guess"), notes.point(0).lines, ["guess"]),
            [
                *notes.guess(first),
                Change(["guess"], note=[notes.point(0)._replace(focus=["guess"])], style=""),
            ],
        ),
        Step(
            Note(
                text("log_sum.e_step"),
                [_split("Q", [[Term(f"total:{c},{f}") for f in (0, 1)] for c in (0, 1)])],
            ),
            notes.e_changes(first),
        ),
        Step(
            Note(text("log_sum.m_step"), [*notes.m_lines(), rise], ["improved"]),
            [
                *notes.m_changes(second),
                Change(["improved"], note=[notes.point(1)._replace(focus=["improved"])], style=""),
                draw("move", [Link("guess", "improved", "curve")]),
            ],
        ),
    ]
    hidden = Change(["counted", "guess", "improved"], style="gone")
    grid = '"known hidden shared" 1.75fr "note note note" 1fr / 1fr 1fr 1fr'
    return Scene(panels, grid, [hidden], steps, list(STARTS))


_TANGLED = (
    r"\ell = \sum_n \ln \big[ \tfrac12\, p_A^{h_n} (1 - p_A)^{t_n}"
    r" + \tfrac12\, p_B^{h_n} (1 - p_B)^{t_n} \big]"
)


def _split(name: str, tallies: Sequence[Sequence[Slot]]) -> Line:
    parts = " & {}+ ".join(rf"[#\, \ln p_{coin} + #\, \ln (1 - p_{coin})]" for coin in "AB")
    return Line(rf"{name} = {parts} & {{}}+ 5 \ln \tfrac12", [n for row in tallies for n in row])


def _counted_step(example: CoinExample, tallies: Floats, text: Text) -> Step:
    slots = [
        number(n)
        for heads, tails in tallies
        for n in (heads, heads, tails, heads / (heads + tails))
    ]
    lines = [
        Line(rf"p_{coin} = \dfrac{{#}}{{# + #}} = #", slots[4 * c : 4 * c + 4])
        for c, coin in enumerate("AB")
    ]
    note = Note(text("log_sum.count", coins=" ".join(example.truth)), lines, ["counted"])
    return Step(note, [Change(["counted"], note=[note], style="")])


def _likelihood(rows: Sequence[str], weight: float) -> Floats:
    return coins.log_likelihood(coins.log_joint(rows, weight, _AXIS[None, :], _AXIS[:, None]))


def _surface(heights: Floats, side: int, text: Text) -> Chart:
    look = {"range": [0, 1], "dtick": 0.2, "showgrid": False, "ticklabeloverflow": "allow"}
    axes = (axis(text("coins.bias", coin=coin), **look) for coin in "AB")
    chart = Chart(side + 18, side, next(axes), next(axes))
    chart.contours(_AXIS.round(2).tolist(), _AXIS.round(2).tolist(), heights, _DEPTH)
    return chart


def _mirror(chart: Chart, rows: Sequence[str]) -> None:
    """The diagonal, where the coins are alike, and a cross on the peak at each side of it."""
    *_, top = coins.learn(coins.coins(0.5, 0.6, 0.4), rows, _ITERATIONS, hold_weight=True)
    a, b = top.model.table[:, 0].tolist()
    chart.curve([0, 1], [0, 1], theme.MUTED, dash="dot")
    chart.points([a, b], [b, a], theme.label_colour(1), ["peak:0", "peak:1"], "x", 10)
