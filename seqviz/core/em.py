"""Expectation-maximisation, for any model that can be estimated from counts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from seqviz.core.threads import one_thread

CONVERGED_GAIN = 1e-8  # as a share of the objective's size


class Expectation(Protocol):
    """What an E step finds out. Each model adds its own posteriors and expected counts."""

    @property
    def log_likelihood(self) -> float: ...


Model = TypeVar("Model")
Expected = TypeVar("Expected", bound=Expectation)


@dataclass(frozen=True, eq=False)
class EMStep(Generic[Model, Expected]):
    """A model, and the E step made with it."""

    iteration: int  # how many M steps led to this model
    model: Model
    expected: Expected
    objective: float  # log-likelihood + log prior: what EM never lowers
    converged: bool  # the last M step gained next to nothing

    @property
    def log_likelihood(self) -> float:
        return self.expected.log_likelihood


def expectation_maximisation(
    model: Model,
    e_step: Callable[[Model], Expected],
    m_step: Callable[[Expected], Model],
    log_prior: Callable[[Model], float],
    iterations: int,
) -> Iterator[EMStep[Model, Expected]]:
    """Yield the starting model, then the model after each of `iterations` rounds."""
    previous = -float("inf")
    for iteration in range(iterations + 1):
        with one_thread():
            expected = e_step(model)
        objective = expected.log_likelihood + log_prior(model)
        converged = objective - previous <= CONVERGED_GAIN * abs(objective)
        yield EMStep(iteration, model, expected, objective, converged)
        model, previous = m_step(expected), objective


def until_converged(steps: Iterable[EMStep[Model, Expected]]) -> list[EMStep[Model, Expected]]:
    kept = []
    for step in steps:
        kept.append(step)
        if step.converged:
            break
    return kept
