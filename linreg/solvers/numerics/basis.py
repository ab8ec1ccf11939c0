"""The working columns: the same model as the raw powers of x, in numbers that do not cancel.

Each column of X is shifted to u = (x − shift) / unit before it is raised to its powers. The powers of the
years 1990 to 2020 all point the same way; the powers of the same years as −1 to 1 do not.
"""

from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.numerics.arrays import SAMPLE_ROWS
from linreg.solvers.numerics.row_weights import RowWeights


@dataclass(frozen=True, eq=False)
class Basis:
    degree: tuple[int, ...]
    shift: Array
    unit: Array  # powers of two, so that dividing by them is exact

    @cached_property
    def width(self) -> int:
        return sum(self.degree)

    @cached_property
    def owner(self) -> Indices:
        """The column of X that each working column is a power of."""
        return np.repeat(np.arange(len(self.degree)), self.degree)

    @cached_property
    def first(self) -> Indices:
        """Where each column of X has its first power."""
        return np.searchsorted(self.owner, np.arange(len(self.degree)))

    @cached_property
    def curves(self) -> tuple[tuple[int, slice], ...]:
        """Each column of X that has several powers, and where they are."""
        return tuple((j, slice(self.first[j], self.first[j] + d)) for j, d in enumerate(self.degree) if d > 1)

    def columns(self, X: Array, out: Array | None = None) -> Array:
        """u, u², ... for each column of X in turn."""
        if not self.curves:
            return np.subtract(X, self.shift, out=out)
        if out is None:
            out = np.empty((len(X), self.width), order="F")
        u = np.array(X, dtype=float, order="F")
        u -= self.shift
        u /= self.unit
        out[:, self.first] = u
        for j, span in self.curves:
            power = first = u[:, j]
            for higher in out.T[span][1:]:
                power = np.multiply(power, first, out=higher)
        return out

    def raw(self) -> "Basis":
        """The powers of x itself."""
        return Basis(self.degree, np.zeros_like(self.shift), np.ones_like(self.unit))

    @cached_property
    def to_raw(self) -> Array:
        """The matrix that turns (coefficients, constant) of the working columns into (coef, intercept)."""
        return self._substitution(1 / self.unit, -self.shift / self.unit)

    @cached_property
    def from_raw(self) -> Array:
        """The inverse of `to_raw`."""
        return self._substitution(self.unit, self.shift)

    def working_coef(self, coef: Array) -> Array:
        """From raw coefficients, or from each row of a stack of them."""
        return coef @ self.from_raw[:-1, :-1].T if self.curves else coef

    def _substitution(self, slope: Array, offset: Array) -> Array:
        """Column by column, (slope·t + offset)ᵏ written out in powers of t, with the constant last."""
        matrix = np.eye(self.width + 1)
        matrix[-1, self.first] = offset
        for j, span in self.curves:
            places = [-1, *range(span.start, span.stop)]
            for k in range(1, len(places)):
                for i in range(k + 1):
                    matrix[places[i], places[k]] = comb(k, i) * slope[j] ** i * offset[j] ** (k - i)
        return matrix


def choose_basis(X: Array, degree: tuple[int, ...], intercept: bool, weights: RowWeights | None) -> Basis:
    # Without an intercept nothing could make up for a shift.
    shift = middle(X, weights) if intercept else np.zeros(len(degree))
    unit, used = np.ones(len(degree)), slice(None) if weights is None or weights.used is None else weights.used
    for j, d in enumerate(degree):
        if d > 1:
            unit[j] = np.ldexp(1.0, np.frexp(np.abs(X[used, j] - shift[j]).max())[1])
    return Basis(degree, shift, unit)


def middle(values: Array, weights: RowWeights | None) -> Array:
    """The median of a few rows. Being one of the values, it shifts a constant column to exactly zero."""
    sample = values[:: len(values) // SAMPLE_ROWS + 1] if weights is None else values[weights.typical_rows]
    return np.asarray(np.sort(sample, axis=0)[len(sample) // 2])
