"""The coordinates θ that descent runs in, and the loss as a bowl over them.

θ has one entry for each coefficient, and the intercept's last. Raw coordinates are (coef, intercept) itself.
Standard ones are the coefficients of standardised columns (of orthonormal powers, for a polynomial), and the
line's height at the columns' means.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array
from linreg.solvers import rates
from linreg.solvers.arrays import EPS, as_new_rows, blocks, lengths
from linreg.solvers.basis import Basis
from linreg.solvers.factor import Factor


def gradient(A: Array, b: Array, theta: Array, rows: int) -> Array:
    """∇ ‖Aθ − b‖² / 2n: each row's error times that row, averaged. A is the factor, or some real rows."""
    slope: Array = (A.dot(theta) - b).dot(A) / rows
    return slope


@dataclass(frozen=True, eq=False, repr=False)
class Coordinates:
    scale: bool
    factor: Factor
    basis: Basis  # design = (basis.columns(X) − centre) @ mix, and then the ones
    centre: Array
    mix: Array
    to_raw: Array  # θ → (coef, intercept)
    from_raw: Array
    A: Array  # J(θ) = ‖Aθ − b‖² / 2n
    b: Array
    penalty: Array  # A's last rows, which are ridge's
    exact: Array  # θ of the closed form
    means: Array  # of the raw powers; 0 where nothing is centred
    deviations: Array  # what standardising divides the raw powers by; 1 where nothing is scaled

    def design(self, X: ArrayLike) -> Array:
        """The matrix whose product with θ is the predictions for X."""
        X = as_new_rows(X, len(self.basis.degree))
        design = np.ones((len(X), len(self.exact)))
        columns = self.basis.columns(X) - self.centre
        np.multiply(columns, self.mix.diagonal(), out=design[:, : self.basis.width])
        for _, span in self.basis.curves if self.scale else ():
            design[:, span] = columns[:, span] @ self.mix[span, span]
        return design

    def to_data(self, theta: ArrayLike) -> tuple[Array, Any]:
        """(coef, intercept) of one θ, or of a stack of them."""
        raw = np.asarray(theta, dtype=float) @ self.to_raw.T
        return raw[..., :-1], float(raw[-1]) if raw.ndim == 1 else raw[..., -1]

    @cached_property
    def stretches(self) -> Array:
        """The most that `to_data` multiplies each coordinate by."""
        return np.asarray(np.abs(self.to_raw).max(axis=0))

    def from_data(self, coef: ArrayLike, intercept: ArrayLike) -> Array:
        """θ of one line, or of a stack of them."""
        coef = np.atleast_1d(np.asarray(coef, dtype=float))
        last = np.broadcast_to(np.asarray(intercept, dtype=float), coef.shape[:-1])[..., None]
        return np.asarray(np.concatenate([coef, last], axis=-1) @ self.from_raw.T)

    def loss(self, theta: ArrayLike) -> Any:
        """J of one θ, or of a stack of them."""
        return self._mean_square(theta, len(self.A)) / 2

    def mse(self, theta: ArrayLike) -> Any:
        """The mean squared error, which leaves out the penalty."""
        return self._mean_square(theta, len(self.A) - len(self.penalty))

    def _mean_square(self, theta: ArrayLike, rows: int) -> Any:
        errors = np.asarray(theta, dtype=float) @ self.A[:rows].T - self.b[:rows]
        return np.einsum("...i,...i", errors, errors / self.factor.rows)

    def gradient(self, theta: ArrayLike) -> Array:
        return gradient(self.A, self.b, np.asarray(theta, dtype=float), self.factor.rows)

    @cached_property
    def axes(self) -> tuple[Array, Array]:
        """The bowl's curvatures, ascending, and their directions as rows. Level directions are left out."""
        rank = len(self.exact) - (0 if len(self.penalty) else self.basis.width - len(self.factor.kept))
        _, singular, directions = np.linalg.svd(self.A / self.factor.rows**0.5, full_matrices=False)
        if rank == 0:
            return np.ones(1), np.zeros((1, len(self.exact)))
        singular = np.maximum(singular[:rank], max(EPS * singular[0], 1e-150))
        return singular[::-1] ** 2, directions[:rank][::-1]

    @property
    def curvatures(self) -> Array:
        """The Hessian's eigenvalues, ascending. Dependent columns give zeros."""
        curved = self.axes[0]
        return np.append(np.zeros(len(self.exact) - len(curved)), curved)

    @property
    def flattest(self) -> float:
        """μ, the least curvature that is not zero."""
        return float(self.axes[0][0])

    @property
    def steepest(self) -> float:
        """L, the greatest curvature."""
        return float(self.axes[0][-1])

    @cached_property
    def steepest_row(self) -> float:
        """The greatest curvature of any one row's own loss. This reads the rows."""
        X = self.factor.table.X
        designs = (self.design(X[rows]) for rows in blocks(len(X), len(self.exact)))
        return max(float(np.einsum("ij,ij->i", design, design).max()) for design in designs)

    def residual_size(self, theta: Array | None = None) -> float:
        """√(2J) at θ, or at the zero line: the root mean square of the residuals. Never zero."""
        errors = self.b if theta is None else self.A @ theta - self.b
        return float(lengths(errors)) / self.factor.rows**0.5 or 1.0

    def rate_limit(self, rule: str) -> float | None:
        """The rate above which batch descent diverges."""
        return rates.rate_limit(rule, self.steepest)

    def safe_rate(self, rule: str, batch_size: int | None, start: Array | None = None) -> float:
        """The automatic rate. Only Adam's depends on the starting θ."""
        if rule == "adam":
            return rates.adam_rate(self.residual_size(start), self.steepest)
        if batch_size is None:
            return rates.batch_rate(rule, self.flattest, self.steepest)
        return rates.sampled_rate(rule, self.flattest, self.steepest, self.steepest_row, batch_size)
