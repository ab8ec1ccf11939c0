"""Arrays on their way to the browser: fewer of them, and as bytes."""

import base64

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg.charts.style import Array, Json

Indices = NDArray[np.intp]


def packed(values: ArrayLike) -> Json:
    """A matrix for the player. A vector is one column."""
    array = np.ascontiguousarray(values, dtype="<f8")
    columns = array.shape[1] if array.ndim == 2 else 1
    return {"rows": len(array), "columns": columns, "base64": base64.b64encode(array.tobytes()).decode()}


def thinned(most: int, *keys: Array) -> Indices:
    """Up to `most` rows to draw: all of them, or a fixed random choice and the extremes of each key."""
    count = len(keys[0])
    if count <= most:
        return np.arange(count)
    ends = max(1, most // (40 * len(keys)))
    ranked = (np.argpartition(key, [ends, count - ends - 1]) for key in keys)
    extremes = np.unique(np.concatenate([part for order in ranked for part in (order[:ends], order[-ends:])]))
    chosen = np.random.default_rng(0).choice(count, most, replace=False)
    return np.concatenate([chosen[~np.isin(chosen, extremes)][: most - len(extremes)], extremes])


def thinning_caption(drawn: int, count: int) -> str:
    return f"{drawn:,} of {count:,} rows drawn" if drawn < count else ""
