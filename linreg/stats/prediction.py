"""Predictions for new rows: how sure they are, and whether the data has anything to say about them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Mask
from linreg.solvers.numerics.validation import as_new_rows
from linreg.stats.diagnostics import Diagnostics


@dataclass(frozen=True, eq=False)
class Prediction:
    """An entry for each new row. Intervals are rows of (low, high), and NaN without inference."""

    value: Array
    std_error: Array  # of the line's height there
    confidence_interval: Array  # for the line's height
    prediction_interval: Array  # for one new observation, taking the noise to be equal everywhere
    outside: Mask  # (rows, columns of X): beyond that column's range in the data
    extrapolated: Mask  # outside in some column, or a combination more unusual than any row's


def predict(rows: Diagnostics, X: ArrayLike, root: Array | None, sigma: float, critical_t: float) -> Prediction:
    """`root` is a square root of the covariance along the axes, and `critical_t` sets the intervals' width."""
    problem, axes = rows.problem, rows.axes
    X = as_new_rows(X, problem.X.shape[1], problem.exact.labels)
    std_error, leverage = np.full(len(X), np.nan), np.empty(len(X))
    # Far enough out a polynomial overflows, and infinity is then the answer.
    with np.errstate(over="ignore", invalid="ignore"):
        value = problem.exact.predict(X)
        for span, _, Q in axes.blocks(X):
            leverage[span] = np.einsum("ij,ij->i", Q, Q) + axes.base_leverage
            if root is not None:
                std_error[span] = np.linalg.norm(axes.with_constant(Q) @ root, axis=1)
        line, single = (
            value[:, None] + np.outer(critical_t * error, [-1, 1]) for error in (std_error, np.hypot(std_error, sigma))
        )
    low, high = rows.ranges
    outside = (low > X) | (high < X)
    extrapolated = np.asarray(outside.any(axis=1))
    if X.shape[1] > 1:
        extrapolated |= leverage > (1 + 1e-6) * rows.leverage.max()
    return Prediction(value, std_error, line, single, outside, extrapolated)
