"""The loss on rows that a fit never saw."""

import numpy as np

from linreg.aliases import Array
from linreg.analysis.outcome import Analysis
from linreg.solvers import Coordinates


def held_out_loss(analysis: Analysis, coordinates: Coordinates, theta: Array) -> Array | None:
    """Half the mean squared error of the held-out rows, for each θ of a stack."""
    if analysis.training.held_out is None:
        return None
    X, y = analysis.training.held_out
    # As with the problem itself, a small triangle has the same loss as all the rows.
    triangle = np.asarray(np.linalg.qr(np.column_stack([coordinates.design(X), y]), mode="r"))
    with np.errstate(over="ignore"):
        errors = theta @ triangle[:, :-1].T - triangle[:, -1]
        return np.asarray(np.minimum((errors**2).sum(axis=1) / (2 * len(y)), 1e300))
