"""Tables as CSV. The user's own cells go back as they were written."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linreg.aliases import Progress
from linreg.data import Column, Table, spellings
from linreg.data.cells import strings
from linreg.data.columns.numbers import read_numbers
from linreg.export import cells
from linreg.recipe import DecimalMark

_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_NUMBER = rf"^[-+]?{spellings.CURRENCY}?[\d.,' ]*([eE][-+]?\d+)? ?(%|{spellings.CURRENCY})?$"


def for_excel(table: Table, progress: Progress) -> bytes:
    """Text that came with decimal commas goes back with them, between semicolons, since its Excel expects that."""
    commas = table.reading.separator is not None and table.reading.decimal == "comma"
    out = io.BytesIO()
    out.write(codecs.BOM_UTF8)  # without which Excel takes the text for the local code page
    columns = tuple(_with_one_mark(column, table, "comma" if commas else "point") for column in table.columns)
    out.writelines(lines(replace(table, columns=columns), progress, decimal_commas=commas))
    return out.getvalue()


def _with_one_mark(column: Column, table: Table, usual: DecimalMark) -> Column:
    """A correction typed as 1.5 among decimal commas goes out as 1,5, or a spreadsheet would take it for a date."""
    typed, mark = column.written.corrections, column.notation.decimal or usual
    if column.kind != "number" or not typed:
        return column
    places = np.flatnonzero(np.isin(table.rows, [*typed]))
    swapped = {row: (typed[row] or "").translate(str.maketrans(".,", ",.")) for row in table.rows[places].tolist()}
    fits = read_numbers(strings([*swapped.values()]), mark, mark, column.notation).values == column.values[places]
    corrections = {**typed, **dict(compress(swapped.items(), fits))}
    return replace(column, written=replace(column.written, corrections=corrections))


def lines(table: Table, progress: Progress, decimal_commas: bool = False) -> Iterator[bytes]:
    """The header, and then the rows, many at a time."""
    separator = ";" if decimal_commas else ","
    yield (separator.join(_field(" ".join(name.split())) for name in table.names) + "\r\n").encode()
    levels = {c: pa.array(map(_field, c.levels), pa.string()) for c in table.columns if c.kind == "text"}

    def fields(column: Column, rows: slice) -> cells.Texts:
        own = _own_fields(cells.own(column, table, rows), separator)
        if not own.null_count:
            return own
        if column.kind == "text":
            return pc.coalesce(own, cells.chosen(levels[column], column.values[rows]))
        texts = cells.dates(column, rows) if column.kind == "date" else cells.numbers(column.values[rows])
        return pc.coalesce(own, pc.replace_substring(texts, ".", ",") if decimal_commas else texts)

    def write(rows: slice) -> bytes:
        parts = [part for column in table.columns for part in (fields(column, rows), separator)]
        return cells.joined([*parts[:-1], "\r\n"])

    yield from cells.in_pieces(write, table, range(len(table.rows)), progress)


def _own_fields(texts: cells.Texts, separator: str) -> cells.Texts:
    """As `_field`, but a number such as -5 is no formula, and a cell is quoted only if it must be."""
    if texts.null_count == len(texts) or cells.are_bare(texts):
        return texts
    signed = pc.match_substring_regex(texts, f"^[{re.escape(''.join(_FORMULA_SIGNS))}]")
    if pc.any(signed).as_py():
        formula = pc.and_not(signed, pc.match_substring_regex(texts, _NUMBER))
        texts = pc.if_else(formula, pc.binary_join_element_wise("'", texts, ""), texts)
    # Some spreadsheets split at either separator.
    splits = pc.match_substring_regex(texts, f'[{separator};"\t\r\n]|[^\\d],|,[^\\d]')
    if not pc.any(splits).as_py():
        return texts
    return pc.if_else(splits, pc.binary_join_element_wise('"', pc.replace_substring(texts, '"', '""'), '"', ""), texts)


def _field(text: str) -> str:
    """Quotes do not stop a spreadsheet from running a formula. An apostrophe in front does."""
    guard = "'" if text.lstrip().startswith(_FORMULA_SIGNS) else ""
    return '"' + guard + text.replace('"', '""') + '"'
