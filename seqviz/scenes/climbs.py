"""Curves of an objective that climbs from iteration to iteration."""

from collections.abc import Sequence
from typing import Any

from seqviz.core.em import EMStep
from seqviz.figures import theme
from seqviz.figures.chart import Chart, axis
from seqviz.lessons import Text
from seqviz.scenes.numerals import fixed
from seqviz.scenes.scene import Change, Line, Note, Picture, Slot, Table, Term

Rounds = Sequence[EMStep[Any, Any]]


def climb_chart(size: tuple[int, int], length: int, values: Sequence[float], text: Text) -> Chart:
    """Empty axes with room for `length` iterations and for the values."""
    room = 0.1 * (max(values) - min(values)) + 0.01
    x_axis = axis(text("em.iteration"), **({"dtick": 1} if length < 12 else {"nticks": 8}))
    return Chart(*size, x_axis, axis(range=[min(values) - room, max(values) + room], nticks=6))


def likelihood_text(step: EMStep[Any, Any]) -> str:
    return fixed(step.log_likelihood, 4 if step.log_likelihood > -100 else 2)


def ending(rounds: Rounds, text: Text) -> str:
    """Converged and stopped are not the same thing."""
    last = rounds[-1]
    key = "em.converged" if last.converged else "em.stopped"
    return text(key, iterations=last.iteration, likelihood=likelihood_text(last))


class Overlay:
    """Several runs on one chart and in one table. Run n is the curve `run:n`, ending at `end:n`."""

    def __init__(self, runs: dict[str, Rounds], text: Text) -> None:
        self.names, self.runs, self.text = list(runs), list(runs.values()), text
        self.best = max(rounds[-1].log_likelihood for rounds in self.runs)

    def picture(self, size: tuple[int, int], skipped: int) -> Picture:
        """The axis leaves out the first `skipped` iterations, which lie far below the rest."""
        values = [step.log_likelihood for rounds in self.runs for step in rounds[skipped:]]
        chart = climb_chart(size, max(map(len, self.runs)), values, self.text)
        for n, rounds in enumerate(self.runs):
            ys, colour = [round(s.log_likelihood, 3) for s in rounds], theme.label_colour(n)
            chart.curve(range(len(ys)), ys, colour, f"run:{n}")
            chart.points([len(ys) - 1], ys[-1:], colour, [f"end:{n}"])
        return Picture(self.text("em.likelihood"), chart.figure())

    def table(self) -> Table:
        header = [self.text("starts.start"), "ℓ", self.text("starts.outcome")]
        rows: list[list[Slot]] = [
            [Term(text=name, tone=n), Term(f"final:{n}"), Term(f"outcome:{n}")]
            for n, name in enumerate(self.names)
        ]
        return Table(self.text("starts.runs"), header, rows)

    def hidden(self) -> Change:
        return Change(
            [f"{kind}:{n}" for n in range(len(self.runs)) for kind in ("run", "end")], style="gone"
        )

    def reached_the_best(self, n: int) -> bool:
        return self.best - self.runs[n][-1].log_likelihood < 0.1

    def reveal(self, n: int) -> list[Change]:
        last = self.runs[n][-1]
        marks = [f"{kind}:{n}" for kind in ("run", "end", "final", "outcome")]
        outcome = self.text(
            "starts.converged" if last.converged else "starts.stopped", rounds=last.iteration
        )
        rise = [fixed(self.runs[n][0].log_likelihood, 2), fixed(last.log_likelihood, 2)]
        note = Note(ending(self.runs[n], self.text), [Line(r"\ell:\; # \to #", rise)], marks[:3])
        return [Change(marks, ["", "", rise[1], outcome], note=[note] * 4, style="")]
