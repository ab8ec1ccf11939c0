"""A column on its way to a type: the cells that go in, and the values and notes that come out."""

from dataclasses import dataclass, replace

import numpy as np

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data.cells import Cells
from linreg.data.grid import Kinds
from linreg.data.row_names import BY_NUMBER, RowNames
from linreg.data.table import Column
from linreg.notes import Note, Remedy
from linreg.recipe import ColumnType, DecimalMark, Reading


@dataclass(frozen=True, eq=False)
class ColumnCells:
    name: str
    cells: Cells
    kinds: Kinds
    rows: RowNumbers
    stored: Mask  # the cells that a workbook holds as numbers
    unit: str  # from a row of units
    reading: Reading
    likely: DecimalMark = "point"  # where its own cells leave the mark open
    quotes_text: bool = False  # as in the grid
    like: Column | None = None  # in a second file, the first file's column of this name
    row_names: RowNames = BY_NUMBER

    @property
    def given(self) -> ColumnType | None:
        return dict(self.reading.types).get(self.name)

    @property
    def missing(self) -> tuple[str, ...]:
        """The user's own marks for a missing value in this column."""
        own = [mark for name, mark in self.reading.missing_in if name == self.name]
        return (*self.reading.missing, *own, *(self.like.notation.missing if self.like else ()))

    def note(self, kind: str, text: str, *remedies: Remedy) -> Note:
        return Note(kind, text, columns=(self.name,), remedies=remedies)

    def read_as(self, kind: ColumnType, label: str) -> Remedy:
        others = [pair for pair in self.reading.types if pair[0] != self.name]
        return Remedy(label, {"types": (*others, (self.name, kind))})


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    column: Column
    notes: tuple[Note, ...] = ()
    ambiguous: str = ""  # a cell whose decimal mark its own column does not settle
    suggested: DecimalMark | None = None  # the mark that the sizes of its numbers speak for

    def with_notes(self, *notes: Note) -> "ParsedColumn":
        return replace(self, notes=(*self.notes, *notes))


def taking_as_missing(reading: Reading, column: str, label: str, *marks: str) -> Remedy:
    return Remedy(label, {"missing_in": (*reading.missing_in, *((column, mark) for mark in marks))})


def scattered(values: Array, places: Mask) -> Array:
    """The values at their places, and NaN between them."""
    if len(values) == len(places):
        return values
    spread = np.full(len(places), np.nan)
    spread[places] = values
    return spread
