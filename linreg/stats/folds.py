"""Cross-validation in one pass over the rows.

Each fold's rows are read once, into a triangle that has their squared error for any coefficients. The other folds'
triangles together make its training problem, whose means, deviations and mean weight are those of its own rows.
All share the whole problem's working columns, so working coefficients mean the same in each.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Indices
from linreg.lots import draw_lots, folds_by_lot
from linreg.notes import Refusal, counted
from linreg.solvers import Problem
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.exact import working_coef
from linreg.solvers.numerics.factor import Factor, factor_of
from linreg.solvers.numerics.gram import Gram
from linreg.solvers.numerics.triangle import grams_by_group, triangle

FEWEST_ROWS = 3
MOST_GRAMS = 20  # with more parts than this, each is read by itself


@dataclass(frozen=True, eq=False)
class Part:
    """Some of a problem's rows, with the weights that they have in the whole."""

    rows: Indices
    weight: float  # of them all
    triangle: Array  # of [1 U y]

    def squared_error(self, factor: Factor, w: Array) -> Any:
        """Σ weight × error² here, for working coefficients (or each row of a stack) through that factor's means."""
        return self.squared_error_through(factor.means, factor.y_mean - factor.data.y_shift, w)

    def squared_error_through(self, means: Array, y_mean: float, w: Array) -> Any:
        """The same through a point, whose y is shifted as the triangle's is. Without an intercept that is zero."""
        columns, y = self.triangle[:, -1 - len(means) : -1], self.triangle[:, -1]
        ones = self.triangle[:, 0]
        columns, y = columns - np.outer(ones, means), y - ones * y_mean
        with np.errstate(over="ignore"):
            errors = w @ columns.T - y
            return np.vecdot(errors, errors)


@dataclass(frozen=True, eq=False)
class Fold:
    training: Problem  # of the other folds' rows, under the whole problem's penalty
    unseen: Part

    def squared_error(self, w: Array) -> Any:
        """On the unseen rows, of working coefficients (or each row of a stack) that were fitted to the others."""
        return self.unseen.squared_error(self.training.factor, w)


def part_of(problem: Problem, rows: Indices, gram: Gram | None = None) -> Part:
    """This reads those rows, unless their Gram matrix is given and keeps enough digits."""
    data = problem.factor.data.only(rows)
    weight = len(rows) if problem.weights is None else float(problem.weights[rows].sum())
    mean_weight = weight / len(rows)
    with np.errstate(all="ignore"):
        return Part(rows, weight, triangle(data, gram and gram.divided_by(mean_weight)) * mean_weight**0.5)


def parts_of(problem: Problem, labels: Indices) -> list[Part]:
    """A part for each label, ascending. There is a label for each of the problem's rows."""
    data = problem.factor.data
    if not 0 <= labels.min() <= labels.max() < MOST_GRAMS:
        labels = np.unique(labels, return_inverse=True)[1]
    sizes = np.bincount(labels)
    order = np.argsort(labels.astype(np.min_scalar_type(len(sizes))), kind="stable")
    quick = len(sizes) <= MOST_GRAMS and sizes.max() >= data.columns and not data.small
    with np.errstate(all="ignore"):
        grams = grams_by_group(data, labels, len(sizes)) if quick else [None] * len(sizes)
    groups = np.split(order, sizes.cumsum()[:-1])
    return [part_of(problem, rows, gram) for rows, gram in zip(groups, grams, strict=True) if len(rows)]


def joined(parts: Sequence[Part]) -> Part:
    """This reads no rows."""
    rows, weight = np.concatenate([part.rows for part in parts]), sum(part.weight for part in parts)
    return Part(rows, weight, qr_triangle(np.vstack([part.triangle for part in parts])))


def problem_of(problem: Problem, parts: Sequence[Part]) -> Problem:
    """The problem of those parts' rows alone. This reads no rows."""
    whole, chosen = joined(parts), np.zeros(problem.row_count, dtype=bool)
    chosen[whole.rows] = True
    full = whole.triangle / (whole.weight / len(whole.rows)) ** 0.5
    return Problem(factor_of(problem.factor.data.only(np.flatnonzero(chosen)), full), problem.penalty)


def folds_of(problem: Problem, folds: ArrayLike | None = None) -> tuple[Fold, ...]:
    """`folds` has a label for each row of X. None deals the rows into ten, by lot."""
    if problem.row_count < FEWEST_ROWS:
        raise Refusal(f"Cross-validation needs at least {FEWEST_ROWS} rows, and there are {problem.row_count}.")
    parts = parts_of(problem, _labels(problem, folds))
    if len(parts) < 2:
        raise Refusal("folds must put the rows into at least two folds.")
    return tuple(Fold(problem_of(problem, [other for other in parts if other is not part]), part) for part in parts)


def pooled_rmse(folds: Sequence[Fold], squared_errors: Sequence[Any]) -> Any:
    """√(Σ weight × error² / Σ weight) over all the rows, from each fold's `squared_error`."""
    return np.sqrt(sum(squared_errors) / sum(fold.unseen.weight for fold in folds))


def cross_validated_rmse(problem: Problem, folds: ArrayLike | None = None) -> float:
    """The error of the exact fit, under the problem's own penalty, on rows that it has not seen."""
    split = folds_of(problem, folds)
    errors = [fold.squared_error(working_coef(fold.training.factor, problem.penalty)) for fold in split]
    return float(pooled_rmse(split, errors))


def _labels(problem: Problem, folds: ArrayLike | None) -> Indices:
    """For the rows that are used, which leaves out any of weight 0."""
    data = problem.factor.data
    count, used = len(data.given_y), slice(None) if data.used is None else data.used
    if folds is None:
        return folds_by_lot(draw_lots(count)[used])
    labels = np.asarray(folds)
    if labels.shape != (count,) or labels.dtype.kind not in "iub":
        raise Refusal(f"X has {counted(count, 'row')}, so folds must be {count:,} whole numbers: each row's fold.")
    return labels[used].astype(np.intp, copy=False)
