"""A problem on MaxEnt: one probability and one gradient, on the lesson's tennis table."""

import math
from functools import partial

import numpy as np

from seqviz.core import maxent
from seqviz.core.arrays import Floats
from seqviz.data.samples import typed_example
from seqviz.lessons import Text
from seqviz.practice.answers import TWO_HUNDREDTHS, Number, decimal
from seqviz.practice.dice import Dice
from seqviz.practice.problem import (
    Grid,
    Place,
    Powers,
    Problem,
    Question,
    equation,
    products,
    softmax,
    total,
)
from seqviz.scenes.bayes.counted import labelled
from seqviz.scenes.maxent.training import BY_HAND, by_hand_scene
from seqviz.scenes.scene import Line

_WEIGHTS = (-1.0, -0.5, 0.5, 1.0)


def _yes(weights: Floats) -> Floats:
    """P(Yes) on each day. No always scores 0."""
    return maxent.probabilities(BY_HAND.properties, np.c_[np.zeros_like(weights), weights])[:, 1]


class _Days:
    """The days under one setting of the weights. Days with the same features form a group."""

    def __init__(self, weights: Floats) -> None:
        self.weights, self.unbiased = weights, np.r_[0, weights[1:]]
        self.scores, self.yes = BY_HAND.properties @ weights, _yes(weights)
        _, firsts, group = np.unique(-BY_HAND.properties, True, True, axis=0)
        self.firsts: list[int] = firsts.tolist()  # a day from each group
        played = labelled(typed_example("tables", "tennis").typed).labels
        self.sizes, self.played = np.bincount(group), np.bincount(group, played)

    def with_feature(self, i: int) -> list[int]:
        return [g for g, day in enumerate(self.firsts) if BY_HAND.properties[day, i]]

    def probability(self, day: int) -> Number:
        mistakes = {
            "no_z": math.exp(self.scores[day]),
            "no_bias": _yes(self.unbiased)[day],
            "other_class": 1 - self.yes[day],
        }
        return Number(self.yes[day], mistakes)

    def slope(self, i: int) -> Number:
        def under(weights: Floats) -> float:
            return -float(BY_HAND.loss(weights.tolist())[1][i])

        fires, observed = BY_HAND.properties[:, i], BY_HAND.observed[i, 1]
        mistakes = {
            "sign": -under(self.weights),
            "expected_only": fires @ self.yes,
            "every_day": observed - self.yes.sum(),
            "averaged": under(self.weights) / len(fires),
            "no_z": observed - fires @ np.exp(self.scores),
            "no_bias": under(self.unbiased),
        }
        return Number(under(self.weights), mistakes, TWO_HUNDREDTHS)

    def yes_line(self, g: int, text: Text) -> Line:
        day = self.firsts[g]
        score = self.scores[day]
        return softmax(
            f"P({text('practice.maxent.yes')} | {_group(g)})", score, [score, 0], self.yes[day]
        )

    def score_line(self, g: int) -> Line:
        day = self.firsts[g]
        return total("w · f", self.weights[BY_HAND.properties[day] > 0], self.scores[day])

    def slope_working(self, i: int, text: Text) -> list[Line]:
        groups, observed = self.with_feature(i), BY_HAND.observed[i, 1]
        terms = [[self.sizes[g], self.yes[self.firsts[g]]] for g in groups]
        expected = float(BY_HAND.properties[:, i] @ self.yes)
        return [
            *(self.yes_line(g, text) for g in groups),
            total(text("training.observed_name"), self.played[groups], observed),
            products(text("training.expected_name"), terms, expected),
            equation("∂ℓ/∂w", "# - # & {}= #", observed, expected, self.slope(i).value),
        ]

    def grid(self, text: Text) -> Grid:
        header = [
            text("practice.maxent.group"),
            *BY_HAND.names(text)[1:],
            text("practice.maxent.days"),
            text("practice.maxent.yes"),
        ]
        rows = [
            [
                _group(g),
                *map(decimal, (*BY_HAND.properties[day, 1:], self.sizes[g], self.played[g])),
            ]
            for g, day in enumerate(self.firsts)
        ]
        return Grid(text("practice.maxent.table"), header, rows)


def _group(g: int) -> str:
    return f"G{g + 1}"


def gradient(dice: Dice, text: Text) -> Problem:
    weights = dice.picks(_WEIGHTS, BY_HAND.size)
    days, names, i = _Days(np.array(weights)), BY_HAND.names(text), 1 + dice.below(BY_HAND.size - 1)
    g = dice.pick(days.with_feature(i))
    choices = {f"weight.{n}": weight for n, weight in enumerate(weights)}
    place = partial(Place, "maxent", "by-hand", choices, partial(by_hand_scene, weights, text))
    questions = [
        Question(
            "probability",
            text("practice.maxent.probability", group=_group(g)),
            days.probability(days.firsts[g]),
            [days.score_line(g), days.yes_line(g, text)],
            place(f"day:{days.firsts[g]}", last=True),
        ),
        Question(
            "gradient",
            text("practice.maxent.gradient", name=names[i]),
            days.slope(i),
            days.slope_working(i, text),
            place(f"slope:{i}"),
        ),
    ]
    rows = [[name, decimal(weight)] for name, weight in zip(names, weights, strict=True)]
    listed = Grid(text("practice.maxent.weights"), [text("practice.feature"), "w"], rows)
    givens = days.grid(text), listed, Powers.covering(days.scores.tolist())
    return Problem(text("practice.maxent.statement", bias=names[0]), givens, questions)
