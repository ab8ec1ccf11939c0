"""A column's cells as the user wrote them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from linreg.aliases import RowNumbers
from linreg.data.cells import Cells, joined, strings, to_arrow


@dataclass(frozen=True, eq=False)
class Written:
    """Cells go by row number, so they stay right when rows are added or picked out."""

    rows: RowNumbers = field(default_factory=lambda: np.empty(0, np.int64))
    cells: Cells = field(default_factory=lambda: strings([]))
    corrections: Mapping[int, str | None] = field(default_factory=dict)  # None: set to a number, as by dragging

    def at(self, rows: RowNumbers) -> Cells:
        """The cells of these rows, with a null for one that was never text."""
        start = int(np.searchsorted(self.rows, rows[0])) if len(rows) else 0
        if not self.corrections and np.array_equal(self.rows[start : start + len(rows)], rows):  # as in an export
            return joined([self.cells.slice(start, len(rows))]).combine_chunks()
        if not (len(self.rows) or self.corrections):
            return pa.nulls(len(rows), pa.string())
        places = np.searchsorted(self.rows, rows)
        known = places < len(self.rows)
        known[known] = self.rows[places[known]] == rows[known]
        first, last = (places[known].min(), places[known].max()) if known.any() else (0, -1)
        # Pick from one null, the stretch of cells that is wanted, and the corrections.
        picks = np.where(known, places - first + 1, 0)
        typed: list[str] = []
        for index in np.flatnonzero(np.isin(rows, [*self.corrections])):
            text = self.corrections[rows[index]]
            picks[index] = 0 if text is None else last - first + 2 + len(typed)
            typed.append(text or "")
        pool = joined([pa.nulls(1, pa.string()), self.cells.slice(first, last - first + 1), strings(typed)])
        return pool.combine_chunks().take(to_arrow(picks))
