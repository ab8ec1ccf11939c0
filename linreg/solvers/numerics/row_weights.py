"""Weights for rows: Σ vᵢ (yᵢ − ŷᵢ)² in place of Σ (yᵢ − ŷᵢ)².

Multiplying a row, its y and its 1 by √v turns its squared error into the weighted one. So the formulas are given
such rows, and need not know about weights.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.aliases import Array, Indices
from linreg.notes import Refusal, counted
from linreg.solvers.numerics.arrays import SAMPLE_ROWS
from linreg.solvers.numerics.validation import as_numbers, require_finite


@dataclass(frozen=True, eq=False)
class RowWeights:
    values: Array  # v, for the rows that are used. Their mean is 1, so that their unit changes neither λ nor a rate
    unit: float  # v times this is the weights as they were given
    used: Indices | None  # the rows whose weight is above 0, unless all are

    @cached_property
    def typical_rows(self) -> Indices:
        """A few of the given rows, each as often as its share of the weight."""
        places = np.searchsorted(self.values.cumsum(), (np.arange(SAMPLE_ROWS) + 0.5) * len(self.values) / SAMPLE_ROWS)
        return places if self.used is None else self.used[places]


def as_weights(weights: ArrayLike, rows: int) -> Array:
    """One weight for each row, none of them negative."""
    weights = as_numbers(weights, "weights")
    if weights.shape not in ((rows,), (rows, 1)):
        raise Refusal(f"X has {counted(rows, 'row')}, so weights must have shape ({rows},), not {weights.shape}.")
    weights = weights.reshape(rows)
    require_finite(weights, "weights")
    if (weights < 0).any():
        row = np.argmax(weights < 0)
        raise Refusal(f"weights has {weights[row]:g} at row {row}, counting from 0. A weight cannot be negative.")
    return weights


def row_weights(given: ArrayLike, rows: int) -> RowWeights:
    weights = as_weights(given, rows)
    if (largest := weights.max()) == 0:
        raise Refusal("Every weight is 0, so there is nothing to fit.")
    used = None if weights.all() else np.flatnonzero(weights)
    values = (weights if used is None else weights[used]) / largest  # their sum could overflow
    mean = values.mean()
    values /= mean
    np.maximum(values, np.finfo(float).tiny, out=values)  # none is lost to underflow
    return RowWeights(values, float(mean * largest), used)


def weighted(rows: Array, weights: Array | None) -> Array:
    """Each row of a vector or a matrix, times the root of its weight."""
    return rows if weights is None else np.asarray((rows.T * np.sqrt(weights)).T)
