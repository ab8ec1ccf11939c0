"""How far a θ is from the exact answer. Only the judging of a run looks at this, never its steps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.aliases import Array
from linreg.solvers.numerics.arrays import EPS, lengths
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.lasso_ties import Ties, lasso_ties
from linreg.solvers.numerics.problem import Problem

CLOSE = 1e-6  # converged: this near the exact answer, as a share of y's standard deviation
NEAR = 1e-3  # a stochastic run stops this far above the least loss


@dataclass(frozen=True, eq=False)
class Distance:
    coordinates: Coordinates
    to_standard: Array | None  # from the run's coordinates, unless they are the standard ones
    curved: Array | None  # the directions that change the loss, unless all do
    ties: Ties | None
    y_deviation: float  # or y's size, if it is constant
    resolution: Array  # what float64 cannot resolve in each coordinate
    least: float | None  # the least loss, unless that is about zero

    def of(self, theta: Array) -> Any:
        """From one θ, or each of a stack, to the nearest exact answer, in units of y's standard deviation."""
        distance = self.length(theta - self.coordinates.exact)
        if self.ties is None:
            return distance
        wrong_side = np.minimum(self._standard(theta) * self.ties.signs, 0) / self.y_deviation
        return np.hypot(distance, np.minimum(np.linalg.norm(wrong_side, axis=-1), 1e150))

    def length(self, gap: Array) -> Any:
        gap = self._standard(gap)
        unresolved = np.maximum(gap, -self.resolution)
        gap = gap - np.minimum(unresolved, self.resolution, out=unresolved)
        if self.curved is not None:
            gap = gap @ self.curved.T
        if self.ties is not None:
            gap = gap - gap @ self.ties.level.T @ self.ties.level
        gap /= self.y_deviation
        return np.minimum(np.sqrt(np.vecdot(gap, gap)), 1e150)

    def _standard(self, theta: Array) -> Array:
        return theta if self.to_standard is None else theta @ self.to_standard.T

    def excess(self, loss: float) -> float | None:
        """By what share a loss is above the least."""
        return None if self.least is None else min(max(loss / self.least - 1, 0.0), 1e300)


def distance_for(problem: Problem, coordinates: Coordinates) -> Distance:
    factor, fit, standard = problem.factor, problem.exact, problem.coordinates(True)
    size = float(np.hypot(factor.y_deviation, factor.y_mean))
    spread = factor.y_deviation
    if not problem.intercept:
        centred = problem.y - np.average(problem.y, weights=problem.weights)
        spread = float(lengths(factor.data.weighted(centred))) / factor.total_weight**0.5
    unit = spread if spread > 16 * EPS * size else size or 1.0
    return Distance(
        coordinates=coordinates,
        to_standard=_to_standard(coordinates, standard),
        curved=None if factor.full_rank or problem.penalty else standard.axes[1],
        ties=lasso_ties(standard),
        y_deviation=unit,
        resolution=16 * EPS * np.abs(standard.exact),
        least=None if (fit.perfect and not problem.penalty) or fit.loss <= (1e-3 * CLOSE * unit) ** 2 else fit.loss,
    )


def _to_standard(coordinates: Coordinates, standard: Coordinates) -> Array | None:
    count, width = len(standard.exact), standard.basis.width
    if coordinates is standard:
        return None
    if not coordinates.scale:
        return standard.from_raw[:, :count]
    matrix = np.eye(count)  # both have the height at the means
    matrix[:width, :width] = standard.from_raw[:width, :width] / coordinates.deviations
    return matrix
