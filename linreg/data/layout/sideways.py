"""A table written sideways: each row is a variable, named in its first cell."""

import numpy as np

from linreg.data.cells import strings
from linreg.data.grid import BLANK, VALUE, WORD, Grid, classified
from linreg.data.layout.outline import NEARBY, Outline
from linreg.data.layout.spans import Span
from linreg.notes import Note, Remedy

MOST_CELLS = 100_000


def turned(outline: Outline, span: Span) -> Grid | None:
    """The table turned upright, if it has no header, and a few named rows of many more values."""
    grid = outline.grid
    rows = outline.data_in(span.start, span.stop)
    header = span.header
    if header is not None and outline.values[header] and len(rows) == 1:  # 0, 1, 2 over one row is no header
        rows, header = np.array([header, rows[0]]), None
    if header is not None or grid.reading.header_row is not None or not 2 <= len(rows) <= NEARBY:
        return None
    kinds = grid.kinds[rows]
    first = int((kinds != BLANK).any(axis=0).argmax())
    named = (kinds[:, first] == WORD).all() and len({grid.cell(row, first) for row in rows.tolist()}) == len(rows)
    # After the name there may be a unit.
    worded = (kinds[:, first + 2 :] == WORD).all(axis=0).any()
    wide = (kinds == VALUE).sum(axis=1).min() > max(len(rows), 2)
    if worded or not (named and wide and kinds.size <= MOST_CELLS):
        return None
    columns, kinds = classified([strings(grid.row(row)[first:]) for row in rows.tolist()])
    text = "The table is written sideways, so each of its rows was read as a column, and rows are numbered across."
    note = Note("sideways", text, remedies=(Remedy("Read it as it stands", {"header_row": 0}),))
    stored = None if grid.stored is None else grid.stored[rows, first:].T
    notes = (*grid.notes, note)
    return Grid(
        columns, kinds, grid.reading, first + 1, stored, notes=notes, sheets=grid.sheets, code_pages=grid.code_pages
    )
