"""The factor: a few made-up rows that have the same loss as all the real ones.

For coefficients w of the working columns, and the line's height h at their means,

    Σ residual²  =  ‖R w − z‖²  +  n (h − ȳ)²  +  floor²

so nothing after this needs the rows to know the loss. Without an intercept the means and h are zero.
With weights, the sum and the means are weighted.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.notes import Refusal
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.basis import Basis, choose_basis, middle
from linreg.solvers.numerics.dependence import (
    dependent_columns,
    independent_columns,
    rounding,
    triangular_in,
    vanishing_combinations,
)
from linreg.solvers.numerics.frames import Labels
from linreg.solvers.numerics.row_weights import RowWeights
from linreg.solvers.numerics.triangle import triangle
from linreg.solvers.numerics.validation import require_finite
from linreg.solvers.numerics.working_rows import WorkingRows

LARGEST_TARGET = 1e150  # the loss is its square


@dataclass(frozen=True, eq=False)
class Factor:
    data: WorkingRows
    means: Array  # of the working columns
    y_mean: float
    R: Array  # one row for each independent column; R[:, independent] is triangular
    z: Array
    least_residual: float  # the length of the least residual
    independent: Indices  # the working columns that are independent
    constant_columns: Indices  # those that never vary, which are zero in R
    rounding_error: Array  # the length of each working column's rounding error
    y_rounding_error: float

    @property
    def basis(self) -> Basis:
        return self.data.basis

    @property
    def total_weight(self) -> float:
        return self.data.total_weight

    @property
    def full_rank(self) -> bool:
        return len(self.independent) == self.basis.width

    @cached_property
    def y_length(self) -> float:
        """The length of y about its mean, or about zero without an intercept."""
        return float(np.hypot(lengths(self.z), self.least_residual))

    @property
    def y_deviation(self) -> float:
        return float(self.y_length / self.total_weight**0.5)

    @property
    def constant_target(self) -> bool:
        return self.y_length <= self.y_rounding_error

    @cached_property
    def null(self) -> Array:
        """Columns of working coefficients that change no prediction."""
        if self.full_rank:
            return np.zeros((self.basis.width, 0))
        return vanishing_combinations(self.R, self.independent, self.rounding_error)

    @property
    def raw_R(self) -> Array:
        """R, as columns for the raw coefficients."""
        return self.R @ self.basis.from_raw[:-1, :-1] if self.basis.curves else self.R

    @property
    def raw_means(self) -> Array:
        """Each raw power's mean, or 0 without an intercept."""
        return np.asarray(np.append(self.means, 1) @ self.basis.from_raw)[:-1]

    @cached_property
    def raw_deviations(self) -> Array:
        """Each raw power's standard deviation (root mean square, without an intercept), or 1 if none."""
        deviations = lengths(self.raw_R) / self.total_weight**0.5
        return np.where(deviations > 0, deviations, 1.0)

    @property
    def to_estimates(self) -> Array:
        """How the raw coefficients, and then the intercept, change with w while the line keeps to the means."""
        to_raw = self.basis.to_raw
        return to_raw[:, :-1] - np.outer(to_raw[:, -1], self.means)

    def standardized(self, coef: Array) -> Array:
        """Raw coefficients, in standard deviations of y for one of each column."""
        return coef * self.raw_deviations / (self.y_deviation or 1.0)

    def penalty_unit(self, standardized: bool) -> Array:
        """What a penalty multiplies each raw coefficient by."""
        return self.raw_deviations if standardized else np.ones(self.basis.width)

    def r_squared(self, residual: float) -> float:
        """R², from the length of the residual."""
        ratio = np.nan if self.constant_target else residual / self.y_length
        return max(1 - ratio * ratio, -np.finfo(float).max.item())


def factorize(
    X: Array,
    y: Array,
    weights: RowWeights | None,
    degree: tuple[int, ...],
    intercept: bool,
    labels: Labels,
    epsilons: Array,
) -> Factor:
    # A NaN anywhere reaches the triangle, so good data is spared a pass to look for one.
    with np.errstate(all="ignore"):
        basis = choose_basis(X, degree, intercept, weights)
        y_shift, used = float(middle(y, weights)) if intercept else 0.0, None if weights is None else weights.used
        data = WorkingRows(X, y, weights, basis, y_shift, intercept, labels, epsilons, used)
        full = triangle(data)
        _require_in_range(data, full)
    return factor_of(data, full)


def factor_of(data: WorkingRows, full: Array) -> Factor:
    """From the rows' triangle, which is overwritten."""
    basis, intercept, epsilons = data.basis, data.intercept, data.epsilons
    # With the ones first, the first row holds the means and the rest is the triangle of the centred columns.
    n, width = data.total_weight, basis.width
    means = full[0, 1:] / full[0, 0] if intercept else np.zeros(width + 1)
    centred = full[1:, 1:] if intercept else full
    spread = lengths(centred)
    y_mean = float(means[-1] + data.y_shift)
    size = np.append(_sizes(basis, means[:-1], spread[:-1], n), np.hypot(spread[-1], n**0.5 * y_mean))
    # Some of the rows may lie far from the shift that suits them all, and the arithmetic rounds at that distance.
    reach = np.maximum(spread, n**0.5 * np.abs(means)) if data.used is not None else spread
    rounding_error = np.maximum(rounding(size, reach, n), np.finfo(float).tiny)
    if epsilons.any():
        first = basis.first
        tied = dependent_columns(centred[:, first], rounding_error[first] + 2 * epsilons * size[first])
        # Only those take the coarser rounding: the powers of a rounded x are not rounded again.
        rounding_error[:-1] += 2 * epsilons[tied].max(initial=0) * size[:-1] * tied[basis.owner]

    constant_columns = np.flatnonzero(spread[:-1] <= rounding_error[:-1])
    centred[:, constant_columns] = 0
    independent = independent_columns(centred[:width, :-1] / rounding_error[:-1])
    if len(independent) < width:
        centred = triangular_in(centred, independent)
    # Below the independent columns' rows there is only rounding error, and the part of y that nothing explains.
    rank = len(independent)
    R, z, least_residual = centred[:rank, :-1], centred[:rank, -1], float(lengths(centred[rank:, -1]))
    return Factor(
        data,
        means[:-1],
        y_mean,
        R,
        z,
        least_residual,
        independent,
        constant_columns,
        rounding_error[:-1],
        float(rounding_error[-1]),
    )


def _sizes(basis: Basis, means: Array, spread: Array, rows: float) -> Array:
    """Each working column's length before centring. A power inherits the relative rounding of its x."""
    first = basis.first
    size: Array = np.hypot(spread[first], rows**0.5 * (means[first] + basis.shift / basis.unit))
    if not basis.curves:
        return size
    shifted = np.hypot(spread, rows**0.5 * means)
    growth = np.divide(size, shifted[first], out=np.zeros_like(size), where=shifted[first] > 0)
    return np.asarray(shifted * growth[basis.owner])


def _require_in_range(data: WorkingRows, full: Array) -> None:
    basis = data.basis
    if not np.isfinite(full).all():
        require_finite(data.given_X, "X", data.used)
        require_finite(data.given_y, "y", data.used)
    if not np.abs(full[:, :-1]).max() < 1e300:
        raise Refusal("The features are too large to compute with. Divide them by a power of ten.")
    if not np.abs(full[:, -1]).max() + abs(data.y_shift) < LARGEST_TARGET:
        raise Refusal("The target is too large for its square to be computed. Divide it by a power of ten.")
    if basis.curves and not (np.abs([basis.to_raw, basis.from_raw]) < 1e190).all():
        raise Refusal(
            f"A feature is too large or too small to be raised to the power {max(basis.degree)}. "
            "Lower the degree, or change the feature's unit."
        )
