"""Tables for export: the user's own columns, with linreg's beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from linreg.aliases import Indices, RowNumbers
from linreg.data import Column, Table
from linreg.data.table import unique
from linreg.notes import Note


def with_added(table: Table, added: Sequence[Column]) -> Table:
    """The rows' names, the table, and more columns. Where a name clashes, the user's column keeps it."""
    columns = (*table.columns, *added, _row_column(table))
    names = unique(column.name for column in columns)
    *rest, row = (replace(column, name=name) for column, name in zip(columns, names, strict=True))
    return Table((row, *rest), table.rows, reading=table.reading, row_names=table.row_names)


def _row_column(table: Table) -> Column:
    names = table.row_names
    if names.index is None:
        return Column("Row", "number", table.rows.astype(np.float64))
    cells = names.cells(table.rows)
    if names.are_numbers and max(map(abs, cells)) < 1e15:  # a spreadsheet keeps no more digits
        return Column("Row", "number", np.array(cells, dtype=np.float64))
    return Column("Row", "text", np.arange(len(cells), dtype=np.float64), tuple(map(str, cells)))


def some_rows(table: Table, places: Indices) -> Table:
    columns = tuple(replace(column, values=column.values[places]) for column in table.columns)
    return Table(columns, table.rows[places], reading=table.reading, row_names=table.row_names)


def labels(name: str, rows: RowNumbers, labelled: Mapping[str, RowNumbers]) -> Column:
    """A text column, from the numbers of the rows that each label goes on."""
    codes = np.full(len(rows), np.nan)
    for code, numbers in enumerate(labelled.values()):
        codes[np.searchsorted(rows, numbers)] = code
    return Column(name, "text", codes, tuple(labelled))


def note_on_rows(kind: str, text: str, table: Table, rows: RowNumbers) -> Note:
    """The text, and then the rows that it is about."""
    return Note(kind, f"{text}: {table.numbered(rows)}.", tuple(rows.tolist()))
