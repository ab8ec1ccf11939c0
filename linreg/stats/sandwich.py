"""Covariances that do not assume equal, independent errors.

The sandwich estimator is (XᵀX)⁻¹ S (XᵀX)⁻¹. In orthonormal axes XᵀX is the identity, so only S is left. Errors
are given in units of their standard deviation, which keeps every square within range, and times their weights.
"""

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import blocks
from linreg.stats.axes import Axes


def automatic_lags(rows: int) -> int:
    """The usual rule for Newey-West, ⌊4 (n/100)^(2/9)⌋."""
    return min(int(4 * (rows / 100) ** (2 / 9)), rows - 1)


def robust_covariance(axes: Axes, errors: Array, lags: int = 0) -> Array:
    """Σ (1 − |i − j| / (lags + 1)) eᵢ eⱼ qᵢ qⱼᵀ, over the pairs of rows at most `lags` apart.

    That weight is the share of the windows of lags + 1 rows around one row that also hold the other. So the
    sum is one matrix product of the windows' totals, whatever the number of lags.
    """
    X, size = axes.factor.data.X, axes.to_estimates.shape[1]
    total = np.zeros((size, size))
    for ends in blocks(len(X) + lags, size):
        rows = slice(max(ends.start - lags, 0), ends.stop)
        scores = axes.with_constant(axes.centred(X[rows]) @ axes.to_working) * errors[rows, None]
        if lags:
            running = np.zeros((ends.stop - ends.start + lags + 1, size))
            first = rows.start - (ends.start - lags) + 1
            running[first : first + len(scores)] = scores
            np.cumsum(running, axis=0, out=running)
            scores = running[lags + 1 :] - running[: -lags - 1]
        total += scores.T @ scores
    return total / (lags + 1)
