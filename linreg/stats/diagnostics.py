"""What each row contributes to the exact fit, and how well the fit would have predicted it unseen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Indices
from linreg.solvers import Problem
from linreg.solvers.numerics.arrays import EPS, lengths
from linreg.solvers.numerics.row_weights import weighted
from linreg.stats.axes import Axes, lasso_axes, plain_axes, ridge_axes
from linreg.stats.folds import FEWEST_ROWS, cross_validated_rmse
from linreg.stats.tails import normal_quantile

ALONE = 1e-10  # a row whose leverage is this close to 1 decides a coefficient by itself


def root_mean_square(errors: Array, weights: Array | None) -> float:
    """√(Σ v e² / Σ v), or NaN of no errors."""
    if not len(errors):
        return np.nan
    errors = weighted(errors, weights)
    return float(np.sqrt(errors @ errors / (len(errors) if weights is None else weights.sum())))


@dataclass(frozen=True, eq=False)
class QQ:
    """The points of a normal Q-Q plot, ascending."""

    rows: Indices
    expected: Array  # the normal quantile at i / (n + 1)
    observed: Array  # the row's standardised residual


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """Arrays have an entry for each row of X, and are computed on first use. Undefined values are NaN.

    Under a penalty the leverages are the penalised fit's, and their sum stands in for the number of parameters.
    Under the lasso `loo_residuals` are approximate: they take the same coefficients to stay at zero.
    A row of weight 0 has no entry: `problem.given_rows` tells where the others are in X.
    """

    problem: Problem
    folds: ArrayLike | None = None  # for `cv_rmse`, as `folds_of` takes them

    @cached_property
    def axes(self) -> Axes:
        """Axes in which a row's `unit_leverage` is its squared length, plus the intercept's share."""
        problem = self.problem
        if not problem.penalty:
            return plain_axes(problem.factor)
        if problem.penalty.lasso:
            return lasso_axes(problem)
        ridge = ridge_axes(problem.factor, problem.penalty.standardized)
        kept = ridge.singular / np.hypot(ridge.singular, problem.penalty.ridge**0.5)
        return Axes(problem.factor, ridge.axes.to_working * kept)

    @cached_property
    def _pass(self) -> tuple[Array, Array]:
        problem = self.problem
        residuals, variance = problem.y - problem.factor.y_mean, np.empty(problem.row_count)
        for rows, centred, Q in self.axes.blocks(problem.X):
            residuals[rows] -= centred @ problem.exact.working_coef
            variance[rows] = np.einsum("ij,ij->i", Q, Q)
        return residuals, variance + self.axes.base_leverage

    @property
    def residuals(self) -> Array:
        """Actual minus fitted."""
        return self._pass[0]

    @cached_property
    def weighted_residuals(self) -> Array:
        """Each times the root of its weight. If the weights are right, these have an even spread."""
        return weighted(self.residuals, self.problem.weights)

    @cached_property
    def fitted(self) -> Array:
        return self.problem.y - self.residuals

    @property
    def unit_leverage(self) -> Array:
        """The variance of a row's fitted value over σ², which tells how unusual its features are."""
        return self._pass[1]

    @cached_property
    def leverage(self) -> Array:
        """How much of its own y a row's fitted value follows, from 0 to 1."""
        weights = self.problem.weights
        return np.minimum(self.unit_leverage if weights is None else weights * self.unit_leverage, 1)

    @cached_property
    def alone(self) -> Indices:
        """The rows of leverage 1. The fit passes through them whatever their y, so they cannot be judged."""
        return np.flatnonzero(self.leverage >= 1 - ALONE)

    @cached_property
    def ranges(self) -> tuple[Array, Array]:
        """The least and the greatest value in each column of X."""
        return self.problem.X.min(axis=0), self.problem.X.max(axis=0)

    @cached_property
    def median_weight(self) -> float:
        """One of the weights as they were given, or 1 if there are none."""
        weights = self.problem.weights
        return 1.0 if weights is None else float(np.quantile(weights, 0.5, method="lower")) * self.problem.weight_unit

    @cached_property
    def mae(self) -> float:
        """The mean absolute residual."""
        return float(np.average(np.abs(self.residuals), weights=self.problem.weights))

    @cached_property
    def loo_residuals(self) -> Array:
        """Each row's error under the fit to all the other rows. NaN for the rows that are `alone`."""
        free = 1 - self.leverage
        free[self.alone] = np.nan
        return self.residuals / free

    @cached_property
    def loo_rmse(self) -> float:
        """The root mean square of `loo_residuals`, over the rows that have one."""
        return self.loo_rmse_with(self.problem.weights)

    def loo_rmse_with(self, weights: Array | None) -> float:
        errors = np.delete(self.loo_residuals, self.alone)
        return root_mean_square(errors, None if weights is None else np.delete(weights, self.alone))

    @cached_property
    def cv_rmse(self) -> float:
        """The 10-fold error. NaN for too few rows."""
        return cross_validated_rmse(self.problem, self.folds) if self.problem.row_count >= FEWEST_ROWS else np.nan

    @cached_property
    def _parameters(self) -> float:
        return float(self.leverage.sum()) if self.problem.penalty else self.problem.exact.rank

    @property
    def _spare(self) -> float:
        return self.problem.row_count - self._parameters

    @cached_property
    def standardized(self) -> Array:
        """Residuals in units of their own standard error (internally studentised). NaN for a perfect fit."""
        if self.problem.exact.perfect or self._spare < ALONE:
            return np.full(self.problem.row_count, np.nan)
        sigma = lengths(self.weighted_residuals) / self._spare**0.5
        return np.asarray(weighted(self.loo_residuals, self.problem.weights) * np.sqrt(1 - self.leverage) / sigma)

    @cached_property
    def studentized(self) -> Array:
        """The same, with the noise estimated without the row itself (externally studentised)."""
        if self._spare <= 1:
            return np.full(self.problem.row_count, np.nan)
        # Where the other rows fit perfectly, what is left is rounding, and may be negative.
        left = np.maximum(self._spare - self.standardized**2, EPS * self._spare)
        return np.asarray(self.standardized * np.sqrt((self._spare - 1) / left))

    @cached_property
    def cooks_distance(self) -> Array:
        """How far the fit moves when the row is left out. Above 1 is far."""
        odds = self.leverage / np.maximum(1 - self.leverage, ALONE)
        return np.asarray(self.standardized**2 * odds / max(self._parameters, EPS))

    def qq(self, most: int | None = None) -> QQ:
        """The rows that have a standardised residual. Thinning to about `most` keeps both tails whole."""
        rows = self._ascending
        places = np.arange(len(rows))
        if most is not None and len(rows) > most:
            tail = np.arange(max(most // 4, 1))
            between = np.linspace(0, len(rows) - 1, most // 2).astype(np.intp)
            places = np.unique(np.concatenate([tail, between, len(rows) - 1 - tail]))
        expected = normal_quantile((places + 1) / (len(rows) + 1))
        return QQ(rows[places], expected, self.standardized[rows[places]])

    @cached_property
    def _ascending(self) -> Indices:
        known = np.flatnonzero(~np.isnan(self.standardized))
        return known[np.argsort(self.standardized[known])]
