"""The sums of squares of a fit, and the likelihood that follows from them."""

from dataclasses import dataclass

import numpy as np

from linreg.solvers import Problem


@dataclass(frozen=True)
class SumsOfSquares:
    """About y's mean, or about zero without an intercept. Weights are at a mean of 1, so these are in y's unit²."""

    regression: float  # NaN under a penalty, where the other two do not differ by it
    residual: float
    total: float


def sums_of_squares(problem: Problem) -> SumsOfSquares:
    factor = problem.factor
    regression = np.nan if problem.penalty else float(factor.z @ factor.z)
    return SumsOfSquares(regression, problem.exact.mse * factor.total_weight, factor.y_length**2)


def log_likelihood(problem: Problem) -> float:
    """Of normal noise whose variance is σ² / weight, at the likeliest σ. The fit must leave some residual."""
    n, weights = problem.row_count, problem.weights
    log_variance = 2 * np.log(problem.factor.least_residual) - np.log(n)
    log_weights = 0.0 if weights is None else np.log(weights).sum()
    return float(log_weights - n * (np.log(2 * np.pi) + log_variance + 1)) / 2
