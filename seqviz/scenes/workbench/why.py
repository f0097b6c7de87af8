"""Why this label? Every model's answer, and one model's reasons against the label expected."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from seqviz.core import chain
from seqviz.core.lattice import Lattice
from seqviz.data.spans import spans
from seqviz.figures.bars import Evidence, Series
from seqviz.figures.canvas import shorten
from seqviz.figures.lattice import word
from seqviz.figures.waterfall import Tag, aligned_figure, waterfall_figure
from seqviz.lessons import Text
from seqviz.scenes.notation import operand
from seqviz.scenes.numerals import fixed, from_log
from seqviz.scenes.scene import (
    Change,
    Line,
    Note,
    Panel,
    Picture,
    Scene,
    Slot,
    Step,
    Table,
    Term,
    chip,
)
from seqviz.scenes.workbench.bench import joined, model_name
from seqviz.taggers.base import Explanation, Part, Tagger

MOST_WORDS = 250
_MOST_BARS = 80  # past that, the smallest share one


@dataclass(frozen=True)
class Reading:
    """One sentence, and how each tagger reads it."""

    taggers: tuple[Tagger, ...]
    words: tuple[str, ...]
    truth: tuple[str, ...] = ()
    number: int | None = None  # among the held-out sentences, from 1

    @cached_property
    def lattices(self) -> list[Lattice]:
        return [tagger.lattice(self.words) for tagger in self.taggers]

    @cached_property
    def labels(self) -> list[str]:
        return sorted({*self.truth, *(y for tagger in self.taggers for y in tagger.labels)})

    def chip(self, label: str) -> str:
        return chip(label, self.labels.index(label))

    def doubtful(self, m: int) -> int:
        """The position of tagger m's first mistake, or else the one where it is least sure."""
        lattice = self.lattices[m]
        wrong = [t for t, y in enumerate(self.truth) if y != lattice.best_path[t]]
        return wrong[0] if wrong else int(lattice.marginals.max(axis=1).argmin())

    def rivals(self, m: int, t: int) -> list[str]:
        """The other labels that some path has there: the true one first, then the best paths'."""
        lattice = self.lattices[m]
        scores = lattice.log_delta[t] + chain.backward(lattice.scores, np.maximum)[t]
        order = [j for j in np.argsort(-scores, kind="stable") if scores[j] > -np.inf]
        others = [lattice.labels[j] for j in order if j != lattice.best_indices[t]]
        return sorted(others, key=lambda label: label not in self.truth[t : t + 1])


def why_scene(reading: Reading, m: int, t: int, expected: str | None, text: Text) -> Scene:
    task, names = reading.taggers[m].task, [model_name(g.model, text) for g in reading.taggers]
    paths = dict(zip(names, (lattice.best_path for lattice in reading.lattices), strict=True))
    paths = {text("bench.truth"): list(reading.truth), **paths} if reading.truth else paths
    rows = {
        name: [Tag(f"tag:{r},{at}", y, reading.labels.index(y)) for at, y in enumerate(path)]
        for r, (name, path) in enumerate(paths.items(), start=-bool(reading.truth))
    }
    figure = aligned_figure(reading.words, rows, 1040 if task == "tagging" else 700)
    title = text("why.rows_held_out", number=reading.number) if reading.number else text("why.rows")
    panels: dict[str, Panel] = {"rows": Picture(title, figure)}
    marks = [_confidences(reading, n, text) for n in range(len(names))]
    marks.append(Change([f"tag:{m},{t}"], style="chosen"))
    if task != "tagging":
        panels["spans"], found = _spans(reading, paths, task, text)
        marks.append(found)
    steps = [Step(Note(text("why.no_rival", word=reading.words[t]), focus=[f"tag:{m},{t}"]))]
    if expected:
        why = _Why(reading, m, t, reading.taggers[m].explain(reading.words, t, expected), text)
        panels["fall"], steps = why.picture(), why.steps
        marks.append(why.bars())
    top = "rows rows rows" if task == "tagging" else "rows rows spans"
    below = "fall note note" if expected else "note note note"
    height = 64 + 21 * len(rows)
    grid = f'"{top}" {height}fr "{below}" {490 - height}fr / 3fr .6fr 1.5fr'
    picks = [
        *(tag.mark for row in rows.values() for tag in row),
        *map(word, range(len(reading.words))),
    ]
    return Scene(panels, grid, marks, steps, picks)


def _confidences(reading: Reading, m: int, text: Text) -> Change:
    lattice, name = reading.lattices[m], model_name(reading.taggers[m].model, text)
    cells = list(enumerate(lattice.best_indices))
    shares, notes = [float(lattice.marginals[at]) for at in cells], []
    for t, j in cells:
        logs = (
            lattice.log_alpha[t, j],
            lattice.log_beta[t, j],
            lattice.log_z,
            lattice.log_marginals[t, j],
        )
        caption = text(
            "why.confidence",
            model=name,
            word=reading.words[t],
            label=reading.chip(lattice.labels[j]),
        )
        rule = Line(r"P(y_t = j \mid x) = \alpha_t(j) \times \beta_t(j) \div Z", style="rule")
        line = Line(r"# \times # & {}\div # & {}= #", [*map(from_log, logs)])
        notes.append(Note(caption, [rule, line], [f"tag:{m},{t}"]))
    shown = [f"{100 * share:.0f}%" if share < 0.995 else ">99%" for share in shares]
    return Change([note.focus[0] for note in notes], shown, shares, notes)


def _spans(
    reading: Reading, paths: dict[str, list[str]], task: str, text: Text
) -> tuple[Table, Change]:
    """The text cut into words, or the entities found in it."""

    def spelled(path: list[str]) -> str:
        found = [(joined([*reading.words[a:b]], task), kind) for a, b, kind in spans(path)]
        return " | ".join(f"{words} ({kind})" if kind else words for words, kind in found) or "–"

    marks = [f"spans:{r}" for r in range(len(paths))]
    rows: list[list[Slot]] = [[name, Term(mark)] for name, mark in zip(paths, marks, strict=True)]
    return Table(text(f"why.{task}"), ["", ""], rows), Change(
        marks, [*map(spelled, paths.values())], style="prose"
    )


@dataclass(frozen=True)
class _Why:
    reading: Reading
    m: int
    t: int
    explanation: Explanation
    text: Text

    @cached_property
    def parts(self) -> list[Part]:
        parts, rest = self.explanation.parts[:_MOST_BARS], self.explanation.parts[_MOST_BARS:]
        sums = sum(part.best for part in rest), sum(part.rival for part in rest)
        return parts + [Part("rest", self.t, str(len(rest)), *sums)] * bool(rest)

    @cached_property
    def marks(self) -> list[str]:
        return [f"part:{n}" for n in range(len(self.parts))]

    def picture(self) -> Picture:
        best, rival, difference, _ = self.explanation
        rows = [
            Evidence(self._words("bar", part, str), mark, part.difference)
            for part, mark in zip(self.parts, self.marks, strict=True)
        ]
        total = Evidence(self.text("why.total"), "total", difference)
        figure = waterfall_figure(total, rows, [Series(best[self.t], 0), Series(rival[self.t], 1)])
        return Picture(self.text("why.waterfall", count=len(rows)), figure)

    def bars(self) -> Change:
        values = [self.explanation.difference, *(part.difference for part in self.parts)]
        notes = [step.note for step in self.steps[:-1]]
        return Change(["total", *self.marks], [*map(fixed, values)], note=notes)

    @cached_property
    def steps(self) -> list[Step]:
        sums = list(accumulate((part.difference for part in self.parts), initial=0.0))
        notes = [self._opening()]
        for n, (part, mark) in enumerate(zip(self.parts, self.marks, strict=True)):
            lines = [
                Line(
                    f"# & # - {operand(part.rival)} & {{}}= #",
                    [self.text("why.this"), fixed(part.best), fixed(part.rival), Term(mark)],
                    "row",
                ),
                Line(
                    f"# & # + {operand(part.difference)} & {{}}= #",
                    [self.text("why.so_far"), fixed(sums[n]), Term(mark), fixed(sums[n + 1])],
                    "row",
                ),
            ]
            notes.append(
                Note(
                    self._words("note", part, self.reading.chip),
                    lines,
                    [mark],
                    [word(part.position)],
                )
            )
        gained = sum(max(part.difference, 0) for part in self.parts)
        lost = sums[-1] - gained
        line = Line(f"# + {operand(lost)} = #", [fixed(gained), fixed(lost), Term("total")])
        return [*map(Step, notes), Step(Note(self.text("why.sum"), [line], ["total"]))]

    def _opening(self) -> Note:
        reading, (best, rival, difference, _) = self.reading, self.explanation
        changed = [t for t, (a, b) in enumerate(zip(best, rival, strict=True)) if a != b]
        caption = self.text(
            "why.opening" if difference > 1e-9 else "why.tie",
            model=model_name(reading.taggers[self.m].model, self.text),
            word=shorten(reading.words[self.t]),
            best=reading.chip(best[self.t]),
            rival=reading.chip(rival[self.t]),
        )
        others = [
            self.text("why.other", word=shorten(reading.words[t]), label=reading.chip(rival[t]))
            for t in changed
            if t != self.t
        ]
        if others:
            listed = self.text("why.comma").join(others[:3] + ["…"] * (len(others) > 3))
            caption += self.text("why.others", others=listed)
        score = reading.lattices[self.m].best_score
        behind = score - difference
        lines = [
            Line(f"# - {operand(behind)} = #", [fixed(score), fixed(behind), Term("total")]),
            Line(
                r"\exp(#) = # \; #",
                [Term("total"), from_log(difference, 3), self.text("why.times")],
            ),
        ]
        return Note(caption, lines, ["total"], [word(self.t)])

    def _words(self, where: str, part: Part, spell: Callable[[str], str]) -> str:
        best, rival, t = self.explanation.best, self.explanation.rival, part.position
        before = [spell(path[t - 1]) if t else self.text("linear.start") for path in (best, rival)]
        return self.text(
            f"why.{where}_{part.kind}",
            word=shorten(self.reading.words[t], 14),
            name=part.name,
            best=spell(best[t]),
            rival=spell(rival[t]),
            before_best=before[0],
            before_rival=before[1],
        )
