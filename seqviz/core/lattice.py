"""Everything there is to know about one sequence, each table computed when first asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from seqviz.core import chain, paths
from seqviz.core.arrays import Floats, as_floats
from seqviz.core.chain import Scores
from seqviz.errors import InputError


class ScoredPath(NamedTuple):
    labels: list[Any]
    score: float  # unnormalised, in log space


@dataclass(frozen=True, eq=False)
class Lattice:
    """The tables are (T, K): one row for each position, one column for each label."""

    labels: list[Any]
    scores: Scores

    @classmethod
    def from_scores(
        cls, node: ArrayLike, transition: ArrayLike, labels: Sequence[Any] | None = None
    ) -> Self:
        """From log scores: node (T, K); transition (K, K) or (T-1, K, K), as [previous, next]."""
        node, transition = _log_scores(node, "node"), _log_scores(transition, "transition")
        if node.ndim != 2 or node.size == 0:
            raise InputError("wrong_shape", name="node", found=node.shape, wanted="(T, K)")
        length, count = node.shape
        shapes = (count, count), (length - 1, count, count)
        if transition.shape not in shapes:
            wanted = " / ".join(map(str, shapes))
            raise InputError(
                "wrong_shape", name="transition", found=transition.shape, wanted=wanted
            )
        names = list(range(count) if labels is None else labels)
        if len(names) != count:
            raise InputError("wrong_shape", name="labels", found=(len(names),), wanted=(count,))
        lattice = cls(names, Scores(np.zeros(count), node, transition, np.zeros(count)))
        lattice.require_a_path()
        return lattice

    @cached_property
    def log_alpha(self) -> Floats:
        return chain.forward(self.scores)

    @cached_property
    def log_beta(self) -> Floats:
        return chain.backward(self.scores)

    @cached_property
    def log_delta(self) -> Floats:
        return chain.viterbi(self.scores)

    @cached_property
    def log_z(self) -> float:
        """The log of the sum over all paths. For an HMM, log P(x)."""
        return float(np.logaddexp.reduce(self.log_alpha[-1] + self.scores.stop))

    @cached_property
    def log_marginals(self) -> Floats:
        return chain.node_marginals(self.log_alpha, self.log_beta)

    @cached_property
    def log_edge_marginals(self) -> Floats:
        return chain.edge_marginals(self.scores, self.log_alpha, self.log_beta)

    @cached_property
    def marginals(self) -> Floats:
        """P(y_t = j | x)."""
        return np.exp(self.log_marginals)

    @cached_property
    def edge_marginals(self) -> Floats:
        """P(y_t = i, y_t+1 = j | x): (T-1, K, K)."""
        return np.exp(self.log_edge_marginals)

    @cached_property
    def best_indices(self) -> list[int]:
        return paths.backtrace(self.scores, self.log_delta)

    @property
    def best_path(self) -> list[Any]:
        """The labels of a best path. `best_path_count` says whether others tie with it."""
        return [self.labels[j] for j in self.best_indices]

    @property
    def best_score(self) -> float:
        return float(np.max(self.log_delta[-1] + self.scores.stop))

    @cached_property
    def best_path_count(self) -> int:
        return paths.count_best_paths(self.scores, self.log_delta)

    @property
    def posterior_path(self) -> list[Any]:
        """The likeliest label at each position. As a whole it may be an impossible path."""
        return [self.labels[j] for j in self.log_marginals.argmax(axis=1)]

    def k_best(self, k: int) -> list[ScoredPath]:
        """The k best paths, best first; fewer if fewer are possible."""
        if k < 1:
            raise InputError("too_small", name="k", value=k, least=1)
        found = paths.k_best(self.scores, k)
        totals = paths.path_scores(self.scores, found).tolist()
        return [
            ScoredPath([self.labels[j] for j in path], total)
            for path, total in zip(found, totals, strict=True)
        ]

    @property
    def reach(self) -> int:
        """How many positions, from the first, some path survives."""
        return int((self.log_alpha.max(axis=1) > -np.inf).sum())

    def require_a_path(self) -> None:
        """Refuse a sequence that every path finds impossible, naming where the last one ends."""
        if self.reach < len(self.scores.node):
            raise InputError("no_path", position=self.reach + 1)
        if self.log_z == -np.inf:
            raise InputError("no_stop", position=self.reach)


def _log_scores(values: ArrayLike, name: str) -> Floats:
    table = as_floats(values, name)
    if not (table < np.inf).all():
        raise InputError("bad_score", name=name)
    return table
