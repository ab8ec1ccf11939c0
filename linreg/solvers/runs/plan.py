"""A run with every choice made. It feeds `descent` a chunk of steps at a time, and can replay any step."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.descent import Batch, descent, random_rows, rate_at
from linreg.solvers.lasso import shrink
from linreg.solvers.loss import gradient
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.rules import Rule
from linreg.solvers.runs.rates import RunLandscape


class State(NamedTuple):
    """All that is needed to carry on from a step."""

    step: int
    theta: Array
    rule: Rule


@dataclass(frozen=True, eq=False)
class Step:
    """The update that leads from step `step` to the next. Vectors are in the run's coordinates."""

    step: int
    rows: Indices | None  # of X; None for batch descent, which uses them all
    theta: Array  # before the update
    gradient: Array  # without the lasso, which shrinks θ afterwards
    rate: float
    update: Array  # what is added to θ
    rule: Rule  # with this gradient in its state


@dataclass(frozen=True, eq=False)
class Plan:
    """The same plan always takes the same steps."""

    coordinates: Coordinates
    landscape: RunLandscape
    start: Array
    rule: Rule  # as it is before the first step
    batch_size: int | None
    learning_rate: float
    decay: float | None
    seed: int

    def advance(self, state: State, count: int) -> tuple[Array, State]:
        """θ after each of the next `count` steps, and the state reached."""
        steps, rule = range(state.step, state.step + count), copy(state.rule)
        batches, rates = self._batches(steps), map(self.rate, steps)
        path = np.array(list(descent(state.theta, batches, rule, rates, self._ridge, self.coordinates.lasso)))
        return path, State(steps.stop, path[-1].copy(), rule)

    def explain(self, state: State, step: int) -> Step:
        """Replay from an earlier state, and take one step more."""
        while state.step < step:
            state = self.advance(state, min(step - state.step, self.chunk_size))[1]
        steps, rule, rate = range(step, step + 1), copy(state.rule), self.rate(step)
        X, y, n = next(self._batches(steps))
        grad, rows = gradient(X, y, state.theta, n, self._ridge), self._rows(steps)
        # Taken from zero, so that a tiny update keeps its digits.
        update = rule.step(np.zeros_like(grad), grad, rate)
        if (lasso := self.coordinates.lasso) is not None:
            update = shrink(state.theta + update, rate * lasso) - state.theta
        drawn = None if rows is None else self.coordinates.factor.data.given_rows(rows[0])
        return Step(step, drawn, state.theta.copy(), grad, rate, update, rule)

    def rate(self, step: int) -> float:
        return rate_at(step, self.learning_rate, self.decay)

    def _rows(self, steps: range) -> Indices | None:
        row_count = len(self.coordinates.factor.data.y)
        return None if self.batch_size is None else random_rows(row_count, self.batch_size, steps, self.seed)

    def _batches(self, steps: range) -> Iterator[Batch]:
        """The factor's few rows stand for all the rows. A random batch is made of real ones."""
        coordinates, factor, rows = self.coordinates, self.coordinates.factor, self._rows(steps)
        if rows is None:
            return repeat((coordinates.A, coordinates.b, factor.total_weight), len(steps))
        data, drawn = factor.data, rows.ravel()
        X, y = data.weighted(coordinates.design(data.X[drawn]), drawn), data.weighted(data.y[drawn], drawn)
        return zip(X.reshape(*rows.shape, -1), y.reshape(rows.shape), repeat(rows.shape[1]))

    @cached_property
    def _ridge(self) -> Array | None:
        """Ridge's matrix Λ in these coordinates. Batch descent needs none: the factor has ridge's rows in it."""
        rows = self.coordinates.penalty_rows
        if self.batch_size is None or not len(rows):
            return None
        return np.asarray(rows.T @ rows / self.coordinates.factor.total_weight)

    @cached_property
    def step_cost(self) -> int:
        """About how many nanoseconds a step takes, from its size alone so that every machine agrees."""
        k, cells = len(self.start), self.coordinates.A.size
        base = 10_000 if self.coordinates.lasso is None else 15_000
        if self.batch_size is None:
            return base + cells + k * k // 10
        return base + self.batch_size * (30 + 15 * k) + (cells + k * k) // (10 if self._ridge is None else 2)

    @property
    def chunk_size(self) -> int:
        """How many steps to take between looks at the loss: about ten milliseconds' worth."""
        return max(10_000_000 // self.step_cost, 1 if self.batch_size else 8)
