"""Many fits with the same terms, and their errors on any rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.solvers import Coordinates, Fit
from linreg.solvers.numerics.factor import Factor
from linreg.stats.submodels import Submodel


@dataclass(frozen=True, eq=False)
class Fits:
    """A row for each, as in `Fit`."""

    working_coef: Array
    offset: Array
    coef: Array
    intercept: Array

    def height(self, factor: Factor) -> Array:
        """Each one's prediction at the means of a factor's columns."""
        return self.offset + self.working_coef @ factor.means

    def mse(self, factor: Factor) -> Array:
        """Each one's mean squared error on a factor's rows."""
        errors = self.working_coef @ factor.R.T - factor.z
        squares = np.vecdot(errors, errors) + factor.least_residual**2
        return np.asarray(squares / factor.total_weight + (self.height(factor) - factor.y_mean) ** 2)

    def theta(self, coordinates: Coordinates) -> Array:
        """In standard coordinates."""
        slopes = np.linalg.solve(coordinates.mix, self.working_coef.T).T
        return np.column_stack([slopes, self.height(coordinates.factor)])[:, : len(coordinates.exact)]


def stacked(fits: Sequence[Fit]) -> Fits:
    return Fits(
        np.array([fit.working_coef for fit in fits]),
        np.array([fit.offset for fit in fits]),
        np.array([fit.coef for fit in fits]),
        np.array([fit.intercept for fit in fits]),
    )


def through_means(factor: Factor, working_coef: Array, coef: Array) -> Fits:
    """Fits with these slopes, which pass through the means of a factor's rows as least squares does."""
    offset = factor.y_mean - working_coef @ factor.means
    return Fits(working_coef, offset, coef, offset + working_coef @ factor.basis.to_raw[-1, :-1])


def coefficients_of(submodels: Sequence[Submodel], fits: Sequence[Fit]) -> tuple[Array, Array]:
    """The working and the raw coefficients of each submodel's fit, in the whole model's terms."""
    pairs = list(zip(submodels, fits, strict=True))
    working = [each.widened(fit.working_coef * each.unit) for each, fit in pairs]
    return np.array(working), np.array([each.widened(fit.coef) for each, fit in pairs])
