"""A column of cells in, a typed column out, with a note on whatever could be read another way."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from linreg.aliases import Array, Mask, RowNumbers
from linreg.data import spellings
from linreg.data.cells import FEW, Cells, among, distinct, matches, plain_floats, strings, where
from linreg.data.columns.dates import Order, numbers_as_dates, read_dates, read_times
from linreg.data.columns.levels import read_levels
from linreg.data.columns.numbers import DecimalMark, is_currency, read_numbers
from linreg.data.grid import BLANK, MARK, VALUE, WORD, Kinds, classified
from linreg.data.table import Column, named, number_text, numbered
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import ColumnType, Reading

MARKS: dict[ColumnType | None, DecimalMark] = {"decimal-point": "point", "decimal-comma": "comma"}
ORDERS: dict[ColumnType | None, Order] = {"day-first": "day-first", "month-first": "month-first"}
TYPES: dict[DecimalMark | None, ColumnType] = {None: "number", "point": "decimal-point", "comma": "decimal-comma"}
HOURS = "hours"
TEXTS_NAMED = 5


@dataclass(frozen=True, eq=False)
class ColumnCells:
    """A column before it has a type."""

    name: str
    cells: Cells
    kinds: Kinds
    rows: RowNumbers
    stored: Mask | None  # as in the grid
    unit: str  # from a row of units
    reading: Reading
    likely: DecimalMark = "point"  # where its own cells leave the mark open

    @property
    def given(self) -> ColumnType | None:
        return dict(self.reading.types).get(self.name)

    def marked_missing(self) -> Mask:
        """The cells that hold one of the user's own missing marks, where -99 also stands for -99.0."""
        if not self.reading.missing:
            return np.zeros(len(self.kinds), dtype=bool)
        marks = [mark.strip().lower() for mark in self.reading.missing if mark.strip()]
        zeros = [point + "0" * count for point in ".," for count in range(7)]
        marks += [mark + end for mark in marks if re.fullmatch(r"-?\d+", mark) for end in zeros]
        return among(pc.utf8_lower(self.cells), marks)

    def note(self, kind: str, text: str, other: tuple[ColumnType, str] | None = None) -> Note:
        """A note on this column, perhaps with another type to read it as, and the label for that."""
        types = [pair for pair in self.reading.types if pair[0] != self.name]
        remedies = (Remedy(other[1], {"types": (*types, (self.name, other[0]))}),) if other else ()
        return Note(kind, text, columns=(self.name,), remedies=remedies)


@dataclass(frozen=True, eq=False)
class ParsedColumn:
    column: Column
    notes: tuple[Note, ...] = ()
    ambiguous: str = ""  # a cell whose decimal mark its own column does not settle


def read_column(source: ColumnCells) -> ParsedColumn:
    """Numbers, dates or times, if most cells that are not missing are that; or else text."""
    source = replace(source, kinds=np.where(source.marked_missing(), np.int8(MARK), source.kinds))
    values, words = (int(np.count_nonzero(source.kinds == kind)) for kind in (VALUE, WORD))
    readers: list[Callable[[ColumnCells], ParsedColumn]] = []
    if source.given in ("date", *ORDERS) or (not source.given and values > words and _are_months(source)):
        readers = [_as_dates]
    elif source.given != "text" and (source.given or values > words or not source.kinds.any()):
        readers = [_as_numbers, _as_dates, _as_times]
    for reader in readers:
        parsed = reader(source)
        if source.given or not values or 2 * np.count_nonzero(~np.isnan(parsed.column.values)) > values + words:
            return _with_missing_reasons(parsed, source)
    return _with_missing_reasons(_as_text(source, mixed=2 * values >= max(words, 1)), source)


def read_like(column: Column, texts: Sequence[str], missing: Sequence[str]) -> tuple[Array, Mask]:
    """Typed cells as a column of numbers or dates would read them, and which of them it could not."""
    if not texts:
        return np.empty(0), np.empty(0, dtype=bool)
    (cells,), kinds = classified([strings(texts)])
    wanted = (kinds[:, 0] >= VALUE) & ~among(cells, missing)
    cells, values = where(cells, wanted), np.full(len(texts), np.nan)
    if column.kind == "date":
        tries = [read_dates(cells, ORDERS.get(column.type)).values]
    else:
        # The last that reads a cell decides: the column's own mark, where that fits.
        tries = [read_times(cells)] if column.unit == HOURS else []
        marks: list[DecimalMark] = ["comma", "point", MARKS.get(column.type, "point")]
        tries += [read_numbers(cells, mark, mark, column.unit).values for mark in marks]
    for found in tries:
        values[wanted] = np.where(np.isfinite(found), found, values[wanted])
    return values, wanted & np.isnan(values)


def _are_months(source: ColumnCells) -> bool:
    """Whether the cells are like 03.2021, which only its leading zero tells from a number."""
    head = where(source.cells.slice(0, FEW), source.kinds[:FEW] == VALUE)
    if not (matches(head, spellings.MONTH_POINT_YEAR).all() and matches(head, "^0").any()):
        return False
    return bool(matches(where(source.cells, source.kinds == VALUE), spellings.MONTH_POINT_YEAR).all())


def _as_numbers(source: ColumnCells) -> ParsedColumn:
    written = source.kinds >= VALUE if source.given else source.kinds == VALUE
    stored = written & (False if source.stored is None else source.stored)
    written &= ~stored
    found = read_numbers(where(source.cells, written), MARKS.get(source.given) or source.reading.decimal, source.likely)
    values = _scattered(found.values, written)
    values[stored] = plain_floats(where(source.cells, stored))
    values[np.isinf(values)] = np.nan
    if not (source.given or found.unit) and (dates := _as_compact_dates(source, values)):
        return dates

    name, notes = quoted(source.name), []
    if found.ambiguous and found.decimal:
        other: DecimalMark = "comma" if found.decimal == "point" else "point"
        cell = strings([found.ambiguous])
        taken, instead = (number_text(read_numbers(cell, mark, mark).values[0]) for mark in (found.decimal, other))
        text = f"In {name}, read {quoted(found.ambiguous)} as {taken}. With a decimal {other} it would be {instead}."
        notes.append(source.note("decimal-mark", text, (TYPES[other], f"Read it as {instead}")))
    if found.unit == "%":
        notes.append(source.note("unit", f"Read the percentages in {name} as fractions: 50% is 0.5."))
    elif found.unit:
        notes.append(source.note("unit", f"Read {name} as numbers, without their {quoted(found.unit)}."))
    if is_currency(found.unit):
        dashes = (source.kinds == MARK) & ~source.marked_missing()
        dashes[dashes] = matches(where(source.cells, dashes), f"^(?:{spellings.ACCOUNTING_ZERO})$")
        if dashes.any():
            values[dashes] = 0
            notes.append(_dash_note(source, dashes))
    column = Column(source.name, "number", values, unit=found.unit or source.unit, type=TYPES[found.decimal])
    return ParsedColumn(column, tuple(notes), found.ambiguous)


def _as_compact_dates(source: ColumnCells, values: Array) -> ParsedColumn | None:
    """Numbers like 20210304 as dates, if the column's name says so or too many fit for chance."""
    for part in (values[:FEW], values):  # the first few rule out most columns
        if not len(part) or (np.abs(part - 2e7) > 1e6).any() or np.isnan(part).all():
            return None
    days = numbers_as_dates(values)
    by_name = re.search(r"(?i)date|datum|日期", source.name)
    if (np.isnan(days) != np.isnan(values)).any() or not (by_name or len(np.unique(days)) > 3):
        return None
    text = f"Read {quoted(source.name)} as dates: {number_text(np.nanmin(values))} is a year, a month and a day."
    notes = () if by_name else (source.note("date-order", text, ("number", "Read it as numbers")),)
    return ParsedColumn(Column(source.name, "date", days, type="date"), notes)


def _dash_note(source: ColumnCells, dashes: Mask) -> Note:
    dash = str(source.cells[int(dashes.argmax())].as_py())
    text = f"In {quoted(source.name)}, read {quoted(dash)} as 0, which the accounting format writes so."
    remedy = Remedy("Take it as missing", {"missing": (*source.reading.missing, dash)})
    return Note("missing-code", text, tuple(source.rows[dashes].tolist()), (source.name,), (remedy,))


def _as_dates(source: ColumnCells) -> ParsedColumn:
    written = source.kinds == VALUE
    cells = where(source.cells, written)
    if source.given and len(cells) and not _are_months(source) and (numbers := plain_floats(cells)) is not None:
        return ParsedColumn(Column(source.name, "date", _scattered(numbers_as_dates(numbers), written), type="date"))
    found = read_dates(cells, ORDERS.get(source.given))
    name, notes = quoted(source.name), []
    if found.ambiguous and found.order:
        other: Order = "month-first" if found.order == "day-first" else "day-first"
        days = [read_dates(strings([found.ambiguous]), order).values[0] for order in (found.order, other)]
        taken, instead = np.array(days).astype("datetime64[D]")
        text = (
            f"In {name}, read {quoted(found.ambiguous)} {found.order}, as {taken}. Read {other} it would be {instead}."
        )
        notes.append(source.note("date-order", text, (other, f"Read it {other}")))
    if found.short_years:
        notes.append(source.note("short-years", f"In {name}, read two-digit years as 1969 to 2068."))
    return ParsedColumn(
        Column(source.name, "date", _scattered(found.values, written), type=found.order or "date"), tuple(notes)
    )


def _as_times(source: ColumnCells) -> ParsedColumn:
    values = np.where(source.kinds == VALUE, read_times(source.cells), np.nan)
    note = source.note("unit", f"Read the times in {quoted(source.name)} as hours: 1:30 is 1.5.")
    return ParsedColumn(Column(source.name, "number", values, unit=HOURS), (note,))


def _as_text(source: ColumnCells, mixed: bool) -> ParsedColumn:
    written = (source.kinds != BLANK) & ~source.marked_missing()
    found = read_levels(where(source.cells, written))
    name, notes = quoted(source.name), []
    if found.merged:
        pairs = listed(f"{quoted(spelling)} as {quoted(level)}" for spelling, level in found.merged)
        notes.append(source.note("spellings", f"In {name}, merged spellings of the same level: {pairs}."))
    if mixed and not source.given:
        text = f"Read {name} as text, since too few of its cells are numbers or dates of one format."
        notes.append(source.note("mixed", text, ("number", "Read it as numbers")))
    return ParsedColumn(
        Column(source.name, "text", _scattered(found.values, written), found.levels, type="text"), tuple(notes)
    )


def _scattered(values: Array, places: Mask) -> Array:
    """The values at their places, and NaN between them."""
    if len(values) == len(places):
        return values
    spread = np.full(len(places), np.nan)
    spread[places] = values
    return spread


def _with_missing_reasons(parsed: ParsedColumn, source: ColumnCells) -> ParsedColumn:
    """The column with what stood in each of its missing cells, and a note on those that are no usual mark."""
    unread = np.isnan(parsed.column.values) & (source.kinds != BLANK)
    if not unread.any():
        return parsed
    kind, rows, notes = parsed.column.kind, source.rows[unread], parsed.notes
    texts, which = distinct(where(source.cells, unread))
    common = np.argsort(-np.bincount(which), kind="stable")[:TEXTS_NAMED].tolist()
    missing_reasons = {f"is {quoted(texts[index].as_py())}": rows[which == index] for index in common}
    if len(texts) > TEXTS_NAMED:
        missing_reasons["is missing" if kind == "text" else f"is something else that is not a {kind}"] = rows[
            ~np.isin(which, common)
        ]
    if kind != "text" and (odd := unread & (source.kinds != MARK)).any():
        rows, examples = (
            source.rows[odd],
            distinct(where(source.cells, odd).slice(0, FEW))[0][:TEXTS_NAMED].to_pylist(),
        )
        cells = f"{counted(len(rows), 'cell')} in {quoted(source.name)}"
        text = f"Could not read {cells} like its other {kind}s: {named(examples)}, in {numbered(rows)}."
        notes += (
            replace(source.note("odd-cells", text, ("text", "Read the column as text")), rows=tuple(rows.tolist())),
        )
    return replace(parsed, column=replace(parsed.column, missing_reasons=missing_reasons), notes=notes)
