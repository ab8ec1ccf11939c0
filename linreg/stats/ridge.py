"""Ridge over a range of λ: the coefficients, and how well each would predict rows it has not seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Progress
from linreg.notes import rounded
from linreg.solvers import Problem
from linreg.solvers.numerics.arrays import blocks
from linreg.solvers.numerics.validation import positive_numbers
from linreg.stats.axes import RidgeAxes, ridge_axes
from linreg.stats.diagnostics import ALONE

POINTS = 60


@dataclass(frozen=True, eq=False)
class RidgePath:
    """A row for each λ, ascending. Leaving a row out keeps λ, and the standardising, as they are."""

    standardize_penalty: bool
    ridge: Array
    coef: Array  # (λs, coefficients), in the data's units
    standardized: Array  # the same, in standard deviations of y for one of the column
    working_coef: Array  # the same, for the working columns, in which a polynomial's do not cancel
    loo_rmse: Array  # NaN where some row's leverage is 1
    unpenalized_loo_rmse: float  # at λ = 0, likewise
    best: float  # the λ of least leave-one-out error, which is 0 where no penalty helps
    best_loo_rmse: float


def ridge_range(problem: Problem, standardize_penalty: bool = True) -> tuple[float, float]:
    """From a λ that changes next to nothing, to one that leaves next to nothing. It reads no rows."""
    return _range(ridge_axes(problem.factor, standardize_penalty).singular)


def ridge_path(
    problem: Problem,
    *,
    standardize_penalty: bool = True,
    ridges: ArrayLike | None = None,
    progress: Progress | None = None,
) -> RidgePath:
    """The path over `ridges`, or over round values across `ridge_range`. The problem's λ plays no part."""
    factor, axes = problem.factor, ridge_axes(problem.factor, standardize_penalty)
    if ridges is None:
        ridges = [rounded(ridge, 2) for ridge in np.geomspace(*_range(axes.singular), POINTS)]
    ridge = positive_numbers(ridges, "ridges")

    length = np.hypot(axes.singular, np.sqrt(ridge)[:, None])
    along = axes.position / length * (axes.singular / length)
    coef = along @ axes.directions

    errors = _loo_rmse(problem, axes, np.column_stack([np.zeros(len(axes.singular)), axes.lost(ridge)]), progress)
    best = int(np.argmin(np.nan_to_num(errors, nan=np.inf)))
    return RidgePath(
        standardize_penalty=standardize_penalty,
        ridge=ridge,
        coef=coef,
        standardized=factor.standardized(coef),
        working_coef=along * axes.singular @ axes.axes.to_working.T,
        loo_rmse=errors[1:],
        unpenalized_loo_rmse=float(errors[0]),
        best=float(np.append(0, ridge)[best]),
        best_loo_rmse=float(errors[best]),
    )


def _range(singular: Array) -> tuple[float, float]:
    if not len(singular):
        return 1e-3, 1e3
    most = np.clip(singular[0], 1e-30, 1e48)
    least = np.clip(singular[-1], 1e-15 * most, most)
    return rounded(1e-4 * least**2, 1), rounded(1e3 * most**2, 1)


def _loo_rmse(problem: Problem, ridge: RidgeAxes, lost: Array, progress: Progress | None) -> Array:
    """Every λ in one pass: what ridge takes from the fit it adds to the residual, and to 1 − leverage."""
    axes, squares = ridge.axes, np.zeros(lost.shape[1])
    # The last row of each is for the residual and 1 − leverage of least squares, which every λ starts from.
    to_errors = np.vstack([lost * ridge.position[:, None], np.ones(len(squares))])
    to_free = np.vstack([lost, np.ones(len(squares))])
    for block, rows in enumerate(blocks(problem.row_count, max(problem.width, len(squares)))):
        if progress is not None and block % 100 == 0:
            progress(len(squares) * rows.start // problem.row_count, len(squares))
        Q = axes.centred(problem.X[rows]) @ axes.to_working
        residuals = problem.y[rows] - problem.factor.y_mean - Q @ ridge.position
        Q, residuals, ones = (problem.factor.data.weighted(part, rows) for part in (Q, residuals, np.ones(len(Q))))
        shares = Q * Q
        free = 1 - axes.base_leverage * ones**2 - shares.sum(axis=1)
        alone = free <= ALONE
        residuals[alone] = free[alone] = 0
        errors = np.column_stack([Q, residuals]) @ to_errors
        with np.errstate(divide="ignore", invalid="ignore"):
            errors /= np.column_stack([shares, free]) @ to_free
        squares += np.einsum("ij,ij->j", errors, errors)
    return np.where(np.isfinite(squares), np.sqrt(squares / problem.row_count), np.nan)
