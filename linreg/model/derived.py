"""Columns that were worked out from those before them: a sum, a mean, a product, a running total or another unit."""

import re
from collections.abc import Sequence

import numpy as np

from linreg.aliases import Array, Indices
from linreg.data.table import Column, Table, varies

MOST_ROWS, MOST_COLUMNS = 300, 40  # that are looked at
SPARE_ROWS = 4  # beyond one for each column, or any formula would fit


def derived_columns(table: Table, columns: Sequence[Column]) -> dict[Column, list[Column]]:
    """Each such column among these, with the ones that it comes from."""
    rows = np.flatnonzero(table.kept)[:MOST_ROWS]
    numeric = [c for c in columns if c.kind == "number" and np.isnan(c.values[rows]).mean() < 0.2]
    found: dict[Column, list[Column]] = {}
    for place, column in enumerate(numeric[1:], 1):
        earlier = [other for other in numeric[:place] if other not in found]
        values = np.column_stack([each.values[rows] for each in (*earlier, column)])
        values = values[~np.isnan(values).any(axis=1)]
        X, y = values[:, :-1], values[:, -1]
        if len(y) >= len(earlier) + SPARE_ROWS and varies(y) and np.abs(values).max() < 1e100:
            with np.errstate(all="ignore"):
                sources = _formula(X, y).tolist()
                if not sources:
                    sources = [j for j, other in enumerate(earlier) if _restates(column, y, other, X[:, j])]
            if sources:
                found[column] = [earlier[j] for j in sources]
    return found


def _formula(X: Array, y: Array) -> Indices:
    """The two or more columns whose sum, difference, mean, product or ratio is y, to its last digit."""
    slopes = _slopes(X, y)
    parts = np.abs(slopes) * X.std(axis=0) > 0.05 * y.std()
    # A sum or a difference has whole slopes, and a mean has equal ones. A product is a sum of logarithms.
    candidates = [(weights, X @ weights) for weights in (slopes.round(), parts / max(parts.sum(), 1))]
    if (positive := y > 0).sum() >= X.shape[1] + SPARE_ROWS:
        logs = np.log(np.where((X[positive] > 0).all(axis=0), X[positive], 1))
        powers = _slopes(logs, np.log(y[positive])).round()
        product = np.prod(X**powers, axis=1)
        candidates.append((powers, product * (y.sum() / product.sum())))
    last_digit = next((10.0**-digits for digits in range(9) if (y == y.round(digits)).all()), 0)
    for weights, worked_out in candidates:
        misses = np.abs(y - worked_out)
        if (
            np.count_nonzero(weights) > 1
            and (misses <= 1.5 * last_digit + 1e-6 * np.abs(y)).all()
            and misses.mean() < 0.03 * y.std()
        ):
            return np.flatnonzero(weights)
    return np.empty(0, np.intp)


def _slopes(X: Array, y: Array) -> Array:
    spread = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    return np.asarray(np.linalg.lstsq((X - X.mean(axis=0)) / spread, y - y.mean())[0] / spread)


def _restates(column: Column, y: Array, other: Column, x: Array) -> bool:
    """Whether y is the running total of x, or has a similar name and is x in another unit, squared or logged."""
    if varies(x) and np.allclose(np.diff(y), x[1:], atol=0):
        return True
    words = [set(re.findall(r"[^\W\d_]{3,}", each.name.lower())) for each in (column, other)]
    alike = words[0] & words[1] or (words[1] and other.name.lower() in column.name.lower())
    forms = [x, x**2, np.log(x)] if (x > 0).all() else [x, x**2]
    return bool(alike) and any(np.corrcoef(form, y)[0, 1] > 0.99999 for form in forms)
