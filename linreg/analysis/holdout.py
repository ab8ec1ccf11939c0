"""The loss on rows that a fit never saw, along a run."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers import Fit, Problem, Run
from linreg.solvers.numerics.row_weights import row_weights, weighted
from linreg.stats.diagnostics import root_mean_square

MUCH_WORSE = 1.5  # times: a few held-out rows often differ by less through chance alone


class HeldOutRows(NamedTuple):
    X: Array
    y: Array
    weights: Array | None

    def rmse(self, fit: Fit) -> float:
        with np.errstate(over="ignore", invalid="ignore"):
            return root_mean_square(self.y - fit.predict(self.X), self.weights)


@dataclass(frozen=True, eq=False)
class HeldOutCurve:
    """In the unit of J, half the (weighted) mean squared error. One entry for each step of the history."""

    step: Indices
    loss: Array
    exact: float  # of the exact fit

    @property
    def best_step(self) -> int:
        return int(self.step[self.loss.argmin()])

    @property
    def least(self) -> float:
        return float(self.loss.min())

    @property
    def last(self) -> float:
        return float(self.loss[-1])

    @property
    def has_risen(self) -> bool:
        return self.last > MUCH_WORSE * self.least

    @property
    def beats_exact(self) -> bool:
        return self.exact > MUCH_WORSE * self.last


def held_out_curve(rows: HeldOutRows, problem: Problem, run: Run | None) -> HeldOutCurve:
    """With no run, the exact fit is the only step."""
    coordinates = run.coordinates if run else problem.coordinates(True)
    step, theta = (run.history.step, run.history.theta) if run else (np.zeros(1, np.intp), coordinates.exact[None])
    weights = None if rows.weights is None else row_weights(rows.weights, len(rows.y)).values
    # As with the problem itself, a small triangle has the same loss as all the rows.
    triangle = np.asarray(
        np.linalg.qr(weighted(np.column_stack([coordinates.design(rows.X), rows.y]), weights), mode="r")
    )
    with np.errstate(over="ignore"):
        errors = np.vstack([theta, coordinates.exact]) @ triangle[:, :-1].T - triangle[:, -1]
        loss = np.minimum((errors**2).sum(axis=1) / (2 * len(rows.y)), 1e300)
    return HeldOutCurve(step, loss[:-1], float(loss[-1]))
