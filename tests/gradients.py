import numpy as np
from numpy.testing import assert_allclose


def assert_gradient(loss, weights, step=1e-5):
    """Compare with central differences."""
    differences = np.empty(weights.shape)
    for index in np.ndindex(weights.shape):
        nudge = np.zeros(weights.shape)
        nudge[index] = step
        differences[index] = (loss(weights + nudge)[0] - loss(weights - nudge)[0]) / (2 * step)
    assert_allclose(loss(weights)[1], differences, atol=1e-6)
