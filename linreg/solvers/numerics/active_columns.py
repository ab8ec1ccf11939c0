"""Least squares on a set of columns that gains or loses one at a time, without starting afresh for each.

It keeps orthonormal axes Q that span the active columns, and the coefficients B that make each axis: Q = XB.
Then (XᵀX)⁻¹ = BBᵀ, and a change of one column costs a few products of a matrix with a vector.
"""

import numpy as np

from linreg.aliases import Array
from linreg.solvers.lasso import Line
from linreg.solvers.numerics.arrays import EPS

WORST_GROWTH = 1e3  # of B, beyond which taking a column out of it would leave too few digits


class ActiveColumns:
    """For columns and a y no longer than 1, and n = 1. `rounding_error` is the length of each column's."""

    def __init__(self, X: Array, y: Array, rounding_error: Array) -> None:
        self._columns, self._y, self._rounding_error = np.ascontiguousarray(X.T), y, rounding_error
        rows, width = X.shape
        self._Q, self._B = np.zeros((min(rows, width), rows)), np.zeros((min(rows, width), width))  # an axis a row
        self._P = np.zeros_like(self._B)  # each column's part along each axis
        self._count = 0
        self._active = np.zeros(width, dtype=bool)
        self._spanned = np.zeros(width, dtype=bool)  # the active columns, and those known to be made of them
        self._forget()

    def _forget(self) -> None:
        """The lines are sums with a term for each axis. `_summed` counts the terms that are in them so far."""
        zeros = np.zeros(len(self._columns))
        self._summed, self._w, self._pull = 0, Line(zeros, zeros), Line(self._columns.dot(self._y), zeros)

    def solve(self, force: Array) -> tuple[Line, Line]:
        new, self._summed = slice(self._summed, self._count), self._count
        B, P, w, pull = self._B[new], self._P[new], self._w, self._pull
        position, drift = self._Q[new].dot(self._y), B.dot(force)
        self._w = Line(w.at_zero + position.dot(B), w.slope - drift.dot(B))
        self._pull = pull = Line(pull.at_zero - position.dot(P), pull.slope + drift.dot(P))
        nothing = self._spanned | (np.abs(pull.at_zero) < 32 * EPS)
        return self._w, Line(np.where(nothing, 0.0, pull.at_zero), pull.slope)

    def add(self, column: int) -> bool:
        Q, B = self._Q[: self._count], self._B[: self._count]
        self._spanned[column] = True
        along = self._P[: self._count, column].copy()
        rest = self._columns[column] - along.dot(Q)
        if rest.dot(rest) < 0.5:  # much has cancelled, and what rounding left along the axes now matters
            again = Q.dot(rest)
            along, rest = along + again, rest - again.dot(Q)
        parts, length = -along.dot(B), rest.dot(rest) ** 0.5
        parts[column] = 1
        if self._count == len(self._Q) or length <= np.abs(parts).dot(self._rounding_error):
            return False
        self._Q[self._count], self._B[self._count] = rest / length, parts / length
        self._P[self._count] = self._columns.dot(self._Q[self._count])
        self._active[column] = True
        self._count += 1
        return True

    def remove(self, column: int) -> None:
        Q, B, P = self._Q[: self._count], self._B[: self._count], self._P[: self._count]
        self._forget()
        self._active[column] = False
        self._spanned = self._active.copy()
        self._count -= 1
        size = np.linalg.norm(B[:, column])
        if size > WORST_GROWTH:
            axes, triangle = np.linalg.qr(self._columns[self._active].T)
            Q[:-1], B[:-1, self._active] = axes.T, np.linalg.inv(triangle).T
            P[:-1] = (self._columns @ axes).T
        else:
            # Reflect the axes so that only the last needs this column.
            mirror = B[:, column].copy()
            mirror[-1] += np.copysign(size, mirror[-1])
            for matrix in (Q, B, P):
                matrix -= np.outer(mirror, 2 / mirror.dot(mirror) * mirror.dot(matrix))
        B[:, column] = 0
