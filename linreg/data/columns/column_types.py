"""A column of cells in, a typed column out, with a note on whatever could be read another way."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg.aliases import Mask, RowNumbers
from linreg.data import spellings
from linreg.data.cells import FEW, among_marks, distinct, matches, plain_floats, strings, to_arrow, where
from linreg.data.columns.by_notation import lacks_scale, read_by_notation
from linreg.data.columns.column_cells import ColumnCells, ParsedColumn, scattered, taking_as_missing
from linreg.data.columns.date_column import ORDERS, are_months, as_compact_dates, as_dates, order_notes
from linreg.data.columns.dates import read_dates
from linreg.data.columns.levels import read_levels
from linreg.data.columns.number_column import CLOCKS, as_numbers, as_times, decimal_notes
from linreg.data.columns.numbers import read_numbers, same_unit
from linreg.data.columns.remarks import find_remarks
from linreg.data.columns.times import are_ranges_or_ratios
from linreg.data.grid import BLANK, MARK, VALUE, WORD
from linreg.data.notation import Notation
from linreg.data.table import Column, named, row_note
from linreg.data.written import Written
from linreg.notes import Note, counted, listed, quoted

TEXTS_NAMED = 5
MAY_BE_MISSING = {"NA", "N/A", "n/a", "NaN", "NULL", "null", "?"}


def read_column(source: ColumnCells) -> ParsedColumn:
    kinds = source.kinds.copy()
    kinds[among_marks(source.cells, source.missing)] = MARK
    words = kinds == WORD
    if words.any() and (kinds == VALUE).any():  # 1.2K could be a name in a header, but not here
        kinds[words] = np.where(matches(where(source.cells, words), spellings.MULTIPLE), VALUE, WORD)
        if matches(where(source.cells, words), spellings.REMARKED).any():  # and so could 1. Never
            kinds[words & find_remarks(source.cells)] = VALUE
    source = replace(source, kinds=kinds)
    parsed = _as_first_file(source, source.like) if source.like and not source.given else _guessed(source)

    column = parsed.column
    notation = replace(column.notation, missing=tuple(dict.fromkeys([*source.missing, *column.notation.missing])))
    column = replace(column, notation=notation, written=Written(source.rows, source.cells))
    if column.kind == "number" and source.missing:
        # The mark -99 also stands for -99.0.
        marks = read_by_notation(replace(column, notation=Notation(decimal=notation.decimal)), strings(source.missing))
        codes = (*notation.codes, *marks[0][~np.isnan(marks[0])].tolist())
        column = replace(column, notation=replace(notation, codes=codes))
    if (coded := np.isin(column.values, column.notation.codes)).any():
        column, kinds[coded] = replace(column, values=np.where(coded, np.nan, column.values)), MARK
    return _with_missing_reasons(replace(parsed, column=column), source)


def keep_column(source: ColumnCells, typed: ParsedColumn, rows: slice | RowNumbers) -> ParsedColumn:
    """These rows of a column that came with its values. Only numbers such as 20210304 may yet be dates."""
    column = replace(typed.column, values=typed.column.values[rows])
    bare = column.kind == "number" and not (source.given or source.like or column.unit)
    return (as_compact_dates(source, column.values) if bare else None) or replace(typed, column=column)


def _guessed(source: ColumnCells) -> ParsedColumn:
    """Numbers, dates or times, if most cells that are not missing are that; or else text."""
    values, words = (int(np.count_nonzero(source.kinds == kind)) for kind in (VALUE, WORD))
    if values and not source.given and _are_ranges_or_ratios(source):
        text = f"Read {quoted(source.name)} as text, since its cells look like ranges or ratios."
        remedy = source.read_as("hours-minutes", "Read them as times")
        return _as_text(source).with_notes(source.note("mixed", text, remedy))
    readers: list[Callable[[ColumnCells], ParsedColumn]] = []
    if source.given in CLOCKS:
        readers = [as_times]
    elif source.given in ("date", *ORDERS) or (not source.given and values > words and are_months(source)):
        readers = [as_dates]
    elif source.given != "text" and (source.given or values > words or not source.kinds.any()):
        readers = [as_numbers, as_dates, as_times]
    for reader in readers:
        parsed = reader(source)
        if source.given or not values or _reads_most(source, parsed.column):
            bare = reader is as_numbers and not (source.given or parsed.column.notation.unit)
            return (as_compact_dates(source, parsed.column.values) if bare else None) or parsed
    parsed = _as_text(source)
    if 2 * values >= max(words, 1) and not source.given:
        text = f"Read {quoted(source.name)} as text, since too few of its cells are numbers or dates of one format."
        return parsed.with_notes(source.note("mixed", text, source.read_as("number", "Read it as numbers")))
    return parsed


def _are_ranges_or_ratios(source: ColumnCells) -> bool:
    first = source.cells[int((source.kinds == VALUE).argmax())].as_py()
    return ":" in first and are_ranges_or_ratios(where(source.cells, source.kinds >= VALUE))


def _reads_most(source: ColumnCells, column: Column) -> bool:
    """A unit must also suit most of the different cells, or the commonest class would give one: “rd class”."""
    read = ~np.isnan(column.values)
    if 2 * np.count_nonzero(read) <= np.count_nonzero(source.kinds >= VALUE):
        return False
    unread = ~read & (source.kinds >= VALUE)
    if not (column.notation.unit and unread.any()):
        return True
    others = matches(distinct(where(source.cells, unread))[0], r"\d")
    return bool(len(np.unique(column.values[read])) >= others.sum())


def _as_first_file(source: ColumnCells, like: Column) -> ParsedColumn:
    """A second file's column is read as the first's, but for a decimal mark or a date order that it plainly shows."""
    if like.kind == "text":
        return _as_text(source)
    notation, ambiguous, notes = like.notation, "", []
    written = (source.kinds >= VALUE) & ~source.stored
    cells = where(source.cells, written)
    if like.kind == "date":
        dates = read_dates(cells, None, notation)
        if not (notation.order and dates.ambiguous):
            notation = replace(notation, order=dates.notation.order or notation.order)
            notes = order_notes(source, dates)
    else:
        numbers = read_numbers(cells, source.reading.decimal, source.likely, notation)
        if numbers.notation.decimal != notation.decimal:
            notes = decimal_notes(source, numbers)
        notation, ambiguous = replace(notation, decimal=numbers.notation.decimal), numbers.ambiguous
    if source.name in source.reading.keep_codes:
        notation = replace(notation, codes=())

    # Codes are taken out afterwards, like the user's own marks.
    uncoded = replace(like, notation=replace(notation, codes=()))
    written = ((source.kinds != BLANK) & ~source.stored) if like.kind == "number" else source.kinds != BLANK
    cells = where(source.cells, written)
    values = scattered(np.where(lacks_scale(like, cells), np.nan, read_by_notation(uncoded, cells)[0]), written)
    if like.kind == "number":
        stored = source.stored & (source.kinds == VALUE)
        values[stored] = plain_floats(where(source.cells, stored))
        if like.unit and source.unit and not same_unit(like.unit, source.unit):
            values[:] = np.nan
    column = Column(source.name, like.kind, values, unit=like.unit, notation=notation)
    return ParsedColumn(column, tuple(notes), ambiguous)


def _as_text(source: ColumnCells) -> ParsedColumn:
    # R quotes its text, so a bare NA is no level.
    missing = (*source.missing, "NA") if source.quotes_text and not source.given else source.missing
    written = (source.kinds != BLANK) & ~among_marks(source.cells, missing)
    found = read_levels(where(source.cells, written))
    name, notes = quoted(source.name), []
    if found.merged:
        pairs = listed(f"{quoted(spelling)} as {quoted(level)}" for spelling, level in found.merged)
        notes.append(source.note("spellings", f"In {name}, merged spellings of the same level: {pairs}."))
    marks = sorted(MAY_BE_MISSING.intersection(found.levels))
    # Beside EU and APAC, NA is a code like them.
    others = [level for level in found.levels[:FEW] if level not in marks]
    coded = any(len(level) > 1 and level.isupper() for level in others) and max(map(len, others)) <= 5
    if marks and not (source.given or source.like) and not coded:
        remedy = taking_as_missing(source.reading, source.name, "Take it as missing", *marks)
        text = f"Kept {named(marks)} in {name} as a level, though it may stand for a missing value."
        notes.append(source.note("missing-code", text, remedy))
    values = scattered(found.values, written)
    column = Column(source.name, "text", values, found.levels, notation=Notation(missing=missing))
    return ParsedColumn(column, tuple(notes))


def _with_missing_reasons(parsed: ParsedColumn, source: ColumnCells) -> ParsedColumn:
    """The column with what stood in each of its missing cells, and a note on those that are no usual mark."""
    unread = np.isnan(parsed.column.values) & (source.kinds != BLANK)
    if not unread.any():
        return parsed
    kind, rows = parsed.column.kind, source.rows[unread]
    texts, which = distinct(where(source.cells, unread))
    common = np.argsort(-np.bincount(which), kind="stable")[:TEXTS_NAMED].tolist()
    reasons = {f"is {quoted(texts[index].as_py())}": rows[which == index] for index in common}
    if len(texts) > TEXTS_NAMED:
        other = "is missing" if kind == "text" else f"is something else that is not a {kind}"
        reasons[other] = rows[~np.isin(which, common)]
    if kind != "text" and (odd := unread & (source.kinds != MARK)).any():
        parsed = parsed.with_notes(_odd_cells_note(source, kind, odd))
    return replace(parsed, column=replace(parsed.column, missing_reasons=reasons))


def _odd_cells_note(source: ColumnCells, kind: str, odd: Mask) -> Note:
    others, remedy = f"its other {kind}s", source.read_as("text", "Read the column as text")
    if source.like and not source.given:
        others = f"the first file's {kind}s"
        if source.like.unit:
            others += f", which are in {quoted(source.like.unit)}"
        remedy = source.read_as("date" if kind == "date" else "number", "Read them in their own way")

    def wording(rows: list[int]) -> str:
        where = source.row_names.numbered(rows)
        examples = distinct(source.cells.take(to_arrow(np.searchsorted(source.rows, rows[:FEW]))))[0][:TEXTS_NAMED]
        cells = f"{counted(len(rows), 'cell')} in {quoted(source.name)}"
        return f"Could not read {cells} like {others}: {named(examples.to_pylist())}, in {where}."

    return row_note("odd-cells", wording, source.rows[odd], source.name, remedy)
