"""The choices of coordinates for descent: the data's own, standardised, and with powers standardised one by one."""

import numpy as np

from linreg.aliases import Array
from linreg.notes import Refusal
from linreg.solvers.closed_form import qr_triangle, with_ridge
from linreg.solvers.loss import Penalty
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.exact import Fit
from linreg.solvers.numerics.factor import Factor
from linreg.solvers.numerics.penalty_coordinates import PenaltyCoordinates, penalty_coordinates


def raw_coordinates(factor: Factor, penalty: Penalty, fit: Fit) -> Coordinates:
    """θ = (coef, intercept), as a textbook has it."""
    width, k = factor.basis.width, factor.basis.width + factor.data.intercept
    to_working = factor.basis.from_raw[:, :k]
    with np.errstate(all="ignore"):
        roots = penalty.ridge**0.5 * factor.penalty_unit(penalty.standardized)
        penalty_rows = np.eye(width, k) * roots[:, None] if penalty.ridge else np.zeros((0, k))
        A, b = _factor_rows(factor, factor.R @ to_working[:-1], np.append(factor.means, 1) @ to_working, penalty_rows)
    if not np.abs(A).max() < 1e150:
        raise Refusal("The features are too large to descend on as they are. Standardise them.")
    zeros, same = np.zeros(width), np.eye(width + 1, k)
    return Coordinates(
        scale=False,
        orthonormal=False,
        factor=factor,
        basis=factor.basis.raw(),
        centre=zeros,
        mix=same[:width, :width],
        to_raw=same,
        from_raw=same.T,
        A=A,
        b=b,
        penalty_rows=penalty_rows,
        lasso=_lasso_prices(factor, penalty, np.ones(width)),
        exact=np.append(fit.coef, fit.intercept)[:k],
        means=zeros,
        deviations=np.ones(width),
    )


def standard_coordinates(factor: Factor, penalty: Penalty, fit: Fit) -> Coordinates:
    """Every coordinate has curvature 1, ridge's share included. A column's powers are made orthonormal."""
    basis, width = factor.basis, factor.basis.width
    k, same = width + factor.data.intercept, np.eye(width)
    inner = (
        penalty_coordinates(factor, penalty.standardized)
        if penalty.ridge
        else PenaltyCoordinates(same, same, same, factor.R, factor.rounding_error)
    )
    columns = with_ridge(inner.R, factor.z, penalty.ridge)[0] if penalty.ridge else inner.R
    forth, back = _standardizing(columns, inner.rounding_error, factor, bool(penalty.ridge))
    mix, unmix = inner.to_working @ back, forth @ inner.from_working

    # θ → (coefficients, constant) of the working columns, and back.
    to_working, from_working = np.eye(width + 1), np.eye(width + 1)
    to_working[:-1, :-1], to_working[-1, :-1] = mix, -factor.means @ mix
    from_working[:-1, :-1], from_working[-1, :-1] = unmix, factor.means
    data, penalty_rows = np.split(np.pad(columns @ back, [(0, 0), (0, k - width)]), [len(factor.R)])
    A, b = _factor_rows(factor, data, np.eye(1, k, k - 1)[0], penalty_rows)
    from_raw = from_working[:k] @ basis.from_raw
    return Coordinates(
        scale=True,
        orthonormal=bool(basis.curves),
        factor=factor,
        basis=basis,
        centre=factor.means,
        mix=mix,
        to_raw=basis.to_raw @ to_working[:, :k],
        from_raw=from_raw,
        A=A,
        b=b,
        penalty_rows=penalty_rows,
        lasso=_lasso_prices(factor, penalty, forth.diagonal() * inner.from_working.diagonal()),
        exact=np.append(unmix @ fit.working_coef, factor.y_mean)[:k],
        means=factor.raw_means,
        deviations=lengths(from_raw[:width, :width]),
    )


def one_by_one_coordinates(factor: Factor, penalty: Penalty, fit: Fit) -> Coordinates:
    """Each raw power is standardised by itself, so a coordinate is zero just where its coefficient is."""
    basis, width, k = factor.basis, factor.basis.width, factor.basis.width + factor.data.intercept
    unit, to_working = factor.penalty_unit(penalty.standardized), basis.from_raw[:-1, :-1]
    columns = np.vstack([factor.raw_R, np.diag(penalty.ridge**0.5 * unit)]) if penalty.ridge else factor.raw_R
    deviations = _deviations(columns, factor.rounding_error @ np.abs(to_working), factor, bool(penalty.ridge))
    to_raw, from_raw = np.diag(np.append(1 / deviations, 1)), np.diag(np.append(deviations, 1))
    to_raw[-1, :-1], from_raw[-1, :-1] = -factor.raw_means / deviations, factor.raw_means
    data, penalty_rows = np.split(np.pad(columns / deviations, [(0, 0), (0, k - width)]), [len(factor.R)])
    A, b = _factor_rows(factor, data, np.eye(1, k, k - 1)[0], penalty_rows)
    return Coordinates(
        scale=True,
        orthonormal=False,
        factor=factor,
        basis=basis,
        centre=factor.means,
        mix=to_working / deviations,
        to_raw=to_raw[:, :k],
        from_raw=from_raw[:k],
        A=A,
        b=b,
        penalty_rows=penalty_rows,
        lasso=_lasso_prices(factor, penalty, deviations),
        exact=np.append(fit.coef * deviations, factor.y_mean)[:k],
        means=factor.raw_means,
        deviations=deviations,
    )


def _lasso_prices(factor: Factor, penalty: Penalty, divisors: Array) -> Array | None:
    """λ₁ cⱼ / dⱼ, where descent divides the column by dⱼ, and the penalty multiplies its coefficient by cⱼ."""
    if not penalty.lasso:
        return None
    with np.errstate(over="ignore"):
        prices = np.minimum(penalty.lasso * (factor.penalty_unit(penalty.standardized) / divisors), 1e300)
    return np.append(prices, 0.0) if factor.data.intercept else prices


def _deviations(columns: Array, rounding_error: Array, factor: Factor, penalised: bool) -> Array:
    root = factor.total_weight**0.5
    # A constant column has nothing to divide by, and its rounding error must not be magnified.
    deviations: Array = lengths(columns) / root
    deviations[factor.constant_columns] = np.maximum(
        deviations, np.maximum(1e9 * rounding_error / root, not penalised)
    )[factor.constant_columns]
    return deviations


def _standardizing(columns: Array, rounding_error: Array, factor: Factor, penalised: bool) -> tuple[Array, Array]:
    """The matrix that takes the columns' coefficients to θ, and its inverse."""
    root, deviations = factor.total_weight**0.5, _deviations(columns, rounding_error, factor, penalised)
    margin = 1 if factor.full_rank else 1000  # the factor has already set aside what is near to rounding
    forth, back = np.diag(deviations), np.diag(1 / deviations)
    for _, span in factor.basis.curves:
        degree = span.stop - span.start
        block = qr_triangle(np.vstack([columns[:, span], np.zeros((degree, degree))])) / root
        block *= np.where(block.diagonal() < 0, -1, 1)[:, None]
        # The same goes for a power that the ones before it already make up.
        for i in range(degree):
            parts = np.append(np.linalg.solve(block[:i, :i], block[:i, i]), 1)
            if block[i, i] <= margin * lengths(parts * rounding_error[span][: i + 1]) / root:
                block[i, i:] = 0
                block[i, i] = lengths(parts * deviations[span][: i + 1])
        forth[span, span], back[span, span] = block, np.linalg.inv(block)
    return forth, back


def _factor_rows(factor: Factor, data: Array, height: Array, penalty: Array) -> tuple[Array, Array]:
    """A and b: the factor's rows, a row for the line's mean height, one for the least residual, and the penalty's."""
    root = factor.total_weight**0.5 if factor.data.intercept else 0.0
    A = np.vstack([data, root * height, np.zeros_like(height), penalty])
    return A, np.concatenate([factor.z, [root * factor.y_mean, factor.least_residual], np.zeros(len(penalty))])
