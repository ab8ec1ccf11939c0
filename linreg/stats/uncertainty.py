"""The covariance of the fit's position along the axes, from which every standard error and test follows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Errors, Mask
from linreg.solvers.numerics.arrays import lengths
from linreg.stats.diagnostics import ALONE, Diagnostics
from linreg.stats.sandwich import robust_covariance


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """Any coefficient or prediction is a sum of multiples of the positions along the axes, the intercept's last.

    `sums` has a row of those multiples for each.
    """

    sigma: float  # of the noise in a row of the mean weight
    covariance: Array | None  # over σ². None is the identity, as it is classically
    unknown: Array  # a row for each direction whose variance cannot be estimated

    @cached_property
    def _root(self) -> Array | None:
        """A square root of the covariance."""
        if self.covariance is None:
            return None
        variances, directions = np.linalg.eigh(self.covariance)
        return np.asarray(directions * np.sqrt(np.maximum(variances, 0)))

    def is_unknown(self, sums: Array) -> Mask:
        """For each sum, whether it moves in a direction of unknown variance."""
        if not len(self.unknown):
            return np.zeros(len(sums), dtype=bool)
        return np.asarray(np.abs(sums @ self.unknown.T).max(axis=1) > ALONE**0.5 * lengths(sums, axis=1))

    def independent_parts(self, sums: Array) -> Array:
        """The error of each sum, as multiples of independent errors of size σ."""
        return sums if self._root is None else sums @ self._root

    def std_errors(self, sums: Array) -> Array:
        found = self.sigma * lengths(self.independent_parts(sums), axis=1)
        return np.where(self.is_unknown(sums), np.nan, found)

    def wald(self, position: Array, tested: Array) -> tuple[float, int]:
        """F for a position along the first axes being zero in some directions, and how many of them it could test.

        The directions are the rows of `tested`, which are orthonormal.
        """
        size, asked = len(position), len(tested)
        if self.covariance is None:
            return float(np.mean((tested @ position / self.sigma) ** 2)), asked
        if len(self.unknown):
            _, singular, turn = np.linalg.svd(self.unknown[:, :size] @ tested.T)
            tested = turn[np.count_nonzero(singular > ALONE**0.5) :] @ tested
        variances, directions = np.linalg.eigh(tested @ self.covariance[:size, :size] @ tested.T)
        if not len(tested) or variances[0] <= 1e-12 * variances[-1]:
            return np.nan, asked
        return float(np.mean((tested @ position @ directions / self.sigma) ** 2 / variances)), len(tested)


def uncertainty_of(diagnostics: Diagnostics, errors: Errors, lags: int) -> Uncertainty:
    problem, axes = diagnostics.problem, diagnostics.axes
    sigma, none = problem.factor.least_residual / problem.dof**0.5, np.zeros((0, problem.exact.rank))
    if errors == "classical":
        return Uncertainty(sigma, None, none)
    weights = 1 if problem.weights is None else problem.weights
    if errors == "newey-west":
        return Uncertainty(sigma, robust_covariance(axes, diagnostics.residuals * weights / sigma, lags), none)
    # HC3 takes each row's variance from its error in a fit to the others, which a row of leverage 1 does not have.
    alone = axes.with_constant(axes.centred(problem.X[diagnostics.alone]) @ axes.to_working)
    unknown = problem.factor.data.weighted(alone, diagnostics.alone)
    return Uncertainty(
        sigma, robust_covariance(axes, np.nan_to_num(diagnostics.loo_residuals) * weights / sigma), unknown
    )
