"""What the data determines when columns depend on each other.

Many sets of coefficients then fit equally well, and they differ by the factor's null combinations. A coefficient or a
prediction is determined if none of those combinations changes it, beyond the rounding of the columns.
"""

import numpy as np

from linreg.aliases import Array, Mask
from linreg.solvers import Problem
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.factor import Factor


def undetermined_estimates(problem: Problem) -> Mask:
    """For each coefficient, and then the intercept if there is one."""
    factor, count = problem.factor, problem.width + problem.intercept
    if factor.full_rank:
        return np.zeros(count, dtype=bool)
    to_raw = factor.basis.to_raw
    # A constant column's coefficient is fixed at 0, which leaves the intercept what it is without that column.
    constant = np.isin(factor.basis.owner, problem.exact.constant)
    sums = np.where(constant, 0, factor.to_estimates)
    reach = np.abs(factor.means) + lengths(factor.R) / factor.total_weight**0.5
    sizes = np.abs(to_raw[:, :-1]) + np.outer(np.abs(to_raw[:, -1]), reach)
    changed = np.abs(sums @ factor.null) > _rounding(factor, sizes)
    return np.asarray(changed.any(axis=1) | np.append(constant, False))[:count]


def undetermined_rows(factor: Factor, centred: Array) -> Mask:
    """Which rows, given as centred working columns, break a relation that holds in all of the data."""
    if factor.full_rank:
        return np.zeros(len(centred), dtype=bool)
    allowed = _rounding(factor, np.abs(centred)) + factor.rounding_error @ np.abs(factor.null)
    return np.asarray((np.abs(centred @ factor.null) > allowed).any(axis=1))


def _rounding(factor: Factor, sizes: Array) -> Array:
    """How far each null combination's own rounding could change sums whose terms have these sizes."""
    null = np.abs(factor.null)
    spread = lengths(factor.R) @ null  # zero for a constant column, whose combination is exact
    share = np.divide(factor.rounding_error @ null, spread, out=np.zeros_like(spread), where=spread > 0)
    return np.asarray(share * (sizes @ null))
