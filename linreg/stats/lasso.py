"""The lasso over a range of λ: the coefficients, and how well each would predict rows it has not seen."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Progress
from linreg.notes import rounded
from linreg.solvers import Penalty, Problem
from linreg.solvers.numerics.exact import working_coef
from linreg.solvers.numerics.exact_lasso import scaled_lasso
from linreg.solvers.numerics.validation import positive_numbers
from linreg.stats.folds import Fold, folds_of, pooled_rmse

POINTS = 100


@dataclass(frozen=True, eq=False)
class LassoPath:
    """A row for each λ, ascending. The errors are cross-validated, with the columns standardised in each fold."""

    standardize_penalty: bool
    lasso: Array
    coef: Array  # (λs, coefficients), in the data's units
    intercept: Array
    standardized: Array  # `coef` in standard deviations of y for one of the column
    cv_rmse: Array
    unpenalized_cv_rmse: float  # at λ = 0, with any ridge still there
    best: float  # the λ of least error, which is 0 where no lasso helps
    best_cv_rmse: float


def lasso_range(problem: Problem, standardize_penalty: bool = True) -> tuple[float, float]:
    """From a λ that changes next to nothing, to one that leaves every coefficient at zero. It reads no rows."""
    scaled = scaled_lasso(problem.factor, Penalty(standardized=standardize_penalty))
    if not scaled.largest:
        return 1e-4, 1.0
    most = np.clip(scaled.largest, 1e-90, 1e99)
    # The column that the penalty holds back most must be free at the low end.
    dearest = scaled.price[scaled.X.any(axis=0)].max()
    least = np.clip(1e-4 * np.abs(scaled.y @ scaled.X).max() / dearest, 1e-30 * most, 1e-4 * most)
    return rounded(least, 1), rounded(1.06 * most, 2)  # which rounds up


def lasso_path(
    problem: Problem,
    *,
    standardize_penalty: bool = True,
    lassos: ArrayLike | None = None,
    folds: ArrayLike | None = None,
    progress: Progress | None = None,
) -> LassoPath:
    """The path over `lassos`, or over round values across `lasso_range`.

    The problem's own lasso plays no part. Its ridge stays, which makes this the elastic net's path.
    folds: a whole number for each row of X, which is its fold. None deals the rows into ten, by lot.
    progress: called with (done, most) after each fold.
    """
    factor, penalty = problem.factor, replace(problem.penalty, lasso=0.0, standardized=standardize_penalty)
    if lassos is None:
        lassos = [rounded(lasso, 2) for lasso in np.geomspace(*lasso_range(problem, standardize_penalty), POINTS)]
    lasso = positive_numbers(lassos, "lassos")

    split, squared_errors = folds_of(problem, folds), []
    for fold in split:
        squared_errors.append(_squared_errors(fold, penalty, lasso))
        if progress is not None:
            progress(len(squared_errors), len(split) + 1)
    errors = pooled_rmse(split, squared_errors)
    best, coef = int(np.argmin(errors)), scaled_lasso(factor, penalty).path(lasso)
    return LassoPath(
        standardize_penalty=standardize_penalty,
        lasso=lasso,
        coef=coef,
        intercept=factor.y_mean - coef @ factor.raw_means,
        standardized=factor.standardized(coef),
        cv_rmse=errors[1:],
        unpenalized_cv_rmse=float(errors[0]),
        best=float(np.append(0, lasso)[best]),
        best_cv_rmse=float(errors[best]),
    )


def _squared_errors(fold: Fold, penalty: Penalty, lassos: Array) -> Array:
    """At λ = 0, and then at each of `lassos`."""
    factor = fold.training.factor
    path = factor.basis.working_coef(scaled_lasso(factor, penalty).path(lassos))
    return np.asarray(fold.squared_error(np.vstack([working_coef(factor, penalty), path])))
