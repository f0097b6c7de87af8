"""A finished run of EM, the part of it that a scene shows, and the names of its marks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from string import ascii_uppercase

import numpy as np

from seqviz.core.arrays import Ints
from seqviz.core.categories import Categories, Indicators, Row
from seqviz.core.em import EMStep
from seqviz.core.naive_bayes import NaiveBayes, Responsibilities
from seqviz.lessons import Text
from seqviz.scenes.class_tables import count, theta
from seqviz.scenes.scene import Term, label

Round = EMStep[NaiveBayes, Responsibilities]


def share(n: int, c: int) -> str:
    return f"share:{n},{c}"


@dataclass(frozen=True, eq=False)
class Rows:
    """What EM learns from. Kept from one start to the next, it is encoded only once."""

    rows: Sequence[Row]
    categories: Categories

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def cells(self) -> Ints:
        """The column of each row's value for each feature, or -1."""
        return self.categories.columns(self.rows)

    @cached_property
    def indicators(self) -> Indicators:
        return self.categories.indicators(self.rows)


@dataclass(frozen=True)
class Run:
    rounds: Sequence[Round]
    rows: Rows
    shown_rows: Sequence[int]
    shown_columns: dict[int, str]  # with their names; of two values, one may stand for both
    text: Text
    digits: int = 3  # significant, in a row's shares
    faint: float = 0.0  # a smaller share is written only when it is pointed at
    smoothing: float = 0.0
    held: Mapping[int, str] = field(default_factory=dict)  # rows kept whole: "labelled" or "hard"

    @cached_property
    def classes(self) -> list[str]:
        return list(ascii_uppercase[: len(self.rounds[0].model.classes)])

    @cached_property
    def feature(self) -> list[int]:
        """The feature that each column belongs to."""
        return list(self.rows.categories.feature.tolist())

    @cached_property
    def stand_ins(self) -> dict[int, int]:
        """For each column that is not shown, the other of its feature's two."""
        shown = {self.feature[k]: k for k in self.shown_columns}
        return {k: shown[j] for k, j in enumerate(self.feature) if k not in self.shown_columns}

    @cached_property
    def thetas(self) -> list[list[Term]]:
        """[class][column]: the entry of the table, or that of its stand-in."""
        columns = [self.stand_ins.get(k, k) for k in range(len(self.feature))]
        return [[Term(theta(c, k)) for k in columns] for c in range(len(self.classes))]

    @cached_property
    def shares(self) -> list[tuple[int, int]]:
        """Each shown row with each class."""
        return list(product(self.shown_rows, range(len(self.classes))))

    @cached_property
    def entries(self) -> list[tuple[int, int]]:
        """Each class with each shown column."""
        return list(product(range(len(self.classes)), self.shown_columns))

    @cached_property
    def share_marks(self) -> list[str]:
        return [share(*at) for at in self.shares]

    @cached_property
    def joint_marks(self) -> list[str]:
        return [f"joint:{n},{c}" for n, c in self.shares]

    @cached_property
    def count_marks(self) -> list[str]:
        return [count(*at) for at in self.entries]

    @cached_property
    def theta_marks(self) -> list[str]:
        return [theta(*at) for at in self.entries]

    @cached_property
    def has_gaps(self) -> list[bool]:
        """Whether each feature has missing cells, and so a total of its own."""
        return list(np.any(self.rows.cells < 0, axis=0))

    def label(self, c: int) -> Term:
        return label(self.classes[c], c)

    def total(self, c: int, column: int) -> str:
        """The mark of the denominator under a count."""
        feature = self.feature[column]
        return f"present:{c},{feature}" if self.has_gaps[feature] else f"size:{c}"
