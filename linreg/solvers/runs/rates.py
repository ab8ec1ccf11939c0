"""The automatic learning rate and its decay, from the shape of the loss."""

from dataclasses import dataclass
from functools import cached_property
from math import log

from linreg.aliases import Array
from linreg.notes import rounded
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.numerics.problem import Problem
from linreg.solvers.rules import RULES, Rule
from linreg.solvers.runs.distance import CLOSE, NEAR

HORIZON = 35_000  # the steps in which an automatic decay should have let a run arrive


@dataclass(eq=False)
class RunLandscape:
    """The `Landscape` that one run meets."""

    coordinates: Coordinates
    batch_size: int | None
    flattest: float
    steepest: float
    residual: float
    noise: float

    @cached_property
    def steepest_batch(self) -> float | None:
        """A few rows curve more steeply than all of them, and the longest row most. Finding it reads the rows."""
        return None if self.batch_size is None else self.steepest + self.coordinates.steepest_row / self.batch_size


def landscape_of(
    problem: Problem, coordinates: Coordinates, batch_size: int | None, start: Array | None = None
) -> RunLandscape:
    """With no `start`, the run starts from the zero line."""
    noise = (2 * problem.exact.loss) ** 0.5
    flattest, steepest, residual = coordinates.flattest, coordinates.steepest, coordinates.residual_size(start)
    return RunLandscape(coordinates, batch_size, flattest, steepest, residual, noise)


def rate_limit(problem: Problem, rule: str, scale: bool, orthonormal: bool = True) -> float | None:
    return RULES[rule]().limit(problem.coordinates(scale, orthonormal).steepest)


def safe_rate(problem: Problem, rule: str, scale: bool, batch_size: int | None, orthonormal: bool = True) -> float:
    return RULES[rule]().safe_rate(landscape_of(problem, problem.coordinates(scale, orthonormal), batch_size))


def automatic_decay(rule: Rule, rate: float, landscape: RunLandscape, y_deviation: float) -> float:
    """The τ of α / (1 + t/τ): as fast a decay as still lets the run arrive.

    Along the flattest direction the gap to the answer falls by the share `reach` in the first step, and so by the
    factor exp(reach · τ · ln(1 + t/τ)) in t steps.
    """
    reach = rate * rule.gain(landscape) * landscape.flattest
    fall_needed = landscape.residual / max(NEAR**0.5 * landscape.noise, CLOSE * y_deviation)
    steady = (log(max(fall_needed, 1)) + 3) / max(reach, 1e-12)  # steps, were there no decay
    horizon = min(20 * steady, HORIZON)
    decay = steady / 5
    while decay * log(1 + horizon / decay) < steady and decay < 10 * HORIZON:
        decay *= 1.2
    return max(rounded(min(decay, 10 * HORIZON), 2), rule.shortest_decay)
