"""Forward selection: features join one at a time, each time the one that helps most.

A feature is any number of columns of X. `needs` has a row for each column and a mark for each feature without which
that column is left out: one for a power or an indicator, and two for a product.
"""

from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array, Indices, Mask
from linreg.solvers import Problem
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.factor import Factor
from linreg.stats.submodels import submodel

_NEW = 10  # times its rounding error: what is left of a column must be longer, to be anything new


def forward_order(factor: Factor, needs: Mask) -> list[int]:
    """The features in the order in which they join, for as long as a row is left to spare.

    The next is the one that leaves the least squared error for each spare row, so that a text column does not win
    merely by its many levels.
    """
    waits_for = needs[factor.basis.owner]
    # Both are kept free of whatever the columns that have joined explain.
    columns, y = factor.R / factor.rounding_error, factor.z
    spare, order = factor.data.row_count - factor.data.intercept, list[int]()
    joining = np.flatnonzero(~waits_for.any(axis=1))
    while True:
        (axes,) = _axes(columns, joining[None])
        columns, y = columns - axes @ (axes.T @ columns), y - axes @ (axes.T @ y)
        spare -= len(joining)
        brings = waits_for & (waits_for.sum(axis=1) == 1)[:, None]
        sizes, variance = brings.sum(axis=0), np.full(needs.shape[1], np.inf)
        for size in np.unique(sizes[(sizes > 0) & (sizes < spare)]):
            axes = _axes(columns, np.nonzero(brings.T[sizes == size])[1].reshape(-1, size))
            left = y - np.matvec(axes, y @ axes)
            variance[sizes == size] = (np.vecdot(left, left) + factor.least_residual**2) / (spare - size)
        if variance.min() == np.inf:
            return order
        order.append(int(variance.argmin()))
        joining = np.flatnonzero(brings[:, order[-1]])
        waits_for[:, order[-1]] = False


def _axes(columns: Array, groups: Indices) -> Array:
    """For each row of `groups`, orthonormal axes that span those columns, and zeros in place of any too many."""
    axes, singular, _ = np.linalg.svd(columns.T[groups].mT, full_matrices=False)
    return np.asarray(axes * (singular > _NEW)[:, None])


def degree_with(problem: Problem, needs: Mask, features: Sequence[int]) -> Indices:
    """Each column's degree in the model of these features, which is 0 if it is not in it."""
    return np.where(np.delete(needs, features, axis=1).any(axis=1), 0, problem.degree)


def forward_path(problem: Problem, needs: Mask, order: Sequence[int]) -> Array:
    """The exact working coefficients with the first feature, the first two, and so on."""
    factor = problem.factor
    degrees = [degree_with(problem, needs, order[: count + 1]) for count in range(len(order))]
    if problem.penalty or not factor.full_rank or not order:
        return np.reshape([submodel(problem, degree).working_coef for degree in degrees], (-1, problem.width))
    # With the columns in the order of joining, each model's triangle is a corner of the last one's.
    present = np.array(degrees)[:, factor.basis.owner] > 0
    counts = present.sum(axis=1)
    columns = np.argsort(-present.sum(axis=0), kind="stable")[: counts[-1]]
    triangle = qr_triangle(np.column_stack([factor.R[:, columns], factor.z]))[: len(columns)]
    path = np.zeros(present.shape)
    path[:, columns] = np.cumsum(np.linalg.inv(triangle[:, :-1]) * triangle[:, -1], axis=1).T[counts - 1]
    return path
