"""A column as numbers or as times, with a note on each guess."""

from dataclasses import replace

import numpy as np

from linreg.data import spellings
from linreg.data.cells import among_marks, matches, plain_floats, strings, where
from linreg.data.columns.column_cells import ColumnCells, ParsedColumn, scattered, taking_as_missing
from linreg.data.columns.numbers import Numbers, is_currency, read_numbers
from linreg.data.columns.remarks import find_remarks, has_remark, without_remarks
from linreg.data.columns.times import TWO_PARTS, guess_clock, midnights, read_times
from linreg.data.grid import MARK, VALUE
from linreg.data.notation import Clock, Notation
from linreg.data.table import Column, number_text, row_note
from linreg.notes import Note, quoted
from linreg.recipe import ColumnType, DecimalMark

MARKS: dict[ColumnType | None, DecimalMark] = {"decimal-point": "point", "decimal-comma": "comma"}
CLOCKS: dict[ColumnType | None, Clock] = {"hours-minutes": "hours-minutes", "minutes-seconds": "minutes-seconds"}


def as_numbers(source: ColumnCells) -> ParsedColumn:
    written = (source.kinds >= VALUE if source.given else source.kinds == VALUE) & ~source.stored
    cells, mark = where(source.cells, written), MARKS.get(source.given) or source.reading.decimal
    found, notes = read_numbers(cells, mark, source.likely), []
    if (found.notation.unit or np.isnan(found.values).any()) and not found.notation.multiples:
        remarked = has_remark(cells) if source.given else find_remarks(cells)
        if remarked.any():
            found = read_numbers(without_remarks(cells), mark, source.likely)
            found = replace(found, notation=replace(found.notation, remarks=True))
            notes.append(_remarks_note(source, np.flatnonzero(written)[remarked].tolist()))
    values, notation = scattered(found.values, written), found.notation
    numbers = source.stored & (source.kinds == VALUE)
    values[numbers] = plain_floats(where(source.cells, numbers))
    values[np.isinf(values)] = np.nan

    notes += [*decimal_notes(source, found), *_unit_notes(source, notation)]
    if is_currency(notation.unit):
        dashes = (source.kinds == MARK) & ~among_marks(source.cells, source.missing)
        dashes[dashes] = matches(where(source.cells, dashes), f"^(?:{spellings.ACCOUNTING_ZERO})$")
        if dashes.any():
            values[dashes] = 0
            dash = str(source.cells[int(dashes.argmax())].as_py())
            text = f"In {quoted(source.name)}, read {quoted(dash)} as 0, which the accounting format writes so."
            remedy = taking_as_missing(source.reading, source.name, "Take it as missing", dash)
            notes.append(row_note("missing-code", lambda _: text, source.rows[dashes], source.name, remedy))
    column = Column(source.name, "number", values, unit=notation.unit or source.unit, notation=notation)
    return ParsedColumn(column, tuple(notes), found.ambiguous, found.suggested)


def decimal_notes(source: ColumnCells, found: Numbers) -> list[Note]:
    """A note if the other decimal mark would read the column too."""
    if not (found.ambiguous and found.notation.decimal):
        return []
    other: DecimalMark = "comma" if found.notation.decimal == "point" else "point"
    cell = strings([found.ambiguous])
    taken, instead = (number_text(read_numbers(cell, mark, mark).values[0]) for mark in (found.notation.decimal, other))
    text = f"In {quoted(source.name)}, read {quoted(found.ambiguous)} as {taken}."
    remedy = source.read_as("decimal-point" if other == "point" else "decimal-comma", f"Read it as {instead}")
    return [source.note("decimal-mark", f"{text} With a decimal {other} it would be {instead}.", remedy)]


def _unit_notes(source: ColumnCells, notation: Notation) -> list[Note]:
    name, notes = quoted(source.name), []
    if notation.multiples:
        text = f"Multiplied out the thousands and millions in {name}: 1.2K is 1200, and 1.2M is 1200000."
        notes.append(source.note("unit", text, source.read_as("text", "Read it as text")))
    if notation.unit == "%":
        notes.append(source.note("unit", f"Read the percentages in {name} as fractions: 50% is 0.5."))
    elif notation.unit:
        notes.append(source.note("unit", f"Read {name} as numbers, without their {quoted(notation.unit)}."))
    return notes


def _remarks_note(source: ColumnCells, places: list[int]) -> Note:
    def wording(rows: list[int]) -> str:
        example = quoted(source.cells[int(np.searchsorted(source.rows, rows[0]))].as_py())
        where = source.row_names.numbered(rows)
        return f"In {quoted(source.name)}, read cells such as {example} as their number alone: {where}."

    return row_note("remarks", wording, source.rows[places], source.name, source.read_as("text", "Read it as text"))


def as_times(source: ColumnCells) -> ParsedColumn:
    written = source.kinds == VALUE
    cells, notation = where(source.cells, written), Notation(clock=CLOCKS.get(source.given, "hours-minutes"))
    hours = read_times(cells, notation)
    text, remedies = f"Read the times in {quoted(source.name)} as hours: 1:30 is 1.5.", []
    if not source.given and (guess := guess_clock(cells, hours)) != notation:
        notation, hours = guess, read_times(cells, guess)
        if guess.day_start:
            text += " They run on past midnight, so 0:30 is 24.5."
            remedies.append(source.read_as("hours-minutes", "Start again at midnight"))
        else:
            text = f"Read the times in {quoted(source.name)} as hours, and 45:00 as 45 minutes: it is 0.75."
            remedies.append(source.read_as("hours-minutes", "Read it as 45 hours"))
    elif notation.clock == "minutes-seconds":
        text = f"Read the times in {quoted(source.name)} as hours: 45:00 is 0.75."
    elif midnights(hours[~np.isnan(hours)]):
        text += " They start again from 0 at midnight."
    elif not source.given and (hours > 24).any() and matches(cells, TWO_PARTS).all():
        remedies.append(source.read_as("minutes-seconds", "Read 45:00 as 45 minutes"))
    column = Column(source.name, "number", scattered(hours, written), unit="hours", notation=notation)
    return ParsedColumn(column, (source.note("unit", text, *remedies),))
