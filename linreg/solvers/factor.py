"""A tiny data set with the same loss as the real one.

For weights w on the working columns, and the line's height h at their means,

    Σ residual²  =  ‖R w − z‖²  +  n (h − ȳ)²  +  floor²

so nothing after this needs the rows to know the loss. Without an intercept the means and h are zero.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.notes import Refusal
from linreg.solvers.arrays import lengths, qr_triangle, require_finite
from linreg.solvers.basis import Basis, choose_basis, middle
from linreg.solvers.dependence import independent_columns, rounding, vanishing_combinations
from linreg.solvers.triangle import Table, triangle

LARGEST_TARGET = 1e150  # the loss is its square


@dataclass(frozen=True, eq=False)
class Factor:
    table: Table
    means: Array  # of the working columns
    y_mean: float
    R: Array  # one row for each kept column; R[:, kept] is triangular
    z: Array
    floor: float  # the length of the least residual
    kept: Indices  # the working columns that are independent
    flat: Indices  # those that never vary, which are zero in R
    noise: Array  # the length of each working column's rounding error
    y_noise: float

    @property
    def basis(self) -> Basis:
        return self.table.basis

    @property
    def rows(self) -> int:
        return len(self.table.y)

    @property
    def full_rank(self) -> bool:
        return len(self.kept) == self.basis.width

    @cached_property
    def total(self) -> float:
        """The length of y about its mean, or about zero without an intercept."""
        return float(np.hypot(lengths(self.z), self.floor))

    @property
    def flat_target(self) -> bool:
        return self.total <= self.y_noise

    @cached_property
    def null(self) -> Array:
        """Columns of weights that change no prediction."""
        if self.full_rank:
            return np.zeros((self.basis.width, 0))
        return vanishing_combinations(self.R, self.kept, self.noise)

    @cached_property
    def raw_deviations(self) -> Array:
        """Each raw power's standard deviation (root mean square, without an intercept), or 1 if none."""
        raw = self.R @ self.basis.from_raw[:-1, :-1] if self.basis.curves else self.R
        deviations = lengths(raw) / self.rows**0.5
        return np.where(deviations > 0, deviations, 1.0)

    def r_squared(self, residual: float) -> float:
        """R², from the length of the residual."""
        ratio = np.nan if self.flat_target else residual / self.total
        return max(1 - ratio * ratio, -np.finfo(float).max.item())


def factorize(X: Array, y: Array, degree: tuple[int, ...], intercept: bool) -> Factor:
    # A NaN anywhere reaches the triangle, so good data is spared a pass to look for one.
    with np.errstate(all="ignore"):
        basis = choose_basis(X, degree, intercept)
        table = Table(X, y, basis, float(middle(y)) if intercept else 0.0, intercept)
        full = triangle(table)
        _require_in_range(table, full)

    # With the ones first, the first row holds the means and the rest is the triangle of the centred columns.
    n, width = len(y), basis.width
    means = full[0, 1:] / full[0, 0] if intercept else np.zeros(width + 1)
    centred = full[1:, 1:] if intercept else full
    spread = lengths(centred)
    y_mean = float(means[-1] + table.y_shift)
    size = np.append(_sizes(basis, means[:-1], spread[:-1], n), np.hypot(spread[-1], n**0.5 * y_mean))
    noise = np.maximum(rounding(size, spread, n), np.finfo(float).tiny)

    flat = np.flatnonzero(spread[:-1] <= noise[:-1])
    centred[:, flat] = 0
    kept = independent_columns(centred[:width, :-1] / noise[:-1])
    if len(kept) < width:
        order = np.concatenate([kept, np.setdiff1d(np.arange(width + 1), kept)])
        centred = qr_triangle(centred[:, order])[:, np.argsort(order)]
    # Below the kept columns' rows there is only rounding error, and the part of y that nothing explains.
    rank = len(kept)
    R, z, floor = centred[:rank, :-1], centred[:rank, -1], float(lengths(centred[rank:, -1]))
    return Factor(table, means[:-1], y_mean, R, z, floor, kept, flat, noise[:-1], float(noise[-1]))


def _sizes(basis: Basis, means: Array, spread: Array, rows: int) -> Array:
    """Each working column's length before centring. A power inherits the relative rounding of its x."""
    first = basis.first
    size: Array = np.hypot(spread[first], rows**0.5 * (means[first] + basis.shift / basis.unit))
    if not basis.curves:
        return size
    shifted = np.hypot(spread, rows**0.5 * means)
    blur = np.divide(size, shifted[first], out=np.zeros_like(size), where=shifted[first] > 0)
    return np.asarray(shifted * blur[basis.owner])


def _require_in_range(table: Table, full: Array) -> None:
    basis = table.basis
    if not np.isfinite(full).all():
        require_finite(table.X, "X")
        require_finite(table.y, "y")
    if not np.abs(full[:, :-1]).max() < 1e300:
        raise Refusal("The features are too large to compute with. Divide them by a power of ten.")
    if not np.abs(full[:, -1]).max() + abs(table.y_shift) < LARGEST_TARGET:
        raise Refusal("The target is too large for its square to be computed. Divide it by a power of ten.")
    if basis.curves and not (np.abs([basis.to_raw, basis.from_raw]) < 1e190).all():
        raise Refusal(
            f"A feature is too large or too small to be raised to the power {max(basis.degree)}. "
            "Lower the degree, or change the feature's unit."
        )
