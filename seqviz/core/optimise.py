"""Limited-memory BFGS. It knows no model, and yields every step."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import isamax, saxpy

from seqviz.core.arrays import Floats
from seqviz.core.threads import one_thread

Loss = Callable[[Floats], tuple[float, Floats]]  # the value and the gradient at a point
Singles = NDArray[np.float32]  # a direction needs little precision, and half the memory is faster

TOLERANCE = 3e-6  # stop when the last few steps gained less than this share of the loss

_MEMORY = 8
_PATIENCE = 5  # steps over which the gain is measured
_LONGEST_MOVE = 10.0  # of one weight: a wilder trial underflows, and is slow to evaluate
_SUFFICIENT_DECREASE, _MOST_HALVINGS = 1e-4, 40


class Iterate(NamedTuple):
    iteration: int
    weights: Floats
    loss: float
    gradient: Floats
    converged: bool


class _Curvature(NamedTuple):
    """One step, and how it changed the gradient."""

    step: Singles
    change: Singles
    overlap: float  # step . change


def minimise(
    loss: Loss,
    start: Floats,
    scale: Floats | float = 1.0,
    tolerance: float = TOLERANCE,
    iterations: int = 1000,
) -> Iterator[Iterate]:
    """Yield the start, then each better point, until the loss stops falling or iterations run out.

    `scale` guesses how far each weight should move for a unit of its gradient.
    """
    history: deque[_Curvature] = deque(maxlen=_MEMORY)
    scales = np.broadcast_to(scale, start.shape).astype(np.float32).ravel()
    with one_thread():
        weights, (value, gradient) = start, loss(start)
    values, stuck = deque([value], maxlen=_PATIENCE + 1), not gradient.any()
    for iteration in range(iterations + 1):
        flat = len(values) > _PATIENCE and values[0] - value <= tolerance * max(1, abs(value))
        yield Iterate(iteration, weights, value, gradient, converged=flat or stuck)
        if flat or stuck or iteration == iterations:
            return
        with one_thread():
            direction = _direction(gradient, history, scales)
            found = _line_search(loss, weights, value, gradient, direction)
            if found is None:
                stuck = True  # no step helps any more, within rounding
                continue
            step, weights, value, new_gradient = found
            change = np.subtract(new_gradient, gradient, dtype=np.float32).ravel()
            if (overlap := float(step @ change)) > 0:
                history.append(_Curvature(step, change, overlap))
        gradient = new_gradient
        values.append(value)


def _direction(gradient: Floats, history: deque[_Curvature], scales: Singles) -> Singles:
    """Minus the gradient, times an inverse Hessian guessed from the last few steps."""
    direction: Singles = np.negative(gradient, dtype=np.float32).ravel()
    shares = []
    for step, change, overlap in reversed(history):
        shares.append(float(step @ direction) / overlap)
        direction = saxpy(change, direction, a=-shares[-1])
    direction *= scales
    if history:
        _, change, overlap = history[-1]
        direction *= overlap / max(float((change * scales) @ change), 1e-30)
    else:
        direction /= max(1.0, float(np.linalg.norm(direction)))
    for (step, change, overlap), share in zip(history, reversed(shares), strict=True):
        direction = saxpy(step, direction, a=share - float(change @ direction) / overlap)
    return direction


def _line_search(
    loss: Loss, weights: Floats, value: float, gradient: Floats, step: Singles
) -> tuple[Singles, Floats, float, Floats] | None:
    """Halve the step until the loss falls by a fair share of what the slope promises."""
    if (longest := abs(step[isamax(step)])) > _LONGEST_MOVE:
        step = step * (_LONGEST_MOVE / longest)
    slope = float(gradient.ravel() @ step)
    for _ in range(_MOST_HALVINGS):
        moved = weights + step.reshape(weights.shape)
        new_value, new_gradient = loss(moved)
        if new_value < value + _SUFFICIENT_DECREASE * min(slope, 0):
            return step, moved, new_value, new_gradient
        step, slope = step * np.float32(0.5), slope / 2
    return None
