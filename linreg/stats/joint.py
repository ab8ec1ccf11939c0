"""What a test of several coefficients at once tests: the part of the fit that only their columns can give."""

import numpy as np

from linreg.aliases import Array, Mask
from linreg.solvers.numerics.arrays import lengths
from linreg.stats.axes import Axes


def own_directions(axes: Axes, places: Mask) -> Array:
    """Orthonormal rows that span what some working columns add to the others, as positions along the axes.

    Each coefficient is a sum of those positions. If columns are dependent, only the combinations of these
    coefficients that the data determines can be tested, and there are fewer rows than columns.
    """
    factor, sums = axes.factor, axes.to_working[places]
    if not factor.full_rank:
        sizes = np.maximum(lengths(factor.R), factor.rounding_error)[:, None]
        null = factor.null * sizes
        turn, singular, _ = np.linalg.svd((null / lengths(null))[places])
        sums = turn[:, np.count_nonzero(singular > 1e-8) :].T @ (sums * sizes[places])
    return np.asarray(np.linalg.qr(sums.T).Q.T)
