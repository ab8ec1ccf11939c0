"""Which rows of a large table to draw."""

import numpy as np

from linreg.aliases import Array, Indices


def thinned(most: int, *keys: Array) -> Indices:
    """Up to `most` rows to draw: all of them, or a fixed random choice and the extremes of each key."""
    count = len(keys[0])
    if count <= most:
        return np.arange(count)
    ends = max(1, most // (40 * len(keys)))
    extremes = np.unique(np.concatenate([_greatest(sign * key, ends) for key in keys for sign in (-1, 1)]))
    chosen = np.random.default_rng(0).choice(count, most, replace=False)
    return np.concatenate([chosen[~np.isin(chosen, extremes)][: most - len(extremes)], extremes])


def _greatest(key: Array, count: int) -> Indices:
    # Whatever is among the greatest of all is at least as great as those of a few, which leaves little to sort.
    few = key[:: max(1, len(key) // 10_000)]
    places = np.flatnonzero(~(key < np.partition(few, -count)[-count]))
    return places[np.argpartition(key[places], -count)[-count:]]


def thinning_caption(drawn: int, count: int) -> str:
    return f"{drawn:,} of {count:,} rows drawn" if drawn < count else ""
