"""The coordinates θ that descent runs in, and the factor's rows written in them.

θ has one entry for each coefficient, and the intercept's last. Raw coordinates are (coef, intercept) itself.
Standard ones are the coefficients of standardised columns, and the line's height at the columns' means. A polynomial's
powers are made orthonormal, or else standardised one by one.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Indices
from linreg.solvers.loss import loss
from linreg.solvers.numerics.arrays import EPS, blocks, lengths
from linreg.solvers.numerics.basis import Basis
from linreg.solvers.numerics.factor import Factor
from linreg.solvers.numerics.validation import as_new_rows

MOST_KEPT_CELLS = 2_500_000  # of a design that is kept whole, rather than made again for each random batch


@dataclass(frozen=True, eq=False, repr=False)
class Coordinates:
    scale: bool
    orthonormal: bool  # there are powers, and each coordinate is a mix of them
    factor: Factor
    basis: Basis  # design = (basis.columns(X) − centre) @ mix, and then the ones
    centre: Array
    mix: Array
    to_raw: Array  # θ → (coef, intercept)
    from_raw: Array
    A: Array  # J(θ) = ‖Aθ − b‖² / 2n + lasso · |θ|
    b: Array
    penalty_rows: Array  # A's last rows, which are ridge's
    lasso: Array | None  # the price of each coordinate's size, which is 0 for the intercept
    exact: Array  # θ of the closed form
    means: Array  # of the raw powers; 0 where nothing is centred
    deviations: Array  # what standardising divides the raw powers by; 1 where nothing is scaled

    @property
    def one_by_one(self) -> bool:
        """Whether there are powers, each standardised by itself."""
        return self.scale and bool(self.basis.curves) and not self.orthonormal

    def design(self, X: ArrayLike) -> Array:
        """The matrix whose product with θ is the predictions for X."""
        X = as_new_rows(X, len(self.basis.degree), self.factor.data.labels)
        design = np.ones((len(X), len(self.exact)))
        columns = self.basis.columns(X) - self.centre
        np.multiply(columns, self.mix.diagonal(), out=design[:, : self.basis.width])
        for _, span in self.basis.curves if self.scale else ():
            design[:, span] = columns[:, span] @ self.mix[span, span]
        return design

    def rows(self, rows: Indices | slice) -> tuple[Array, Array]:
        """The design and y of some of the problem's own rows, each times the root of its weight."""
        if self.factor.data.row_count * len(self.exact) > MOST_KEPT_CELLS:
            return self._make_rows(rows)
        design, y = self._all_rows
        return design[rows], y[rows]

    @cached_property
    def _all_rows(self) -> tuple[Array, Array]:
        return self._make_rows(slice(None))

    def _make_rows(self, rows: Indices | slice) -> tuple[Array, Array]:
        data = self.factor.data
        return data.weighted(self.design(data.X[rows]), rows), data.weighted(data.y[rows], rows)

    def to_data(self, theta: ArrayLike) -> tuple[Array, Any]:
        """(coef, intercept) of one θ, or of a stack of them."""
        raw = np.asarray(theta, dtype=float) @ self.to_raw.T
        return raw[..., :-1], float(raw[-1]) if raw.ndim == 1 else raw[..., -1]

    @cached_property
    def magnification(self) -> Array:
        """The most that `to_data` multiplies each coordinate by."""
        return np.asarray(np.abs(self.to_raw).max(axis=0))

    def from_data(self, coef: ArrayLike, intercept: ArrayLike) -> Array:
        """θ of one line, or of a stack of them."""
        coef = np.atleast_1d(np.asarray(coef, dtype=float))
        last = np.broadcast_to(np.asarray(intercept, dtype=float), coef.shape[:-1])[..., None]
        return np.asarray(np.concatenate([coef, last], axis=-1) @ self.from_raw.T)

    def loss(self, theta: Array) -> Any:
        """J of one θ, or of a stack of them."""
        squares = loss(self.A, self.b, theta, self.factor.total_weight)
        return squares if self.lasso is None else squares + np.abs(theta) @ self.lasso

    def mse(self, theta: Array) -> Any:
        """The mean squared error, which leaves out the penalty."""
        rows = len(self.A) - len(self.penalty_rows)
        return 2 * loss(self.A[:rows], self.b[:rows], theta, self.factor.total_weight)

    @cached_property
    def axes(self) -> tuple[Array, Array]:
        """The loss's curvatures, ascending, and their directions as rows. Level directions are left out."""
        rank = len(self.exact) - (0 if len(self.penalty_rows) else self.basis.width - len(self.factor.independent))
        _, singular, directions = np.linalg.svd(self.A / self.factor.total_weight**0.5, full_matrices=False)
        if rank == 0:
            return np.ones(1), np.zeros((1, len(self.exact)))
        singular = np.maximum(singular[:rank], max(EPS * singular[0], 1e-150))
        return singular[::-1] ** 2, directions[:rank][::-1]

    @property
    def flattest(self) -> float:
        """μ, the least curvature that is not zero."""
        return float(self.axes[0][0])

    @property
    def steepest(self) -> float:
        """L, the greatest curvature."""
        return float(self.axes[0][-1])

    @property
    def narrowness(self) -> float:
        """L/μ, which is 1 for a round bowl."""
        return self.steepest / self.flattest

    @cached_property
    def steepest_row(self) -> float:
        """The greatest curvature of any one row's own loss. This reads the rows."""
        designs = (self.rows(rows)[0] for rows in blocks(self.factor.data.row_count, len(self.exact)))
        return max(float(np.einsum("ij,ij->i", design, design).max()) for design in designs)

    def residual_size(self, theta: Array | None = None) -> float:
        """√(2J) at θ, or at the zero line: the root mean square of the residuals. Never zero."""
        errors = self.b if theta is None else self.A @ theta - self.b
        return float(lengths(errors)) / self.factor.total_weight**0.5 or 1.0
