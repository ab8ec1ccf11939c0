"""Coordinates v in which the penalty is simply ‖v‖², and can be computed accurately.

For a column of degree 1, v is its coefficient. A polynomial's penalty is on its raw powers, and those of years
or timestamps are nearly parallel. Rotating the coefficients leaves the sum of their squares as it is, so v is
rotated until its columns are far from parallel.
"""

from dataclasses import dataclass

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import lengths
from linreg.solvers.numerics.factor import Factor


@dataclass(frozen=True, eq=False)
class PenaltyCoordinates:
    """Coordinates v for which the penalised coefficients' squares add up to ‖v‖²."""

    to_working: Array  # of the working columns
    from_working: Array
    to_coef: Array
    R: Array  # the factor's, as columns for v
    rounding_error: Array  # the length of their rounding errors


def penalty_coordinates(factor: Factor, standardized: bool) -> PenaltyCoordinates:
    unit = factor.penalty_unit(standardized)
    to_working, from_working, to_coef = np.diag(1 / unit), np.diag(unit), np.diag(1 / unit)
    R = factor.R / unit
    for _, span in factor.basis.curves:
        rotation, upper, order = _pivoted_qr((factor.basis.from_raw[span, span] / unit[span]).T)
        to_working[span, span] = upper.T[np.argsort(order)]
        from_working[span, span] = np.linalg.inv(upper).T[:, np.argsort(order)]
        to_coef[span, span] = rotation / unit[span, None]
        R[:, span] = factor.R[:, span] @ to_working[span, span]
    return PenaltyCoordinates(to_working, from_working, to_coef, R, factor.rounding_error @ np.abs(to_working))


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
