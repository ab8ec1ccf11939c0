"""Which rows a model can use. Each of the others is counted once, under the first reason against it."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from linreg.aliases import Mask, RowNumbers
from linreg.data.columns.levels import level_finder
from linreg.data.table import Column, Table, number_text, read_only
from linreg.model.shapes import PLAIN, Shape
from linreg.notes import Note, counted, quoted

LEVELS_NAMED = 10


class RowFilter:
    """It starts without the rows that the table itself leaves out. `prefix` goes in front of their reasons."""

    def __init__(self, table: Table, prefix: str = "") -> None:
        self.rows, self.numbered = table.rows, table.numbered
        self.kept = np.ones(len(self.rows), dtype=bool)
        self.reasons: dict[str, RowNumbers] = {}
        self.notes: list[Note] = []
        groups = defaultdict(list)
        for row, reason in table.left_out.items():
            groups[prefix + reason].append(row)
        for reason, rows in groups.items():
            self.drop_silently(np.isin(self.rows, rows), reason)  # the table has its own notes on them

    @property
    def used(self) -> Mask | slice:
        """An index for the rows that got through, which copies nothing when all did."""
        return self.kept if self.reasons else slice(None)

    def drop_missing(self, column: Column) -> None:
        missing = np.isnan(column.values)
        if missing.any():
            for fault, rows in column.missing_reasons.items():
                self.drop(missing & np.isin(self.rows, rows), column, fault)
            self.drop(missing, column, "is empty")

    def drop_undefined(self, column: Column, shape: Shape) -> None:
        """The rows whose value cannot take the shape, as 0 has no logarithm."""
        if shape is not PLAIN:
            self.drop(
                shape.is_undefined(column.values), column, f"is {shape.undefined_for}, and so has no {shape.noun}"
            )

    def recoded_like(self, column: Column, model: Column) -> Column:
        """Another table's column, with the name, kind and levels of the one that the model was fitted to."""
        if model.kind != "text":
            if column.kind != model.kind:
                self.drop(self.kept.copy(), column, f"is not a {model.kind}")
            return replace(model, values=column.values)
        # A column of levels such as 1, 2 and 3A reads as numbers in a file that lacks the last.
        present = np.flatnonzero(~np.isnan(column.values))
        found, which = np.unique(column.values[present], return_inverse=True)
        labels = [column.levels[int(value)] if column.levels else number_text(value) for value in found]
        find, code = level_finder(model.levels), {level: place for place, level in enumerate(model.levels)}
        codes = np.array([code.get(find(label) or "") for label in labels], dtype=np.float64)
        values = np.full(len(self.rows), np.nan)
        values[present] = codes[which]
        for unseen in np.flatnonzero(np.isnan(codes))[:LEVELS_NAMED]:
            fault = f"is {quoted(labels[unseen])}, a level that the fit has not seen"
            self.drop(column.values == found[unseen], column, fault)
        self.drop(np.isnan(values), column, "is another level that the fit has not seen")
        return replace(model, values=values)

    def drop_silently(self, faulty: Mask, reason: str) -> RowNumbers:
        """Leave rows out without a note. Returns those of them that were still in."""
        rows: RowNumbers = self.rows[faulty & self.kept]
        if len(rows):
            # A reason can come twice, since two long names may be cut to the same text.
            self.reasons[reason] = read_only(np.append(self.reasons.get(reason, rows[:0]), rows))
            self.kept &= ~faulty
        return rows

    def drop(self, faulty: Mask, column: Column, fault: str) -> None:
        """Leave rows out, with a note that names the column."""
        reason = f"{quoted(column.name)} {fault}"
        rows = self.drop_silently(faulty, reason)
        if len(rows):
            share = f"{len(rows):,} of {counted(len(self.rows), 'row')}"
            text = f"Left out {share}, where {reason}: {self.numbered(rows)}."
            self.notes.append(Note("left-out", text, tuple(rows.tolist()), (column.name,)))
