"""Predictions for new rows: how sure they are, and whether the data has anything to say about them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Mask
from linreg.solvers.numerics.validation import as_new_rows
from linreg.stats.determined import undetermined_rows
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.uncertainty import Uncertainty


@dataclass(frozen=True, eq=False)
class Prediction:
    """An entry for each new row. Intervals are rows of (low, high), and NaN where the data gives none."""

    value: Array
    std_error: Array  # of the line's height there
    confidence_interval: Array  # for the line's height
    prediction_interval: Array  # for one new observation, taking the noise to be equal everywhere
    outside: Mask  # (rows, columns of X): beyond that column's range in the data
    extrapolated: Mask  # outside in some column, or a combination more unusual than any row's


def predict(rows: Diagnostics, X: ArrayLike, uncertainty: Uncertainty | None, critical_t: float) -> Prediction:
    """`critical_t` sets the intervals' width."""
    problem, axes = rows.problem, rows.axes
    X = as_new_rows(X, problem.X.shape[1], problem.exact.labels)
    std_error, leverage = np.full(len(X), np.nan), np.empty(len(X))
    undetermined, sigma = np.empty(len(X), dtype=bool), uncertainty.sigma if uncertainty else np.nan
    # Far enough out a polynomial overflows, and infinity is then the answer.
    with np.errstate(over="ignore", invalid="ignore"):
        value = problem.exact.predict(X)
        for span, centred, Q in axes.blocks(X):
            leverage[span] = np.einsum("ij,ij->i", Q, Q) + axes.base_leverage
            undetermined[span] = undetermined_rows(problem.factor, centred)
            if uncertainty:
                std_error[span] = uncertainty.std_errors(axes.with_constant(Q))
        std_error[undetermined] = np.nan
        line, single = (
            value[:, None] + np.outer(critical_t * error, [-1, 1]) for error in (std_error, np.hypot(std_error, sigma))
        )
    low, high = rows.ranges
    outside = (low > X) | (high < X)
    extrapolated = np.asarray(outside.any(axis=1))
    if X.shape[1] > 1:
        extrapolated |= undetermined | (leverage > (1 + 1e-6) * rows.leverage.max())
    return Prediction(value, std_error, line, single, outside, extrapolated)
