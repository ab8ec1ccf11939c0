"""The size of a set of coefficients, which ridge penalises and which picks among equally good answers.

It is defined on raw powers, and those of years or timestamps all point the same way. Rotating the
coefficients leaves the sum of their squares as it is, and one rotation gives coordinates v whose columns are
distinct again. For a column of degree 1, v is simply its coefficient.
"""

from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.solvers.arrays import lengths
from linreg.solvers.factor import Factor


@dataclass(frozen=True, eq=False)
class Penalized:
    """Coordinates v for which the penalised coefficients' squares add up to ‖v‖²."""

    to_weights: Array  # of the working columns
    from_weights: Array
    to_coef: Array
    R: Array  # the factor's, as columns for v
    noise: Array  # the length of their rounding errors


def penalized(factor: Factor, standardized: bool) -> Penalized:
    unit = factor.raw_deviations if standardized else np.ones(factor.basis.width)
    to_weights, from_weights, to_coef = np.diag(1 / unit), np.diag(unit), np.diag(1 / unit)
    R = factor.R / unit
    for _, span in factor.basis.curves:
        rotation, upper, order = _pivoted_qr((factor.basis.from_raw[span, span] / unit[span]).T)
        to_weights[span, span] = upper.T[np.argsort(order)]
        from_weights[span, span] = np.linalg.inv(upper).T[:, np.argsort(order)]
        to_coef[span, span] = rotation / unit[span, None]
        R[:, span] = factor.R[:, span] @ to_weights[span, span]
    return Penalized(to_weights, from_weights, to_coef, R, factor.noise @ np.abs(to_weights))


def _pivoted_qr(matrix: Array) -> tuple[Array, Array, list[int]]:
    """Q, R and the order for which matrix[:, order] = QR.

    Each reflection starts from the longest column's largest entry, which keeps the digits of entries that
    are many powers of ten smaller than their neighbours (Powell and Reid).
    """
    size = len(matrix)
    work, order = np.hstack([matrix, np.eye(size)]), list(range(size))
    for i in range(size):
        column = i + int(np.argmax(lengths(work[i:, i:size])))
        work[:, [i, column]], order[i], order[column] = work[:, [column, i]], order[column], order[i]
        row = i + int(np.argmax(np.abs(work[i:, i])))
        work[[i, row]] = work[[row, i]]
        if work[i, i] == 0:  # lost to underflow
            work[i, i] = np.finfo(float).tiny ** 0.9
        mirror = work[i:, i] / work[i, i]
        mirror[0] += lengths(mirror)
        work[i:] -= np.outer(mirror, 2 * mirror @ work[i:] / (mirror @ mirror))
        work[i] *= np.sign(work[i, i])
    return work[:, size:].T, np.triu(work[:, :size]), order
