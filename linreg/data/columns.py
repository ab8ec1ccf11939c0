"""A column of cells in, a typed column out, with a note on whatever could be read another way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg.data.cells import FEW, Cells, among, distinct, matches, plain_floats, strings, where
from linreg.data.dates import Order, numbers_as_dates, read_dates, read_times
from linreg.data.grid import BLANK, MARK, VALUE, WORD, Kinds, classified
from linreg.data.levels import read_levels
from linreg.data.numbers import Decimal, read_numbers
from linreg.data.table import Column, Floats, Mask, Rows, named, numbered, spelled
from linreg.notes import Note, Remedy, counted, listed, quoted
from linreg.recipe import ColumnType, Reading

MARKS: dict[ColumnType | None, Decimal] = {"decimal-point": "point", "decimal-comma": "comma"}
ORDERS: dict[ColumnType | None, Order] = {"day-first": "day-first", "month-first": "month-first"}
TYPES: dict[Decimal | None, ColumnType] = {None: "number", "point": "decimal-point", "comma": "decimal-comma"}
HOURS = "hours"
TEXTS_NAMED = 5


@dataclass(frozen=True, eq=False)
class Raw:
    """A column before it has a type."""

    name: str
    cells: Cells
    kinds: Kinds
    rows: Rows
    stored: Mask | None = None
    unit: str = ""  # from a row of units


@dataclass(frozen=True, eq=False)
class Typed:
    column: Column
    notes: tuple[Note, ...] = ()
    doubt: str = ""  # a cell whose decimal mark its own column does not settle


def read_column(raw: Raw, reading: Reading, likely: Decimal) -> Typed:
    given = dict(reading.types).get(raw.name)
    kinds = raw.kinds
    if reading.missing:
        kinds = np.where(_is_listed(raw, reading.missing), np.int8(MARK), kinds)
    values, words = np.count_nonzero(kinds == VALUE), np.count_nonzero(kinds == WORD)
    valued = replace(raw, kinds=kinds)

    if given in (None, "date", *ORDERS) and values:
        readers = (_as_dates,) if given else (_as_numbers, _as_dates, _as_times)
    else:
        readers = () if given == "text" or (given is None and kinds.any()) else (_as_numbers,)
    for reader in readers if given or values > words or not kinds.any() else ():
        typed = reader(valued, reading, likely, given)
        read = ~np.isnan(typed.column.values)
        if given or not values or 2 * np.count_nonzero(read) > values + words:
            return _with_gaps(typed, valued, reading, read)
    return _as_text(raw, reading, given, values / max(values + words, 1))


def read_like(column: Column, texts: Sequence[str], missing: Sequence[str]) -> tuple[Floats, Mask]:
    """Typed cells as a column of numbers or dates would read them, and which of them it could not."""
    if not texts:
        return np.empty(0), np.empty(0, dtype=bool)
    (cells,), kinds = classified([strings(texts)])
    wanted = (kinds[:, 0] >= VALUE) & ~among(cells, missing)
    cells, values = where(cells, wanted), np.full(len(texts), np.nan)
    if column.kind == "date":
        values[wanted] = read_dates(cells, ORDERS.get(column.type)).values
    else:
        # A point that cannot be a thousands separator is a decimal point in any column.
        marks = [MARKS.get(column.type), None]
        tries = [read_numbers(cells, mark, "point", column.unit).values for mark in marks]
        for found in [read_times(cells)] * (column.unit == HOURS) + tries[::-1]:
            values[wanted] = np.where(np.isfinite(found), found, values[wanted])
    return values, wanted & np.isnan(values)


def _is_listed(raw: Raw, marks: Sequence[str]) -> Mask:
    """The user's own marks, where -99 also stands for -99.0."""
    patterns = [re.escape(m.strip()) + (r"([.,]0*)?" if re.fullmatch(r"-?\d+", m) else "") for m in marks]
    pattern = "|".join(patterns).replace("\\ ", " ")
    return matches(raw.cells, f"(?i)^(?:{pattern})$") & (raw.kinds != BLANK)


def _retype(reading: Reading, name: str, kind: ColumnType, label: str) -> Remedy:
    return Remedy(label, {"types": (*(pair for pair in reading.types if pair[0] != name), (name, kind))})


def _note(kind: str, text: str, raw: Raw, *remedies: Remedy) -> Note:
    return Note(kind, text, columns=(raw.name,), remedies=remedies)


def _as_numbers(raw: Raw, reading: Reading, likely: Decimal, given: ColumnType | None) -> Typed:
    written = raw.kinds >= VALUE if given else raw.kinds == VALUE
    values = np.full(len(written), np.nan)
    if raw.stored is not None:
        values[written & raw.stored] = plain_floats(where(raw.cells, written & raw.stored))
        written &= ~raw.stored
    cells = where(raw.cells, written)
    if (
        not given
        and len(cells) > FEW
        and np.isnan(read_numbers(cells.slice(0, FEW), None, likely).values).all()
    ):
        if matches(cells.slice(0, FEW), r"\d[-/:.]\d").all():  # dates, which need not be tried to the end
            return Typed(Column(raw.name, "number", values))
    found = read_numbers(cells, MARKS.get(given) or reading.decimal, likely)
    if written.all():
        values = found.values
    else:
        values[written] = found.values
    values[np.isinf(values)] = np.nan

    name, notes = quoted(raw.name), []
    if not given and re.search(r"(?i)date|datum|日期", raw.name) and (np.abs(values - 2e7) < 1e6).all():
        dated = _as_dates(raw, reading, likely, "date")
        if not np.isnan(dated.column.values).any():
            return dated
    if found.doubt:
        other: Decimal = "comma" if found.decimal == "point" else "point"
        taken, instead = (
            spelled(read_numbers(strings([found.doubt]), m, m).values[0])
            for m in (found.decimal or other, other)
        )
        text = (
            f"In {name}, read {quoted(found.doubt)} as {taken}. With a decimal {other} it would be {instead}."
        )
        notes.append(
            _note(
                "decimal-mark", text, raw, _retype(reading, raw.name, TYPES[other], f"Read it as {instead}")
            )
        )
    if found.unit:
        text = f"Read {name} as numbers, without their {quoted(found.unit)}."
        notes.append(
            _note(
                "unit",
                f"Read the percentages in {name} as fractions: 50% is 0.5." if found.unit == "%" else text,
                raw,
            )
        )
    column = Column(raw.name, "number", values, unit=found.unit or raw.unit, type=TYPES[found.decimal])
    return Typed(column, tuple(notes), found.doubt)


def _as_dates(raw: Raw, reading: Reading, likely: Decimal, given: ColumnType | None) -> Typed:
    written = raw.kinds == VALUE
    cells, values = where(raw.cells, written), np.full(len(written), np.nan)
    if given and (numbers := plain_floats(cells)) is not None:
        values[written] = numbers_as_dates(numbers)
        return Typed(Column(raw.name, "date", np.where(np.isfinite(values), values, np.nan), type="date"))
    found = read_dates(cells, ORDERS.get(given))
    values[written] = found.values
    name, notes = quoted(raw.name), []
    if found.doubt and found.order:
        other: Order = "month-first" if found.order == "day-first" else "day-first"
        taken, instead = (
            np.datetime64(int(read_dates(strings([found.doubt]), o).values[0]), "D")
            for o in (found.order, other)
        )
        text = f"In {name}, read {quoted(found.doubt)} {found.order}, as {taken}. Read {other} it would be {instead}."
        notes.append(_note("date-order", text, raw, _retype(reading, raw.name, other, f"Read it {other}")))
    if found.short_years:
        notes.append(_note("short-years", f"In {name}, read two-digit years as 1969 to 2068.", raw))
    return Typed(Column(raw.name, "date", values, type=found.order or "date"), tuple(notes))


def _as_times(raw: Raw, reading: Reading, likely: Decimal, given: ColumnType | None) -> Typed:
    values = np.where(raw.kinds == VALUE, read_times(raw.cells), np.nan)
    text = f"Read the times in {quoted(raw.name)} as hours: 1:30 is 1.5."
    return Typed(Column(raw.name, "number", values, unit=HOURS), (_note("unit", text, raw),))


def _as_text(raw: Raw, reading: Reading, given: ColumnType | None, share_of_values: float) -> Typed:
    written = raw.kinds != BLANK
    if reading.missing:
        written &= ~_is_listed(raw, reading.missing)
    found = read_levels(where(raw.cells, written))
    values = np.full(len(written), np.nan)
    values[written] = found.values
    name, notes = quoted(raw.name), []
    if found.merged:
        pairs = listed(f"{quoted(spelling)} as {quoted(level)}" for spelling, level in found.merged)
        notes.append(_note("spellings", f"In {name}, merged spellings of the same level: {pairs}.", raw))
    if not given and share_of_values >= 1 / 3:
        text = f"Read {name} as text, since too few of its cells are numbers or dates of one format."
        notes.append(_note("mixed", text, raw, _retype(reading, raw.name, "number", "Read it as numbers")))
    column = Column(raw.name, "text", values, found.levels, type="text")
    return _with_gaps(Typed(column, tuple(notes)), raw, reading, ~np.isnan(values))


def _with_gaps(typed: Typed, raw: Raw, reading: Reading, read: Mask) -> Typed:
    """The column with what stood in each of its missing cells, and a note on those that are no usual mark."""
    unread = ~read & (raw.kinds != BLANK)
    if not unread.any():
        return typed
    kind, rows = typed.column.kind, raw.rows[unread]
    texts, which = distinct(where(raw.cells, unread))
    gaps = {}
    for index in np.argsort(-np.bincount(which), kind="stable")[:TEXTS_NAMED].tolist():
        gaps[f"is {quoted(texts[index].as_py())}"] = rows[which == index]
    if len(rest := np.setdiff1d(rows, np.concatenate([*gaps.values()]))):
        gaps["is missing" if kind == "text" else f"is something else that is not a {kind}"] = rest
    notes = typed.notes
    if kind != "text" and (odd := unread & (raw.kinds != MARK)).any():
        examples = named(distinct(where(raw.cells, odd).slice(0, FEW))[0].to_pylist()[:TEXTS_NAMED])
        cells = f"{counted(int(odd.sum()), 'cell')} in {quoted(raw.name)}"
        text = f"Could not read {cells} like its other {kind}s: {examples}, in {numbered(raw.rows[odd])}."
        remedy = _retype(reading, raw.name, "text", "Read the column as text")
        notes += (Note("odd-cells", text, tuple(raw.rows[odd].tolist()), (raw.name,), (remedy,)),)
    return replace(typed, column=replace(typed.column, gaps=gaps), notes=notes)
