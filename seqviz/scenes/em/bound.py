"""Why EM works: a lower bound that each E step lifts to touch the likelihood, and each M climbs."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from seqviz.core import coins
from seqviz.core.arrays import Floats
from seqviz.data.samples import coin_example
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.em.run import Round
from seqviz.scenes.notation import sum_line
from seqviz.scenes.numerals import fixed, number
from seqviz.scenes.scene import Change, Line, Note, Panel, Picture, Scene, Slot, Step, Table, Term

_ROUNDS = 6
_AXIS = np.linspace(0.02, 0.98, 97)
_NUMBERS = ("p", "likelihood", "q", "entropy", "bound", "gap")
_JENSEN = [
    Line(r"\ell = \sum_n \ln \sum_c r_n(c)\, \dfrac{P(c, x_n)}{r_n(c)}"),
    Line(r"{}\ge \sum_n \sum_c r_n(c) \ln \dfrac{P(c, x_n)}{r_n(c)} & {}= Q + H"),
]


def bound_scene(start: float, text: Text) -> Scene:
    """Only coin A's bias is learned. Coin B is fair, and each is picked half the time."""
    rows = coin_example("two").rows
    rounds = list(coins.learn(coins.coins(0.5, start, 0.5), rows, _ROUNDS, True, True))
    here = Change(["p", "likelihood"], [number(start), fixed(rounds[0].log_likelihood)])
    steps = [Step(Note(text("bound.start"), _JENSEN, ["on:0"]), [here, Change(["on:0"], style="")])]
    for before, after in pairwise(rounds):
        i, shares = before.iteration, before.expected.shares
        old = [
            Change([f"bound:{i - 1}"], style="past"),
            Change([f"top:{i - 1}", f"gap:{i - 1}"], style="gone"),
        ]
        changes = [
            *(old if i else []),
            Change([f"bound:{i}"], style=""),
            _numbers(rows, before, shares, text),
        ]
        steps.append(
            Step(Note(text("bound.e_step", round=i + 1), _identity(), [f"on:{i}", "gap"]), changes)
        )
        reached = Change([f"top:{i}", f"gap:{i}", f"on:{i + 1}"], style="")
        note = Note(text("bound.m_step", round=i + 1), _identity(), [f"top:{i}", "p"])
        steps.append(Step(note, [reached, _numbers(rows, after, shares, text)]))

    hidden = [f"{kind}:{i}" for kind in ("bound", "top", "gap", "on") for i in range(_ROUNDS + 1)]
    table: list[list[Slot]] = [[text(f"bound.{name}"), Term(name)] for name in _NUMBERS]
    panels: dict[str, Panel] = {
        "chart": Picture(text("bound.title"), _chart(rows, rounds, text).figure()),
        "numbers": Table("", ["", ""], table),
    }
    grid = '"chart note" 1.25fr "chart numbers" 1fr / 2.9fr 2fr'
    return Scene(panels, grid, [Change(hidden, style="gone")], steps)


def _identity() -> list[Line]:
    bound = [Term(name) for name in ("q", "entropy", "bound")]
    whole = [Term(name) for name in ("bound", "gap", "likelihood")]
    return [
        Line("Q + H & {}= # + # = #", bound),
        Line(r"\ell = (Q + H) + \mathrm{KL} & {}= # + # = #", whole),
    ]


def _bias(step: Round) -> float:
    return float(step.model.table[0, 0])


def _numbers(rows: Sequence[str], step: Round, shares: Floats, text: Text) -> Change:
    """The live numbers, each with the rows' own terms in it."""
    joint = step.expected.log_joint
    each = [coins.lower_bound(joint[n : n + 1], shares[n : n + 1]) for n in range(len(rows))]
    q, entropy, gap = np.array(each).T
    terms = {"likelihood": step.expected.log_evidence, "q": q, "entropy": entropy, "gap": gap}
    rules = {
        "likelihood": r"\ell = \sum_n \ln \sum_c P(c, x_n)",
        "q": r"Q = \sum_n \sum_c r_n(c) \ln P(c, x_n)",
        "entropy": r"H = -\sum_n \sum_c r_n(c) \ln r_n(c)",
        "gap": r"\mathrm{KL} = \sum_n \sum_c r_n(c) \ln \dfrac{r_n(c)}{P(c \mid x_n)}",
    }
    texts = {"p": number(_bias(step)), "bound": fixed(q.sum() + entropy.sum())}
    lines = {"bound": _identity()[:1]}
    for name, values in terms.items():
        texts[name] = fixed(values.sum())
        lines[name] = [
            Line(rules[name], style="rule"),
            sum_line([*map(fixed, values)], Term(name), signed=True),
        ]
    heads, tails = coins.tallies(rows, shares)[0]
    lines["p"] = [
        Line(r"# \div (# + #) = #", [*map(number, (heads, heads, tails, heads / (heads + tails)))])
    ]
    notes = [Note(text(f"bound.about_{name}"), lines[name], [name]) for name in _NUMBERS]
    return Change(_NUMBERS, [texts[name] for name in _NUMBERS], note=notes)


def _chart(rows: Sequence[str], rounds: Sequence[Round], text: Text) -> Chart:
    joint = coins.log_joint(rows, 0.5, _AXIS, 0.5)
    curve, xs = coins.log_likelihood(joint), _AXIS.round(2).tolist()
    y_axis = axis(range=[curve.min() - 2, curve.max() + 0.7])
    chart = Chart(600, 410, axis(text("coins.bias", coin="A"), range=[0, 1]), y_axis, left=44)
    colour = theme.label_colour(1)
    for before, after in pairwise(rounds):
        i, shares = before.iteration, before.expected.shares
        bound = coins.lower_bound(joint, shares)
        chart.curve(xs, (bound.q + bound.entropy).round(3).tolist(), colour, f"bound:{i}", "dash")
        top = after.log_likelihood - float(coins.lower_bound(after.expected.log_joint, shares).gap)
        chart.curve([_bias(after)] * 2, [top, after.log_likelihood], theme.MUTED, f"gap:{i}", "dot")
        chart.points([_bias(after)], [top], colour, [f"top:{i}"], "diamond")
    chart.curve(xs, curve.round(3).tolist(), theme.label_colour(0))
    heights = [step.log_likelihood for step in rounds]
    chart.points(
        [*map(_bias, rounds)], heights, theme.label_colour(0), [f"on:{s.iteration}" for s in rounds]
    )
    return chart
