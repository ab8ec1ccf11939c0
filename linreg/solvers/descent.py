"""Gradient descent: one loop, for every update rule and every size of batch."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.lasso import shrink
from linreg.solvers.loss import gradient
from linreg.solvers.rules import Rule

Batch = tuple[Array, Array, float]  # X, y, and the number of examples that those rows stand for


def descent(
    theta: Array,
    batches: Iterable[Batch],
    rule: Rule,
    rates: Iterable[float],
    ridge: Array | None = None,
    lasso: Array | None = None,
) -> Iterator[Array]:
    """θ after each step. Batch descent gets all the rows each time, and stochastic descent one random row."""
    for (X, y, n), rate in zip(batches, rates, strict=True):
        grad = gradient(X, y, theta, n, ridge)
        theta = rule.step(theta, grad, rate)
        if lasso is not None:  # |θ| has no gradient at zero, so the lasso's part of the step is taken apart
            theta = shrink(theta, rate * lasso)
        yield theta


def rate_at(step: Any, rate: float, decay: float | None) -> Any:
    """α / (1 + t/τ), or just α without a decay. For one step, or an array of them."""
    return rate if decay is None else rate / (1 + step / decay)


def random_rows(row_count: int, batch_size: int, steps: range, seed: int) -> Indices:
    """A batch of row indices for each step, drawn with replacement.

    The generator's raw stream is the same in every NumPy, and can skip ahead to any step.
    """
    stream = np.random.PCG64(seed).advance(steps.start * batch_size)
    return (stream.random_raw((len(steps), batch_size)) % row_count).astype(np.intp)
