"""The update rules. Each turns a gradient into what is added to θ, and hands on what it remembers."""

from collections.abc import Callable

import numpy as np

from linreg.aliases import Array

Memory = tuple[Array, ...]
Update = Callable[[Array, float, Memory, int], tuple[Array, Memory]]

BETA = 0.9  # how much of its velocity momentum keeps, and Adam of its mean gradient
BETA_SQUARE = 0.999  # how much of its mean squared gradient Adam keeps

# The names of what each rule remembers. All of it starts at zero.
REMEMBERS = {"plain": (), "momentum": ("velocity",), "adam": ("mean", "square")}


def plain(gradient: Array, rate: float, memory: Memory, step: int) -> tuple[Array, Memory]:
    """θ ← θ − α∇J"""
    return -rate * gradient, ()


def momentum(gradient: Array, rate: float, memory: Memory, step: int) -> tuple[Array, Memory]:
    """v ← 0.9 v + ∇J,  θ ← θ − αv"""
    velocity = BETA * memory[0] + gradient
    return -rate * velocity, (velocity,)


def adam(epsilon: float) -> Update:
    """θ ← θ − α m / (√s + ε), where m and s are running means of ∇J and of its square."""

    def update(gradient: Array, rate: float, memory: Memory, step: int) -> tuple[Array, Memory]:
        mean = BETA * memory[0] + (1 - BETA) * gradient
        square = BETA_SQUARE * memory[1] + (1 - BETA_SQUARE) * (gradient * gradient)
        # Both start at zero, so early on they are too small by a known factor.
        size = np.sqrt(square / (1 - BETA_SQUARE ** (step + 1))) + epsilon
        return -rate / (1 - BETA ** (step + 1)) * mean / size, (mean, square)

    return update


def choose_update(rule: str, epsilon: float) -> Update:
    return {"plain": plain, "momentum": momentum, "adam": adam(epsilon)}[rule]
