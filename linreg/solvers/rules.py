"""The update rules: how a gradient moves θ. Each keeps its own state, and knows which rates suit it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Protocol, Self

import numpy as np

from linreg.aliases import Array

BETA = 0.9  # how much of its velocity momentum keeps, and Adam of its mean gradient
BETA_SQUARE = 0.999  # how much of its mean squared gradient Adam keeps


class Landscape(Protocol):
    """The shape of J, from which a rule chooses its rate. Curvatures are the Hessian's eigenvalues."""

    flattest: float  # μ, the least curvature
    steepest: float  # L, the greatest
    residual: float  # √(2J) at the start
    noise: float  # √(2J) at the answer

    @property
    def steepest_batch(self) -> float | None:
        """The greatest curvature that a random batch can have. None where each step uses every row."""


class Rule:
    """A new rule needs only a `step`. It then has no known limit, and its runs are judged by what they did."""

    swing: ClassVar[int] = 40  # the steps that it takes to tell its own swings from jitter
    shortest_decay: ClassVar[float] = 0.0

    def step(self, theta: Array, grad: Array, rate: float) -> Array:
        raise NotImplementedError

    def limit(self, steepest: float) -> float | None:
        """The rate above which batch descent diverges, if there is one."""
        return None

    def contraction(self, reach: Array) -> Array | None:
        """The share of the gap to the answer that a step leaves, if known. `reach` is rate × curvature."""
        return None

    def gain(self, landscape: Landscape) -> float:
        """How many times over a steady gradient is applied."""
        return 1.0

    def safe_rate(self, landscape: Landscape) -> float:
        """1/L never overshoots, but on a round bowl it arrives in one step. 0.1/μ leaves a hundred to watch."""
        gain, batch = self.gain(landscape), landscape.steepest_batch
        rate = min(1 / landscape.steepest, 0.1 / landscape.flattest / gain)
        return rate if batch is None else min(rate, 0.8 / batch / gain)

    def tuned(self, landscape: Landscape, must_settle: bool) -> Self:
        """The rule with any constants of its own chosen for this landscape."""
        return self


@dataclass
class Plain(Rule):
    swing: ClassVar[int] = 8

    def step(self, theta: Array, grad: Array, rate: float) -> Array:
        """θ ← θ − α∇J"""
        return theta - rate * grad

    def limit(self, steepest: float) -> float:
        return 2 / steepest

    def contraction(self, reach: Array) -> Array:
        return np.abs(1 - reach)


@dataclass
class Momentum(Rule):
    velocity: Array | float = 0.0

    def step(self, theta: Array, grad: Array, rate: float) -> Array:
        """v ← βv + ∇J,  θ ← θ − αv"""
        self.velocity = BETA * self.velocity + grad
        return theta - rate * self.velocity

    def limit(self, steepest: float) -> float:
        return 2 * (1 + BETA) / steepest

    def contraction(self, reach: Array) -> Array:
        """The size of the larger root of z² − (1 + β − reach) z + β."""
        middle = np.abs(1 + BETA - reach) / 2
        return np.asarray(np.maximum(middle + np.sqrt(np.maximum(middle**2 - BETA, 0)), BETA**0.5))

    def gain(self, landscape: Landscape) -> float:
        return 1 / (1 - BETA)


@dataclass
class Adam(Rule):
    shortest_decay: ClassVar[float] = 30.0
    epsilon: float = 1e-8
    mean: Array | float = 0.0
    square: Array | float = 0.0
    steps: int = 0

    def step(self, theta: Array, grad: Array, rate: float) -> Array:
        """θ ← θ − α m̂ / (√ŝ + ε), where m and s are running means of ∇J and of its square."""
        self.steps += 1
        self.mean = BETA * self.mean + (1 - BETA) * grad
        self.square = BETA_SQUARE * self.square + (1 - BETA_SQUARE) * (grad * grad)
        # Both start at zero, so early on they are too small, by 1 − βᵗ.
        size = np.sqrt(self.square / (1 - BETA_SQUARE**self.steps)) + self.epsilon
        return theta - rate / (1 - BETA**self.steps) * self.mean / size

    def gain(self, landscape: Landscape) -> float:
        """Adam divides by the size of recent gradients. In the end that is the noise, but the start lingers."""
        return 1 / max(landscape.noise, 0.05 * landscape.residual)

    def safe_rate(self, landscape: Landscape) -> float:
        """Each coordinate moves by about the rate, whatever its gradient. This is a tenth of the way to go."""
        return float(0.1 * landscape.residual / landscape.steepest**0.5)

    def tuned(self, landscape: Landscape, must_settle: bool) -> Self:
        """With the usual tiny ε, Adam never comes to rest: as gradients shrink, so does what divides them.

        Below a larger ε it acts as momentum does, which is stable while α/ε is under 38/L.
        """
        share = 3e-3 * landscape.steepest**0.5 if must_settle else 1e-8
        return replace(self, epsilon=float(share * landscape.residual))


RULES: dict[str, type[Rule]] = {"plain": Plain, "momentum": Momentum, "adam": Adam}
