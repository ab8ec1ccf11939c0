"""A run with every choice made. It feeds `descent` a chunk of steps at a time, and can replay any step."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from math import isqrt
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.descent import descent, random_rows, rate_at
from linreg.solvers.lasso import shrink
from linreg.solvers.loss import gradient
from linreg.solvers.numerics.coordinates import Coordinates
from linreg.solvers.rules import Plain, Rule
from linreg.solvers.runs.rates import RunLandscape
from linreg.solvers.runs.side_by_side import descend_pieces

_FEWEST_IN_PIECES = 128  # steps
_MOST_WORK_IN_PIECES = 2_500  # multiplications a step, past which finding the matrices costs more than it saves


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
        # The pieces do not depend on `count`, so that a replay is rounded just as the run was.
        size = self.chunk_size(state.step)
        if self._suits_pieces and size >= _FEWEST_IN_PIECES:
            path = self._in_pieces(state.theta, steps, isqrt(size // 4))
        else:
            batches, rates = zip(*self._batches(steps), repeat(self._examples)), self._rates(steps).tolist()
            path = np.array(list(descent(state.theta, batches, rule, rates, self._ridge, self.coordinates.lasso)))
        return path, State(steps.stop, path[-1].copy(), rule)

    def _in_pieces(self, theta: Array, steps: range, length: int) -> Array:
        whole = range(steps.start, steps.stop + -len(steps) % length)
        by_step = (*self._batches(whole), self._rates(whole))
        X, y, rates = (each.reshape(-1, length, *each.shape[1:]).swapaxes(0, 1) for each in by_step)
        return descend_pieces(theta, X, y, self._examples, rates, self._ridge)[: len(steps)]

    def explain(self, state: State, step: int) -> Step:
        """Replay from an earlier state, and take one step more."""
        while state.step < step:
            state = self.advance(state, min(step - state.step, self.chunk_size(state.step)))[1]
        steps, rule, rate = range(step, step + 1), copy(state.rule), self.rate(step)
        (X,), (y,) = self._batches(steps)
        grad, rows = gradient(X, y, state.theta, self._examples, self._ridge), self._rows(steps)
        # Taken from zero, so that a tiny update keeps its digits.
        update = rule.step(np.zeros_like(grad), grad, rate)
        if (lasso := self.coordinates.lasso) is not None:
            update = shrink(state.theta + update, rate * lasso) - state.theta
        drawn = None if rows is None else self.coordinates.factor.data.given_rows(rows[0])
        return Step(step, drawn, state.theta.copy(), grad, rate, update, rule)

    def rate(self, step: int) -> float:
        return float(rate_at(step, self.learning_rate, self.decay))

    def _rates(self, steps: range) -> Array:
        return np.broadcast_to(rate_at(np.arange(steps.start, steps.stop), self.learning_rate, self.decay), len(steps))

    def _rows(self, steps: range) -> Indices | None:
        row_count = len(self.coordinates.factor.data.y)
        return None if self.batch_size is None else random_rows(row_count, self.batch_size, steps, self.seed)

    def _batches(self, steps: range) -> tuple[Array, Array]:
        """Each step's X and y. The factor's few rows stand for all the rows. A random batch is made of real ones."""
        coordinates, rows = self.coordinates, self._rows(steps)
        if rows is None:
            A, b = coordinates.A, coordinates.b
            return np.broadcast_to(A, (len(steps), *A.shape)), np.broadcast_to(b, (len(steps), *b.shape))
        X, y = coordinates.rows(rows.ravel())
        return X.reshape(*rows.shape, -1), y.reshape(rows.shape)

    @property
    def _examples(self) -> float:
        """How many a step's rows stand for."""
        return self.batch_size or self.coordinates.factor.total_weight

    @property
    def _suits_pieces(self) -> bool:
        work = ((self.batch_size or len(self.coordinates.A)) + 8) * len(self.start) ** 2
        return type(self.rule) is Plain and self.coordinates.lasso is None and work <= _MOST_WORK_IN_PIECES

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

    def chunk_size(self, step: int) -> int:
        """How many steps to take before the next look at the loss. Few at first, since most runs are short."""
        nanoseconds = 80_000_000 if self._suits_pieces else 10_000_000
        return min(max(step, 64), max(nanoseconds // self.step_cost, 1 if self.batch_size else 8))
