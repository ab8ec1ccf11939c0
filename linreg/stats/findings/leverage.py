"""Rows whose features lie far from the others'."""

import numpy as np

from linreg.aliases import Mask
from linreg.solvers.numerics.arrays import blocks
from linreg.stats.diagnostics import Diagnostics
from linreg.stats.tails import f_tail

LEAST_HIGH = 0.1  # below this a row cannot draw the fit far enough to hide its own residual
LEAST_REMOTE = 0.5  # above this a row has more say in its fitted value than all the others
TAIL_ROWS = 10


def high_leverage(diagnostics: Diagnostics) -> Mask:
    usual = diagnostics.leverage.mean()
    return np.asarray(diagnostics.leverage > max(LEAST_HIGH, min(3 * usual, (1 + usual) / 2)))


def most_remote(diagnostics: Diagnostics) -> tuple[int, float]:
    """The row of most leverage below 1, and the chance of so wide a gap between it and the next.

    A skewed column has a long tail by nature, so the gap is compared with those between the next few rows. In a tail
    that thins as a power, the i-th gap in logs, times i, is exponential (Hill), and their ratio follows F.
    """
    leverage, axes, X = diagnostics.leverage.copy(), diagnostics.axes, diagnostics.problem.X
    leverage[diagnostics.alone] = 0
    row = int(np.argmax(leverage))
    if leverage[row] <= LEAST_REMOTE:
        return row, 1.0
    toward = axes.to_working @ (axes.centred(X[[row]]) @ axes.to_working)[0]
    shared = np.concatenate([axes.centred(X[span]) @ toward for span in blocks(*X.shape)]) + axes.base_leverage
    weights = np.ones(len(X)) if diagnostics.problem.weights is None else diagnostics.problem.weights
    shared *= np.sqrt(weights * weights[row])
    # Each row's squared distance from the centre of the others, as it would be without that row.
    distances = np.delete(leverage + shared**2 / (1 - leverage[row]) - weights * axes.base_leverage, diagnostics.alone)
    count = min(TAIL_ROWS, len(distances) // 2)
    tail = np.log(np.maximum(-np.sort(-distances)[: count + 2], 1e-300))
    gaps = -np.diff(tail) * np.arange(1, len(tail))
    return row, f_tail(gaps[0] / max(gaps[1:].mean(), 1e-12), 2, 2 * len(gaps[1:]))
