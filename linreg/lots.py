"""A row's lot is a random number, the same one every time.

The rows with the lowest lots are held out, and the rank of a row's lot gives its fold.
"""

import numpy as np
from numpy.typing import NDArray

from linreg.aliases import Indices

FOLDS = 10

Lots = NDArray[np.uint64]


def draw_lots(count: int) -> Lots:
    """Those of the first `count` rows. The jump keeps them independent of data that was generated from seed 0."""
    return np.random.PCG64(0).jumped().random_raw(count)


def folds_by_lot(lots: Lots) -> Indices:
    """The rank of each lot, modulo 10."""
    folds = np.empty(len(lots), dtype=np.intp)
    folds[np.argsort(lots)] = np.arange(len(lots)) % FOLDS
    return folds
