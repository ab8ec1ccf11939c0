"""A column as dates, with a note on each guess."""

import re

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, distinct, matches, plain_floats, strings, where
from linreg.data.columns.column_cells import ColumnCells, ParsedColumn, scattered
from linreg.data.columns.dates import Dates, digits_format, numbers_as_dates, read_dates
from linreg.data.grid import VALUE
from linreg.data.notation import Notation, Order
from linreg.data.table import Column, number_text
from linreg.notes import Note, quoted
from linreg.recipe import ColumnType

ORDERS: dict[ColumnType | None, Order] = {"day-first": "day-first", "month-first": "month-first"}
BIRTH = re.compile(r"(?i)birth|born|\bdob\b|geb(urt|oren|oorte|\b)|naissance|nacimiento|nascita|nascimento")
DATE_CELL = r"^(\d{4})-(\d\d)-(\d\d)"  # as a workbook's dates arrive
_OVER_12 = r"(1[3-9]|[23]\d)"
# The dates that a spreadsheet of the other order leaves as text, and what was typed for those that it took.
UNCONVERTED = {rf"^{_OVER_12}[-/.]\d\d?[-/.]\d": r"\2/\3/\1", rf"^\d\d?[-/.]{_OVER_12}[-/.]\d": r"\3/\2/\1"}


def as_dates(source: ColumnCells) -> ParsedColumn:
    written = source.kinds == VALUE
    cells, name = where(source.cells, written), quoted(source.name)
    notes: list[Note] = []
    if source.given and len(cells) and not are_months(source) and (numbers := plain_floats(cells)) is not None:
        notation = Notation(date_digits=digits_format(numbers))
        days = numbers_as_dates(numbers, notation.date_digits)
        return ParsedColumn(Column(source.name, "date", scattered(days, written), notation=notation))
    if not source.given:
        cells, notes = _unswapped(source, cells)
    found = read_dates(cells, ORDERS.get(source.given), past=bool(BIRTH.search(source.name)))
    notes += order_notes(source, found)
    if found.short_years:
        years = " to ".join(map(str, sorted({*found.short_years})))
        notes.append(source.note("short-years", f"In {name}, read two-digit years as {years}."))
    if found.converted:
        text = f"In {name}, converted the times in other zones to {found.notation.zone.upper()}."
        notes.append(source.note("zones", text))
    column = Column(source.name, "date", scattered(found.values, written), notation=found.notation)
    return ParsedColumn(column, tuple(notes))


def order_notes(source: ColumnCells, found: Dates) -> list[Note]:
    """A note if the other order of day and month would read the column too."""
    if not (found.ambiguous and (order := found.notation.order)):
        return []
    other: Order = "month-first" if order == "day-first" else "day-first"
    days = [read_dates(strings([found.ambiguous]), each, found.notation).values[0] for each in (order, other)]
    taken, instead = np.array(days).astype("datetime64[D]")
    text = f"In {quoted(source.name)}, read {quoted(found.ambiguous)} {order}, as {taken}."
    remedy = source.read_as(other, f"Read it {other}")
    return [source.note("date-order", f"{text} Read {other} it would be {instead}.", remedy)]


def are_months(source: ColumnCells) -> bool:
    """Whether the cells are like 03.2021, which only its leading zero tells from a number."""
    head = where(source.cells.slice(0, FEW), source.kinds[:FEW] == VALUE)
    if not (matches(head, spellings.MONTH_POINT_YEAR).all() and matches(head, "^0").any()):
        return False
    return bool(matches(where(source.cells, source.kinds == VALUE), spellings.MONTH_POINT_YEAR).all())


def as_compact_dates(source: ColumnCells, values: Array) -> ParsedColumn | None:
    """Numbers like 20210304 or 202103 as dates, if the column's name says so or too many fit for chance."""
    for part in (values[:FEW], values):  # the first few rule out most columns
        known = part[~np.isnan(part)]
        if not len(known) or not any((np.abs(known / size - 1950) < 150).all() for size in (100, 10_000)):
            return None
    notation = Notation(date_digits=digits_format(known))
    days = numbers_as_dates(values, notation.date_digits)
    by_name = re.search(r"(?i)date|datum|日期", source.name)
    # 202001 to 202009 could as well count something, and gives the same fit.
    by_numbers = len(np.unique(known)) > 3 and (known[0] > 1e7 or len(np.unique(known // 100)) > 1)
    if (np.isnan(days) != np.isnan(values)).any() or not (by_name or by_numbers):
        return None
    parts = "a year, a month and a day" if known[0] > 1e7 else "a year and a month"
    text = f"Read {quoted(source.name)} as dates: {number_text(known.min())} is {parts}."
    notes = () if by_name else (source.note("date-order", text, source.read_as("number", "Read it as numbers")),)
    return ParsedColumn(Column(source.name, "date", days, notation=notation), notes)


def _unswapped(source: ColumnCells, cells: Cells) -> tuple[Cells, list[Note]]:
    """A spreadsheet that expects the other order swaps day and month up to the 12th, and leaves the rest as text."""
    if any(matches(part, rf"^\d{{4}}-\d\d-{_OVER_12}").any() for part in (cells.slice(0, FEW), cells)):
        return cells, []
    converted = matches(cells, DATE_CELL)
    if converted.all() or not converted.any():
        return cells, []
    texts, name = distinct(where(cells, ~converted))[0], quoted(source.name)
    for pattern, typed in UNCONVERTED.items():
        if matches(texts, pattern).all():
            seen = f"In {name}, the dates after the 12th are written in another way than the others"
            if len(texts) < max(3, len(distinct(where(cells, converted))[0]) / 4):
                return cells, [source.note("date-order", f"{seen}. Check that their day and month are not swapped.")]
            text = f"{seen}, so a spreadsheet had swapped day and month. Swapped them back."
            note = source.note("date-order", text, source.read_as("date", "Leave them as they are"))
            return pc.replace_substring_regex(cells, DATE_CELL, typed), [note]
    return cells, []
