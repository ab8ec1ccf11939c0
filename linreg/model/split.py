"""Which rows are held out of a fit. A row is known by its number, so that every model is judged on the same ones."""

import numpy as np

from linreg.aliases import Indices, RowNumbers
from linreg.lots import Lots, draw_lots, folds_by_lot


def held_out_rows(rows: RowNumbers, share: float) -> RowNumbers:
    """That share of `rows`, which are all of a table's before any is added, dropped or found unusable."""
    count = round(share * len(rows))
    if count in (0, len(rows)):
        return rows[:count]
    lots = draw_lots(len(rows))
    return np.asarray(rows[lots < np.partition(lots, count)[count]])


def folds_of_rows(training: RowNumbers, rows: RowNumbers) -> Indices:
    return folds_by_lot(lots_of_rows(training, rows))


def lots_of_rows(training: RowNumbers, rows: RowNumbers) -> Lots:
    """Each training row's lot. `rows` are the table's before any edit, and an added row draws its lot after them."""
    places = np.searchsorted(rows, training)
    added = ~np.isin(training, rows)
    places[added] = len(rows) + np.arange(added.sum())
    return draw_lots(len(rows) + added.sum())[places]
