"""The closed form: solve the centred problem for the weights, then recover the intercept."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array
from linreg.notes import Refusal
from linreg.solvers.arrays import as_new_rows, lengths, qr_triangle
from linreg.solvers.basis import Basis
from linreg.solvers.dependence import groups
from linreg.solvers.factor import Factor
from linreg.solvers.penalty import Penalized, penalized
from linreg.solvers.refine import refine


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
    weights: Array = field(repr=False)  # of the working columns
    offset: float = field(repr=False)  # the prediction where they are all zero

    def predict(self, X: ArrayLike) -> Array:
        """Predictions, from the working columns: accurate even where the raw coefficients cancel."""
        return self.basis.columns(as_new_rows(X, len(self.basis.degree))) @ self.weights + self.offset


def closed_form(factor: Factor, ridge: float, standardize_penalty: bool) -> Fit:
    basis, n = factor.basis, factor.rows
    with np.errstate(all="ignore"):
        if ridge:
            weights, residual, shrinkage = _ridge(factor, ridge, penalized(factor, standardize_penalty))
        else:
            weights, residual, shrinkage = _least_squares(factor), factor.floor, 0.0
        refined = refine(factor, weights) if not ridge and factor.full_rank and factor.table.small else None
        weights, raw = refined or (weights, None)
        offset = float(factor.y_mean - factor.means @ weights)
        if raw is None:
            raw = basis.to_raw @ np.append(weights, offset)
    if not np.abs(raw).max() < 1e270:
        raise Refusal("A coefficient is too large to compute. Change the unit of the target or the features.")

    constant = np.flatnonzero(np.isin(basis.first, factor.flat)) if len(factor.flat) else factor.flat
    return Fit(
        coef=raw[:-1] + 0.0,  # adding zero turns −0.0 into 0.0
        intercept=float(raw[-1]) + 0.0,
        r_squared=factor.r_squared(residual),
        rank=len(factor.kept) + factor.table.intercept,
        loss=(residual**2 + shrinkage**2) / (2 * n),
        mse=residual**2 / n,
        perfect=bool(residual <= factor.y_noise + lengths(factor.noise * weights)),
        dependent=() if factor.full_rank else _dependent(factor, set(constant.tolist())),
        constant=tuple(constant.tolist()),
        basis=basis,
        weights=weights,
        offset=offset,
    )


def _least_squares(factor: Factor) -> Array:
    weights = np.zeros(factor.basis.width)
    weights[factor.kept] = np.linalg.solve(factor.R[:, factor.kept], factor.z)
    if factor.full_rank:
        return weights
    # Many answers fit equally well. Slide along them to the one whose standardised coefficients are least.
    size = penalized(factor, standardized=True).from_weights
    least = weights - factor.null @ _solve_rows(size @ factor.null, size @ weights)
    # The columns are dependent only within their rounding, so a slide that goes too far spoils the fit.
    damage = lengths(factor.R @ (least - weights)) + lengths(factor.noise * least) / 10
    return least if damage <= 1e-8 * factor.total + lengths(factor.noise * weights) else weights


def _ridge(factor: Factor, ridge: float, space: Penalized) -> tuple[Array, float, float]:
    """Ridge is least squares with a few more rows, which ask each coefficient to be zero.

    Gives the weights, and the lengths of the residual and of those rows' errors.
    """
    width = factor.basis.width
    pull = np.full(width, ridge**0.5)
    if not factor.full_rank:
        # A penalty below the rounding of dependent columns would let that rounding be fitted like data.
        pull = np.maximum(pull, 100 * space.noise)
    v = _solve_rows(np.vstack([space.R, np.diag(pull)]), np.append(factor.z, np.zeros(width)))
    residual = np.hypot(lengths(space.R @ v - factor.z), factor.floor)
    return space.to_weights @ v, float(residual), float(ridge**0.5 * lengths(v))


def _solve_rows(A: Array, b: Array) -> Array:
    """Least squares by QR. Heavy rows and columns go first, or their rounding would drown the light ones."""
    size = np.abs(A)
    rows, columns = np.argsort(-size.max(axis=1), kind="stable"), np.argsort(-size.max(axis=0), kind="stable")
    R = qr_triangle(np.column_stack([A[:, columns], b])[rows])[: len(columns)]
    lost = np.flatnonzero(R.diagonal() == 0)  # a direction that rounding has erased stays at zero
    R[lost] = 0
    R[lost, lost] = 1
    return np.asarray(np.linalg.solve(R[:, :-1], R[:, -1]))[np.argsort(columns)]


def _dependent(factor: Factor, constant: set[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(group for group in groups(factor.null, factor.basis.owner) if not constant >= set(group))
