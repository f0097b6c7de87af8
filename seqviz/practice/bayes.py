"""Problems on Naive Bayes: a posterior from a labelled table, and a round of EM without labels."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from seqviz.core import naive_bayes
from seqviz.core.arrays import normalise
from seqviz.core.categories import Categories
from seqviz.core.naive_bayes import NaiveBayes
from seqviz.lessons import Text
from seqviz.practice.answers import Number, decimal
from seqviz.practice.dice import Dice
from seqviz.practice.problem import Grid, Place, Problem, Question, equation, products, share
from seqviz.scenes.bayes.classifying import classify_scene
from seqviz.scenes.bayes.counting import counting_scene
from seqviz.scenes.class_tables import theta
from seqviz.scenes.em.views import by_hand_scene
from seqviz.scenes.numerals import subscript
from seqviz.scenes.scene import Line

_DAYS, _SMALLEST_CLASS, _FRUITS = 8, 3, 4
_LEANS = (0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8)

Rows = Sequence[Sequence[str]]


def _draw_table(dice: Dice, columns: str, size: int) -> tuple[list[str], Rows] | None:
    """From `name: value value; ...`, a header and rows in which every value occurs."""
    header, values = zip(*(column.split(":") for column in columns.split(";")), strict=True)
    cells = [dice.picks(found.split(), size) for found in values]
    if any(set(drawn) != set(found.split()) for drawn, found in zip(cells, values, strict=True)):
        return None
    return [name.strip() for name in header], list(zip(*cells, strict=True))


def _csv(header: Sequence[str], rows: Rows) -> str:
    return "".join(",".join(row) + "\n" for row in (header, *rows))


def _numbered(title: str, header: Sequence[str], rows: Rows) -> Grid:
    return Grid(title, ["#", *header], [[str(n), *row] for n, row in enumerate(rows, start=1)])


class _Classified:
    """A table whose last column is the label, counted with add-one smoothing, and one query."""

    def __init__(self, rows: Rows, query: Sequence[str]) -> None:
        features, labels = [row[:-1] for row in rows], [row[-1] for row in rows]
        categories, self.query = Categories.of(features), query
        _, counts = naive_bayes.count_labelled(categories.indicators(features), labels)
        self.model = NaiveBayes.fit(features, labels, smoothing=1)
        self.columns = categories.columns([query])[0].tolist()
        self.sizes, self.counts = counts.classes, counts.values
        self.joint = np.exp(naive_bayes.log_factors(self.model, self.columns).sum(axis=0))

    def posterior(self, c: int) -> Number:
        def under(model: NaiveBayes) -> float:
            return model.posterior(self.query)[model.classes[c]]

        model, sizes = self.model, self.sizes[:, None]
        mistakes = {
            "no_evidence": self.joint[c],
            "denominator": under(replace(model, table=(self.counts + 1) / sizes)),
            "unsmoothed": under(replace(model, table=self.counts / sizes)),
            "no_prior": under(replace(model, prior=np.full(2, 0.5))),
            "smoothed_prior": under(replace(model, prior=normalise(self.sizes + 1))),
            "other_class": 1 - under(model),
        }
        return Number(under(model), mistakes)

    def factor(self, c: int) -> Number:
        """The first feature's."""
        count, size = self.counts[c, self.columns[0]], self.sizes[c]
        mistakes = {
            "denominator": (count + 1) / size,
            "denominator_one": (count + 1) / (size + 1),
            "denominator_classes": (count + 1) / (size + 2),
            "unsmoothed": count / size,
        }
        return Number(self.model.table[c, self.columns[0]], mistakes)

    def factor_line(self, c: int, feature: int) -> Line:
        column, model = self.columns[feature], self.model
        name = f"P({self.query[feature]} | {model.classes[c]})"
        values = self.counts[c, column], self.sizes[c], len(model.categories.values[feature])
        return equation(name, r"\dfrac{# + 1}{# + #} & {}= #", *values, model.table[c, column])

    def joint_line(self, c: int) -> Line:
        latex = r"\dfrac{#}{#}" + r" & {}\times \dfrac{# + 1}{# + #}" * len(self.columns)
        values = [self.sizes[c], self.sizes.sum()]
        for column, found in zip(self.columns, self.model.categories.values, strict=True):
            values += [self.counts[c, column], self.sizes[c], len(found)]
        return equation(
            f"P({self.model.classes[c]}, x)", latex + " & {}= #", *values, self.joint[c]
        )


def _places(typed: str, query: str, factor: str, shares: str, text: Text) -> tuple[Place, Place]:
    """Where the table is counted, and where the query is classified."""
    table = {"table.example": "tennis", "table.tennis": typed, "smoothing.tennis": 1.0}
    count = partial(counting_scene, typed, 1.0, False, text)
    classify = partial(classify_scene, typed, query, 1.0, False, text)
    return (
        Place("naive-bayes", "count", table, count, factor),
        Place(
            "naive-bayes", "classify", table | {"query.tennis": query}, classify, shares, last=True
        ),
    )


def posterior(dice: Dice, text: Text) -> Problem | None:
    table = _draw_table(dice, text("practice.naive-bayes.columns"), _DAYS)
    if table is None:
        return None
    header, rows = table
    query = [dice.pick(rows)[j] for j in (0, 1)]
    data, spelled = _Classified(rows, query), ", ".join(query)
    possible = data.counts[:, data.columns].all(axis=1).any()  # even without smoothing
    if data.sizes.min() < _SMALLEST_CLASS or not possible:
        return None

    c = int(data.joint.argmax())  # the class that the lesson works out
    marks = theta(c, data.columns[0]), f"share:{len(query)},{c}"
    counted, classified = _places(_csv(header, rows), spelled, *marks, text)
    label, answer = data.model.classes[c], data.posterior(c)
    names = {"feature": header[0], "value": query[0], "target": header[-1], "label": label}
    first = text("practice.naive-bayes.factor", **names)
    second = text("practice.naive-bayes.posterior", query=spelled, **names)
    divided = share(f"P({label} | x)", data.joint[c], data.joint.tolist(), answer.value)
    questions = [
        Question("factor", first, data.factor(c), [data.factor_line(c, 0)], counted),
        Question("posterior", second, answer, [*map(data.joint_line, (0, 1)), divided], classified),
    ]
    grid = _numbered(text("practice.naive-bayes.table"), header, rows)
    return Problem(text("practice.naive-bayes.statement"), [grid], questions)


class _Round:
    """One E step and one M step. The lesson works out row 1, and class A's first value."""

    def __init__(self, rows: Rows, lean: float) -> None:
        self.rows, self.start = rows, NaiveBayes.leaning(Categories.of(rows), lean)
        before, after = NaiveBayes.em(rows, iterations=1, start=self.start)
        self.expected, self.learned = before.expected, after.model
        self.joint, self.shares = np.exp(self.expected.log_joint), self.expected.shares
        self.columns = self.start.categories.columns(rows)
        self.has_first = self.columns[:, 0] == 0

    def e_step(self, c: int) -> Number:
        added = self.start.table[:, self.columns[0]].sum(axis=1)
        mistakes = {
            "no_evidence": self.joint[0, c],
            "hard_share": 1.0,
            "other_class": self.shares[0, 1 - c],
            "added": normalise(added)[c],
        }
        return Number(self.shares[0, c], mistakes)

    def m_step(self) -> Number:
        count, won = self.expected.counts.values[0, 0], self.shares.argmax(axis=1) == 0
        mistakes = {
            "hard_counts": self.has_first[won].mean() if won.any() else 0,
            "no_total": count,
            "over_rows": count / len(self.rows),
            "over_value": count / self.has_first.sum(),
            "unweighted": self.has_first.mean(),
        }
        return Number(self.learned.table[0, 0], mistakes)

    def share_line(self, n: int, c: int) -> Line:
        name, joint = f"r{subscript(n + 1)}({'AB'[c]})", self.joint[n].tolist()
        return share(name, joint[c], joint, self.shares[n, c])

    def e_working(self, c: int) -> list[Line]:
        factors = np.exp(naive_bayes.log_factors(self.start, self.columns[0].tolist())).T
        joints = [products(f"P({'AB'[k]}, x₁)", [factors[k]], self.joint[0, k]) for k in (0, 1)]
        return [*joints, self.share_line(0, c)]

    def m_working(self) -> list[Line]:
        shares = self.shares[:, 0]
        above, below = (" + ".join("#" * n) for n in (self.has_first.sum(), len(shares)))
        latex = rf"\dfrac{{{above}}}{{{below}}} & {{}}= #"
        values = *shares[self.has_first], *shares, self.learned.table[0, 0]
        ratio = equation(f"P({self.rows[0][0]} | A)", latex, *values)
        return [*(self.share_line(n, 0) for n in range(len(shares))), ratio]

    def guess(self, title: str) -> Grid:
        values = [value for found in self.start.categories.values for value in found]
        rows = [
            [name, *map(decimal, row)] for name, row in zip("AB", self.start.table, strict=True)
        ]
        return Grid(title, ["c", *values], rows)


def em_round(dice: Dice, text: Text) -> Problem | None:
    table = _draw_table(dice, text("practice.em.columns"), _FRUITS)
    if table is None:
        return None
    (header, rows), lean = table, dice.pick(_LEANS)
    run, typed, c = _Round(rows, lean), _csv(header, rows), int(lean < 0.5)
    choices = {"fruit": typed, "lean": lean, "em-smoothing": 0.0}
    place = partial(Place, "em", "by-hand", choices, partial(by_hand_scene, typed, lean, 0.0, text))
    e_prompt = text("practice.em.e", name="AB"[c])
    m_prompt = text("practice.em.m", feature=header[0], value=rows[0][0])
    questions = [
        Question("e", e_prompt, run.e_step(c), run.e_working(c), place(f"share:0,{c}")),
        Question("m", m_prompt, run.m_step(), run.m_working(), place(theta(0, 0))),
    ]
    givens = [
        _numbered(text("practice.em.table"), header, rows),
        run.guess(text("practice.em.guess")),
    ]
    return Problem(text("practice.em.statement"), givens, questions)
