"""The rows as the solver reads them: the matrix M = [1 U y], made a block at a time and never whole.

U is the working columns, and each row of M is multiplied by the root of its weight.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.numerics.arrays import blocks
from linreg.solvers.numerics.basis import Basis
from linreg.solvers.numerics.frames import Labels
from linreg.solvers.numerics.row_weights import RowWeights, weighted

SMALL_CELLS = 20_000


@dataclass(frozen=True, eq=False)
class WorkingRows:
    """The ones are there only with an intercept."""

    given_X: Array  # with any rows of weight 0
    given_y: Array
    row_weights: RowWeights | None
    basis: Basis
    y_shift: float
    intercept: bool
    labels: Labels  # of the columns of X, if the caller's had any
    epsilons: Array  # the relative rounding of each column of X that came in a coarser type than float64
    used: Indices | None  # the given rows that count, unless all do

    @property
    def weights(self) -> Array | None:
        return None if self.row_weights is None else self.row_weights.values

    @property
    def row_count(self) -> int:
        return len(self.given_y if self.used is None else self.used)

    @cached_property
    def X(self) -> Array:
        return self.given_X if self.used is None else self.given_X[self.used]

    @cached_property
    def y(self) -> Array:
        return self.given_y if self.used is None else self.given_y[self.used]

    @property
    def columns(self) -> int:
        return self.intercept + self.basis.width + 1

    @property
    def total_weight(self) -> float:
        """The n that means and the loss divide by. Rows weigh 1 on average."""
        return self.row_count

    @property
    def small(self) -> bool:
        return self.row_count * self.basis.width <= SMALL_CELLS

    def given_rows(self, rows: Indices) -> Indices:
        return rows if self.used is None else self.used[rows]

    def only(self, rows: Indices) -> "WorkingRows":
        """Some of the rows, in the same working columns, with their weights at a mean of 1 again."""
        used, weights = self.given_rows(rows), self.row_weights
        if weights is not None:
            values = weights.values[rows]
            weights = RowWeights(values / values.mean(), weights.unit * float(values.mean()), used)
        return replace(self, row_weights=weights, used=used)

    def weighted(self, values: Array, rows: Indices | slice = slice(None)) -> Array:
        """Values for these rows, each times the root of its row's weight."""
        return values if self.weights is None else weighted(values, self.weights[rows])

    def blocks(self, spans: list[slice] | None = None) -> Iterator[Array]:
        """The only place where the factor reads the rows. Each block overwrites the one before, and none is longer."""
        spans, basis = spans or list(blocks(self.row_count, self.columns)), self.basis
        # Copying is fastest in X's own layout, unless the rows are very short or the work is on columns.
        by_rows = self.given_X.flags.c_contiguous and basis.width >= 16 and not basis.curves
        buffer = np.ones((spans[0].stop, self.columns), order="C" if by_rows else "F")
        # Taking a whole block of shifts from a block is faster than repeating one short row of them.
        shifts = np.zeros_like(buffer if by_rows and self.columns < 100 else buffer[:1])
        shifts[:, self.intercept : -1], shifts[:, -1] = basis.shift[basis.owner], self.y_shift
        for rows in spans:
            block = buffer[: rows.stop - rows.start]
            X = self.given_X[rows] if self.used is None else self.given_X[self.used[rows]]
            if basis.curves:
                basis.columns(X, out=block[:, self.intercept : -1])
                block[:, -1] = self.y[rows] - self.y_shift
            else:
                block[:, self.intercept : -1], block[:, -1] = X, self.y[rows]
                block -= shifts[: len(block)]
            if self.weights is not None:
                block[:, : self.intercept] = 1
                block *= np.sqrt(self.weights[rows, None])
            yield block
