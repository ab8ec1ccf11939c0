"""One cell's text and its value, in both directions."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from linreg.aliases import Indices
from linreg.data import spellings
from linreg.data.cells import Cells, among_marks, matches, strings
from linreg.data.columns.by_notation import lacks_scale, read_by_notation
from linreg.data.columns.dates import read_dates
from linreg.data.columns.levels import level_finder
from linreg.data.columns.numbers import SCALES
from linreg.data.table import Column, Table, datetimes, folded
from linreg.notes import Refusal, quoted

EITHER_MARK = r"^\D*?([1-9]\d{0,2})([.,])(\d{3})\D*$"
DOLLARS = r"[$£] ?\d+,\d"  # whose comma marks thousands where they are spent
EITHER_ORDER = r"^(0?[1-9]|1[0-2])[-/.] ?(0?[1-9]|1[0-2])[-/.]"


def read_cell(table: Table, column: Column | str, text: str) -> float | str:
    """A typed or pasted text, read as that column is: a number, a count of days or a level, and NaN if missing."""
    column = table.column(column) if isinstance(column, str) else column
    if column.kind == "text":
        return read_labels(column, [text])[0] or math.nan
    cells = trimmed([text])
    values, unreadable = read_by_notation(column, cells)
    if unreadable[0]:
        unit = f" in {quoted(column.unit)}" if column.unit else ""
        raise Refusal(f"{quoted(text)} is not a {column.kind}{unit}, which {quoted(column.name)} needs.")
    if not np.isnan(values[0]) and (questions := ambiguities(column, cells)):
        raise Refusal(questions[0])
    return float(values[0])


def cell_texts(table: Table, column: Column | str, places: Indices) -> list[str]:
    """Some rows' cells as they were written or corrected, unless `read_cell` would give another value for one."""
    column = table.column(column) if isinstance(column, str) else column
    values, written = column.values[places], column.written.at(table.rows[places]).to_pylist()
    if column.kind != "text" and any(written):
        cells = trimmed([text or "" for text in written])
        differs = ~np.isnan(values) & (read_by_notation(column, cells)[0] != values)
        for index in {*np.flatnonzero(differs).tolist(), *ambiguities(column, cells)}:
            written[index] = written[index] if np.isnan(values[index]) else None
    pairs = zip(written, values.tolist(), strict=True)
    return [value_text(column, value) if text is None else text for text, value in pairs]


def value_text(column: Column, value: float) -> str:
    """A value as it would be typed into that column."""
    if math.isnan(value):
        return ""
    if column.kind == "text":
        return column.levels[int(value)]
    if column.kind == "date":
        moment = str(datetimes(np.array([value]))[0]).replace("T", " ")
        return moment.removesuffix(".000").removesuffix(" 00:00:00")
    unit = column.notation.unit if SCALES.fullmatch(column.notation.unit) else ""
    digits = f"{Decimal(repr(value)).scaleb(2):f}" if unit == "%" else repr(value).removesuffix(".0")
    return (digits.replace(".", ",") if column.notation.decimal == "comma" else digits) + unit


def read_labels(column: Column, texts: Sequence[str]) -> list[str]:
    """Each text as the level that it spells, or as a new one. A missing one is empty."""
    cells, find = trimmed(texts), level_finder(column.levels)
    marks = spellings.MISSING if column.is_yes_no else f"^(?:{spellings.ERROR})$"
    missing = among_marks(cells, column.notation.missing) | matches(cells, f"^$|{marks}")
    labels = []
    new: dict[str, str] = {}  # the first spelling of a new level stands for the others
    for cell, is_missing in zip(cells.to_pylist(), missing, strict=True):
        label = " ".join(cell.split())
        labels.append("" if is_missing else find(label) or new.setdefault(folded(label), label))
    return labels


def ambiguities(column: Column, cells: Cells) -> dict[int, str]:
    """The cells that can be read in two ways which the column does not settle, each with a sentence on that."""
    notation, found = column.notation, {}
    if column.kind == "date":
        for index in [] if notation.order else np.flatnonzero(matches(cells, EITHER_ORDER)).tolist():
            if read_dates(cells.slice(index, 1), None).ambiguous:
                text = f"{quoted(cells[index].as_py())} could have the day or the month first."
                found[index] = f"{text} Type it with the year first, as in 2021-12-31."
        return found
    for index in np.flatnonzero(lacks_scale(column, cells)).tolist():
        text = f"{quoted(cells[index].as_py())} needs its {quoted(notation.unit)}"
        found[index] = f"{text}, like the other cells of {quoted(column.name)}."
    either, dollars = matches(cells, EITHER_MARK), matches(cells, DOLLARS)
    if notation.decimal:
        either &= dollars & (notation.decimal == "comma" and not notation.unit)
    elif either.any():
        shows_points = (column.values % 1 > 0).any()
        either &= ~dollars & ~(matches(cells, r"\d\.\d") & shows_points)
    for index in np.flatnonzero(either).tolist():
        text = cells[index].as_py()
        whole, mark, rest = re.findall(EITHER_MARK, text, re.ASCII)[0]
        ways = f"{whole}{rest} or {whole}{mark}{rest}0"
        found[index] = f"In {quoted(text)}, the “{mark}” could mark thousands or decimals. Type {ways}."
    return found


def trimmed(texts: Sequence[str]) -> Cells:
    return strings([text.strip(spellings.SPACES) for text in texts])
