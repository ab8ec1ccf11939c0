"""Which rows are held out of a fit. A row is known by its number, so that every model is judged on the same ones."""

import numpy as np

from linreg.aliases import RowNumbers


def held_out_rows(rows: RowNumbers, share: float) -> RowNumbers:
    """That share of `rows`, which are all of a table's before any is added, dropped or found unusable."""
    count = round(share * len(rows))
    if count in (0, len(rows)):
        return rows[:count]
    # Each row draws a lot. The jump keeps this stream apart from that of any seed, which may have made the data.
    lots = np.random.PCG64(0).jumped().random_raw(len(rows))
    return np.asarray(rows[lots < np.partition(lots, count)[count]])
