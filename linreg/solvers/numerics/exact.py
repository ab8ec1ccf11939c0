"""The closed form on the factor's rows, with care for dependent columns and for the last digits."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array
from linreg.notes import Refusal
from linreg.solvers.closed_form import intercept, least_squares, with_ridge
from linreg.solvers.loss import Penalty
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.basis import Basis
from linreg.solvers.numerics.dependence import groups
from linreg.solvers.numerics.exact_lasso import scaled_lasso
from linreg.solvers.numerics.factor import Factor
from linreg.solvers.numerics.frames import Labels
from linreg.solvers.numerics.penalty_coordinates import PenaltyCoordinates, penalty_coordinates
from linreg.solvers.numerics.refine import refine, worth_refining
from linreg.solvers.numerics.validation import as_new_rows


@dataclass(frozen=True, eq=False)
class Fit:
    """The coefficients that make J least."""

    coef: Array
    intercept: float
    r_squared: float
    rank: int  # counting the intercept
    loss: float  # the least J
    mse: float  # the mean squared error, which leaves out the penalty
    perfect: bool  # the residuals are only rounding error
    dependent: tuple[tuple[int, ...], ...]  # groups of X's columns; a group of one is a column's own powers
    constant: tuple[int, ...]  # X's columns that never vary, whose coefficients are 0
    basis: Basis = field(repr=False)
    working_coef: Array = field(repr=False)
    offset: float = field(repr=False)  # the prediction where the working columns are all zero
    labels: Labels = field(repr=False)  # by which a frame's columns are matched

    def predict(self, X: ArrayLike) -> Array:
        """Predictions, from the working columns: accurate even where the raw coefficients cancel."""
        X = as_new_rows(X, len(self.basis.degree), self.labels)
        return self.basis.columns(X) @ self.working_coef + self.offset


def exact_fit(factor: Factor, penalty: Penalty, last_digits: bool = True) -> Fit:
    """Only the last digits need the rows."""
    basis, n = factor.basis, factor.total_weight
    with np.errstate(all="ignore"):
        w, coef, residual, cost = _solution(factor, penalty)
        refinable = last_digits and not penalty and factor.full_rank and worth_refining(factor, w)
        refined = refine(factor, w) if refinable else None
        w, raw = refined or (w, None)
        offset = intercept(factor.means, factor.y_mean, w)
        if raw is None:
            raw = basis.to_raw @ np.append(w, offset)
        if coef is not None:
            raw[:-1] = coef  # a penalty makes some zero, or so small that they would be lost on the way through w
    if not np.abs(raw).max() < 1e270:
        raise Refusal("A coefficient is too large to compute. Change the unit of the target or the features.")

    constant = (
        np.flatnonzero(np.isin(basis.first, factor.constant_columns))
        if len(factor.constant_columns)
        else factor.constant_columns
    )
    return Fit(
        coef=raw[:-1] + 0.0,  # adding zero turns −0.0 into 0.0
        intercept=float(raw[-1]) + 0.0,
        r_squared=factor.r_squared(residual),
        rank=len(factor.independent) + factor.data.intercept,
        loss=residual**2 / (2 * n) + cost,
        mse=residual**2 / n,
        perfect=bool(residual <= factor.y_rounding_error + lengths(factor.rounding_error * w)),
        dependent=() if factor.full_rank else _dependent(factor, set(constant.tolist())),
        constant=tuple(constant.tolist()),
        basis=basis,
        working_coef=w,
        offset=offset,
        labels=factor.data.labels,
    )


def working_coef(factor: Factor, penalty: Penalty) -> Array:
    """The exact fit's, from the factor alone: without the last digits, which need the rows."""
    with np.errstate(all="ignore"):
        return _solution(factor, penalty)[0]


def _solution(factor: Factor, penalty: Penalty) -> tuple[Array, Array | None, float, float]:
    """The working coefficients, any raw ones, the length of the residual, and the penalty's share of J."""
    if penalty.lasso:
        return _lasso(factor, penalty)
    if penalty.ridge:
        return _ridge(factor, penalty)
    return _least_squares(factor), None, factor.least_residual, 0.0


def _least_squares(factor: Factor) -> Array:
    w = np.zeros(factor.basis.width)
    w[factor.independent] = least_squares(factor.R[:, factor.independent], factor.z)
    if factor.full_rank:
        return w
    # Many answers fit equally well. Take the one whose standardised coefficients are least.
    size = penalty_coordinates(factor, standardized=True).from_working
    least = w - factor.null @ _largest_first(size @ factor.null, size @ w)
    # The columns are dependent only within their rounding, so an answer that is very far off fits worse.
    damage = lengths(factor.R @ (least - w)) + lengths(factor.rounding_error * least) / 10
    return least if damage <= 1e-8 * factor.y_length + lengths(factor.rounding_error * w) else w


def _ridge(factor: Factor, penalty: Penalty) -> tuple[Array, Array, float, float]:
    inner = penalty_coordinates(factor, penalty.standardized)
    v = _largest_first(*ridge_rows(factor, inner, penalty.ridge))
    residual = np.hypot(lengths(inner.R @ v - factor.z), factor.least_residual)
    return inner.to_working @ v, inner.to_coef @ v, float(residual), _cost(factor, penalty, v)


def _lasso(factor: Factor, penalty: Penalty) -> tuple[Array, Array, float, float]:
    coef = scaled_lasso(factor, penalty).coef(penalty.lasso)
    w = factor.basis.working_coef(coef)
    residual = np.hypot(lengths(factor.R @ w - factor.z), factor.least_residual)
    return w, coef, float(residual), _cost(factor, penalty, coef * factor.penalty_unit(penalty.standardized))


def _cost(factor: Factor, penalty: Penalty, v: Array) -> float:
    """λ‖v‖² / 2n + λ₁‖v‖₁"""
    return float((penalty.ridge**0.5 * lengths(v)) ** 2 / (2 * factor.total_weight) + np.abs(penalty.lasso * v).sum())


def ridge_rows(factor: Factor, inner: PenaltyCoordinates, ridge: float) -> tuple[Array, Array]:
    """The factor's rows and then the penalty's, whose least squares is ridge's answer in those coordinates."""
    # A penalty below the rounding of dependent columns would let that rounding be fitted like data.
    each = ridge if factor.full_rank else np.maximum(ridge, (100 * inner.rounding_error) ** 2)
    return with_ridge(inner.R, factor.z, each)


def _largest_first(A: Array, b: Array) -> Array:
    """Least squares with the large rows and columns first, or their rounding would swamp the small ones."""
    size = np.abs(A)
    rows, columns = np.argsort(-size.max(axis=1), kind="stable"), np.argsort(-size.max(axis=0), kind="stable")
    A, b = A[np.ix_(rows, columns)], b[rows]
    try:
        solution = least_squares(A, b)
    except np.linalg.LinAlgError:  # rounding has erased a direction, and the faintest penalty keeps it at zero
        solution = least_squares(*with_ridge(A, b, float(np.finfo(float).tiny)))
    return solution[np.argsort(columns)]


def _dependent(factor: Factor, constant: set[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(group for group in groups(factor.null, factor.basis.owner) if not constant >= set(group))
