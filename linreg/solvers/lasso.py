"""The lasso: least squares with a price on the size of each coefficient.

    J(w) = ‖Xw − y‖² / 2n + λ Σ cⱼ|wⱼ|

The errors pull on each coefficient with the force xⱼ·(y − Xw) / n, and the penalty pulls back with λcⱼ however small
the coefficient is. So J is least where

    pull = λcⱼ · sign(wⱼ)   for each coefficient that is not zero (the active ones), and
    |pull| ≤ λcⱼ            for the others, which stay at exactly zero.

While the same coefficients are active with the same signs, the first line is a linear equation, and w moves along a
straight line as λ falls. The answer for every λ is found by going from one such line to the next.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from linreg.aliases import Array

TIE = 1 - 1e-12  # of columns that would join or leave together, the first goes first


class Line(NamedTuple):
    """Some numbers as they change with λ."""

    at_zero: Array
    slope: Array

    def at(self, lasso: Array | float) -> Array:
        return self.at_zero + lasso * self.slope


class ActiveColumns(Protocol):
    """Least squares on some of the columns, with the other coefficients at zero."""

    def solve(self, force: Array) -> tuple[Line, Line]:
        """The w at which each active pull is λ · force, and the pulls on the other coefficients there."""

    def add(self, column: int) -> bool:
        """False for a column that the active ones make up. It is never needed beside them."""

    def remove(self, column: int) -> None: ...


def pieces(active: ActiveColumns, price: Array) -> Iterator[tuple[float, Line, Array]]:
    """The path, from w = 0 down to λ = 0: where each straight piece ends, w along it, and w's signs. `price` is c."""
    signs, lasso = np.zeros(len(price)), np.inf
    while lasso > 0:
        w, pull = active.solve(signs * price)
        side = np.sign(pull.at_zero)
        joins = _crossing(np.abs(pull.at_zero), price - side * pull.slope)  # where |pull| grows past λc
        leaves = _crossing(-signs * w.at_zero, signs * w.slope)  # where w passes through zero
        changes = np.minimum(np.maximum(joins, leaves), lasso)
        column = int(np.argmax(changes >= TIE * changes.max()))
        lasso = float(changes[column])
        yield lasso, w, signs.copy()
        if signs[column]:
            active.remove(column)
            signs[column] = 0
        elif lasso > 0 and active.add(column):
            signs[column] = side[column]


def _crossing(excess: Array, slope: Array) -> Array:
    """The λ below which excess − λ · slope is positive, or 0 if it never is."""
    return np.where(excess > 0, excess / np.maximum(slope, 0), 0)


def shrink(theta: Array, amount: Array) -> Array:
    """What descent does after each step: move θ towards zero by `amount`, and stop there."""
    return theta - np.clip(theta, -amount, amount)
