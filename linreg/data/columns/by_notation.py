"""Cells read as a column that is already known: a correction, a typed value, or a column of a second file."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array, Mask
from linreg.data import spellings
from linreg.data.cells import Cells, among_marks, matches, where
from linreg.data.columns.dates import numbers_as_dates, read_dates
from linreg.data.columns.numbers import SCALES, is_currency, read_numbers
from linreg.data.columns.remarks import without_remarks
from linreg.data.columns.times import read_times
from linreg.data.notation import Notation
from linreg.data.table import Column
from linreg.recipe import DecimalMark


def read_by_notation(column: Column, cells: Cells) -> tuple[Array, Mask]:
    """For numbers or dates: the values, and which cells are neither readable nor a mark for a missing value."""
    notation, values = column.notation, np.full(len(cells), np.nan)
    wanted = ~among_marks(cells, notation.missing)
    if is_currency(notation.unit):
        values[wanted & matches(cells, f"^(?:{spellings.ACCOUNTING_ZERO})$")] = 0
    wanted &= ~matches(cells, f"^$|{spellings.MISSING}")
    for read in _readers(column):
        if wanted.any():
            values[wanted] = read(where(cells, wanted))
            wanted &= ~np.isfinite(values)
        if not wanted.any():  # choosing the next reader can take a pass over the whole column
            break
    values[wanted | np.isin(values, notation.codes)] = np.nan
    return values, wanted


def lacks_scale(column: Column, cells: Cells) -> Mask:
    """The bare numbers, in a column such as one of percentages where 10 could be 10% or 1000%."""
    if not SCALES.fullmatch(column.notation.unit):
        return np.zeros(len(cells), dtype=bool)
    return matches(cells, spellings.NUMBER) & ~matches(cells, "[%％]|^[0.,]+$")


def _readers(column: Column) -> Iterator[Callable[[Cells], Array]]:
    """The ways to read a cell, the column's own first."""
    notation = column.notation
    if column.kind == "date":
        if notation.date_digits:
            yield lambda cells: numbers_as_dates(read_numbers(cells, "point", "point").values, notation.date_digits)
        yield lambda cells: read_dates(cells, notation.order, notation).values
        return
    marks: list[DecimalMark] = ["comma", "point"] if notation.decimal == "comma" else ["point", "comma"]
    for mark in marks:
        yield partial(_numbers, column, mark, notation)
    if notation.clock:
        yield lambda cells: read_times(cells, notation)
    elif not _stated_unit(column) and not (np.abs(column.values) > 1).any():
        for mark in marks:  # a column of fractions, as a workbook keeps its percentages
            yield partial(_numbers, column, mark, Notation(unit="%"))


def _numbers(column: Column, mark: DecimalMark, notation: Notation, cells: Cells) -> Array:
    if notation.remarks:
        cells = without_remarks(cells)
    if not notation.unit:
        # A unit that the header states may be repeated. If it states none, a currency may be given.
        unit = re.escape(_stated_unit(column)) or spellings.CURRENCY
        cells = pc.replace_substring_regex(cells, rf"^([-(]?)(?:{unit}) ?|(\d)[{spellings.THIN}]?(?:{unit})$", r"\1\2")
    return read_numbers(cells, mark, mark, notation).values


def _stated_unit(column: Column) -> str:
    """The column's unit, or else the one in a name such as weight (kg)."""
    in_name = re.search(r"[(\[]([^\d\s()\[\].,+-][^()\[\]]*)[)\]]$", column.name)
    return column.unit or (in_name[1] if in_name else "")
