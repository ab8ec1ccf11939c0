"""The table as understood: typed columns, and what was guessed on the way to them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from linreg.notes import Note
from linreg.recipe import Reading


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Its values are numbers, days since 1970-01-01, or indices into `levels`; NaN is missing."""

    name: str
    kind: Literal["number", "date", "text"]
    values: NDArray[np.float64]
    levels: tuple[str, ...] = ()
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: NDArray[np.int64]  # each row's number in the file, rising
    left_out: Mapping[int, str] = field(default_factory=dict)  # rows that no model uses, and why
    notes: tuple[Note, ...] = ()
    reading: Reading = field(default_factory=Reading)  # with every guess filled in
    sheets: tuple[str, ...] = ()
    tables: int = 1  # how many are stacked in this sheet
