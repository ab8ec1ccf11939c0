"""The one pass over the rows: the triangle R of the matrix M = [1 U y], for which RᵀR = MᵀM.

U is the working columns, and each row of M is multiplied by the root of its weight. There are two ways to R:
a fast one that squares the condition number, taken only where that is harmless, and QR.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg.aliases import Array, Indices
from linreg.solvers.closed_form import qr_triangle
from linreg.solvers.numerics.arrays import blocks
from linreg.solvers.numerics.basis import Basis
from linreg.solvers.numerics.frames import Labels
from linreg.solvers.numerics.row_weights import RowWeights, weighted

SMALL_CELLS = 20_000
WORST_CONDITION = 1e4  # of the scaled MᵀM, which then still gives 12 digits
LEAST_UNEXPLAINED = 1e-5  # share of yᵀy, below which a subtraction leaves the residual too few digits


@dataclass(frozen=True, eq=False)
class WorkingRows:
    """[1 U y], made a block of rows at a time. The ones are there only with an intercept."""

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

    def blocks(self, spans: Iterable[slice] | None = None) -> Iterator[Array]:
        """The only place where the factor reads the rows. Each block overwrites the one before, and none is longer."""
        buffer = None
        for rows in spans or blocks(self.row_count, self.columns):
            if buffer is None:
                buffer = np.ones((rows.stop, self.columns), order="F")
            block = buffer[: rows.stop - rows.start]
            X = self.given_X[rows if self.used is None else self.used[rows]]
            self.basis.columns(X, out=block[:, self.intercept : -1])
            np.subtract(self.y[rows], self.y_shift, out=block[:, -1])
            if self.weights is not None:
                block[:, : self.intercept] = 1
                block *= np.sqrt(self.weights[rows, None])
            yield block


def triangle(data: WorkingRows, gram: Array | None = None) -> Array:
    """`gram` is MᵀM, if that is at hand."""
    if data.small or data.row_count < data.columns:
        return _by_qr(data)
    if gram is None:
        gram = np.zeros((data.columns, data.columns))
        for block in data.blocks():
            gram += block.T @ block
    fast = _by_cholesky(data, gram)
    return _by_qr(data) if fast is None else fast


def grams_by_group(data: WorkingRows, groups: Indices, count: int) -> Array:
    """MᵀM for each group of rows. Sorting a block at a time is far faster than picking each group from all the rows."""
    size = max(64_000 // data.columns, 2048)
    spans = [slice(start, min(start + size, data.row_count)) for start in range(0, data.row_count, size)]
    grams, groups = np.zeros((count, data.columns, data.columns)), groups.astype(np.min_scalar_type(count))
    for rows, block in zip(spans, data.blocks(spans), strict=True):
        in_order = block.T.take(np.argsort(groups[rows], kind="stable"), axis=1)
        ends = np.bincount(groups[rows], minlength=count).cumsum()
        for gram, start, end in zip(grams, [0, *ends], ends, strict=False):
            gram += in_order[:, start:end] @ in_order[:, start:end].T
    return grams


def _by_qr(data: WorkingRows) -> Array:
    # The triangle of some rows stands for those rows, so triangles can be stacked and reduced again.
    stack: list[Array] = []
    for block in data.blocks():
        if len(stack) == 8:
            stack = [qr_triangle(np.vstack(stack))]
        stack.append(qr_triangle(block))
    return stack[0] if len(stack) == 1 else qr_triangle(np.vstack(stack))


def _by_cholesky(data: WorkingRows, gram: Array) -> Array | None:
    size = np.sqrt(gram.diagonal())
    if not ((size > 1e-120) & (size < 1e120)).all():
        return None
    scaled = gram[:-1, :-1] / np.outer(size[:-1], size[:-1])
    spectrum = np.linalg.eigvalsh(scaled)
    if spectrum[0] * WORST_CONDITION < spectrum[-1]:
        return None

    R = np.zeros_like(gram)
    R[:-1, :-1] = upper = np.linalg.cholesky(scaled).T * size[:-1]
    w = np.linalg.solve(scaled, gram[:-1, -1] / size[:-1]) / size[:-1]
    R[:-1, -1] = upper @ w
    unexplained = gram[-1, -1] - R[:-1, -1] @ R[:-1, -1]
    if unexplained < LEAST_UNEXPLAINED * gram[-1, -1]:
        # A near-perfect fit: measure the residuals themselves, and take out what the columns still explain.
        products = np.zeros(data.columns)
        for block in data.blocks():
            block[:, -1] -= block[:, :-1] @ w
            products += block[:, -1] @ block
        missed = upper @ (np.linalg.solve(scaled, products[:-1] / size[:-1]) / size[:-1])
        R[:-1, -1] += missed
        unexplained = max(products[-1] - missed @ missed, 0.0)
    R[-1, -1] = np.sqrt(unexplained)
    return R
