"""The Gram matrix MᵀM, and how to keep its digits.

Forming MᵀM squares M's condition number. That is harmless unless the other columns nearly make up some column: a near
twin, a high power, or the y of a near-perfect fit. So each such column is first replaced by what the others leave of
it. That is M times a matrix T, the preconditioner. If C is the Cholesky triangle of (MT)ᵀ(MT), then the few rows of
CT⁻¹ stand for M. T need only be roughly right, so it can come from a sample.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.arrays import EPS

WORST_CONDITION = 1e4  # of the scaled Gram matrix, which then still gives 12 digits
WORST_GROWTH = 100  # of a column's rounding error, on the way through T and back
LEAST_SHARE = 1e-13  # of a column's square. What a Gram matrix says is left of it below this is rounding


@dataclass(frozen=True, eq=False)
class Preconditioner:
    T: Array
    inverse: Array

    @cached_property
    def replaced(self) -> Indices:
        """The columns that T changes. There are often only one or two."""
        return np.flatnonzero(np.count_nonzero(self.T, axis=0) > 1)

    @cached_property
    def _weights(self) -> Array:
        return self.T.T[self.replaced]

    def apply(self, block: Array) -> None:
        """block ← block T"""
        block.T[self.replaced] = self._weights @ block.T

    def growth(self, sizes: Array) -> float:
        """How many times over it can magnify rounding, in columns of these lengths."""
        forth, back = (matrix * sizes[:, None] / sizes for matrix in (self.T, self.inverse))
        return float(np.sqrt((forth**2).sum(axis=0) @ back**2).max())


@dataclass(frozen=True, eq=False)
class Gram:
    matrix: Array  # (MT)ᵀ(MT)
    preconditioner: Preconditioner | None

    def divided_by(self, weight: float) -> "Gram":
        return replace(self, matrix=self.matrix / weight)

    @cached_property
    def _sizes(self) -> Array:
        """The length of each of M's own columns."""
        squares = self.matrix.diagonal().copy()
        if self.preconditioner:
            inverse = self.preconditioner.inverse[:, self.preconditioner.replaced]
            squares[self.preconditioner.replaced] = (inverse * (self.matrix @ inverse)).sum(axis=0)
        return np.sqrt(squares)

    @cached_property
    def in_range(self) -> bool:
        """Whether no square has overflowed or vanished. All that follows needs this."""
        return bool(self._sizes.min() > 1e-120 and self._sizes.max() < 1e120)

    @cached_property
    def _lengths(self) -> Array:
        """Of MT's columns. Of a dependent one only rounding is left, and that counts as unrelated to the others."""
        return np.asarray(np.sqrt(self.matrix.diagonal() + (2 * EPS * self._sizes) ** 2))

    @cached_property
    def _scaled(self) -> Array:
        scaled: Array = self.matrix / self._lengths / self._lengths[:, None]
        np.fill_diagonal(scaled, 1)
        return scaled

    @cached_property
    def keeps_digits(self) -> bool:
        if self.preconditioner and not self.preconditioner.growth(self._sizes) < WORST_GROWTH:
            return False
        return _condition_is_under(WORST_CONDITION, self._scaled)

    def triangle(self) -> Array:
        """M's own."""
        upper: Array = np.linalg.cholesky(self._scaled).T * self._lengths
        if self.preconditioner:
            replaced = self.preconditioner.replaced
            upper[:, replaced] = upper @ self.preconditioner.inverse[:, replaced]
        return qr_triangle(upper) if np.tril(upper, -1).any() else upper

    def new_preconditioner(self, allowance: float = 1.0) -> Preconditioner:
        """Keep about as many columns as have half the worst condition, times the allowance. Replace the rest."""
        old, sizes = self.preconditioner, self._sizes
        own = self.matrix if old is None else old.inverse.T @ self.matrix @ old.inverse  # MᵀM, roughly
        scaled = own / sizes / sizes[:, None]
        order, upper = _pivoted_cholesky(scaled)
        scaled, count = scaled[np.ix_(order, order)], len(order)
        kept = count - 1
        while kept > 1 and not _condition_is_under(allowance * WORST_CONDITION / 2, scaled[:kept, :kept]):
            kept = max(kept - 1 - (count - kept) // 4, 1)
        # With ones on its diagonal, the triangle's inverse takes from each column what those before it explain.
        upper /= upper.diagonal()[:, None]
        T, inverse = np.eye(count), np.eye(count)
        T[:, kept:] = np.linalg.solve(upper, T[:, kept:])
        inverse[:, kept:] = np.vstack([-T[:kept, kept:] @ upper[kept:, kept:], upper[kept:, kept:]])
        # Back from columns of length 1 in that order, to the columns as they are.
        places, units = np.ix_(*[np.argsort(order)] * 2), sizes / sizes[:, None]
        return Preconditioner(T[places] * units, inverse[places] * units)


def _condition_is_under(limit: float, scaled: Array) -> bool:
    """Far faster than finding the eigenvalues: Cholesky fails just where one of them is not positive."""
    direction = scaled[np.argmax(np.vecdot(scaled, scaled))]
    for _ in range(3):  # the power method, for about the greatest eigenvalue
        direction = scaled @ (direction / (direction @ direction) ** 0.5)
    greatest = (direction @ direction) ** 0.5
    try:
        np.linalg.cholesky(scaled - greatest / limit * np.eye(len(scaled)))
    except np.linalg.LinAlgError:
        return False
    return True


def _pivoted_cholesky(scaled: Array) -> tuple[Indices, Array]:
    """An order of the columns, and their triangle. The next is the one that those before it explain least."""
    left, rows = np.ones(len(scaled)), np.zeros_like(scaled)
    order = np.zeros(len(scaled), dtype=np.intp)
    # y goes late. Taken early, it would leave a little of many columns to be replaced, in place of itself alone.
    priority = np.append(np.ones(len(scaled) - 1), 0.01)
    for i in range(len(order)):
        order[i] = j = np.argmax(left * priority)
        if left[j] > LEAST_SHARE:
            rows[i] = (scaled[j] - rows[:i, j] @ rows[:i]) / left[j] ** 0.5
            left -= rows[i] ** 2
        else:
            rows[i, j] = 1  # what is left of it is unknown, so it explains no later column
        left[j] = -np.inf
    return order, np.triu(rows[:, order])
