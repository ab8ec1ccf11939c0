"""What rows are called. Inside linreg a row is known by its number, but a data frame's user knows it by its label."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from linreg.aliases import RowNumbers
from linreg.notes import Refusal, listed, quoted


@dataclass(frozen=True, eq=False)
class RowNames:
    index: Any = None  # a pandas Index, whose first label is that of row 1. None: rows go by their numbers

    @property
    def are_numbers(self) -> bool:
        return self.index is None or (self.index.dtype.kind in "iu" and not self.index.hasnans)

    def labels(self, rows: RowNumbers | Sequence[int]) -> list[Any]:
        """As the frame has them."""
        numbers = np.asarray(rows, dtype=np.int64)
        return list((numbers if self.index is None else self.index[numbers - 1]).tolist())

    def cells(self, rows: RowNumbers | Sequence[int]) -> list[Any]:
        """As a table or JSON holds them: all whole numbers, or else all text."""
        return self.labels(rows) if self.are_numbers else [*map(label_text, self.labels(rows))]

    def of(self, row: int) -> str:
        """As a sentence names it: 4, “Oslo” or 2024-03-01."""
        (label,) = self.labels([row])
        return quoted(label) if isinstance(label, str) else label_text(label)

    def numbered(self, rows: RowNumbers | Sequence[int], most: int = 8) -> str:
        """'row 4', 'rows 4, 7 and 9'."""
        return f"{'row' if len(rows) == 1 else 'rows'} {listed(map(self.of, rows), len(rows), most)}"

    def number(self, label: Hashable) -> Any:
        """The number of the one row with this label."""
        if self.index is None:
            return label
        try:
            places = np.atleast_1d(np.arange(len(self.index))[self.index.get_loc(label)])
        except (KeyError, TypeError):
            places = np.empty(0, np.int64)
        name = quoted(label_text(label))
        if not len(places):
            known = self.numbered(range(1, len(self.index) + 1), 4)
            raise Refusal(f"There is no row {name}. Rows go by the frame's index, which has {known}.")
        if len(places) > 1:
            raise Refusal(f"{len(places):,} rows are called {name}. Give each its own label, as reset_index() does.")
        return int(places[0]) + 1


BY_NUMBER = RowNames()


def label_text(label: object) -> str:
    if isinstance(label, tuple):
        return f"({', '.join(map(label_text, label))})"
    return str(label).removesuffix(" 00:00:00") if isinstance(label, date) else str(label)
