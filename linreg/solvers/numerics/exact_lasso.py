"""The lasso on the factor's rows, in any units. With ridge as well it is the lasso on ridge's rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.notes import Refusal
from linreg.solvers.closed_form import with_ridge
from linreg.solvers.lasso import Line, pieces
from linreg.solvers.loss import Penalty
from linreg.solvers.numerics.active_columns import ActiveColumns
from linreg.solvers.numerics.arrays import EPS, lengths
from linreg.solvers.numerics.factor import Factor

MOST_PIECES = 100  # for each column. A path has about one


@dataclass(frozen=True, eq=False)
class ScaledLasso:
    """J / J(0) = ‖Xv − y‖² + 2λ Σ price |v|, but for a constant. y and the columns have length 1 at most."""

    X: Array
    y: Array
    price: Array
    rounding_error: Array  # the length of each column's
    to_coef: Array  # coef = v × this

    @property
    def largest(self) -> float:
        """The least λ at which every coefficient is zero."""
        return float((np.abs(self.y @ self.X) / self.price).max())

    def path(self, lassos: Array) -> Array:
        """A row of raw coefficients for each λ. They are ascending, and above 0."""
        v, left = np.zeros((len(lassos), len(self.price))), len(lassos)
        with np.errstate(all="ignore"):
            for end, line, signs in self._pieces(lassos[0]):
                if lassos[left - 1] >= end:
                    first = int(lassos.searchsorted(end))
                    v[first:left], left = _with_signs(line.at(lassos[first:left, None]), signs), first
        return v * self.to_coef

    def coef(self, lasso: float) -> Array:
        """The raw coefficients for one λ, to the last digits."""
        with np.errstate(all="ignore"):
            for _, _, signs in self._pieces(lasso):
                active = np.flatnonzero(signs)
            v, force = np.zeros(len(signs)), lasso * signs * self.price
            while len(active):
                # The path has found which are active. Solving afresh for those sheds the rounding of its steps.
                axes, triangle = np.linalg.qr(self.X[:, active])
                drift = np.linalg.solve(triangle.T[::-1, ::-1], force[active][::-1])[::-1]
                v[active] = np.linalg.solve(triangle, self.y @ axes - drift)
                v = _with_signs(v, signs)
                if v[active].all():
                    break
                active = np.flatnonzero(v)
        return v * self.to_coef

    def _pieces(self, least: float) -> Iterator[tuple[float, Line, Array]]:
        """Down to the piece that holds this λ."""
        path = pieces(ActiveColumns(self.X, self.y, self.rounding_error), self.price)
        for _, piece in zip(range(MOST_PIECES * len(self.price)), path, strict=False):
            yield piece
            if piece[0] <= least:
                return
        raise Refusal("The columns are too nearly alike for so small a lasso. Raise its λ, or lower the degree.")


def _with_signs(v: Array, signs: Array) -> Array:
    """A coefficient that is just joining or leaving is zero, and not rounding error of either sign."""
    return np.where(v * signs > 32 * EPS, v, 0.0)


def scaled_lasso(factor: Factor, penalty: Penalty) -> ScaledLasso:
    """The penalty's own lasso plays no part."""
    X, y, unit = factor.raw_R, factor.z, factor.penalty_unit(penalty.standardized)
    rounding_error = factor.rounding_error @ np.abs(factor.basis.from_raw[:-1, :-1])
    if penalty.ridge:
        X, y = with_ridge(X / unit, y, penalty.ridge)
        X *= unit
    size = lengths(X)
    size[size == 0] = 1
    y_size = factor.y_length or 1.0
    # What a constant target seems to hold is rounding.
    y = np.zeros_like(y) if factor.constant_target else y / y_size
    with np.errstate(over="ignore"):
        price = np.clip(factor.total_weight * (unit / size) / y_size, 1e-300, 1e300)
        return ScaledLasso(X / size, y, price, rounding_error / size, y_size / size)
