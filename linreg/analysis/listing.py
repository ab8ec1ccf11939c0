"""Tables that go out: the user's own columns, with linreg's beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from linreg.aliases import Indices, RowNumbers
from linreg.data import Column, Table
from linreg.data.table import unique


def beside(table: Table, added: Sequence[Column]) -> Table:
    """The row numbers, the table, and more columns. Where a name clashes, the user's column keeps it."""
    columns = (*table.columns, *added, Column("Row", "number", table.rows.astype(np.float64)))
    *rest, row = (replace(c, name=n) for c, n in zip(columns, unique(c.name for c in columns), strict=True))
    return Table((row, *rest), table.rows, reading=table.reading)


def some_rows(table: Table, places: Indices) -> Table:
    columns = tuple(replace(column, values=column.values[places]) for column in table.columns)
    return Table(columns, table.rows[places], reading=table.reading)


def labels(name: str, rows: RowNumbers, labelled: Mapping[str, RowNumbers]) -> Column:
    """A text column, from the numbers of the rows that each label goes on."""
    codes = np.full(len(rows), np.nan)
    for code, numbers in enumerate(labelled.values()):
        codes[np.searchsorted(rows, numbers)] = code
    return Column(name, "text", codes, tuple(labelled))
