"""The loss on rows that a fit never saw, along a run."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers import Coordinates, Fit, Problem, Run
from linreg.solvers.closed_form import qr_triangle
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

    def loss(self, coordinates: Coordinates, theta: Array) -> Array:
        """Half the mean squared error of each row of θ."""
        weights = None if self.weights is None else row_weights(self.weights, len(self.y)).values
        # As with the problem itself, a small triangle has the same loss as all the rows.
        triangle = qr_triangle(weighted(np.column_stack([coordinates.design(self.X), self.y]), weights))
        with np.errstate(over="ignore"):
            errors = theta @ triangle[:, :-1].T - triangle[:, -1]
            return np.asarray(np.minimum((errors**2).sum(axis=1) / (2 * len(self.y)), 1e300))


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
    step = run.history.step if run else np.zeros(1, np.intp)
    theta = run.history.theta if run else coordinates.exact
    loss = rows.loss(coordinates, np.vstack([theta, coordinates.exact]))
    return HeldOutCurve(step, loss[:-1], float(loss[-1]))
