"""Reading arrays in blocks, and measuring them without overflow."""

from collections.abc import Iterator

import numpy as np

from linreg.aliases import Array

EPS = float(np.finfo(np.float64).eps)
SAMPLE_ROWS = 255  # enough to find the middle of a column


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Runs of rows that fit in the processor's cache, yet are tall enough to be worth a matrix product."""
    size = max(32_000 // columns, min(8 * columns, 4000))
    return (slice(start, min(start + size, rows)) for start in range(0, rows, size))


def lengths(values: Array, axis: int = 0) -> Array:
    """Euclidean lengths along an axis, right even where the squares would overflow or vanish."""
    if values.size > 50_000:  # hypot is safe, but ten times slower than adding squares
        vectors = np.moveaxis(values, axis, -1)
        with np.errstate(over="ignore"):
            found = np.asarray(np.sqrt(np.vecdot(vectors, vectors)))
        if ((found > 1e-120) & (found < 1e120)).all():
            return found
    return np.asarray(np.hypot.reduce(values, axis=axis, initial=0.0))
