"""Predictions for new rows: how sure they are, and whether the data has anything to say about them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Mask
from linreg.notes import Refusal
from linreg.solvers.numerics.row_weights import as_weights
from linreg.solvers.numerics.validation import as_new_rows, as_numbers
from linreg.stats.determined import undetermined_rows
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.uncertainty import Uncertainty


@dataclass(frozen=True, eq=False)
class Prediction:
    """An entry for each new row. Intervals are rows of (low, high), and NaN where the data gives none."""

    value: Array
    std_error: Array  # of the line's height there
    confidence_interval: Array  # for the line's height
    prediction_interval: Array  # for one new observation, whose noise has the variance σ² / weight
    outside: Mask  # (rows, columns of X): beyond that column's range in the data
    extrapolated: Mask  # outside in some column, or a combination more unusual than any row's
    weights: Array  # those that the prediction intervals took, whether given or assumed


def predict(
    diagnostics: Diagnostics,
    X: ArrayLike,
    weights: ArrayLike | None,
    uncertainty: Uncertainty | None,
    critical_t: float,
) -> Prediction:
    """`critical_t` sets the intervals' width."""
    problem, axes = diagnostics.problem, diagnostics.axes
    X = as_new_rows(X, problem.X.shape[1], problem.exact.labels)
    weights = np.full(len(X), diagnostics.median_weight) if weights is None else _new_weights(weights, len(X))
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
        noise = sigma * np.sqrt(problem.weight_unit / weights)
        line, single = (
            value[:, None] + np.outer(critical_t * error, [-1, 1]) for error in (std_error, np.hypot(std_error, noise))
        )
    low, high = diagnostics.ranges
    outside = (low > X) | (high < X)
    extrapolated = np.asarray(outside.any(axis=1))
    if X.shape[1] > 1:
        extrapolated |= undetermined | (leverage > (1 + 1e-6) * diagnostics.unit_leverage.max())
    return Prediction(value, std_error, line, single, outside, extrapolated, weights)


def _new_weights(given: ArrayLike, rows: int) -> Array:
    """One for each row, or one for all."""
    weights = as_numbers(given, "weights", copy=True)
    weights = as_weights(weights if weights.ndim else np.full(rows, weights), rows)
    if not weights.all():
        raise Refusal(
            f"weights has 0 at row {np.argmin(weights)}, counting from 0. A new row's weight must be above 0."
        )
    return weights
