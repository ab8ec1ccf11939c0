"""The rows that the user asks for, by their values in some columns: the settings `only` and `between`."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from linreg.aliases import Mask
from linreg.data.cell_text import read_cell, value_text
from linreg.data.columns.levels import level_finder
from linreg.data.table import Column, Table, named, number_text
from linreg.model.row_filter import RowFilter
from linreg.notes import Note, Refusal, Remedy, counted, listed, quoted
from linreg.recipe import CellValue, Model

Entry = TypeVar("Entry", bound=tuple[Any, ...])

ALL_ROWS = Remedy("Use all rows", {"only": (), "between": ()})
MOST_NAMED = 5
_OPEN = {-math.inf: ("", "-", "-inf"), math.inf: ("", "-", "inf", "+inf")}


@dataclass(frozen=True)
class Range:
    """Both ends are included, and an open one is infinite."""

    low: float
    high: float
    whole_day: bool = False  # `high` is a date without a time, so the rest of that day is included too

    def holds(self, column: Column) -> Mask:
        values = column.values
        return (values >= self.low) & (values < self.high + 1 if self.whole_day else values <= self.high)

    def in_words(self, column: Column) -> str:
        low, high = (value_text(column, end) if math.isfinite(end) else "" for end in (self.low, self.high))
        if low and high:
            return low if low == high else f"from {low} to {high}"
        if column.kind == "date":
            return f"{low} or later" if low else f"{high} or earlier"
        return f"at least {low}" if low else f"at most {high}"


@dataclass(frozen=True)
class Condition:
    """A column's cell must be one of some levels, or lie in one of some ranges."""

    column: Column
    levels: tuple[str, ...] = ()
    ranges: tuple[Range, ...] = ()

    def fails(self, column: Column) -> Mask:
        """Which cells of this column, or of the same one in a second file, do not meet it. A missing one passes."""
        holds = np.isnan(column.values)
        if self.levels:
            find = level_finder(column.levels)
            wanted = {find(level) for level in self.levels}
            holds |= np.isin(column.values, [code for code, level in enumerate(column.levels) if level in wanted])
        for each in self.ranges:
            holds |= each.holds(column)
        return ~holds

    @property
    def allowed(self) -> str:
        """'“Bath” or “York”', 'from 20 to 40'."""
        words = [*(quoted(level, 30) for level in self.levels), *(each.in_words(self.column) for each in self.ranges)]
        return listed(words, most=MOST_NAMED, last="or")

    @property
    def rule(self) -> str:
        return f"{quoted(self.column.name)} is {self.allowed}"

    @property
    def fault(self) -> str:
        return f"{quoted(self.column.name)} is not {self.allowed}"

    @property
    def example(self) -> CellValue:
        """A value that meets it."""
        if self.levels:
            return self.levels[0]
        return self.ranges[0].low if math.isfinite(self.ranges[0].low) else self.ranges[0].high


def conditions_of(table: Table, model: Model) -> tuple[Condition, ...]:
    """One for each column. A row must meet them all."""
    try:
        columns = dict.fromkeys(table.column(name) for name in filtered_columns(model))
    except Refusal as refusal:
        raise Refusal(str(refusal), ALL_ROWS) from None
    return tuple(condition_on(table, model, column) for column in columns)


def condition_on(table: Table, model: Model, column: Column) -> Condition:
    values = dict.fromkeys(value for name, value in model.only if table.find(name) is column)
    ends = dict.fromkeys((low, high) for name, low, high in model.between if table.find(name) is column)
    try:
        if column.kind != "text":
            ranges = [*(_one_value(table, column, v) for v in values), *(_range(table, column, *e) for e in ends)]
            return Condition(column, ranges=tuple(ranges))
        if ends:
            raise Refusal(f"{quoted(column.name)} holds text, which has no range. Choose some of its levels.")
        return Condition(column, levels=tuple(dict.fromkeys(levels_named(column, values))))
    except Refusal as refusal:
        remedy = Remedy(f"Do not filter by {quoted(column.name, 30)}", without_filter(table, model, column.name))
        raise Refusal(f"The rows cannot be filtered. {refusal}", remedy) from None


def filtered_columns(model: Model) -> list[str]:
    return list(dict.fromkeys([*dict(model.only), *(name for name, _, _ in model.between)]))


def without_filter(table: Table, model: Model, name: str) -> dict[str, tuple[tuple[CellValue, ...], ...]]:
    """The changes of settings that lift the filter from one column."""
    changes = {}
    for setting in ALL_ROWS.changes:
        entries = getattr(model, setting)
        if (others := of_other_columns(table, entries, name)) != entries:
            changes[setting] = others
    return changes


def of_other_columns(table: Table, entries: Sequence[Entry], name: str) -> tuple[Entry, ...]:
    """A setting's entries, each of which starts with a column's name, without those of this column."""
    return tuple(entry for entry in entries if table.find(entry[0]) is not table.find(name))


def selected(table: Table, conditions: Sequence[Condition]) -> Mask:
    """The rows that are not left out, and that meet every condition."""
    mask = table.kept
    for condition in conditions:
        mask = mask & ~condition.fails(condition.column) & ~np.isnan(condition.column.values)
    return mask


def apply_conditions(row_filter: RowFilter, conditions: Sequence[Condition]) -> None:
    """Drop the rows that fail, with one calm note for them all. A row with a blank gets the usual note."""
    if not conditions:
        return
    for condition in conditions:
        row_filter.drop_silently(condition.fails(condition.column), condition.fault)
    for condition in conditions:
        row_filter.drop_missing(condition.column)
    count, rules = int(row_filter.kept.sum()), ", and ".join(condition.rule for condition in conditions)
    if not count:
        extents = [_range_of_values(condition.column) for condition in conditions if condition.ranges]
        raise Refusal(" ".join([f"The filter leaves no row: there is none where {rules}.", *extents]), ALL_ROWS)
    text = f"Filtered to {count:,} of {counted(len(row_filter.rows), 'row')}, where {rules}."
    row_filter.notes.insert(0, Note("filter", text, remedies=(ALL_ROWS,), calm=True))


def levels_named(column: Column, cells: Iterable[CellValue]) -> list[str]:
    """The level that each of them spells. One that the column lacks is refused."""
    find, levels = level_finder(column.levels), []
    for cell in cells:
        text = cell if isinstance(cell, str) else number_text(cell)
        if (level := find(" ".join(text.split()))) is None:
            known = named(column.levels, 12)
            raise Refusal(f"{quoted(column.name)} has no level {quoted(text)}. Its levels are {known}.")
        levels.append(level)
    return levels


def read_end(table: Table, column: Column, cell: CellValue, if_open: float) -> float:
    """One end of a range. `if_open` is minus infinity for the low end, and infinity for the high one."""
    if isinstance(cell, str) and cell.strip().lower() in _OPEN[if_open]:
        return if_open
    return _value(table, column, cell)


def _value(table: Table, column: Column, cell: CellValue) -> float:
    if column.kind == "date" and not isinstance(cell, str):
        cell = number_text(cell)
    return float(read_value(table, column, cell)) if isinstance(cell, str) else cell


def read_value(table: Table, column: Column, text: str) -> float | str:
    """As `read_cell`, but a mark for a missing value is refused."""
    value = read_cell(table, column, text)
    if not isinstance(value, str) and math.isnan(value):
        needed = "level" if column.kind == "text" else column.kind
        raise Refusal(f"{quoted(text)} is not a {needed}: in {quoted(column.name)} it stands for a missing value.")
    return value


def _is_day(column: Column, cell: CellValue, value: float) -> bool:
    return column.kind == "date" and value.is_integer() and ":" not in str(cell)


def _one_value(table: Table, column: Column, cell: CellValue) -> Range:
    value = _value(table, column, cell)
    found = Range(value, value, _is_day(column, cell, value))
    if not found.holds(column).any():
        raise Refusal(f"{quoted(column.name)} is never {value_text(column, value)}. {_range_of_values(column)}")
    return found


def _range(table: Table, column: Column, first: CellValue, last: CellValue) -> Range:
    low, high = read_end(table, column, first, -math.inf), read_end(table, column, last, math.inf)
    found, name = Range(low, high, _is_day(column, last, high)), quoted(column.name)
    if math.isinf(low) and math.isinf(high):
        raise Refusal(f"A range of {name} needs at least one end.")
    if low >= high + 1 if found.whole_day else low > high:
        raise Refusal(f"The range of {name} runs backwards, {found.in_words(column)}. Give the low end first.")
    return found


def extremes(column: Column) -> tuple[str, str]:
    """Its least and its greatest value, as they would be typed."""
    low, high = (value_text(column, float(pick.reduce(column.values))) for pick in (np.fmin, np.fmax))
    return low, high


def _range_of_values(column: Column) -> str:
    low, high = extremes(column)
    return f"{quoted(column.name)} runs from {low} to {high}." if low else f"{quoted(column.name)} is empty."
