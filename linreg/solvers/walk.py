"""The one loop of gradient descent, for every rule and batch size."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.coordinates import Coordinates, gradient
from linreg.solvers.rules import REMEMBERS, Memory, choose_update


class State(NamedTuple):
    """All that is needed to carry on from a step."""

    step: int
    theta: Array
    memory: Memory


@dataclass(frozen=True, eq=False)
class Step:
    """The update that leads from step `step` to the next. Vectors are in the run's coordinates."""

    step: int
    rows: Indices | None  # of X; None for batch descent, which uses them all
    theta: Array  # before the update
    gradient: Array
    rate: float
    update: Array  # what is added to θ
    velocity: Array | None = None  # momentum's, with this gradient in it
    mean: Array | None = None  # Adam's running means, with this gradient in them and before bias correction
    square: Array | None = None


@dataclass(frozen=True, eq=False)
class Walk:
    """A method with every choice made. The same walk always takes the same steps."""

    coordinates: Coordinates
    start: Array
    rule: str
    batch_size: int | None
    learning_rate: float
    decay: float | None
    epsilon: float  # Adam's
    seed: int

    def begin(self) -> State:
        return State(0, self.start, tuple(np.zeros_like(self.start) for _ in REMEMBERS[self.rule]))

    def advance(self, state: State, count: int) -> tuple[Array, State, Array, Array]:
        """Take `count` steps. Gives θ after each, the state reached, and the last gradient and update."""
        first, theta, memory = state
        rule, pull = choose_update(self.rule, self.epsilon), self._penalty_pull
        path = np.empty((count, len(theta)))
        for step, (A, b, rows) in enumerate(self._batches(first, count), first):
            slope = gradient(A, b, theta, rows)
            if pull is not None:
                slope += pull.dot(theta)
            update, memory = rule(slope, self.rate(step), memory, step)
            path[step - first] = theta = theta + update
        return path, State(first + count, theta, memory), slope, update

    def explain(self, state: State, step: int) -> Step:
        """Replay from an earlier state, and take one step more."""
        while state.step < step:
            state = self.advance(state, min(step - state.step, self.stretch))[1]
        _, after, slope, update = self.advance(state, 1)
        memory = dict(zip(REMEMBERS[self.rule], after.memory, strict=True))
        return Step(step, self.rows(step, 1), state.theta.copy(), slope, self.rate(step), update, **memory)

    def rate(self, step: int) -> float:
        return self.learning_rate if self.decay is None else self.learning_rate / (1 + step / self.decay)

    def rows(self, first: int, count: int) -> Indices | None:
        """The rows drawn for `count` steps. The raw stream is the same in any NumPy, and can skip ahead."""
        if self.batch_size is None:
            return None
        stream = np.random.PCG64(self.seed).advance(first * self.batch_size)
        return (stream.random_raw(count * self.batch_size) % self.coordinates.factor.rows).astype(np.intp)

    def _batches(self, first: int, count: int) -> Iterator[tuple[Array, Array, int]]:
        """What each step takes its gradient on, and how many rows that stands for."""
        space, rows = self.coordinates, self.rows(first, count)
        if rows is None:
            return repeat((space.A, space.b, space.factor.rows), count)
        table, size = space.factor.table, len(rows) // count
        design = space.design(table.X[rows]).reshape(count, size, -1)
        return zip(design, table.y[rows].reshape(count, size), repeat(size))

    @cached_property
    def _penalty_pull(self) -> Array | None:
        """Ridge's Hessian, for sampled rows. The factor that batch descent uses has ridge's rows in it."""
        penalty = self.coordinates.penalty
        if self.batch_size is None or not len(penalty):
            return None
        return np.asarray(penalty.T @ penalty / self.coordinates.factor.rows)

    @cached_property
    def effort(self) -> int:
        """About how many nanoseconds a step takes, from its size alone so that every machine agrees."""
        k, bowl = len(self.start), self.coordinates.A.size
        if self.batch_size is None:
            return 10_000 + bowl + k * k // 10
        return 10_000 + self.batch_size * (30 + 15 * k) + (bowl + k * k) // (2 if len(self.coordinates.penalty) else 10)

    @property
    def stretch(self) -> int:
        """How many steps to take between looks at the loss: about ten milliseconds' worth."""
        return max(10_000_000 // self.effort, 1 if self.batch_size else 8)
