"""Each row draws a lot, the same one every time. The lots decide which rows are held out, and each row's fold."""

import numpy as np
from numpy.typing import NDArray

from linreg.aliases import Indices

FOLDS = 10

Lots = NDArray[np.uint64]


def draw_lots(count: int) -> Lots:
    """For the first so many rows. The jump keeps this stream apart from any seed's, which may have made the data."""
    return np.random.PCG64(0).jumped().random_raw(count)


def folds_by_lot(lots: Lots) -> Indices:
    """The rank of each lot, modulo 10."""
    folds = np.empty(len(lots), dtype=np.intp)
    folds[np.argsort(lots)] = np.arange(len(lots)) % FOLDS
    return folds
