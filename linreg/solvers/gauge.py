"""How far a θ is from the exact answer. Only the judging of a run looks at this, never its steps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.aliases import Array
from linreg.solvers.arrays import EPS, lengths
from linreg.solvers.coordinates import Coordinates
from linreg.solvers.problem import Problem
from linreg.solvers.rates import CLOSE


@dataclass(frozen=True, eq=False)
class Gauge:
    coordinates: Coordinates
    to_standard: Array | None  # from the run's coordinates, unless they are the standard ones
    curved: Array | None  # the directions that change the loss, unless all do
    unit: float  # y's standard deviation, or its size if it is constant
    slack: Array  # what float64 cannot resolve in each coordinate
    least: float | None  # the least loss, unless that is about zero

    def distance(self, theta: Array) -> Any:
        """From one θ, or each of a stack, to the nearest exact answer, in units of y's standard deviation."""
        return self.length(theta - self.coordinates.exact)

    def length(self, gap: Array) -> Any:
        if self.to_standard is not None:
            gap = gap @ self.to_standard.T
        gap = gap - np.clip(gap, -self.slack, self.slack)
        if self.curved is not None:
            gap = gap @ self.curved.T
        return np.minimum(np.linalg.norm(gap / self.unit, axis=-1), 1e150)

    def excess(self, loss: float) -> float | None:
        """By what share a loss is above the least."""
        return None if self.least is None else min(max(loss / self.least - 1, 0.0), 1e300)


def gauge_for(problem: Problem, scale: bool) -> Gauge:
    factor, fit, standard = problem.factor, problem.exact, problem.coordinates(True)
    size = float(np.hypot(factor.total / problem.rows**0.5, factor.y_mean))
    spread = factor.total / problem.rows**0.5
    if not problem.intercept:
        spread = float(lengths(problem.y - problem.y.mean())) / problem.rows**0.5
    unit = spread if spread > 16 * EPS * size else size or 1.0
    return Gauge(
        coordinates=problem.coordinates(scale),
        to_standard=None if scale else standard.from_raw[:, : len(standard.exact)],
        curved=None if factor.full_rank or problem.ridge else standard.axes[1],
        unit=unit,
        slack=16 * EPS * np.abs(standard.exact),
        least=None if (fit.perfect and not problem.ridge) or fit.loss <= (1e-3 * CLOSE * unit) ** 2 else fit.loss,
    )
